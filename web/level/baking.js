// The one bake of the open local level, and the saves that wait for it.

import { button } from '../ui/dom.js';
import { Progress } from '../ui/status.js';
import { bake } from './bake.js';

/** @import { Fogline } from '../core/types.js' */
/** @import { LocalLevel } from './store.js' */

/** Shows the work on a level in one card, with one button that ends all of it. */
export class Baking {
  #api;
  #progress;
  #reading = new AbortController();
  #baking = new AbortController();
  /** Ends the waits for a whole map. */
  #waiting = new AbortController();
  /** Reads and bakes that have not ended. @type {Set<Promise<unknown>>} */
  #jobs = new Set();
  /** What the card shows. `after` has what each wait is for. */
  #state = { reading: false, tiles: /** @type {number[] | undefined} */ (undefined), after: /** @type {string[]} */ ([]) };

  /**
   * @param {Fogline} api
   * @param {() => void} onCancel
   */
  constructor(api, onCancel) {
    this.#api = api;
    this.#progress = new Progress('baking', button('Cancel', 'Stop; units keep live sight', onCancel));
  }

  /**
   * Reads a level in place of any that is being read. A bake goes on meanwhile, since the files may be refused.
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} work
   * @returns {Promise<T | undefined>} Nothing if it was stopped.
   */
  read(work) {
    this.#reading.abort();
    const { signal } = (this.#reading = new AbortController());
    this.#show({ reading: true });
    return this.#track(work(signal), signal, () => signal === this.#reading.signal && this.#show({ reading: false }));
  }

  /**
   * Bakes the tiles that the open level lacks.
   * @param {LocalLevel} level
   * @returns {Promise<boolean>} Whether it baked any, to the end.
   */
  async complete(level) {
    this.stopBake();
    if (this.#api.tileOrder().length === 0) return false;
    const { signal } = (this.#baking = new AbortController());
    /** @type {(...tiles: number[]) => void} */
    const onProgress = (...tiles) => this.#show({ tiles });
    onProgress(0, 0);
    const request = { slot: /** @type {const} */ ('main'), level: level.level, options: level.bakeOptions, signal };
    const baked = bake(this.#api, request, { open: false, onProgress, onTile: (...tile) => level.tiles.push(tile) });
    const end = () => signal === this.#baking.signal && this.#show({ tiles: undefined });
    return Boolean(await this.#track(baked.then(() => true), signal, end));
  }

  /** Whether nothing is being read or baked. */
  get isIdle() {
    return this.#jobs.size === 0;
  }

  /**
   * Runs `work` once nothing is read or baked any more, however often options change meanwhile.
   * @template T
   * @param {string} purpose Such as "saving the zip".
   * @param {() => Promise<T>} work
   */
  async whenIdle(purpose, work) {
    const { signal } = this.#waiting;
    const stopped = new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    this.#show({ after: [...this.#state.after, purpose] });
    try {
      while (!this.isIdle) await Promise.race([Promise.allSettled(this.#jobs), stopped]);
      return /** @type {T} */ (await Promise.race([work(), stopped]));
    } finally {
      stopped.catch(() => {});
      this.#show({ after: this.#state.after.toSpliced(this.#state.after.indexOf(purpose), 1) });
    }
  }

  stopRead() {
    this.#reading.abort();
  }

  stopBake() {
    this.#baking.abort();
  }

  /** @param {string} why The waits reject with this. */
  stopWaits(why) {
    this.#waiting.abort(new DOMException(why, 'AbortError'));
    this.#waiting = new AbortController();
  }

  /**
   * @template T
   * @param {Promise<T>} work
   * @param {AbortSignal} signal
   * @param {() => void} end
   */
  #track(work, signal, end) {
    const job = work.catch((error) => (signal.aborted ? undefined : Promise.reject(error))).finally(() => {
      this.#jobs.delete(job);
      end();
    });
    this.#jobs.add(job);
    this.#api.hold(job);
    return job;
  }

  /** @param {{reading?: boolean, tiles?: number[], after?: string[]}} change */
  #show(change) {
    const { reading, tiles, after: [purpose] } = Object.assign(this.#state, change);
    const doing = reading ? 'Reading the level' : tiles && 'Baking';
    if (doing) this.#progress.show(purpose ? `${doing}, then ${purpose}` : doing, ...(reading ? [] : (tiles ?? [])));
    else if (purpose) this.#progress.show(purpose.replace(/^./, (letter) => letter.toUpperCase()));
    else this.#progress.hide();
  }
}
