// Drives the jobs of a bake from the thread that owns the map.

/** @import { bakeJobs } from './jobs.js' */
/** @import { Call } from './workers.js' */

/** Work in one call: long enough to hide the round trip, short enough to follow the viewers and to cancel. */
const BATCH_MS = 50;

/**
 * Options as JSON. That would turn NaN into null, which means "the default"; as text it is refused by name.
 * @param {Record<string, unknown>} options
 */
export const optionsJson = (options) =>
  JSON.stringify(options, (_, value) => (typeof value === 'number' && !Number.isFinite(value) ? String(value) : value));

/**
 * Has a worker that has started a bake make tiles, until `take` gives no more.
 * @param {Call<ReturnType<typeof bakeJobs>>} call
 * @param {(count: number) => number[]} take Gives up to `count` tiles that nobody has taken, and at least one if any is left.
 * @param {(tiles: [index: number, bytes: Uint8Array][]) => void} put Gets each batch.
 */
export async function bakeBatches(call, take, put) {
  async function feed() {
    for (let batch = take(1); batch.length > 0; ) {
      const { tiles, ms } = await call('bakeTiles', batch, BATCH_MS);
      put(tiles.map((bytes, at) => [batch[at], bytes]));
      // As many as fit at the last batch's pace, and at most twice as many, since tiles differ in cost.
      const fitting = Math.floor(tiles.length * Math.min(2, BATCH_MS / Math.max(ms, 1)));
      batch = batch.length > tiles.length ? batch.slice(tiles.length) : take(Math.max(1, fitting));
    }
  }
  // With two batches under way, a worker does not idle while its host draws a frame.
  await Promise.all([feed(), feed()]);
}
