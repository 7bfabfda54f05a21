// Fills a map with the tiles of its folder, those under its games' viewers first.
import { TileStream } from './common/stream.js';

/** @import { LoadedMap } from '../wasm/fogline.js' */
/** @import { MapFolder } from './common/folder.js' */
/** @import { LoadOptions } from './types.js' */

/** Requests at once for a map that is awaited whole, where no viewer needs room kept for its tile. */
const WHOLE_MAP_REQUESTS = { needed: 16, rest: 16 };

/** @param {Error} error */
const warn = (error) => console.warn(`Fogline: ${error.message}. Units there use live sight.`);

export class Streaming {
  /** Whether every tile is here, or none will come any more. */
  ended = false;
  /** The x and z of each viewer. @type {Float32Array} */
  #viewers = new Float32Array();
  /** Calls of `complete` that are waiting. @type {{resolve: () => void, reject: (error: unknown) => void}[]} */
  #waiting = [];
  /** Why it ended before the map was whole. @type {{reason: unknown} | undefined} */
  #stopped;
  #abort = () => this.stop(this.#options.signal?.reason);
  #map;
  #options;
  #stream;

  /**
   * @param {LoadedMap} map
   * @param {MapFolder} folder
   * @param {LoadOptions} options
   */
  constructor(map, folder, options) {
    this.#map = map;
    this.#options = options;
    this.#stream = new TileStream(
      {
        needed: () => map.tilesNeeded(this.#viewers),
        order: () => map.tileOrder(this.#viewers),
        has: (index) => map.hasTile(index),
        path: (index) => map.tilePath(index),
        insert: (index, bytes) => map.insertTile(index, bytes),
      },
      folder,
      (failure) => this.#onTile(failure),
      options.stream ? undefined : WHOLE_MAP_REQUESTS,
    );
    options.signal?.addEventListener('abort', this.#abort);
    if (options.signal?.aborted) this.#abort();
    this.#stream.pump(true);
  }

  /** @param {Float32Array} viewers The x and z of each. */
  follow(viewers) {
    this.#viewers = viewers;
    this.#stream.pump(true);
  }

  /**
   * Asks for every missing tile, those that have failed too.
   * @returns {Promise<void>}
   */
  complete() {
    if (this.ended) return this.#stopped ? Promise.reject(this.#stopped.reason) : Promise.resolve();
    this.#stream.eager = true;
    this.#stream.retry();
    this.#stream.pump(true);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @param {unknown} reason What `complete` rejects with from now on, unless the map is whole. */
  stop(reason) {
    if (this.ended) return;
    this.#stopped = { reason };
    this.#end();
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #end() {
    this.ended = true;
    this.#stream.close();
    this.#options.signal?.removeEventListener('abort', this.#abort);
  }

  /** @param {Error} [failure] */
  #onTile(failure) {
    const done = this.#map.tilesLoaded() / this.#map.tilesTotal();
    const answered = failure || done === 1 ? this.#waiting.splice(0) : [];
    for (const { resolve, reject } of answered) {
      if (failure) reject(failure);
      else resolve();
    }
    // A server that has failed is not asked for the whole map until `complete` is called again.
    if (failure) this.#stream.eager = false;
    if (done === 1) this.#end();
    this.#stream.pump(true);

    // The caller's functions come last, since they may throw or free the map.
    const { stream, onProgress, onError = answered.length > 0 ? undefined : warn } = this.#options;
    if (!failure) onProgress?.(done);
    else if (stream) onError?.(failure);
  }
}
