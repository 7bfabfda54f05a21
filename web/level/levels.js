// Which of the visitor's own levels is open, and the steps from one to the next.

import { button } from '../ui/dom.js';
import { recall, remember } from '../url/tab.js';
import { LevelArt } from './art/index.js';
import { Baking } from './baking.js';
import { carryOver } from './carry.js';
import { allFields, showNotes, showRefusal } from './notes.js';
import { areMissedBy, differInArt, readAgain, readFiles } from './read.js';
import { applySettings, sortOutSaves } from './saves.js';
import { answersTo, findLevel, keepLevel, succeed } from './store.js';
import { withPaths } from './workers.js';
import { stemOf, warnUnstored } from './zip.js';

/** @import { Fogline, Scene } from '../core/types.js' */
/** @import { Notices } from '../ui/notices.js' */
/** @import { Address } from '../url/address.js' */
/** @import { LocalLevel } from './store.js' */
/** @import { Options } from './worker.js' */

/** @typedef {{api: Fogline, levels: Levels, notices: Notices}} LevelPage The parts of the page that this folder works with. */

/**
 * Fires `leave` before it replaces the open level, and then `open` if that is by another. Fires `change` when `current`
 * or `options` may have changed, and `reveal` with the key of an option to show.
 */
export class Levels extends EventTarget {
  /** The local level that is open. @type {LocalLevel | undefined} */
  current;
  /** Whether one is half shown, with settings and scene yet to follow. */
  switching = false;
  /** The art of the open level, whether that is local or not. */
  art;

  #api;
  #address;
  #notices;
  #baking;
  /** The options that the open level is being read with again. @type {Options | undefined} */
  #trying;
  /** The last that was open, for a browser that stores none. @type {LocalLevel | undefined} */
  #last;
  /** Settles when the latest bake has ended and is stored. @type {Promise<unknown>} */
  #baked = Promise.resolve();

  /**
   * @param {Fogline} api
   * @param {Address} address
   * @param {Notices} notices
   */
  constructor(api, address, notices) {
    super();
    this.#api = api;
    this.#address = address;
    this.#notices = notices;
    this.art = new LevelArt(api, notices);
    this.#baking = new Baking(api, () => this.cancel());
    api.on('level', ({ source }) => source !== 'local' && (this.current || address.page.local) && this.#leave());
    api.on('change', ({ keys }) => {
      if (keys.includes('level') || (keys.includes('map') && api.getSettings().map)) this.#baking.stopRead();
    });
  }

  /** The level and bake options that were given for the open level. */
  get options() {
    return this.#trying ?? this.current?.options ?? {};
  }

  /**
   * Opens what the visitor dropped or picked: a level, settings, explored state, or these together. Resolves once the
   * bake has ended or was cancelled. A refusal is shown, changes nothing, and rejects.
   * @param {File[]} files
   * @param {Record<string, unknown>} [given] The options of `fogline bake`, in camelCase. Without them, a level that is
   *   stored keeps its own.
   */
  async open(files, given) {
    await this.#api.loaded;
    const options = /** @type {Options | undefined} */ (given);
    try {
      this.#notices.hide('import');
      if (files.length === 0) throw new Error('No files were given.');
      const saves = await sortOutSaves(this.#api, this.#notices, files);
      if (saves.rest.length === 0) return await saves.apply();
      const rest = withPaths(saves.rest);
      if (this.current && areMissedBy(rest, this.current)) await this.reload({ ...this.options, ...options }, rest).then(saves.apply);
      else await this.#baking.read(async (signal) => this.#showNew(await readFiles(rest, options, signal), saves.apply));
    } catch (error) {
      showRefusal(this.#notices, error, await allFields(this.#api), { options: options ?? {}, retry: (other) => this.open(files, other).catch(() => {}) });
      throw error;
    }
    await this.#baked;
  }

  /**
   * As `open`, for controls: a refusal is only shown.
   * @param {File[] | Promise<File[]>} picked
   */
  async offer(picked) {
    const files = await Promise.resolve(picked).catch((error) => this.#notices.fail('import', error));
    if (files?.length) await this.open(files).catch(() => {});
  }

  /**
   * Reads the open level again with other options, under the same scene.
   * @param {Options} options
   * @param {[string, Blob][]} [added] Files that it lacked.
   */
  async reload(options, added = []) {
    const before = this.current && { ...this.current, files: [...this.current.files, ...added] };
    this.#trying = options;
    remember('trying', { id: before?.id, options });
    this.#notices.hide('import');
    try {
      await this.#baking.read(async (signal) => {
        const level = await readAgain({ api: this.#api, art: this.art }, before, options, signal);
        const putBack = carryOver(this.#api, this.#notices);
        this.dispatchEvent(new Event('leave'));
        await this.#show(level, putBack);
        this.#showNotes(level);
      });
    } catch (error) {
      showRefusal(this.#notices, error, await allFields(this.#api));
    }
    if (this.#trying === options) this.#trying = undefined;
    if (!this.#trying) remember('trying', undefined);
    this.dispatchEvent(new Event('change'));
  }

  /** Opens the level that was stored last. */
  async reopen() {
    const level = (await findLevel()) ?? this.#last;
    if (!level) throw new Error('No level is stored in this browser.');
    this.#announce();
    await this.restore(level);
    this.#showNotes(level);
  }

  /** @param {LocalLevel} level One that was open before. */
  restore(level) {
    const isKin = level.lineage && level.lineage === this.current?.lineage;
    if (isKin) level.earlier = succeed(level, this.current).earlier;
    return this.#baking.read(() => this.#show(level));
  }

  /**
   * The level that is the bake `id` or has taken its place, if this browser has it.
   * @param {string} id
   */
  async find(id) {
    return this.#last?.id === id ? this.#last : findLevel((level) => answersTo(level, id));
  }

  /**
   * Opens the bake `id` of a level from `find`, under the link's scene. A refusal is only shown.
   * @param {LocalLevel} stored
   * @param {string} id
   */
  async openLinked(stored, id) {
    const options = stored.earlier?.[id];
    const showing = this.#baking.read(async (signal) => {
      const level = options ? await readAgain({ api: this.#api, art: this.art }, stored, options, signal) : stored;
      await this.#show(level, () => this.applyLinkedScene());
    });
    await showing.catch((error) => this.#notices.fail('import', error));
    // A reload of the page can overtake a change of options.
    const unfinished = recall('trying');
    if (unfinished?.id === id) await this.reload(unfinished.options);
  }

  /** @param {Scene} [change] Keys to replace. */
  applyLinkedScene(change) {
    return this.#notices.guard(() => this.#api.setScene({ ...this.#address.opened.scene, ...change }));
  }

  cancel() {
    this.#baking.stopWaits('Cancelled, so nothing was saved.');
    this.#baking.stopRead();
    this.#baking.stopBake();
    if (!this.current || this.#api.tileOrder().length === 0) return;
    this.#api.stopMap();
    const resume = button('Resume', 'Bake the rest of the map', () => this.#bake());
    this.#notices.show('cancelled', 'The bake was cancelled. Units have live sight where the map is missing.', {
      actions: [resume],
    });
  }

  /**
   * The open map's files, once every tile is there.
   * @param {string} purpose What the progress card says is waiting for them.
   * @param {{edited?: boolean}} [which] By default, they hold the level's edits.
   */
  mapFiles(purpose, { edited = true } = {}) {
    if (this.#baking.isIdle) this.#bake();
    return this.#baking.whenIdle(purpose, () => {
      if (this.current && this.#api.tileOrder().length > 0) throw new Error('The map is not fully baked, so nothing was saved.');
      return this.#api.mapFiles({ edited });
    });
  }

  /**
   * Shows a level that was just given, with the settings in its zip and the saves that came with it.
   * @param {LocalLevel} level
   * @param {() => Promise<void>} applySaves
   */
  async #showNew(level, applySaves) {
    // The link that asked for this zip says more than the zip's settings do.
    const { page: { local }, opened: { scene } } = this.#address;
    const wanted = local?.id === this.current?.id ? undefined : local;
    // A zip that holds the link's edits is another bake than the link names, so only its name can tell.
    const holdsEdits = wanted && wanted.id !== level.id && scene.levelEdits && level.tiles.length > 0 && level.name.startsWith(stemOf(wanted.name));
    const isAsked = wanted?.id === level.id || holdsEdits;
    this.#announce();
    if (level.settings && !isAsked) applySettings(this.#api, this.#notices, level.settings);
    this.#baking.stopWaits('Another level was opened, so nothing was saved.');
    // The core takes another picture of the same size for the same level, and would keep what was drawn on this one.
    const isLookalike = differInArt(level, this.current);
    await this.#show(level, async () => {
      if (isLookalike) {
        this.#api.setScene({});
        this.#api.resetExplored();
      }
      if (isAsked) await this.applyLinkedScene(holdsEdits ? { levelEdits: [] } : {});
      else this.#showNotes(level);
      await applySaves();
    });
  }

  /**
   * Opens `level`, and starts to bake what it lacks.
   * @param {LocalLevel} level
   * @param {() => unknown} [furnish] Sets its scene and settings.
   */
  async #show(level, furnish) {
    const [api, { id, name }] = [this.#api, level];
    this.switching = true;
    try {
      api.openMap(level.manifest, level.level, { name });
      for (const [index, bytes] of level.tiles) api.insertTile(index, bytes);
      this.art.show(level.art);
      this.current = this.#last = level;
      for (const stale of ['wanted', 'notes', 'strays']) this.#notices.hide(stale);
      this.#bake(this.#keep(level));
      await furnish?.();
    } finally {
      this.switching = false;
      if (this.current === level) this.#address.update({ local: { id, name }, tour: undefined });
      this.dispatchEvent(new Event('change'));
    }
  }

  #announce() {
    for (const event of ['leave', 'open']) this.dispatchEvent(new Event(event));
  }

  /** @param {Promise<unknown>} [stored] The level's first write to storage. */
  #bake(stored) {
    const level = this.current;
    if (!level) return;
    this.#notices.hide('cancelled');
    const finished = this.#baking.complete(level).then(
      (baked) => (baked && this.current === level ? this.#keep(level) : undefined),
      (error) => {
        this.#api.stopMap();
        this.#notices.fail('import', error);
        throw error;
      },
    );
    this.#baked = Promise.all([stored, finished]);
    this.#api.hold(this.#baked);
  }

  /** @param {LocalLevel} level */
  async #showNotes(level) {
    if (level.notes.length === 0) return;
    const fields = await allFields(this.#api);
    if (this.current !== level) return;
    showNotes(this.#notices, level.notes, fields, {
      set: (key, value) => this.reload({ ...this.options, [key]: value }),
      reveal: (key) => this.dispatchEvent(new CustomEvent('reveal', { detail: key })),
    });
  }

  /** @param {LocalLevel} level */
  async #keep(level) {
    try {
      await keepLevel(level);
      this.#notices.hide('storage');
    } catch (error) {
      warnUnstored({ api: this.#api, notices: this.#notices, levels: this }, error);
    }
  }

  #leave() {
    this.#baking.stopWaits('Another level was opened, so nothing was saved.');
    this.#baking.stopBake();
    this.current = this.#trying = undefined;
    for (const id of ['notes', 'cancelled', 'storage', 'strays', 'wanted']) this.#notices.hide(id);
    this.#address.update({ local: undefined });
    this.dispatchEvent(new Event('change'));
  }
}
