// The visitor's own level: opening it, reading it again with other options, keeping it and saving it.

import { button, download, messageOf } from '../ui/dom.js';
import { exploredNow } from '../ui/history.js';
import { cover, demoButton } from '../ui/notices.js';
import { pickFiles } from '../ui/picker.js';
import { recall, remember } from '../url/tab.js';
import { Baking } from './baking.js';
import { levelFields, noteLines, showRefusal } from './notes.js';
import { applySettings, sortOutSaves } from './saves.js';
import { answersTo, findLevel, keepLevel, succeed } from './store.js';
import { withPaths, withWorker } from './workers.js';

/** @import { Fogline, Scene } from '../core/types.js' */
/** @import { Notices } from '../ui/notices.js' */
/** @import { Address } from '../url/address.js' */
/** @import { LocalLevel } from './store.js' */
/** @import { Options } from './worker.js' */

/**
 * The folder's name, or else that of the largest file.
 * @param {[string, Blob][]} files
 */
function nameOf(files) {
  const [path] = files.reduce((largest, file) => (file[1].size > largest[1].size ? file : largest));
  return path.split('/')[0];
}

/**
 * Fires `leave` before it replaces the open level, and then `open` if that is by another. Fires `change` when `current`
 * or `options` may have changed, and `reveal` with the key of an option to show.
 */
export class Levels extends EventTarget {
  /** The local level that is open. @type {LocalLevel | undefined} */
  current;
  /** Whether one is half shown, with settings and scene yet to follow. */
  switching = false;
  /** Settles once the level that the link names is shown. @type {Promise<unknown>} */
  linked = Promise.resolve();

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
    this.#baking = new Baking(api, () => this.cancel());
    api.on('level', ({ source }) => source !== 'local' && (this.current || address.page.local) && this.#leave());
    api.on('change', ({ keys }) => {
      if (keys.includes('level') || (keys.includes('map') && api.getSettings().map)) this.#baking.stopRead();
    });
    address.addEventListener('navigate', () => api.hold((this.linked = this.#followLink())));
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
      await this.#baking.read(async (signal) => this.#showNew(await this.#import(withPaths(saves.rest), options, signal), saves.apply));
    } catch (error) {
      showRefusal(this.#notices, error, await this.#fields(), { options: options ?? {}, retry: (other) => this.open(files, other).catch(() => {}) });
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
   * Reads the open level again with other options, under the same scene. One with no files is baked as it stands.
   * @param {Options} options
   */
  async reload(options) {
    const before = this.current;
    this.#trying = options;
    remember('trying', { id: before?.id, options });
    this.#notices.hide('import');
    try {
      await this.#baking.read(async (signal) => {
        const level = succeed(await this.#readAgain(before, options, signal), before);
        const [scene, explored] = [this.#api.getScene(), exploredNow(this.#api)];
        this.dispatchEvent(new Event('leave'));
        await this.#show(level, () => this.#carryOver(scene, explored));
        this.#showNotes(level);
      });
    } catch (error) {
      showRefusal(this.#notices, error, await this.#fields());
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

  /** Saves the open level, its map and the settings as one zip, as they are when the bake has ended. */
  async saveZip() {
    try {
      const files = await this.mapFiles('saving the zip');
      download(`${this.fileStem}.zip`, await withWorker((call) => call('zip', files, this.#api.settingsJson())));
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'AbortError')) throw error;
      this.#notices.show('save', error.message, { brief: true });
    }
  }

  /**
   * The open map's files, once every tile is there.
   * @param {string} purpose What the progress card says is waiting for them.
   */
  mapFiles(purpose) {
    if (this.#baking.isIdle) this.#bake();
    return this.#baking.whenIdle(purpose, () => {
      if (this.current && this.#api.tileOrder().length > 0) throw new Error('The map is not fully baked, so nothing was saved.');
      return this.#api.mapFiles();
    });
  }

  /** The open level's name, fit for a file. */
  get fileStem() {
    const name = this.#api.level()?.name.split('/').findLast(Boolean) ?? '';
    return name.replace(/\.\w+$/, '').replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 80) || 'level';
  }

  async #fields() {
    return [...(await levelFields().catch(() => [])), ...this.#api.bakeFields()];
  }

  /**
   * Reads files, as the next bake of the stored level that they belong to, if there is one.
   * @param {[string, Blob][]} files
   * @param {Options | undefined} given
   * @param {AbortSignal} signal
   * @returns {Promise<LocalLevel>}
   */
  async #import(files, given, signal) {
    const options = given ?? {};
    const opened = await withWorker((call) => call('open', files, options), signal);
    const stored = await findLevel((other) => answersTo(other, opened.id) || (opened.lineage && other.lineage === opened.lineage));
    signal.throwIfAborted();
    const name = nameOf(files);
    const hasOwnOptions = !given && opened.tiles.length === 0 && stored && Object.keys(stored.options).length > 0;
    if (hasOwnOptions) return this.#import(files, stored.options, signal);
    if (opened.tiles.length === 0) return succeed({ ...opened, name, files, options }, stored);
    if (!stored) return { ...opened, name, files: [], options: {} };
    // The zip of a stored level: its files and options are still to be had.
    const isLatest = stored.id === opened.id;
    const known = { files: stored.files, options: isLatest ? stored.options : (stored.earlier?.[opened.id] ?? {}) };
    return succeed({ ...opened, ...known, name, applied: isLatest ? stored.applied : undefined }, stored);
  }

  /**
   * @param {LocalLevel | undefined} before
   * @param {Options} options
   * @param {AbortSignal} signal
   * @returns {Promise<LocalLevel>}
   */
  async #readAgain(before, options, signal) {
    const api = this.#api;
    const { name = 'level', bakeOptions = {} } = before ?? api.level() ?? {};
    const files = before?.files ?? [];
    const opened = await withWorker((call) => {
      if (files.length > 0) return call('open', files, options);
      return call('startBake', before?.level ?? api.levelBytes(), { ...bakeOptions, ...options }, true);
    }, signal);
    const lineage = opened.lineage ?? before?.lineage ?? `copy of ${name}`;
    const level = { ...opened, name, files, options, lineage };
    const stored = before ? undefined : await findLevel((other) => other.lineage === lineage);
    signal.throwIfAborted();
    return succeed(level, stored);
  }

  /**
   * Shows a level that was just given, with the settings in its zip and the saves that came with it.
   * @param {LocalLevel} level
   * @param {() => Promise<void>} applySaves
   */
  async #showNew(level, applySaves) {
    // The link that asked for this zip says more than the zip's settings do.
    const isAsked = this.#address.page.local?.id === level.id && this.current?.id !== level.id;
    this.#announce();
    if (level.settings && !isAsked) applySettings(this.#api, this.#notices, level.settings);
    this.#baking.stopWaits('Another level was opened, so nothing was saved.');
    await this.#show(level, async () => {
      if (isAsked) await this.#applyLinkedScene();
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

  /**
   * Puts back what stood on the level before it was read again.
   * @param {Scene} scene
   * @param {Promise<Uint8Array | undefined>} explored
   */
  async #carryOver(scene, explored) {
    const api = this.#api;
    if (JSON.stringify(api.getScene()) !== JSON.stringify(scene)) api.setScene(scene);
    const ground = await explored;
    try {
      if (ground) api.loadExplored(ground);
    } catch {
      // Explored ground means nothing on a level of another size.
    }
    const { min: [west = 0, , north = 0] = [], max: [east = 0, , south = 0] = [] } = api.level() ?? {};
    const strays = api.getUnits().filter(({ x, z }) => x < west || x > east || z < north || z > south).length;
    if (strays > 0) this.#notices.show('strays', `Units that now stand outside the level: ${strays}.`, { tone: 'warning' });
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
    const lines = noteLines(level.notes, await this.#fields(), {
      set: (key, value) => this.reload({ ...this.options, [key]: value }),
      reveal: (key) => this.dispatchEvent(new CustomEvent('reveal', { detail: key })),
    });
    const where = level.notes.some(({ option }) => option) ? ['Those controls are in the panel, under “Your level”.'] : [];
    const tone = level.notes.some(({ warning }) => warning) ? 'warning' : 'info';
    if (this.current === level) this.#notices.show('notes', [...lines, ...where], { tone });
  }

  /** @param {LocalLevel} level */
  async #keep(level) {
    try {
      await keepLevel(level);
      this.#notices.hide('storage');
    } catch (error) {
      const full = error instanceof DOMException && error.name === 'QuotaExceededError';
      const cause = full ? "The browser's storage is full" : `The browser denies storage (${messageOf(error)})`;
      const save = button('Save zip', 'Save the level as a file', () => this.#notices.guard(() => this.saveZip()));
      this.#notices.show('storage', `${cause}, so this level may not survive a reload.`, { tone: 'warning', actions: [save] });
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

  #applyLinkedScene() {
    return this.#notices.guard(() => this.#api.setScene(this.#address.opened.scene));
  }

  /** Opens the local level that the link names, or asks for its zip. */
  async #followLink() {
    const { local } = this.#address.page;
    if (!local) return;
    if (this.current?.id === local.id) return this.#applyLinkedScene();
    const stored = this.#last?.id === local.id ? this.#last : await findLevel((level) => answersTo(level, local.id));
    if (this.#address.page.local !== local) return;
    if (stored) {
      const options = stored.earlier?.[local.id];
      const showing = this.#baking.read(async (signal) => {
        const level = options ? succeed(await this.#readAgain(stored, options, signal), stored) : stored;
        await this.#show(level, () => this.#applyLinkedScene());
      });
      await showing.catch((error) => this.#notices.fail('import', error));
      // A reload of the page can overtake a change of options.
      const unfinished = recall('trying');
      return unfinished?.id === local.id ? this.reload(unfinished.options) : undefined;
    }

    const message =
      `This link shows “${local.name}”, a level that is not in this browser. ` +
      'Ask whoever sent the link for its zip, and drop that here.';
    const actions = [
      button('Choose the zip', 'Pick the zip that goes with this link', () => this.offer(pickFiles()), { kind: 'primary' }),
      demoButton(this.#api),
    ];
    if (this.#api.level()) this.#notices.show('wanted', message, { tone: 'warning', actions });
    else cover(message, actions);
  }
}
