// Times a sight update against the number of viewers, for each method, on this device.

/** @import { Loop } from './loop.js' */
/** @import { BenchmarkRow, Fogline, Method } from './types.js' */
/** @import { App } from './wasm.js' */

const COUNTS = [1, 16, 128, 1024, 4096, 10_000];
/** @type {Method[]} */
const METHODS = ['baked', 'live', 'circle', 'traced'];
/** A method gets no more viewers once one update could take this long: drivers reset a GPU that seems stuck. */
const LONGEST_MS = 1500;
/** Quick updates are timed in batches about this long, since the browser reports finished work late. */
const BATCH_MS = 40;
const BATCH_UPDATES = 32;
/** Where it reports on a timer, a batch grows until it lasts so many of its periods, or has so many updates. */
const PERIODS = 5;
const MOST_UPDATES = 8192;

/**
 * The median time of one update in which every viewer has moved, from encoding until the GPU is done.
 * @param {App} app
 * @param {Loop} loop
 * @param {AbortSignal} [signal]
 */
async function timeUpdates(app, loop, signal) {
  /** @param {number} updates */
  async function batch(updates) {
    signal?.throwIfAborted();
    app.runTrial(updates);
    await loop.until(() => app.poll() === 0 || undefined);
    return app.frameMs() / updates;
  }

  await batch(1); // Compiles pipelines and uploads tiles.
  const first = await batch(1);
  const lag = app.reportLag();
  if (lag) {
    let [updates, ms] = [1, first];
    while (ms * updates < PERIODS * lag && updates < MOST_UPDATES) ms = await batch((updates *= 2));
    // The report came anywhere up to one period late.
    return ms - lag / 2 / updates;
  }
  const updates = Math.max(1, Math.min(BATCH_UPDATES, Math.floor(BATCH_MS / first)));
  const times = updates > 1 ? [] : [first];
  while (times.length < (first > 200 ? 3 : 5)) times.push(await batch(updates));
  return times.sort((a, b) => a - b)[times.length >> 1];
}

/**
 * @param {App} app
 * @param {Loop} loop
 * @param {NonNullable<Parameters<Fogline['benchmark']>[0]>} options
 */
export async function benchmark(app, loop, { counts = COUNTS, methods = METHODS, signal, onRow }) {
  if (!Array.isArray(counts) || !counts.every((count) => Number.isInteger(count) && count > 0)) {
    throw new TypeError('benchmark: counts must be whole numbers above 0');
  }
  if (loop.suspended) throw new Error('benchmark: one is running already');
  /** @type {BenchmarkRow[]} */
  const rows = [];
  loop.suspended += 1;
  try {
    for (const method of methods) {
      /** @type {BenchmarkRow[]} */
      const earlier = [];
      for (const viewers of [...counts].sort((a, b) => a - b)) {
        const [before, last] = earlier.length > 1 ? earlier.slice(-2) : [];
        const slope = last && (last.ms - before.ms) / (last.viewers - before.viewers);
        if (last && last.ms + slope * (viewers - last.viewers) > LONGEST_MS) break;
        app.beginTrial(method, viewers);
        const row = { method, viewers, ms: await timeUpdates(app, loop, signal) };
        earlier.push(row);
        onRow?.(row);
      }
      rows.push(...earlier);
    }
  } finally {
    app.endTrial();
    loop.suspended -= 1;
    loop.wake();
  }
  return rows;
}
