// Starts the wasm module on this thread.
import { wasm } from '#platform';
import init from '../wasm/fogline.js';

/** @type {Promise<unknown> | undefined} */
let started;

/** Resolves once the module's exports can be called. After a failure, the next call tries again. */
export async function start() {
  started ??= init({ module_or_path: wasm() });
  await started.catch((error) => {
    started = undefined;
    throw error;
  });
}
