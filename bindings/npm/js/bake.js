// Bakes a level into a map.
import { withWorker } from '#platform';
import { LoadedMap } from '../wasm/fogline.js';
import { bakeBatches, optionsJson } from './common/bake.js';
import { readSources } from './files.js';
import { FogMap } from './map.js';
import { start } from './start.js';

/** @import { BakeOptions, Level, Note } from './types.js' */

/**
 * Bakes a level. In a browser that runs in a worker.
 * @param {Level} level
 * @param {BakeOptions} [options]
 */
export async function bake(level, { onProgress, signal, ...options } = {}) {
  await start();
  const source = 'files' in level ? { files: await readSources(level.files, signal) } : level;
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
    return new FogMap(map, /** @type {Note[]} */ (empty.notes));
  }, signal);
}
