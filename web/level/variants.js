// Bakes the open level again when the split view or the tour asks for another sampler,
// and makes the export's preview.

import { button } from '../ui/dom.js';
import { Progress } from '../ui/status.js';
import { bake } from './bake.js';
import { withWorker } from './workers.js';

/** @import { BakeRequest, Fogline, Slot } from '../core/types.js' */
/** @import { LevelPage, Levels } from './levels.js' */

/**
 * Opens the level's map as its exported textures hold it: one distance a direction.
 * @param {Fogline} api
 * @param {Levels} levels
 * @param {BakeRequest} request
 */
async function openClassic(api, levels, { slot, signal }) {
  const files = await levels.mapFiles('making the preview', { edited: false });
  const { manifest, level, tiles } = await withWorker((call) => call('singleDistance', files), signal);
  signal.throwIfAborted();
  api.openMap(manifest, level, { slot });
  for (const [index, bytes] of tiles) api.insertTile(index, bytes, { slot });
}

/** @param {LevelPage} page */
export function bakeVariants({ api, levels, notices }) {
  /** @type {Map<Slot, {progress: Progress, job: AbortController}>} */
  const slots = new Map();

  api.on('bake', async (request) => {
    const { slot, options } = request;
    const cancel = button('Cancel', 'Stop; units keep live sight', () => slots.get(slot)?.job.abort());
    const progress = slots.get(slot)?.progress ?? new Progress(`baking-${slot}`, cancel);
    const job = new AbortController();
    slots.set(slot, { progress, job });

    const label = request.classic ? 'Making the preview' : `Baking (${options.sampler})`;
    /** @type {(done: number, total: number) => void} */
    const onProgress = (done, total) => progress.show(label, done, total);
    onProgress(0, 0);
    const signal = AbortSignal.any([request.signal, job.signal]);
    try {
      if (request.classic) await openClassic(api, levels, { ...request, signal });
      else await bake(api, { ...request, signal }, { open: true, onProgress });
    } catch (error) {
      if (!signal.aborted) notices.fail(`bake-${slot}`, error, 'The bake failed');
      if (!request.signal.aborted) api.stopMap({ slot });
    }
    if (slots.get(slot)?.job === job) progress.hide();
  });
}
