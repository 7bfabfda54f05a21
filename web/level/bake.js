// Bakes a map's tiles in a pool of workers, those nearest to viewers first.

import { bakeBatches, optionsJson } from '../common/bake.js';
import { withWorker } from './workers.js';

/** @import { BakeRequest, Fogline } from '../core/types.js' */
/** @import { PageCall } from './workers.js' */

/** Each worker holds a copy of the level, so a large level gets fewer. */
const POOL_BYTES = 256 * 2 ** 20;
const MAX_WORKERS = 12;
/** Sorting all tiles is too slow to do for each batch. */
const REORDER_MS = 300;

/** @param {Uint8Array} level */
export function poolSize(level) {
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

  /** @param {[number, Uint8Array][]} tiles */
  function put(tiles) {
    stop.throwIfAborted();
    for (const [index, bytes] of tiles) {
      api.insertTile(index, bytes, { slot });
      onTile?.(index, bytes);
    }
    onProgress((done += tiles.length), total);
  }

  /** Settles once the slot has its map, which the first worker to start makes. @type {Promise<unknown> | undefined} */
  let opened = open ? undefined : Promise.resolve();
  /** @param {PageCall} call */
  async function work(call) {
    await call('startBake', { levelFile: level }, optionsJson(options));
    await (opened ??= call('emptyMap').then((map) => {
      stop.throwIfAborted();
      api.openMap(map.manifest, map.level, { slot });
    }));
    await bakeBatches(call, take, put);
  }

  try {
    await Promise.all(Array.from({ length: poolSize(level) }, () => withWorker(work, stop)));
  } finally {
    failure.abort();
  }
}
