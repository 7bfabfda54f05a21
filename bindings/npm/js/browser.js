// What differs in browsers: files are fetched, and a bake runs in a worker.

/** @import { Baked, Controls, Job } from './wasm.js' */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** The module, compiled once for this thread and its workers. */
export function wasm() {
  compiled ??= fetch(new URL('../wasm/fogline_bg.wasm', import.meta.url))
    .then(async (response) => WebAssembly.compile(await response.arrayBuffer()))
    .catch((cause) => {
      compiled = undefined;
      throw new Error(`fogline_bg.wasm did not load; check that your bundler serves it: ${cause}`, { cause });
    });
  return compiled;
}

/** @param {string | URL} place */
export const locate = (place) => new URL(place, globalThis.document?.baseURI ?? globalThis.location?.href);

/** @type {(url: URL) => Promise<Uint8Array> | undefined} */
export const readLocal = () => undefined;

/**
 * @param {Job} job
 * @param {Controls} controls
 * @returns {Promise<Baked>}
 */
export async function runBake(job, { onProgress, signal }) {
  const module = await wasm();
  signal?.throwIfAborted();
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  const over = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason), { signal: over.signal });
      worker.onerror = (event) => reject(new Error(`the bake's worker failed: ${event.message ?? 'it did not load'}`));
      worker.onmessage = ({ data }) => {
        if (typeof data === 'number') onProgress?.(data);
        else if (data.error) reject(new Error(data.error));
        else resolve(data);
      };
      worker.postMessage({ module, job });
    });
  } finally {
    over.abort();
    worker.terminate();
  }
}
