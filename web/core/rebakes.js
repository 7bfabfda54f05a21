// Asks the page for the extra bakes that `sampler`, `directions` and `compare` call for.

/** @import { Emitter } from './events.js' */
/** @import { Levels } from './levels.js' */
/** @import { Slot } from './types.js' */
/** @import { App } from './wasm.js' */

/** A slider passes many values; only the one that it rests on is baked. */
const REST_MS = 150;

export class Rebakes {
  /** @type {Map<Slot, {options: string, stop: AbortController, answered: boolean}>} */
  #requests = new Map();
  #app;
  #events;
  #levels;

  /**
   * @param {App} app
   * @param {Emitter} events
   * @param {Levels} levels
   */
  constructor(app, events, levels) {
    this.#app = app;
    this.#events = events;
    this.#levels = levels;
    events.on('change', ({ keys }) => keys.length && this.#follow());
    events.on('level', () => {
      for (const slot of this.#requests.keys()) this.#drop(slot);
      this.#follow();
    });
  }

  /** Whether a bake that was asked for has neither opened nor been given up. */
  get waiting() {
    return [...this.#requests.values()].some((request) => !request.answered);
  }

  /** @param {Slot} slot */
  answered(slot) {
    const request = this.#requests.get(slot);
    if (request) request.answered = true;
  }

  #follow() {
    for (const slot of /** @type {const} */ (['variant', 'compare'])) {
      const options = this.#app.wantedBake(slot);
      if (options === this.#requests.get(slot)?.options) continue;
      this.#drop(slot);
      if (options) this.#ask(slot, options);
    }
  }

  /** @param {Slot} slot */
  #drop(slot) {
    this.#requests.get(slot)?.stop.abort();
    this.#requests.delete(slot);
    this.#levels.stopFeeding(slot);
    this.#app.closeMap(slot);
    this.#levels.progress(slot);
  }

  /**
   * @param {Slot} slot
   * @param {string} options
   */
  #ask(slot, options) {
    const stop = new AbortController();
    const { signal } = stop;
    this.#requests.set(slot, { options, stop, answered: false });
    setTimeout(() => {
      if (signal.aborted) return;
      if (this.#events.isHeard('bake')) {
        this.#events.emit('bake', { slot, level: this.#app.levelBytes(), ...JSON.parse(options), signal });
      } else {
        this.answered(slot);
        this.#events.notice('bake', 'This page has no baker, so it cannot show another sampler.');
      }
    }, REST_MS);
  }
}
