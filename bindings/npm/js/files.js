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
 * @param {Source} source
 * @param {AbortSignal} [signal]
 * @returns {Promise<Files[number]>}
 */
async function readSource(source, signal) {
  if (isPlace(source)) {
    const url = locate(source);
    return read(url, { signal }, (bytes) => [nameOf(url), bytes]);
  }
  if ('arrayBuffer' in source) return [source.webkitRelativePath || source.name, new Uint8Array(await source.arrayBuffer())];
  return [source.name, new Uint8Array(source.bytes)];
}

/**
 * @param {Iterable<Source>} sources
 * @param {AbortSignal} [signal]
 */
export const readSources = (sources, signal) => Promise.all(Array.from(sources, (source) => readSource(source, signal)));
