// Reads files from wherever they are.
import { locate, readLocal } from '#platform';
import { download } from './common/download.js';

/** @import { Files } from './common/jobs.js' */
/** @import { Source } from './types.js' */

/**
 * As `download`, and in Node from disk too.
 * @type {typeof download}
 */
export async function read(url, options, accept) {
  const local = readLocal(url);
  if (!local) return download(url, options, accept);
  const bytes = await local;
  options.signal?.throwIfAborted();
  return accept(bytes);
}

/** @type {(source: unknown) => source is string | URL} */
export const isPlace = (source) => typeof source === 'string' || source instanceof URL;

/** @param {URL} url */
export const nameOf = (url) => decodeURIComponent(url.pathname.replace(/.*\//, ''));

/**
 * What an import of JSON and Phaser's tilemap cache wrap a parsed map in.
 * @param {any} parsed
 */
const unwrapped = (parsed) => parsed?.default ?? (parsed?.format != null && parsed.data ? parsed.data : parsed);

/** Keys of which every `Level` has one, and no flat map any. */
const LEVEL_KEYS = ['files', 'depth', 'objects', 'positions', 'lines'];

/**
 * Whether what was given to `bake` is itself a flat map's JSON.
 * @param {any} level
 */
export function isParsedMap(level) {
  if (LEVEL_KEYS.some((key) => level?.[key] != null)) return false;
  const map = Object(unwrapped(level));
  // Tiled, Universal VTT and LDtk; then Foundry, whose `walls` are records.
  return [map.layers, map.line_of_sight, map.levels].some(Array.isArray) || (Array.isArray(map.walls) && typeof map.walls[0] !== 'number');
}

/**
 * A file's contents, from its bytes, its text or its parsed JSON.
 * @param {any} contents
 */
function encoded(contents) {
  if (typeof contents === 'string') return new TextEncoder().encode(contents);
  if (Array.isArray(contents) || contents.byteLength >= 0) return new Uint8Array(contents);
  // A game engine may have decoded a layer to a typed array, which JSON would write as an object.
  return encoded(JSON.stringify(unwrapped(contents), (_, value) => (ArrayBuffer.isView(value) ? Array.from(Object(value)) : value)));
}

/**
 * @param {any} source
 * @param {number} index
 * @param {AbortSignal} [signal]
 * @returns {Promise<Files[number]>}
 */
async function readSource(source, index, signal) {
  if (isPlace(source)) {
    const url = locate(source);
    return read(url, { signal }, (bytes) => [nameOf(url), bytes]);
  }
  if (typeof source !== 'object' || source === null || source.byteLength >= 0 || 'then' in source) {
    throw new TypeError(`files[${index}]: expected a path, a URL, a File, {name, bytes} or parsed JSON`);
  }
  if ('arrayBuffer' in source) return [source.webkitRelativePath || source.name, new Uint8Array(await source.arrayBuffer())];
  const contents = source.bytes ?? source.json ?? (source.name && source.data);
  return [(contents && source.name) || `files[${index}].json`, encoded(contents || source)];
}

/**
 * @param {Iterable<Source>} sources
 * @param {AbortSignal} [signal]
 */
export const readSources = (sources, signal) => Promise.all(Array.from(sources, (source, index) => readSource(source, index, signal)));
