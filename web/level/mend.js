// Bakes the tiles that edits have outdated, in a pool of workers.

import { bakeBatches } from '../common/bake.js';
import { Progress } from '../ui/status.js';
import { poolSize } from './bake.js';
import { withWorker } from './workers.js';

/** @import { Fogline } from '../core/types.js' */
/** @import { PageCall } from './workers.js' */

/** A worker takes as long to start as to bake about this many tiles. */
const TILES_PER_WORKER = 16;

/** @param {Fogline} api */
export function mendInWorkers(api) {
  const progress = new Progress('mending');
  api.on('mend', ({ manifest, level, total, take, put, end, signal }) => {
    let done = 0;
    /** @param {PageCall} call */
    async function work(call) {
      await call('startRebake', manifest, level);
      await bakeBatches(call, take, (tiles) => {
        put(tiles);
        progress.show('Mending the map', (done += tiles.length), total);
      });
    }
    signal.addEventListener('abort', () => progress.hide());
    const length = Math.min(poolSize(level), Math.ceil(total / TILES_PER_WORKER));
    Promise.all(Array.from({ length }, () => withWorker(work, signal))).then(() => end(), end);
  });
}
