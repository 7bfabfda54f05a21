// Has the tiles that edits outdated baked again. Until then, sight near an edit is live.
import { messageOf } from '../common/errors.js';

/** @import { Emitter } from './events.js' */
/** @import { App } from './wasm.js' */

/** Edits come in bursts, and each would outdate what the one before had baked. */
const REST_MS = 150;

export class Mending {
  /** The request that is under way. @type {AbortController | undefined} */
  #job;
  /** Workers have failed, so this thread bakes a tile a turn. */
  #alone = false;
  #app;
  #events;
  #loop;

  /**
   * @param {App} app
   * @param {Emitter} events
   * @param {{wake(): void}} loop
   */
  constructor(app, events, loop) {
    this.#app = app;
    this.#events = events;
    this.#loop = loop;
    for (const event of /** @type {const} */ (['level', 'backend'])) events.on(event, () => this.#stop());
  }

  /** Tiles that are outdated. */
  get left() {
    return this.#app.rebake(0);
  }

  /** Call it on every turn of the loop. */
  turn() {
    if (this.left === 0) return this.#stop();
    if (this.#alone || !this.#events.isHeard('mend')) return void this.#app.rebake(1);
    if (this.#job) return;
    const { signal } = (this.#job = new AbortController());
    setTimeout(() => signal.aborted || (this.left > 0 ? this.#ask(signal) : this.#stop()), REST_MS);
  }

  #stop() {
    this.#job?.abort();
    this.#job = undefined;
  }

  /** The stamp of each outdated tile, the most wanted first. A later edit changes it. */
  #stamps() {
    const flat = this.#app.outdatedTiles();
    return new Map(Array.from({ length: flat.length / 2 }, (_, at) => [flat[2 * at], flat[2 * at + 1]]));
  }

  /** @param {AbortSignal} signal */
  #ask(signal) {
    const [[manifest, level], stamps, taken] = [this.#app.rebakeFiles(), this.#stamps(), new Set()];
    this.#events.emit('mend', {
      manifest,
      level,
      signal,
      total: stamps.size,
      take: (count) => {
        const open = [...this.#stamps()].filter(([index, stamp]) => stamps.get(index) === stamp && !taken.has(index));
        const batch = open.slice(0, count).map(([index]) => index);
        for (const index of batch) taken.add(index);
        return batch;
      },
      put: (tiles) => {
        signal.throwIfAborted();
        for (const [index, bytes] of tiles) this.#app.insertRebaked(index, Number(stamps.get(index)), bytes);
        this.#loop.wake();
      },
      end: (error) => {
        if (signal.aborted) return;
        this.#stop();
        this.#loop.wake();
        if (!error) return;
        this.#alone = true;
        this.#events.notice('mend', `The map is mended between frames, as no worker could do it: ${messageOf(error)}`);
      },
    });
  }
}
