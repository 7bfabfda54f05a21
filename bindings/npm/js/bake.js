// Bakes a level into a map.
import { withWorker } from '#platform';
import { LoadedMap } from '../wasm/fogline.js';
import { bakeBatches, optionsJson } from './common/bake.js';
import { isParsedMap, readSources } from './files.js';
import { packLines } from './lines.js';
import { FogMap } from './map.js';
import { count, numbers, objectRecord } from './parts.js';
import { start } from './start.js';

/** @import { BakeSource } from './common/jobs.js' */
/** @import { BakeOptions, Level, Note, ParsedMap } from './types.js' */

/** @typedef {'files' | 'heights' | 'walls' | 'objects' | 'positions' | 'lines'} Kind */

/** @type {Kind[]} */
const KINDS = ['files', 'heights', 'walls', 'objects', 'positions', 'lines'];
/** What cannot go with each of these, and is passed over. @type {Partial<Record<Kind, Kind[]>>} */
const PASSED_OVER = { files: ['heights', 'walls', 'positions'], heights: ['positions'], walls: ['positions'] };

/**
 * The kinds of part that `level` gives and that are used, and a warning for each of the others.
 * @param {unknown} level
 */
function kindsOf(level) {
  const given = KINDS.filter((kind) => Object(level)[kind] != null);
  if (given.length === 0) throw new Error('a level needs one of files, heights, walls and positions, or objects or lines');
  const unused = given.filter((kind) => PASSED_OVER[given[0]]?.includes(kind));
  const advice = 'Heights, walls and objects go together, and so do files and objects. Lines go with any.';
  /** @type {Note[]} */
  const notes = unused.map((kind) => ({ text: `\`${kind}\` is passed over beside \`${given[0]}\`. ${advice}`, warning: true, option: null, cure: null }));
  return { used: given.filter((kind) => !unused.includes(kind)), notes };
}

/**
 * The level ground that lines stand on where nothing else gives any.
 * @param {any} level
 * @param {Kind[]} used
 */
function groundOf({ width, depth }, used) {
  const hasGround = ['files', 'heights', 'walls'].includes(used[0]);
  if (hasGround || !used.includes('lines') || (width == null && depth == null)) return undefined;
  if ([width, depth].every(Number.isFinite)) return [width, depth];
  throw new TypeError(`lines need the width and depth of their ground, in metres, got ${width} and ${depth}`);
}

/**
 * @param {any} level
 * @param {Kind[]} used
 * @param {AbortSignal} [signal]
 * @returns {Promise<BakeSource>} All but the lines.
 */
async function sourceOf(level, used, signal) {
  const { files, width, depth, heights, walls, objects, positions, indices } = level;
  if (used.length === 1 && used[0] === 'positions') return { positions, indices };
  /** @type {(kind: Kind, inset?: number) => import('./common/jobs.js').Samples} */
  const samples = (kind, inset = 0) => ({ width: count('width', width) - inset, depth: count('depth', depth) - inset, values: numbers(kind, level[kind]) });
  const hasWallForEachQuad = heights != null && walls?.length === (width - 1) * (depth - 1);
  const nameless = used.includes('positions') ? [{ positions, indices }] : [];
  return {
    files: used.includes('files') ? await readSources(files, signal) : undefined,
    heights: used.includes('heights') ? samples('heights') : undefined,
    walls: used.includes('walls') ? samples('walls', Number(hasWallForEachQuad)) : undefined,
    objects: objects || nameless.length > 0 ? [...nameless, ...(objects ?? [])].map((object) => objectRecord('bake', object)) : undefined,
    ground: groundOf(level, used),
  };
}

/**
 * Bakes a level. In a browser that runs in a worker.
 * @param {Level | ParsedMap} given
 * @param {BakeOptions} [options]
 */
export async function bake(given, { onProgress, signal, ...options } = {}) {
  await start();
  const level = isParsedMap(given) ? { files: [given] } : given;
  const { used, notes } = kindsOf(level);
  for (const { text } of notes) console.warn(`Fogline: ${text}`);
  const lines = used.includes('lines') ? packLines(Object(level).lines) : undefined;
  const source = { ...(await sourceOf(level, used, signal)), lines: lines?.json };
  return withWorker(async (call) => {
    await call('startBake', source, optionsJson(options));
    const empty = await call('emptyMap');
    const map = LoadedMap.withoutTiles(empty.manifest, empty.level);
    const total = map.tilesTotal();
    const untaken = Array.from({ length: total }, (_, index) => index);
    try {
      await bakeBatches(call, (count) => untaken.splice(-count), (tiles) => {
        for (const [index, bytes] of tiles) map.insertTile(index, bytes);
        onProgress?.(map.tilesLoaded() / total);
      });
    } catch (error) {
      map.free();
      throw error;
    }
    return new FogMap(map, [...notes, .../** @type {Note[]} */ (empty.notes)], { textIds: lines?.textIds });
  }, signal);
}
