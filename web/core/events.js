// The page API's events.

/** @import { Events, Failure } from './types.js' */

export class Emitter {
  /** @type {Map<string, Set<(detail: any) => void>>} */
  #listeners = new Map();
  /** @type {Map<Failure['kind'], Failure>} */
  #failures = new Map();

  /**
   * @template {keyof Events} K
   * @param {K} event
   * @param {(detail: Events[K]) => void} listener
   * @returns {() => void} Removes the listener.
   */
  on(event, listener) {
    if (typeof listener !== 'function') throw new TypeError('on: the listener must be a function');
    const listeners = this.#listeners.get(event) ?? new Set();
    this.#listeners.set(event, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** @param {keyof Events} event */
  isHeard(event) {
    return Boolean(this.#listeners.get(event)?.size);
  }

  /**
   * @template {keyof Events} K
   * @param {K} event
   * @param {Events[K]} detail
   */
  emit(event, detail) {
    for (const listener of [...(this.#listeners.get(event) ?? [])]) {
      try {
        listener(detail);
      } catch (error) {
        reportError(error);
      }
    }
  }

  /**
   * @param {string} id
   * @param {string} message
   */
  notice(id, message) {
    this.emit('notice', { id, message });
  }

  /** @param {Failure} failure */
  fail(failure) {
    this.#failures.set(failure.kind, failure);
    this.emit('error', failure);
  }

  /** @param {Failure['kind']} kind */
  recover(kind) {
    if (this.#failures.delete(kind)) this.emit('recovered', { kind });
  }

  /** The failure that keeps the page from drawing, if there is one. */
  get fatal() {
    return [...this.#failures.values()].find((failure) => failure.fatal);
  }
}
