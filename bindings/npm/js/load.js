// Loads a map that was baked before.
import { locate } from '#platform';
import { Files, levelPath, LoadedMap } from '../wasm/fogline.js';
import { MapFolder } from './common/folder.js';
import { toFiles } from './common/jobs.js';
import { isPlace, nameOf, read, readSources } from './files.js';
import { FogMap } from './map.js';
import { start } from './start.js';
import { Streaming } from './streaming.js';

/** @import { LoadOptions, Source } from './types.js' */

/** @param {import('./common/jobs.js').Files} files A map's, or its zip alone. */
const openFiles = (files) => new FogMap(LoadedMap.ofFiles(toFiles({ Files }, files)));

/**
 * @param {URL} url
 * @param {LoadOptions} options
 */
async function openFolder(url, options) {
  const { signal, stream } = options;
  const folder = new MapFolder(url, read);
  const { manifest, path } = await folder.manifest(levelPath, signal);
  const settings = await folder.settings(signal);
  const loaded = await folder.level(path, (level) => LoadedMap.withoutTiles(manifest, level, settings), signal);
  const map = new FogMap(loaded, [], { streaming: new Streaming(loaded, folder, options) });
  try {
    if (!stream) await map.complete();
  } catch (error) {
    map.free();
    throw error;
  }
  return map;
}

/**
 * Loads a map: the path or URL of its folder or zip, the zip's bytes, or its files.
 * @param {string | URL | Uint8Array | ArrayBuffer | File | Iterable<Source>} source
 * @param {LoadOptions} [options]
 */
export async function loadMap(source, options) {
  const { signal, stream, onProgress, onError } = options ?? {};
  for (const [name, listener] of Object.entries({ onProgress, onError })) {
    if (listener != null && typeof listener !== 'function') throw new TypeError(`loadMap: ${name} must be a function`);
  }
  await start();
  signal?.throwIfAborted();
  let map;
  if (isPlace(source)) {
    const url = locate(source);
    if (!/\.zip$/i.test(url.pathname)) return openFolder(url, { signal, stream, onProgress, onError });
    map = await read(url, { signal }, (zip) => openFiles([[nameOf(url), zip]]));
  } else if (source instanceof Uint8Array || source instanceof ArrayBuffer) {
    map = openFiles([['map.zip', new Uint8Array(source)]]);
  } else {
    map = openFiles(await readSources('arrayBuffer' in source ? [source] : source, signal));
  }
  onProgress?.(1);
  return map;
}
