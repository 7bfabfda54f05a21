// Which level is open, and where the tiles of its maps come from.
import { messageOf } from '../common/errors.js';
import { MapFolder } from '../common/folder.js';
import { TileStream } from '../common/stream.js';

/** @import { PartialMap } from '../common/stream.js' */
/** @import { Emitter } from './events.js' */
/** @import { LevelInfo, Slot } from './types.js' */
/** @import { App } from './wasm.js' */
/** @typedef {Pick<LevelInfo, 'source' | 'name'>} Source */

/**
 * The folder that holds a source's files. A `map` setting may name the manifest in place of its folder.
 * @param {Source} source
 */
function folderOf({ source, name }) {
  let url;
  try {
    url = new URL(source === 'demo' ? `maps/${name}/` : name, document.baseURI);
  } catch {
    throw new Error('its address is not a URL');
  }
  if (!/^https?:$/.test(url.protocol)) throw new Error('its address must start with http: or https:');
  return new MapFolder(url);
}

/**
 * @param {App} app
 * @returns {PartialMap}
 */
const mainMapOf = (app) => ({
  needed: (ahead) => app.tilesNeeded('main', ahead),
  order: () => app.tileOrder('main'),
  has: (index) => app.hasTile('main', index),
  path: (index) => app.tilePath('main', index),
  insert: (index, bytes) => app.insertTile('main', index, bytes),
});

/** @param {Error} failure */
const tileMessage = (failure) => `The map tile ${messageOf(failure)}.`;

export class Levels {
  /** @type {Source | null} */
  #open = null;
  /** The level that is being fetched, or that failed. @type {(Source & {stop: AbortController}) | null} */
  #next = null;
  /** Why the next level did not open. @type {string | null} */
  #failure = null;
  /** Edits that were meant for the level that is on its way. @type {Map<string, () => void>} */
  #edits = new Map();
  #appended = 0;
  /** @type {TileStream | null} */
  #stream = null;
  /** Slots whose tiles the page is inserting. @type {Set<Slot>} */
  #fed = new Set();
  /** Off until the first frame, which must not wait behind tiles that nobody needs. */
  prefetch = false;
  #app;
  #events;
  #loop;

  /**
   * @param {App} app
   * @param {Emitter} events
   * @param {{wake(): void, readonly resting: boolean}} loop
   */
  constructor(app, events, loop) {
    this.#app = app;
    this.#events = events;
    this.#loop = loop;
  }

  /** @returns {LevelInfo | null} */
  info() {
    return this.#open && { ...this.#open, ...JSON.parse(this.#app.levelInfo()) };
  }

  /** Whether a local level is open, and no other is on its way. */
  get isLocal() {
    return this.#open?.source === 'local' && !this.#next;
  }

  /** Whether the level that the settings name has yet to open. */
  get changing() {
    return !this.#open || Boolean(this.#next);
  }

  /**
   * Runs `edit` on the open level. While another is on its way, the last edit of each `kind` is for that one.
   * @param {string} kind
   * @param {() => void} edit
   * @param {boolean} [rehearse] Also run it on the level that is leaving, so that a refusal is thrown now.
   */
  edit(kind, edit, rehearse = true) {
    if (this.#open && rehearse) edit();
    if (!this.changing) return;
    this.#edits.delete(kind);
    this.#edits.set(kind, edit);
  }

  /** Whether another level than the open one is on its way, or none is open. */
  get leaving() {
    const [open, next] = [this.#open, this.#next];
    return !open || Boolean(next && (next.source !== open.source || next.name !== open.name));
  }

  /**
   * Runs `edit` on the open level, or after all earlier edits on the one that is on its way.
   * @param {string} caller
   * @param {() => void} edit
   */
  append(caller, edit) {
    if (this.leaving) this.#edits.set(`${caller} (edit ${(this.#appended += 1)})`, edit);
    else edit();
  }

  /** Opens the level that the settings name, unless it is the open one. */
  follow() {
    const { level, map } = JSON.parse(this.#app.settings());
    /** @type {Source} */
    const wanted = map ? { source: 'url', name: map } : { source: 'demo', name: level };
    /** @param {Source | null} other */
    const is = (other) => other?.source === wanted.source && other.name === wanted.name;
    if (is(this.#next) && !this.#failure) return;
    if (this.#next) this.#edits.clear();
    this.#cancel();
    if (!is(this.#open)) this.#fetch(wanted);
  }

  /**
   * @param {Uint8Array} level
   * @param {string} bakeOptions As JSON.
   * @param {string} name
   */
  openLocal(level, bakeOptions, name) {
    this.#app.openLevel(level, bakeOptions);
    this.#opened({ source: 'local', name });
  }

  /**
   * Opens a map whose tiles the page will insert.
   * @param {Slot} slot
   * @param {Uint8Array} manifest
   * @param {Uint8Array} level
   * @param {string} [name]
   */
  openFed(slot, manifest, level, name) {
    const sameLevel = this.#app.openMap(slot, manifest, level, undefined, true);
    if (slot === 'main') {
      const kept = sameLevel && !name ? this.#open : null;
      this.#opened(kept ?? { source: 'local', name: name ?? 'level' });
    }
    this.#fed.add(slot);
    this.progress(slot);
  }

  /** @param {Slot} slot */
  stopFeeding(slot) {
    this.#fed.delete(slot);
  }

  /** Whether every tile that a viewer needs is here. Throws if one, or the level, has failed for good. */
  hasArrived() {
    if (this.#failure) throw new Error(this.#failure);
    if (this.changing) return false;
    const missing = this.#stream ? [...this.#app.tilesNeeded('main', false)] : [];
    const failure = missing.map((index) => this.#stream?.failed.get(index)).find(Boolean);
    if (failure) throw new Error(tileMessage(failure));
    return !missing.length && [...this.#fed].every((slot) => !this.#app.tilesNeeded(slot, false).length);
  }

  /** Asks for every tile of a streamed map, and says whether they are here. Throws if one has failed. */
  hasAll() {
    if (!this.#stream) return true;
    for (const failure of this.#stream.failed.values()) throw new Error(tileMessage(failure));
    this.#stream.eager = true;
    const [loaded, total] = this.#app.tileCounts('main');
    return loaded === total;
  }

  pump() {
    if (!this.#loop.resting) this.#stream?.pump(this.prefetch);
  }

  /** Tries again what has failed for good. */
  retry() {
    if (this.#failure) return this.follow();
    if (!this.#open || !this.#stream?.failed.size) return;
    // The map may have been baked again since its manifest came, which takes the old tiles away.
    this.#stream.retry();
    this.#events.recover('tiles');
    this.progress('main');
    if (!this.#next) this.#fetch(this.#open, true);
  }

  /** @param {Slot} slot */
  progress(slot) {
    const [loaded, total] = this.#app.tileCounts(slot);
    const failed = slot === 'main' ? (this.#stream?.failed.size ?? 0) : 0;
    this.#events.emit('progress', { slot, loaded, total, failed });
    this.#loop.wake();
  }

  #cancel() {
    this.#next?.stop.abort();
    this.#next = this.#failure = null;
    this.#events.recover('level');
  }

  /**
   * @param {Source} source
   * @param {boolean} [refresh] It is the open level: replace its map only if that has changed.
   */
  async #fetch(source, refresh = false) {
    const stop = new AbortController();
    const { signal } = stop;
    this.#next = { ...source, stop };
    try {
      const folder = folderOf(source);
      const { manifest, path } = await folder.manifest((bytes) => this.#app.levelPath(bytes), signal);
      if (refresh && this.#app.isOpen(manifest)) {
        this.#edits.clear();
        return this.#cancel();
      }
      const demo = source.source === 'demo' ? source.name : undefined;
      await folder.level(path, (level) => this.#app.openMap('main', manifest, level, demo, refresh), signal);
      this.#opened(source, new TileStream(mainMapOf(this.#app), folder, (failure) => this.#onTile(failure)));
      const load = folder.art(manifest);
      if (load || refresh) this.#events.emit('art', { load });
    } catch (error) {
      if (signal.aborted) return;
      const what = source.source === 'demo' ? `The level "${source.name}"` : `The map at ${source.name.slice(0, 200)}`;
      this.#failure = `${what} did not open: ${messageOf(error)}.`;
      this.#events.fail({ kind: 'level', message: this.#failure, fatal: !this.#open, retry: true });
    } finally {
      this.#loop.wake();
    }
  }

  /**
   * @param {Source} source
   * @param {TileStream} [stream]
   */
  #opened({ source, name }, stream) {
    this.#cancel();
    this.#stream?.close();
    this.#stream = stream ?? null;
    this.#fed.clear();
    this.#open = { source, name };
    this.#events.recover('tiles');
    const suited = this.#app.suitSettings();
    for (const [kind, edit] of this.#edits) {
      try {
        edit();
      } catch (error) {
        this.#events.notice(kind, `The ${kind} could not be restored: ${messageOf(error)}.`);
      }
    }
    this.#edits.clear();
    const leftMap = source === 'local' && JSON.parse(this.#app.setSettings('{"map": ""}'));
    if (suited.length) this.#events.emit('change', { keys: suited, scene: true, camera: true });
    this.#events.emit('level', /** @type {LevelInfo} */ (this.info()));
    this.#events.emit('change', { keys: leftMap || [], scene: true });
    this.progress('main');
    this.pump();
  }

  /** @param {Error} [failure] */
  #onTile(failure) {
    if (failure) {
      const others = (this.#stream?.failed.size ?? 1) - 1;
      const message = `${tileMessage(failure)}${others ? ` ${others} more failed.` : ''} Units there use live sight.`;
      this.#events.fail({ kind: 'tiles', message, fatal: false, retry: true });
    }
    this.progress('main');
    this.pump();
  }
}
