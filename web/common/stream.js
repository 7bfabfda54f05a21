// Streams a map's tiles: those that viewers need first, then the rest, nearest first.

/** @import { MapFolder } from './folder.js' */

/**
 * A map that lacks tiles.
 * @typedef {object} PartialMap
 * @property {(ahead: boolean) => Iterable<number>} needed The missing tiles that viewers stand on, or with `ahead` approach.
 * @property {() => Iterable<number>} order Every missing tile, the most wanted first.
 * @property {(index: number) => boolean} has
 * @property {(index: number) => string} path
 * @property {(index: number, bytes: Uint8Array) => void} insert Throws if the file is bad.
 */

/** Requests at once. Browsers open six connections to a host; the rest of the map leaves half for needed tiles. */
const REQUESTS = { needed: 6, rest: 3 };
/** Beyond this many bytes, only tiles that viewers need or approach are fetched. */
const PREFETCH_BYTES = 64 * 2 ** 20;
/** After this many failures the server is taken to be broken, and only needed tiles are asked for. */
const PREFETCH_FAILURES = 3;
/** Sorting all tiles is too slow to do for each one that arrives. */
const REORDER_MS = 250;

export class TileStream {
  /** Why each tile failed for good. @type {Map<number, Error>} */
  failed = new Map();
  /** Whether the whole map is wanted now, whatever its size. */
  eager = false;
  /** Stops each request that is under way. @type {Map<number, AbortController>} */
  #pending = new Map();
  /** Missing tiles, the most wanted last. @type {number[]} */
  #order = [];
  #orderedAt = -Infinity;
  #bytes = 0;
  #closed = false;
  #map;
  #folder;
  #onTile;
  #requests;

  /**
   * @param {PartialMap} map
   * @param {MapFolder} folder
   * @param {(failure?: Error) => void} onTile Called as each tile arrives or fails for good.
   * @param {typeof REQUESTS} [requests]
   */
  constructor(map, folder, onTile, requests = REQUESTS) {
    this.#map = map;
    this.#folder = folder;
    this.#onTile = onTile;
    this.#requests = requests;
  }

  /**
   * Starts as many requests as there is room for. Call it when viewers have moved, and after each tile.
   * @param {boolean} prefetch Whether tiles that no viewer needs yet may be fetched.
   */
  pump(prefetch) {
    const { needed, rest } = this.#requests;
    if (this.#closed || this.#pending.size >= needed) return;
    for (const index of this.#map.needed(prefetch)) {
      if (this.#pending.size >= needed) return;
      this.#request(index);
    }
    const thrifty = this.#bytes > PREFETCH_BYTES || this.failed.size >= PREFETCH_FAILURES;
    if (!this.eager && (!prefetch || thrifty)) return;
    if (this.#pending.size < rest && performance.now() - this.#orderedAt > REORDER_MS) {
      this.#order = [...this.#map.order()].reverse();
      this.#orderedAt = performance.now();
    }
    while (this.#pending.size < rest && this.#order.length) {
      this.#request(/** @type {number} */ (this.#order.pop()));
    }
  }

  /** Forgets the failures, so that those tiles are asked for again. */
  retry() {
    this.failed.clear();
    this.#orderedAt = -Infinity;
  }

  /** Stops for good. The map is not touched again. */
  close() {
    this.#closed = true;
    for (const request of this.#pending.values()) request.abort();
  }

  /** @param {number} index */
  async #request(index) {
    if (this.#pending.has(index) || this.failed.has(index) || this.#map.has(index)) return;
    const request = new AbortController();
    this.#pending.set(index, request);
    /** @param {Uint8Array} bytes */
    const insert = (bytes) => {
      this.#map.insert(index, bytes);
      this.#bytes += bytes.length;
    };
    try {
      await this.#folder.tile(this.#map.path(index), insert, request.signal);
    } catch (error) {
      this.failed.set(index, /** @type {Error} */ (error));
    }
    this.#pending.delete(index);
    if (!this.#closed) this.#onTile(this.failed.get(index));
  }
}
