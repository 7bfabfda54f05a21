// Bakes a level into a map.
import { withWorker } from '#platform';
import { LoadedMap } from '../wasm/fogline.js';
import { bakeBatches, optionsJson } from './common/bake.js';
import { readSources } from './files.js';
import { FogMap } from './map.js';
import { count, numbers, objectRecord } from './parts.js';
import { start } from './start.js';

/** @import { BakeSource } from './common/jobs.js' */
/** @import { BakeOptions, Level, Note } from './types.js' */

/** @typedef {'files' | 'heights' | 'walls' | 'objects' | 'positions'} Kind */

/** @type {Kind[]} */
const KINDS = ['files', 'heights', 'walls', 'objects', 'positions'];
/** What cannot go with each of these, and is passed over. @type {Partial<Record<Kind, Kind[]>>} */
const PASSED_OVER = { files: ['heights', 'walls', 'positions'], heights: ['positions'], walls: ['positions'] };

/**
 * The kinds of part that `level` gives and that are used, and a warning for each of the others.
 * @param {Level} level
 */
function kindsOf(level) {
  const given = KINDS.filter((kind) => Object(level)[kind] != null);
  if (given.length === 0) throw new Error('a level needs one of files, heights, walls and positions, or objects');
  const unused = given.filter((kind) => PASSED_OVER[given[0]]?.includes(kind));
  const advice = 'Heights, walls and objects go together, and so do files and objects.';
  /** @type {Note[]} */
  const notes = unused.map((kind) => ({ text: `\`${kind}\` is passed over beside \`${given[0]}\`. ${advice}`, warning: true, option: null, cure: null }));
  return { used: given.filter((kind) => !unused.includes(kind)), notes };
}

/**
 * @param {any} level
 * @param {Kind[]} used
 * @param {AbortSignal} [signal]
 * @returns {Promise<BakeSource>}
 */
async function sourceOf(level, used, signal) {
  const { files, width, depth, heights, walls, objects, positions, indices } = level;
  if (used[0] === 'positions') return { positions, indices };
  /** @type {(kind: Kind, inset?: number) => import('./common/jobs.js').Samples} */
  const samples = (kind, inset = 0) => ({ width: count('width', width) - inset, depth: count('depth', depth) - inset, values: numbers(kind, level[kind]) });
  const hasWallForEachQuad = heights != null && walls?.length === (width - 1) * (depth - 1);
  const nameless = used.includes('positions') ? [{ positions, indices }] : [];
  return {
    files: used.includes('files') ? await readSources(files, signal) : undefined,
    heights: used.includes('heights') ? samples('heights') : undefined,
    walls: used.includes('walls') ? samples('walls', Number(hasWallForEachQuad)) : undefined,
    objects: used.includes('objects') ? [...nameless, ...objects].map((object) => objectRecord('bake', object)) : undefined,
  };
}

/**
 * Bakes a level. In a browser that runs in a worker.
 * @param {Level} level
 * @param {BakeOptions} [options]
 */
export async function bake(level, { onProgress, signal, ...options } = {}) {
  await start();
  const { used, notes } = kindsOf(level);
  for (const { text } of notes) console.warn(`Fogline: ${text}`);
  const source = await sourceOf(level, used, signal);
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
    return new FogMap(map, [...notes, .../** @type {Note[]} */ (empty.notes)]);
  }, signal);
}
