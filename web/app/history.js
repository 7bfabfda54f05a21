// Undo and redo, for settings, the scene and the choice of level.

import { exploredNow } from '../level/carry.js';

/** @import { Scene, Settings } from '../core/types.js' */
/** @import { LocalLevel } from '../level/store.js' */
/** @import { Page } from './types.js' */

/**
 * @typedef {object} State
 * @property {Partial<Settings>} settings
 * @property {Scene} scene
 * @property {LocalLevel} [local]
 * @property {number} [tour]
 * @property {Promise<Uint8Array | undefined>} [explored] Kept only where the next step wiped it.
 * @property {boolean} [beforeFlare] The next step fired a flare, which no scene holds.
 */

const MOST_STEPS = 200;
/** A local level holds its whole map, so steps reach back over only so many. */
const MOST_LEVELS = 8;
/** Changes of one thing that follow each other this closely are one step, as are those of one drag. */
const PAUSE_MS = 600;

/** @param {State} state */
const content = ({ settings, scene, local }) => JSON.stringify([settings, { ...scene, camera: null }, local?.id]);

/** Fires `change` when what can be undone or redone has changed. */
export class History extends EventTarget {
  /** @type {State[]} */
  past = [];
  /** @type {State[]} */
  future = [];
  #page;
  #present;
  /** What has changed since the last look: settings' keys, and "scene". @type {Set<string>} */
  #changed = new Set();
  /** What the latest step changed and when, while it can still grow. @type {{what: string, at: number} | undefined} */
  #open;
  #pressed = false;
  #isLookDue = false;
  /** While a step is taken back, what changes is no new step. @type {Promise<unknown> | undefined} */
  #restoring;

  /** @param {Page} page */
  constructor(page) {
    super();
    const { api, address, levels } = (this.#page = page);
    this.#present = this.#read();
    api.on('change', ({ keys, scene, camera }) => {
      if (!camera) for (const what of scene ? [...keys, 'scene'] : keys) this.#changed.add(what);
      // A script may make a thousand changes in one task, and each look reads the whole scene.
      if (!this.#isLookDue) queueMicrotask(() => this.#look());
      this.#isLookDue = true;
    });
    // A level that opens completes the step that asked for it, unless it is a local one.
    api.on('level', () => this.#changed.add('opened'));
    levels.addEventListener('change', () => this.#look());
    api.on('restart', () => this.#keepExplored());
    for (const source of [address, levels]) source.addEventListener('leave', () => this.#keepExplored());
    addEventListener('pointerdown', () => ([this.#pressed, this.#open] = [true, undefined]), true);
    for (const end of ['pointerup', 'pointercancel']) addEventListener(end, () => (this.#pressed = false), true);
  }

  undo() {
    return this.#move(this.past, this.future);
  }

  redo() {
    return this.#move(this.future, this.past);
  }

  /** @returns {State} */
  #read() {
    const { api, address, levels } = this.#page;
    /** @type {Partial<Settings>} */
    const settings = api.getSettings();
    delete settings.tool;
    return { settings, scene: api.getScene(), local: levels.current, tour: address.page.tour };
  }

  #keepExplored() {
    this.#look();
    this.#open = undefined;
    if (!this.#restoring) this.#present.explored = exploredNow(this.#page.api);
  }

  #look() {
    this.#isLookDue = false;
    // A local level is shown in several moves, which are one step.
    if (this.#restoring || this.#page.levels.switching) return;
    const [before, now, changed] = [this.#present, this.#read(), this.#changed];
    [this.#present, this.#changed] = [now, new Set()];
    changed.delete('tool');
    const isStep = changed.has('opened') ? now.local && now.local.id !== before.local?.id : changed.size > 0;
    const isSame = content(before) === content(now);
    if (isSame && changed.has('scene') && this.#page.api.getSettings().tool === 'flare') before.beforeFlare = true;
    if (!isStep || (isSame && !before.beforeFlare)) return;

    const [what, at] = [[...changed].sort().join(), performance.now()];
    const goesOn = what === this.#open?.what && (this.#pressed || at - this.#open.at < PAUSE_MS);
    this.#open = changed.has('opened') ? undefined : { what, at };
    if (!goesOn) this.past.push(before);
    this.future.length = 0;
    const levelsHeld = () => new Set(this.past.map((state) => state.local)).size;
    while (this.past.length > MOST_STEPS || levelsHeld() > MOST_LEVELS) this.past.shift();
    this.dispatchEvent(new Event('change'));
  }

  /**
   * @param {State[]} from
   * @param {State[]} to
   */
  async #move(from, to) {
    while (this.#restoring) await this.#restoring;
    this.#look();
    const state = from.pop();
    if (!state) return;
    if (!state.beforeFlare) to.push({ ...this.#read(), explored: state.explored && exploredNow(this.#page.api) });
    const restored = Promise.resolve().then(() => this.#restore(state));
    this.#restoring = restored.catch(() => {}).then(() => {
      [this.#restoring, this.#open, this.#present] = [undefined, undefined, this.#read()];
      this.#changed.clear();
      this.dispatchEvent(new Event('change'));
    });
    this.#page.api.hold(this.#restoring);
    await restored;
  }

  /** @param {State} state */
  async #restore({ settings: { level, map, ...settings }, scene, local, tour, explored, beforeFlare }) {
    const { api, address, levels } = this.#page;
    const now = this.#read();
    const isElsewhere = local ? local !== now.local : now.local || level !== now.settings.level || map !== now.settings.map;
    api.setSettings(/** @type {Settings} */ (settings));
    if (isElsewhere && local) await levels.restore(local);
    else if (isElsewhere) api.setSettings(/** @type {Settings} */ ({ level, ...(map && { map }) }));
    // Setting a scene sends patrols back to their posts, and one's view stays unless all was replaced.
    const sameScene = content({ ...now, scene }) === content(now);
    if (isElsewhere || explored) api.setScene(scene);
    else if (!sameScene || beforeFlare) api.setScene({ ...scene, camera: now.scene.camera });
    const ground = await explored;
    if (ground) api.loadExplored(ground);
    address.update({ tour });
  }
}

/**
 * Ctrl+Z and Ctrl+Shift+Z or Ctrl+Y, but for a text box that has typing of its own to take back.
 * @param {History} history
 * @param {(action: () => unknown) => unknown} guard
 */
export function listenForUndo(history, guard) {
  // The panel's controls swallow key events.
  addEventListener('keydown', (event) => {
    const key = event.key?.toLowerCase();
    const isTyping = event.target instanceof Element && event.target.closest('.lil-string, [data-typing], dialog');
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !['z', 'y'].includes(key) || isTyping) return;
    if ('photo' in document.body.dataset) return;
    event.preventDefault();
    // A box shows no new value while it has the focus.
    if (event.target instanceof HTMLInputElement) event.target.blur();
    guard(() => (key === 'y' || event.shiftKey ? history.redo() : history.undo()));
  }, true);
}
