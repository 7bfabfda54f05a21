// Bakes the open level again when the split view or the tour asks for another sampler.

import { button } from '../ui/dom.js';
import { Progress } from '../ui/status.js';
import { bake } from './bake.js';

/** @import { Fogline, Slot } from '../core/types.js' */
/** @import { Notices } from '../ui/notices.js' */

/**
 * @param {Fogline} api
 * @param {Notices} notices
 */
export function bakeVariants(api, notices) {
  /** @type {Map<Slot, {progress: Progress, job: AbortController}>} */
  const slots = new Map();

  api.on('bake', async (request) => {
    const { slot, options } = request;
    const cancel = button('Cancel', 'Stop; units keep live sight', () => slots.get(slot)?.job.abort());
    const progress = slots.get(slot)?.progress ?? new Progress(`baking-${slot}`, cancel);
    const job = new AbortController();
    slots.set(slot, { progress, job });

    /** @type {(done: number, total: number) => void} */
    const onProgress = (done, total) => progress.show(`Baking with the ${options.sampler} sampler`, done, total);
    onProgress(0, 0);
    const signal = AbortSignal.any([request.signal, job.signal]);
    try {
      await bake(api, { ...request, signal }, { open: true, onProgress });
    } catch (error) {
      if (!signal.aborted) notices.fail(`bake-${slot}`, error, 'The bake failed');
      if (!request.signal.aborted) api.stopMap({ slot });
    }
    if (slots.get(slot)?.job === job) progress.hide();
  });
}
