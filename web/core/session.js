// The running page: ties the app to its level, its frame loop and its input.
import { messageOf } from '../common/errors.js';
import { handOver } from './handover.js';
import { listenToKeys } from './keyboard.js';
import { Levels } from './levels.js';
import { Loop } from './loop.js';
import { Mending } from './mending.js';
import { listenToPointers } from './pointer.js';
import { Rebakes } from './rebakes.js';

/** @import { Backend } from './backend.js' */
/** @import { Emitter } from './events.js' */
/** @import { Initial, Insets, Scene, Settings } from './types.js' */
/** @import { App } from './wasm.js' */

export class Session {
  /** Off while another mode, such as the photo camera, has the pointer and the keys. */
  input = true;
  /** Work of the page's that `settle` waits for. @type {Set<Promise<unknown>>} */
  holds = new Set();
  /** @type {Settings} */
  settings;
  /** The scene that is meant for the level on its way. @type {Scene} */
  #nextScene = {};
  /** @type {Insets} */
  #insets = [0, 0, 0, 0];

  /**
   * @param {App} app
   * @param {Emitter} events
   * @param {Backend} backend
   */
  constructor(app, events, backend) {
    this.app = app;
    this.events = events;
    this.backend = backend;
    this.settings = JSON.parse(app.settings());
    events.on('change', ({ keys }) => {
      if (keys.length) this.settings = JSON.parse(app.settings());
      this.loop.quality = this.settings.quality;
    });
    events.on('level', () => (this.#nextScene = {}));
    this.loop = new Loop(app, backend, events);
    this.levels = new Levels(app, events, this.loop);
    this.rebakes = new Rebakes(app, events, this.levels);
    this.mending = new Mending(app, events, this.loop);
    this.loop.turns.add(() => this.levels.pump()).add(() => this.mending.turn());

    const calm = matchMedia('(prefers-reduced-motion: reduce)');
    calm.addEventListener('change', () => app.setReducedMotion(calm.matches));
    const takeCanvas = () => {
      const { canvas } = backend;
      const host = {
        enabled: () => this.input && !events.fatal && canvas.clientWidth > 0 && canvas.clientHeight > 0,
        tool: () => this.settings.tool,
        putToolDown: () => this.setSettings('{"tool": "select"}'),
        acted: () => this.acted(),
      };
      listenToPointers(canvas, app, host);
      listenToKeys(canvas, app, host);
      app.setReducedMotion(calm.matches);
      app.setInsets(...this.#insets);
    };
    takeCanvas();
    events.on('backend', takeCanvas);
    backend.handOver = (from, to) => handOver(from, to, this.levels.info());
  }

  /** @param {Initial} initial */
  begin({ settings = {}, scene, local }) {
    for (const [key, value] of Object.entries(settings)) {
      try {
        this.app.setSettings(JSON.stringify({ [key]: value }));
      } catch (error) {
        this.events.notice(key, `${messageOf(error)}. It keeps its default.`);
      }
    }
    this.events.emit('change', { keys: Object.keys(settings), scene: false });
    if (scene) this.setScene(JSON.stringify(scene));
    if (!local) this.levels.follow();
  }

  /** @param {Insets} insets */
  setInsets(insets) {
    this.app.setInsets(...(this.#insets = insets));
  }

  /** The app was called: passes on its events and asks for a frame. */
  acted() {
    this.loop.flushEvents();
    this.loop.wake();
  }

  /** @param {string} json */
  setSettings(json) {
    const partial = JSON.parse(json);
    const leavesMap = 'level' in partial && !('map' in partial);
    /** @type {string[]} */
    const keys = JSON.parse(this.app.setSettings(leavesMap ? JSON.stringify({ ...partial, map: '' }) : json));
    if (leavesMap || keys.includes('level') || keys.includes('map')) this.levels.follow();
    if (leavesMap && !this.levels.leaving) keys.push(...this.app.suitSettings());
    if (keys.length) this.events.emit('change', { keys, scene: false });
    this.acted();
  }

  /**
   * Back to the defaults, then to `settings` and `scene`. The picture's quality belongs to the device, and stays.
   * So does a level of one's own, unless `settings` names a demo level.
   * @param {Partial<Settings>} settings
   * @param {Scene} scene
   */
  restart(settings, scene) {
    this.events.emit('restart', null);
    const keepsLevel = !settings.level && (this.settings.map || this.levels.isLocal);
    /** @type {{key: string, default: unknown}[]} */
    const fields = JSON.parse(this.app.fields());
    const reset = fields.filter(({ key }) => !keepsLevel || (key !== 'level' && key !== 'map'));
    const defaults = Object.fromEntries(reset.map((field) => [field.key, field.default]));
    this.setSettings(JSON.stringify({ ...defaults, quality: this.settings.quality, ...settings }));
    if (!keepsLevel) this.levels.follow();
    const suited = this.levels.leaving ? [] : this.app.suitSettings();
    if (suited.length) this.events.emit('change', { keys: suited, scene: false });
    this.setScene(JSON.stringify(scene));
    this.app.resetExplored();
  }

  /** @returns {Scene} */
  getScene() {
    return this.levels.changing ? structuredClone(this.#nextScene) : JSON.parse(this.app.scene());
  }

  /** @param {string} json */
  setScene(json) {
    // A scene names one level's doors and places, so it is not tried on the level that is leaving.
    if (this.levels.changing) {
      this.#nextScene = JSON.parse(json);
      this.levels.edit('scene', () => this.app.setScene(json), false);
    } else {
      this.app.setScene(json);
    }
    this.events.emit('change', { keys: [], scene: true });
    this.acted();
  }

  /** Resolves once what is drawn and answered reflects the present state. */
  async settle() {
    const { app, loop } = this;
    let frozen = false;
    /** @param {boolean} freeze */
    const setFrozen = (freeze) => {
      loop.settling += Number(freeze) - Number(frozen);
      frozen = freeze;
    };
    const check = () => {
      // Time runs on while tiles are awaited, and stands still for the last few frames.
      const was = frozen;
      const hasTiles = !this.holds.size && this.levels.hasArrived() && !this.rebakes.waiting && !this.mending.left;
      setFrozen(hasTiles && this.backend.connected);
      return (was && frozen && app.isSettled()) || undefined;
    };
    try {
      loop.measure();
      if (!this.events.fatal) check();
      await loop.until(check);
    } finally {
      setFrozen(false);
    }
  }

  /**
   * Reads from the GPU once the fog is up to date, and again if the device or the level goes meanwhile.
   * @template T
   * @param {() => Promise<T>} read
   * @returns {Promise<T>}
   */
  async readBack(read) {
    const { backend, levels, loop } = this;
    for (;;) {
      const { generation, promise } = await loop.until(() => {
        if (levels.changing) levels.hasArrived();
        if (levels.changing || !backend.connected || !this.app.hasFog()) return undefined;
        return { generation: backend.generation, promise: read() };
      });
      try {
        const result = await loop.during(promise, () => generation !== backend.generation);
        if (result !== null) return result;
      } catch (error) {
        // A readback on a lost device fails a moment before the loss is reported.
        await new Promise((resolve) => setTimeout(resolve, 200));
        if (generation === backend.generation) throw error;
      }
    }
  }
}
