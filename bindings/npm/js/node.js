// What differs in Node: files come from disk, and jobs run on the calling thread.
import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Bake, Files, Parts } from '../wasm/fogline.js';
import { bakeJobs } from './common/jobs.js';

/** @import { JobTable, WithWorker } from './common/workers.js' */

export const wasm = () => readFile(new URL('../wasm/fogline_bg.wasm', import.meta.url));

/** @param {string | URL} place */
export const locate = (place) => (/^(https?|file):/.test(`${place}`) ? new URL(place) : pathToFileURL(`${place}`));

/** @type {(url: URL) => Promise<Uint8Array> | undefined} */
export const readLocal = (url) => (url.protocol === 'file:' ? readFile(url) : undefined);

/**
 * Stands in for a worker: runs one job for each turn of the event loop, so that other work goes on.
 * @type {WithWorker<ReturnType<typeof bakeJobs>>}
 */
export const withWorker = async (use, signal) => {
  /** @type {JobTable} */
  const jobs = bakeJobs({ Bake, Files, Parts });
  /** @type {Promise<any>} */
  let last = Promise.resolve();
  let ended = false;
  try {
    return await use((job, ...args) => {
      return (last = last.then(async () => {
        await setImmediate();
        signal?.throwIfAborted();
        if (ended) throw new Error('the bake has ended');
        return jobs[job](...args);
      }));
    });
  } finally {
    ended = true;
    jobs.endBake();
  }
};
