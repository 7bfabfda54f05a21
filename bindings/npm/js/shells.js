// The fog of buildings and trees, as images that JavaScript owns. docs/textures.md says how a shader reads them.
import { unpackRects } from './records.js';

/** @import { Game as Handle } from '../wasm/fogline.js' */
/** @import { FogFrame } from './types.js' */

/**
 * An image of four channels, and where it differs from the frame before.
 * @template Data
 * @typedef {Pick<FogFrame, 'width' | 'height' | 'changed'> & {data: Data}} ShellImage
 */

/**
 * @typedef {object} ShellFrame
 * @property {ShellImage<Uint16Array>} cells For an RGBA16UI texture: a piece's number and a height, and then
 *   those of the piece under it. It is one empty cell while nothing stands on the level.
 * @property {ShellImage<Uint8Array>} pieces For an RGBA8 texture: sight and explored state at the start of the
 *   fade, and then at its end.
 * @property {number[]} origin The x, y and z of the first cell's outer corner, at the height whose code is 0.
 * @property {number[]} step Metres from one cell to the next along X and Z, and between height codes along Y.
 * @property {number} blend How far the fade has come, from 0 to 1.
 */

const CHANNELS = 4;
const PIECES_ACROSS = 256;

/** @type {WeakMap<ShellFrame, {game: Handle, revision: bigint}>} Where each frame's images came from. */
const sources = new WeakMap();

/**
 * @template Data
 * @param {Data} data
 * @param {number} width
 * @param {number} height
 * @returns {ShellImage<Data>}
 */
const newImage = (data, width, height) => ({ data, width, height, changed: [{ x: 0, y: 0, width, height }] });

/**
 * @param {Handle} game
 * @param {number} viewpoint
 * @param {ShellFrame} [last] The frame before, whose images are kept where nothing has changed.
 * @returns {ShellFrame}
 */
export function shellFrame(game, viewpoint, last) {
  const source = last && sources.get(last);
  const kept = source?.game === game ? last : undefined;
  const latest = game.shell_frame(viewpoint, kept && source ? source.revision : 0n);
  const { revision, blend, origin, step, changed, rows, pieces: states } = latest;
  const [width, height] = [latest.width || 1, latest.height || 1];
  latest.free();

  const rects = unpackRects(changed);
  const fits = kept?.cells.width === width && kept.cells.height === height;
  const cells = fits ? { ...kept.cells, changed: rects } : newImage(new Uint16Array(CHANNELS * width * height), width, height);
  let read = 0;
  for (const rect of rects) {
    for (let y = rect.y; y < rect.y + rect.height; y++) {
      cells.data.set(rows.subarray(read, (read += CHANNELS * rect.width)), CHANNELS * (y * width + rect.x));
    }
  }
  const pieces =
    kept && states.length === 0 ? { ...kept.pieces, changed: [] } : newImage(states, PIECES_ACROSS, states.length / CHANNELS / PIECES_ACROSS);
  const frame = { cells, pieces, origin: [...origin], step: [...step], blend };
  // The last frame's images are this one's now.
  if (last) sources.delete(last);
  sources.set(frame, { game, revision });
  return frame;
}
