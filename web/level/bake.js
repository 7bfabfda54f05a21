// Bakes a map's tiles in a pool of workers, those nearest to viewers first.

import { withWorker } from './workers.js';

/** @import { BakeRequest, Fogline } from '../core/types.js' */
/** @import { Call } from './workers.js' */

/** Each worker holds a copy of the level, so a large level gets fewer. */
const POOL_BYTES = 256 * 2 ** 20;
const MAX_WORKERS = 12;
/** Work in one message: long enough to hide the round trip, short enough to follow the viewers. */
const BATCH_MS = 60;
const REORDER_MS = 300;

/** @param {Uint8Array} level */
function poolSize(level) {
  const cores = navigator.hardwareConcurrency || 2;
  return Math.max(1, Math.min(cores > 4 ? cores - 1 : cores, MAX_WORKERS, Math.floor(POOL_BYTES / level.length)));
}

/**
 * Bakes the tiles that a slot lacks. Rejects if `signal` aborts.
 * @param {Fogline} api
 * @param {BakeRequest} request
 * @param {object} how
 * @param {boolean} how.open The slot has no map yet.
 * @param {(done: number, total: number) => void} how.onProgress
 * @param {(index: number, bytes: Uint8Array) => void} [how.onTile]
 */
export async function bake(api, { slot, level, options, signal }, { open, onProgress, onTile }) {
  const failure = new AbortController();
  const stop = AbortSignal.any([signal, failure.signal]);
  /** @type {Set<number>} */
  const taken = new Set();
  /** The most wanted last. @type {number[]} */
  let queue = [];
  let [orderedAt, done, total] = [-Infinity, 0, 0];

  /** @param {number} count */
  function take(count) {
    stop.throwIfAborted();
    if (performance.now() - orderedAt > REORDER_MS) {
      queue = [...api.tileOrder({ slot })].filter((index) => !taken.has(index)).reverse();
      total = taken.size + queue.length;
      orderedAt = performance.now();
    }
    const batch = queue.splice(-count).reverse();
    for (const index of batch) taken.add(index);
    return batch;
  }

  /** @param {Call} call */
  async function feed(call) {
    for (let batch = take(1); batch.length > 0; ) {
      const { tiles, ms } = await call('bakeTiles', batch);
      stop.throwIfAborted();
      batch.forEach((index, at) => {
        api.insertTile(index, tiles[at], { slot });
        onTile?.(index, tiles[at]);
      });
      onProgress((done += batch.length), total);
      batch = take(Math.max(1, Math.min(2 * batch.length, Math.floor((BATCH_MS * batch.length) / Math.max(ms, 1)))));
    }
  }

  let opened = !open;
  /** @param {Call} call */
  async function work(call) {
    const map = await call('startBake', level, options, open);
    stop.throwIfAborted();
    if (!opened) api.openMap(map.manifest, map.level, { slot });
    opened = true;
    // With two batches under way, a worker does not idle while the page draws a frame.
    await Promise.all([feed(call), feed(call)]);
  }

  try {
    await Promise.all(Array.from({ length: poolSize(level) }, () => withWorker(work, stop)));
  } finally {
    failure.abort();
  }
}
