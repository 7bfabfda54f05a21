// The visitor's own level: reading it, baking it, keeping it and saving it.

import { button, download, messageOf } from '../ui/dom.js';
import { cover, demoButton } from '../ui/notices.js';
import { pickFiles } from '../ui/picker.js';
import { Progress } from '../ui/status.js';
import { bake } from './bake.js';
import { applySettings, openSave } from './saves.js';
import { findLevel, keepLevel } from './store.js';
import { withPaths, withWorker } from './workers.js';

/** @import { Fogline } from '../core/types.js' */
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

/** Fires `change` when `files`, `options` or `current` has changed. */
export class Levels extends EventTarget {
  /** The files that were given last, even if they were refused: other options may mend that. @type {[string, Blob][]} */
  files = [];
  /** The level and bake options that were given with them. @type {Options} */
  options = {};
  /** The local level that is open. @type {LocalLevel | undefined} */
  current;

  #api;
  #address;
  #notices;
  #job = new AbortController();
  /** The signal of the last job that baked. @type {AbortSignal | undefined} */
  #baking;
  /** Settles when the present import or bake has ended. @type {Promise<unknown>} */
  #idle = Promise.resolve();
  #progress = new Progress('baking', button('Cancel', 'Stop; units keep live sight', () => this.cancel()));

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
    api.on('level', ({ source }) => source !== 'local' && (this.current || address.page.local) && this.#leave());
    api.on('change', ({ keys }) => {
      if (keys.includes('level') || (keys.includes('map') && api.getSettings().map)) this.#job.abort();
    });
    address.addEventListener('navigate', () => this.#followLink());
  }

  /**
   * What dropping `files` does. Resolves once the bake has ended or was cancelled; shows a refusal, and rejects with it.
   * @param {Iterable<File>} files
   * @param {Record<string, unknown>} [options] Those of `fogline bake`, in camelCase.
   */
  async load(files, options = {}) {
    await this.#api.loaded;
    return this.#run(async (signal) => {
      const named = withPaths(files);
      if (named.length === 0) throw new Error('No files were given.');
      await this.#import(named, /** @type {Options} */ (options), signal);
    });
  }

  /**
   * Opens what the visitor dropped or picked: a level, a settings file or explored state.
   * @param {File[]} files
   * @param {Record<string, unknown>} [options]
   */
  async open(files, options) {
    await this.#api.loaded;
    if (files.length !== 1 || !(await openSave(this.#api, this.#notices, files[0]))) await this.load(files, options);
  }

  /**
   * As `open`, for controls: a refusal is only shown.
   * @param {File[] | Promise<File[]>} picked
   */
  async offer(picked) {
    try {
      const files = await picked;
      if (files.length > 0) await this.open(files);
    } catch (error) {
      this.#notices.fail('import', error);
    }
  }

  /**
   * Reads the same files again with other options. With no files, bakes the open level as a local one.
   * @param {Options} options
   */
  reload(options) {
    return this.#run(async (signal) => {
      if (this.files.length > 0) return this.#import(this.files, options, signal);
      this.options = options;
      const api = this.#api;
      const { name = 'level', bakeOptions = {} } = api.level() ?? {};
      const wanted = { ...bakeOptions, ...options };
      const opened = await withWorker((call) => call('startBake', api.levelBytes(), wanted, true), signal);
      await this.#show({ ...opened, name, files: [], options }, signal);
    }).catch(() => {});
  }

  /** Opens the level that was stored last. */
  async reopen() {
    const level = await findLevel();
    if (!level) throw new Error('No level is stored in this browser.');
    await this.#run((signal) => this.#show(level, signal)).catch(() => {});
  }

  cancel() {
    this.#job.abort();
    if (!this.current || this.#api.tileOrder().length === 0) return;
    this.#api.stopMap();
    const resume = button('Resume', 'Bake the rest of the map', () => this.#resume());
    this.#notices.show('cancelled', 'The bake was cancelled. Units have live sight where the map is missing.', {
      actions: [resume],
    });
  }

  /** Saves the open level, its map and the settings as one zip. */
  async saveZip() {
    const files = await this.mapFiles();
    download(`${this.fileStem}.zip`, await withWorker((call) => call('zip', files, this.#api.settingsJson())));
  }

  /** The open map's files, once every tile is there. */
  async mapFiles() {
    await this.#idle;
    if (this.current && this.#api.tileOrder().length > 0) await this.#resume();
    if (this.current && this.#api.tileOrder().length > 0) throw new Error('The map is not fully baked, so nothing was saved.');
    return this.#api.mapFiles();
  }

  /** The open level's name, fit for a file. */
  get fileStem() {
    const name = this.#api.level()?.name.split('/').findLast(Boolean) ?? '';
    return name.replace(/\.\w+$/, '').replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 80) || 'level';
  }

  /**
   * Runs `work` in place of any that is under way.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  #run(work) {
    this.#job.abort();
    const job = (this.#job = new AbortController());
    for (const id of ['import', 'cancelled']) this.#notices.hide(id);
    this.#progress.show('Reading the level');
    const running = work(job.signal)
      .catch((error) => {
        if (job.signal.aborted) return;
        if (this.current) this.#api.stopMap();
        this.#notices.fail('import', error);
        throw error;
      })
      .finally(() => {
        if (this.#job === job) this.#progress.hide();
        this.dispatchEvent(new Event('change'));
      });
    this.#idle = running.catch(() => {});
    this.#api.hold(this.#idle);
    return running;
  }

  /**
   * @param {[string, Blob][]} files
   * @param {Options} options
   * @param {AbortSignal} signal
   */
  async #import(files, options, signal) {
    const again = files === this.files;
    [this.files, this.options] = [files, options];
    const opened = await withWorker((call) => call('open', files, options), signal);
    const baked = opened.tiles.length > 0;
    // The link that asked for this zip says more than the zip's settings do.
    const asked = !this.current && this.#address.page.local?.id === opened.id;
    if (opened.settings && !asked && !again) applySettings(this.#api, opened.settings);
    await this.#show({ ...opened, name: nameOf(files), files: baked ? [] : files, options: baked ? {} : options }, signal);
  }

  /**
   * Opens `level`, bakes what it lacks, and stores it.
   * @param {LocalLevel} level
   * @param {AbortSignal} signal
   */
  async #show(level, signal) {
    signal.throwIfAborted();
    const [api, { id, name }] = [this.#api, level];
    const linked = this.#address.page.local?.id === id && this.current?.id !== id;
    api.openMap(level.manifest, level.level, { name });
    for (const [index, bytes] of level.tiles) api.insertTile(index, bytes);
    [this.current, this.files, this.options] = [level, level.files, level.options];
    if (linked) await this.#notices.guard(() => api.setScene(this.#address.opened.scene));
    this.#address.update({ local: { id, name }, tour: undefined });
    this.#notices.hide('wanted');
    if (level.notes.length > 0 && !linked) this.#showNotes(level);
    else this.#notices.hide('notes');
    this.dispatchEvent(new Event('change'));
    await Promise.all([this.#keep(level), this.#complete(level, signal)]);
  }

  /**
   * @param {LocalLevel} level
   * @param {AbortSignal} signal
   */
  async #complete(level, signal) {
    if (this.#api.tileOrder().length === 0) return;
    /** @type {(done: number, total: number) => void} */
    const onProgress = (done, total) => this.#progress.show('Baking', done, total);
    onProgress(0, 0);
    this.#baking = signal;
    const request = { slot: /** @type {const} */ ('main'), level: level.level, options: level.bakeOptions, signal };
    await bake(this.#api, request, { open: false, onProgress, onTile: (...tile) => level.tiles.push(tile) });
    await this.#keep(level);
  }

  /** @param {LocalLevel} level */
  #showNotes({ notes, warned }) {
    const where = notes.some((note) => note.includes('--')) ? ['Those options are in the panel, under “Your level”.'] : [];
    this.#notices.show('notes', [...notes, ...where], { tone: warned ? 'warning' : 'info' });
  }

  #resume() {
    const level = /** @type {LocalLevel} */ (this.current);
    return this.#run((signal) => this.#complete(level, signal)).catch(() => {});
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
    // An import that was asked for after this switch goes on.
    if (this.#baking === this.#job.signal) this.#job.abort();
    if (this.files === this.current?.files) [this.files, this.options] = [[], {}];
    this.current = undefined;
    for (const id of ['notes', 'cancelled', 'storage', 'wanted']) this.#notices.hide(id);
    this.#address.update({ local: undefined });
    this.dispatchEvent(new Event('change'));
  }

  /** Opens the local level that the link names, or asks for its zip. */
  async #followLink() {
    const { local } = this.#address.page;
    if (!local) return;
    if (local.id === this.current?.id) return this.#notices.guard(() => this.#api.setScene(this.#address.opened.scene));
    const level = await findLevel(local.id).catch(() => undefined);
    if (this.#address.page.local !== local) return;
    if (level) return this.#run((signal) => this.#show(level, signal)).catch(() => {});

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
