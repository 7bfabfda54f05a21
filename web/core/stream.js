// Streams the tiles of the main map: those that viewers need first, then the rest, nearest first.
import { download } from './download.js';
import { messageOf } from './events.js';

/** @import { App } from './wasm.js' */

/** Browsers open six connections to a host; the rest of the map leaves half for needed tiles. */
const REQUESTS = { needed: 6, rest: 3 };
const TILE_LIMIT = 64 * 2 ** 20;
/** Beyond this many bytes, only tiles that viewers need or approach are fetched. */
const PREFETCH_BYTES = 64 * 2 ** 20;
/** After this many failures the server is taken to be broken, and only needed tiles are asked for. */
const PREFETCH_FAILURES = 3;
/** Sorting all tiles is too slow to do for each one that arrives. */
const REORDER_MS = 250;

export class TileStream {
  /** Why each tile failed for good. @type {Map<number, string>} */
  failed = new Map();
  /** Whether the whole map is wanted now, whatever its size. */
  eager = false;
  /** @type {Set<number>} */
  #pending = new Set();
  /** Missing tiles, the most wanted last. @type {number[]} */
  #order = [];
  #orderedAt = -Infinity;
  #bytes = 0;
  #stop = new AbortController();
  #app;
  #onTile;

  /**
   * @param {App} app
   * @param {URL} folder
   * @param {(failure?: string) => void} onTile Called as each tile arrives or fails for good.
   */
  constructor(app, folder, onTile) {
    this.#app = app;
    this.folder = folder;
    this.#onTile = onTile;
  }

  /**
   * Starts as many requests as there is room for.
   * @param {boolean} prefetch Whether tiles that no viewer needs yet may be fetched.
   */
  pump(prefetch) {
    if (this.#pending.size >= REQUESTS.needed) return;
    for (const index of this.#app.tilesNeeded('main', prefetch)) {
      if (this.#pending.size >= REQUESTS.needed) return;
      this.#request(index);
    }
    const thrifty = this.#bytes > PREFETCH_BYTES || this.failed.size >= PREFETCH_FAILURES;
    if (!this.eager && (!prefetch || thrifty)) return;
    if (this.#pending.size < REQUESTS.rest && performance.now() - this.#orderedAt > REORDER_MS) {
      this.#order = [...this.#app.tileOrder('main')].reverse();
      this.#orderedAt = performance.now();
    }
    while (this.#pending.size < REQUESTS.rest && this.#order.length) {
      this.#request(/** @type {number} */ (this.#order.pop()));
    }
  }

  /** Forgets the failures, so that those tiles are asked for again. */
  retry() {
    this.failed.clear();
    this.#orderedAt = -Infinity;
  }

  close() {
    this.#stop.abort();
  }

  /** @param {number} index */
  async #request(index) {
    if (this.#pending.has(index) || this.failed.has(index) || this.#app.hasTile('main', index)) return;
    const { signal } = this.#stop;
    this.#pending.add(index);
    try {
      const url = new URL(this.#app.tilePath('main', index), this.folder);
      await download(url, { signal, limit: TILE_LIMIT }, (bytes) => {
        this.#app.insertTile('main', index, bytes);
        this.#bytes += bytes.length;
      });
    } catch (error) {
      this.failed.set(index, `The map tile ${messageOf(error)}.`);
    }
    this.#pending.delete(index);
    if (!signal.aborted) this.#onTile(this.failed.get(index));
  }
}
