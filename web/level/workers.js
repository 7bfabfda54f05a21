// The page's workers. Their wasm module is fetched when it is first needed.

import { compileOnce, workerHost } from '../common/workers.js';

/** @import { Call, WithWorker } from '../common/workers.js' */
/** @import { Jobs } from './worker.js' */
/** @typedef {Call<Jobs>} PageCall */

/** @type {WithWorker<Jobs>} */
export const withWorker = workerHost(
  () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }),
  compileOnce(
    new URL('../wasm/fogline-worker_bg.wasm', import.meta.url),
    (cause) => `The importer could not be loaded (${cause}). Try again.`,
  ),
);

/**
 * Files as a worker takes them: each with its path in the folder that was picked.
 * @param {Iterable<File>} files
 * @returns {[string, Blob][]}
 */
export const withPaths = (files) => Array.from(files, (file) => [file.webkitRelativePath || file.name, file]);
