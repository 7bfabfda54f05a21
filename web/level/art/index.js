// The open level's art: fetches it, shows it, and keeps its files for the zip.

import { messageOf } from '../../common/errors.js';
import { workerHost } from '../../common/workers.js';

/** @import { Files } from '../../common/jobs.js' */
/** @import { WithWorker } from '../../common/workers.js' */
/** @import { Fogline } from '../../core/types.js' */
/** @import { Notices } from '../../ui/notices.js' */
/** @import { compose } from './compose.js' */

/** Names that a notice lists. */
const LISTED = 5;

/** @type {WithWorker<{compose: typeof compose}>} */
const withPainter = workerHost(() => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }));

export class LevelArt {
  #api;
  #notices;
  /** The source and name of the level that it belongs to. */
  #owner = '';
  /** Gives its files; absent if it has none. @type {((signal: AbortSignal) => Promise<Files>) | undefined} */
  #load;
  /** @type {Promise<Files> | undefined} */
  #files;
  #job = new AbortController();

  /**
   * @param {Fogline} api
   * @param {Notices} notices
   */
  constructor(api, notices) {
    this.#api = api;
    this.#notices = notices;
    api.on('level', ({ source, name }) => {
      if (this.#owner !== `${source} ${name}`) this.#replace(undefined);
      this.#owner = `${source} ${name}`;
    });
    api.on('art', ({ load }) => this.#replace(load));
  }

  /** @param {Files} [files] Those of the local level that has just opened. */
  show(files) {
    this.#replace(files?.length ? async () => files : undefined);
  }

  /**
   * Its files. If they cannot be had, that is a notice, and there are none.
   * @returns {Promise<Files>}
   */
  async files() {
    const { signal } = this.#job;
    try {
      return (await (this.#files ??= this.#load?.(signal))) ?? [];
    } catch (error) {
      if (signal.aborted) return [];
      this.#files = undefined;
      this.#warn(`The level's art is left out: ${messageOf(error)}.`);
      return [];
    }
  }

  /** @param {((signal: AbortSignal) => Promise<Files>) | undefined} load */
  #replace(load) {
    this.#job.abort();
    const { signal } = (this.#job = new AbortController());
    this.#notices.hide('art');
    if (this.#load) this.#api.showArt(null);
    [this.#load, this.#files] = [load, undefined];
    if (!load) return;
    // Fog comes first. A page that cannot draw has said so.
    const drawn = this.#api.ready.then(() => this.#draw(signal), () => {});
    this.#api.hold(drawn.catch((error) => signal.aborted || this.#warn(`The level's art is not shown: ${messageOf(error)}.`)));
  }

  /** @param {AbortSignal} signal */
  async #draw(signal) {
    signal.throwIfAborted();
    const files = await this.files();
    if (files.length === 0) return;
    const { art, undecoded } = await withPainter((call) => call('compose', files), signal);
    signal.throwIfAborted();
    if (undecoded.length < files.length - 1 || undecoded.length === 0) this.#api.showArt(art);
    if (undecoded.length > 0) this.#warn(`These images are damaged or too large to be shown: ${undecoded.slice(0, LISTED).join(', ')}.`);
  }

  /** @param {string} message */
  #warn(message) {
    this.#notices.show('art', `${message} Sight does not need art.`, { tone: 'warning' });
  }
}
