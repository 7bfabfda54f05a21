// Fog frames and floor lookups, copied out of a game's or a client's wasm only where they have changed.
import { isBytes } from './checks.js';
import { unpackRects } from './records.js';

/** @import { Client, Frame, Game } from '../wasm/fogline.js' */
/** @import { FloorLookup, FogFrame } from './types.js' */

/** @typedef {{revision?: bigint, lookup?: Readonly<FloorLookup>}} Floors The lookup that was last copied. */

/** @type {WeakMap<FogFrame, {wasm: Game | Client, revision: bigint}>} Where each frame's bytes came from. */
const sources = new WeakMap();

/**
 * @param {Game | Client} wasm
 * @param {(since: bigint, current: Uint8Array, previous: Uint8Array) => Frame} copy
 * @param {FogFrame} [into]
 * @returns {FogFrame}
 */
export function fogFrameOf(wasm, copy, into) {
  const [width, height] = [wasm.fog_width(), wasm.fog_height()];
  const image = () => new Uint8Array(2 * width * height);
  const isImage = (/** @type {Uint8Array} */ bytes) => isBytes(bytes) && bytes.length === 2 * width * height;
  const fits = into?.width === width && isImage(into.current) && isImage(into.previous);
  const frame = fits ? into : { width, height, current: image(), previous: image(), blend: 1, changed: [] };
  const source = sources.get(frame);
  const latest = copy(source?.wasm === wasm ? source.revision : 0n, frame.current, frame.previous);
  sources.set(frame, { wasm, revision: latest.revision });
  Object.assign(frame, { blend: latest.blend, changed: unpackRects(latest.changed) });
  latest.free();
  return frame;
}

/**
 * @param {Game | Client} wasm
 * @param {Floors} floors
 */
export function floorLookupOf(wasm, floors) {
  const revision = wasm.floor_revision();
  if (revision !== floors.revision) Object.assign(floors, { revision, lookup: wasm.floor_lookup() });
  return floors.lookup;
}
