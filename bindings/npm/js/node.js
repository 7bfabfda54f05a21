// What differs in Node: files come from disk, and a bake runs on the calling thread.
import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';

export { bakeHere as runBake } from './wasm.js';

export const wasm = () => readFile(new URL('../wasm/fogline_bg.wasm', import.meta.url));

/** @param {string | URL} place */
export const locate = (place) => (/^(https?|file):/.test(`${place}`) ? new URL(place) : pathToFileURL(`${place}`));

/** @type {(url: URL) => Promise<Uint8Array> | undefined} */
export const readLocal = (url) => (url.protocol === 'file:' ? readFile(url) : undefined);
