// Reads level files and maps from wherever they are.
import { locate, readLocal } from '#platform';
import { paths_in } from '../wasm/fogline.js';

/** @import { NamedBytes, Source } from './types.js' */

const MANIFEST = 'manifest.json';
const AT_ONCE = 16;

/** @param {URL} url */
async function read(url) {
  const local = readLocal(url);
  if (local) return local;
  const response = await fetch(url).catch((cause) => {
    throw new Error(`${url}: ${cause.message}`, { cause });
  });
  if (!response.ok) throw new Error(`${url}: HTTP status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {Source} source
 * @returns {Promise<NamedBytes>}
 */
export async function readSource(source) {
  if (typeof source === 'string' || source instanceof URL) {
    const url = locate(source);
    return { name: decodeURIComponent(url.pathname.replace(/.*\//, '')), bytes: await read(url) };
  }
  if ('arrayBuffer' in source) {
    return { name: source.webkitRelativePath || source.name, bytes: new Uint8Array(await source.arrayBuffer()) };
  }
  return { name: source.name, bytes: new Uint8Array(source.bytes) };
}

/**
 * The files of the map at `place`: its zip, its folder or its manifest.
 * @param {string | URL} place
 * @returns {Promise<NamedBytes[]>}
 */
export async function readMap(place) {
  const folder = locate(place);
  if (/\.zip$/i.test(folder.pathname)) return [await readSource(folder)];
  folder.pathname = folder.pathname.replace(/(\/manifest\.json|\/)?$/, '/');
  const get = async (/** @type {string} */ name) => ({ name, bytes: await read(new URL(name + folder.search, folder)) });
  const files = [await get(MANIFEST)];
  const paths = paths_in(files[0].bytes);
  const drain = async () => {
    for (let path; (path = paths.pop()); ) files.push(await get(path));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, drain)).finally(() => paths.splice(0));
  // Settings are optional, and some hosts answer a missing file with their front page.
  const settings = await get('settings.json').catch(() => undefined);
  if (settings && !/^\s*</.test(new TextDecoder().decode(settings.bytes))) files.push(settings);
  return files;
}
