// What differs in browsers: files are fetched, and jobs run in a worker.
import { compileOnce, workerHost } from './common/workers.js';

/** @import { bakeJobs } from './common/jobs.js' */
/** @import { WithWorker } from './common/workers.js' */

/** The module, compiled once for this thread and its workers. */
export const wasm = compileOnce(
  new URL('../wasm/fogline_bg.wasm', import.meta.url),
  (cause) => `fogline_bg.wasm did not load; check that your bundler serves it: ${cause}`,
);

/** @param {string | URL} place */
export const locate = (place) => new URL(place, globalThis.document?.baseURI ?? globalThis.location?.href);

/** @type {(url: URL) => Promise<Uint8Array> | undefined} */
export const readLocal = () => undefined;

/** @type {WithWorker<ReturnType<typeof bakeJobs>>} */
export const withWorker = workerHost(() => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }), wasm);
