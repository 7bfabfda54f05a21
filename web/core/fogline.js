// `window.fogline`: checks arguments and hands each call to the session.
import { messageOf } from '../common/errors.js';
import { Backend, UNAVAILABLE } from './backend.js';
import { benchmark } from './benchmark.js';
import { artArguments, asBytes, checkElevation, flatPoints, listJson, objectJson, toJson } from './checks.js';
import { addDivider } from './divider.js';
import { edits, tileBudget } from './edits.js';
import { Emitter } from './events.js';
import { sensesApi } from './senses.js';
import { Session } from './session.js';

/** @import { Events, Fogline, Slot, Start } from './types.js' */

const events = new Emitter();
/** @type {Session | undefined} */
let running;
/** Calls that came before the session. @type {((session: Session) => void)[]} */
const early = [];

function session() {
  if (running) return running;
  throw new Error(events.fatal?.message ?? 'Fogline has not loaded yet: await fogline.ready first');
}

/**
 * Runs `call` now, or once the session has begun.
 * @param {(session: Session) => void} call
 */
function act(call) {
  if (!running) return void early.push(call);
  call(running);
  running.acted();
}

/** @param {{slot?: Slot}} [options] */
const slotOf = (options) => options?.slot ?? 'main';

/** For the modules that add to the API, such as web/photo. */
export const core = {
  /** The wasm app. Throws until `fogline.loaded`. */
  app: () => /** @type {any} */ (session().app),
  /** Asks for a frame. */
  wake: () => running?.acted(),
  /** @type {<T>(check: () => T | undefined) => Promise<T>} */
  until: (check) => session().loop.until(check),
  /** @type {<K extends keyof Events>(event: K, detail: Events[K]) => void} */
  emit: (event, detail) => events.emit(event, detail),
  /** Reads from the GPU once the level is open, and again if the device is lost. @type {Session['readBack']} */
  readBack: (read) => session().readBack(read),
  /** Switches the canvas's own pointer and keyboard input. */
  setInput: (/** @type {boolean} */ enabled) => act((session) => (session.input = enabled)),
};

/**
 * @param {Backend} backend
 * @param {Start} initial
 * @param {'webgpu' | 'webgl2'} [wanted]
 */
async function load(backend, initial, wanted) {
  try {
    const app = await backend.start(wanted);
    const state = typeof initial === 'function' ? await initial(JSON.parse(app.fields())) : initial;
    running = new Session(app, events, backend);
    running.begin(state);
  } catch (error) {
    const message = `Fogline could not start: ${messageOf(error)}. Reload the page, or try a newer browser.`;
    events.fail({ kind: 'internal', message, fatal: true, retry: false });
    throw new Error(message, { cause: error });
  }
  for (const call of early.splice(0)) {
    try {
      act(call);
    } catch (error) {
      events.notice('api', messageOf(error));
    }
  }
}

/** Resolves after the first frame with fog. It is no waiter of the loop's, so a hidden tab stays at rest. */
function firstFrame() {
  const { app, levels, loop } = session();
  return new Promise((resolve, reject) => {
    const refuse = () => events.fatal && reject(new Error(events.fatal.message));
    const check = () => {
      if (!app.hasShownFog()) return;
      loop.turns.delete(check);
      levels.prefetch = true;
      resolve(undefined);
    };
    loop.turns.add(check);
    events.on('error', refuse);
    refuse();
  });
}

/** @param {Promise<void>} loaded */
function settingsApi(loaded) {
  /** @satisfies {Partial<Fogline>} */
  const api = {
    fields: () => JSON.parse(session().app.fields()),
    bakeFields: () => JSON.parse(session().app.bakeFields()),
    getSettings: () => ({ ...session().settings }),
    setSettings(partial) {
      const json = objectJson('setSettings', partial);
      act((session) => session.setSettings(json));
    },
    settingsJson: () => session().app.settingsJson(),
    getScene: () => session().getScene(),
    setScene(scene) {
      const json = objectJson('setScene', scene);
      act((session) => session.setScene(json));
    },
    reset: () => act((session) => session.restart({}, {})),
    presets: () => JSON.parse(session().app.presets()),
    applyPreset: (name) =>
      act((session) => {
        const { settings, scene } = JSON.parse(session.app.preset(String(name)));
        session.restart(settings, scene);
      }),
    settle: () => loaded.then(() => session().settle()),
    hold: (work) =>
      act(({ holds }) => {
        const release = () => holds.delete(work);
        holds.add(work);
        Promise.resolve(work).then(release, release);
      }),
  };
  return api;
}

/** @param {Promise<void>} loaded */
function gameApi(loaded) {
  /** @satisfies {Partial<Fogline>} */
  const api = {
    setUnits(units) {
      const json = listJson('setUnits', units, ['id', 'team', 'x', 'z']);
      act(({ app, levels }) => levels.edit('units', () => app.setUnits(json)));
    },
    setBlockers(blockers) {
      const json = listJson('setBlockers', blockers, ['id', 'x', 'z', 'width', 'depth', 'height']);
      act(({ app, levels }) => levels.edit('blockers', () => app.setBlockers(json)));
    },
    getUnits: () => JSON.parse(session().app.units(false)),
    selection: () => JSON.parse(session().app.units(true)),
    select: (ids) => act(({ app }) => app.select(toJson('select', ids) ?? '')),
    setCrouching(crouching) {
      if (typeof crouching !== 'boolean') throw new TypeError('setCrouching: expected true or false');
      act(({ app }) => app.setCrouching(crouching));
    },
    editSelection: (partial) => act(({ app }) => app.editSelection(objectJson('editSelection', partial))),
    visibleUnits: () => [...session().app.visibleUnits()],
    async sampleFog(points) {
      const flat = flatPoints('sampleFog', points);
      await loaded;
      const values = await session().readBack(() => session().app.sampleFog(flat));
      return Array.from({ length: flat.length / 3 }, (_, index) => {
        const [sight, blurred, explored] = values.subarray(index * 3, index * 3 + 3);
        return { sight, blurred, explored };
      });
    },
    resetExplored: () => act(({ app }) => app.resetExplored()),
    async saveExplored({ settle = true } = {}) {
      if (settle) await loaded.then(() => session().settle());
      return session().app.saveExplored();
    },
    loadExplored(bytes) {
      const save = asBytes('loadExplored', bytes);
      act(({ app, levels }) => levels.edit('explored state', () => app.loadExplored(save), !levels.changing));
    },
  };
  return api;
}

function editApi() {
  /**
   * An edit with no answer, which may wait for its level.
   * @param {string} caller
   * @param {unknown} edit
   */
  function queue(caller, edit) {
    const json = JSON.stringify({ [caller]: edit });
    act(({ app, levels }) => levels.append(caller, () => app.editLevel(caller, json)));
  }

  /**
   * An edit that says whether it found its object.
   * @param {string} caller
   * @param {unknown} edit
   */
  function ask(caller, edit) {
    const { app, levels } = session();
    if (levels.leaving) throw new Error(`${caller}: the level has not opened yet: await fogline.settle() first`);
    const found = app.editLevel(caller, JSON.stringify({ [caller]: edit }));
    session().acted();
    return found;
  }

  /** @satisfies {Partial<Fogline>} */
  const api = {
    addObject: (object) => queue('addObject', edits.addObject(object)),
    removeObject: (name) => ask('removeObject', edits.removeObject(name)),
    moveObject: (name, motion) => ask('moveObject', edits.moveObject(name, motion)),
    setTerrain: (patch) => queue('setTerrain', edits.setTerrain(patch)),
    setDoor: (id, open) => queue('setDoor', edits.setDoor(id, open)),
    doors: () => JSON.parse(session().app.lines(true)),
    setLines: (lines) => queue('setLines', edits.setLines(lines)),
    getLines: () => JSON.parse(session().app.lines(false)),
    rebake(tiles = Infinity) {
      const left = session().app.rebake(tileBudget(tiles));
      session().acted();
      return left;
    },
  };
  return api;
}

/** @param {Promise<void>} loaded */
function mapApi(loaded) {
  /** @satisfies {Partial<Fogline>} */
  const api = {
    level: () => session().levels.info(),
    levelBytes: () => session().app.levelBytes(),
    retryTiles: () => act(({ levels }) => levels.retry()),
    openLevel(level, bakeOptions = {}, { name = 'level' } = {}) {
      const [bytes, json] = [asBytes('openLevel', level), objectJson('openLevel', bakeOptions)];
      act(({ levels }) => levels.openLocal(bytes, json, name));
    },
    openMap: (manifest, level, options) =>
      act(({ levels, rebakes }) => {
        levels.openFed(slotOf(options), asBytes('openMap', manifest), asBytes('openMap', level), options?.name);
        rebakes.answered(slotOf(options));
      }),
    showArt(art) {
      const picture = art && artArguments(art);
      act(({ app, levels }) => levels.edit('art', () => (picture ? app.showArt(...picture) : app.hideArt()), !levels.leaving));
    },
    insertTile: (index, bytes, options) =>
      act(({ app, levels }) => {
        app.insertTile(slotOf(options), index, asBytes('insertTile', bytes));
        levels.progress(slotOf(options));
      }),
    tileOrder: (options) => session().app.tileOrder(slotOf(options)),
    stopMap: (options) =>
      act(({ levels, rebakes }) => {
        levels.stopFeeding(slotOf(options));
        rebakes.answered(slotOf(options));
      }),
    async mapFiles(options) {
      await loaded;
      const { app, levels, loop, mending } = session();
      if (slotOf(options) !== 'main') return app.mapFiles(slotOf(options));
      await loop.until(() => (levels.hasAll() && !(options?.edited && mending.left)) || undefined);
      return options?.edited ? app.editedMapFiles() : app.mapFiles('main');
    },
  };
  return api;
}

/** @param {Promise<void>} loaded */
function insightApi(loaded) {
  /** @satisfies {Partial<Fogline>} */
  const api = {
    stats() {
      const { app, backend, loop, mending } = session();
      const [tilesLoaded, tilesTotal] = app.tileCounts('main');
      return {
        ...backend.info,
        unavailable: backend.info.backend === 'webgl2' ? [...UNAVAILABLE] : [],
        tilesLoaded,
        tilesTotal,
        tilesOutdated: mending.left,
        ...JSON.parse(app.stats()),
        frames: loop.frames,
        renderScale: loop.resolution.scale,
        wasmBytes: backend.wasmBytes,
      };
    },
    inspect: () => JSON.parse(session().app.inspect()),
    async errorShares() {
      await loaded;
      const { app, settings } = session();
      if (!settings.errors) throw new Error('errorShares: set `errors` to true first');
      const [wronglyShown, wronglyHidden, ...other] = await session().readBack(() => app.errorShares());
      const compare = other.length ? { compare: { wronglyShown: other[0], wronglyHidden: other[1] } } : {};
      return { wronglyShown, wronglyHidden, ...compare };
    },
    async benchmark(options = {}) {
      await loaded;
      const { app, levels, loop } = session();
      await session().settle();
      await loop.until(() => levels.hasAll() || undefined);
      return benchmark(app, loop, options);
    },
    async screenshot() {
      await loaded;
      const { app, backend, loop } = session();
      if (!backend.canvas.clientWidth || !backend.canvas.clientHeight) throw new Error('screenshot: the canvas has no area');
      /** @type {Promise<Blob | null> | undefined} */
      let picture;
      // A canvas can only be read in the task that drew it.
      const stop = events.on('frame', () => (picture ??= new Promise((resolve) => backend.canvas.toBlob(resolve))));
      app.redraw();
      const blob = await loop.until(() => picture).finally(stop);
      if (!blob) throw new Error('screenshot: the browser gave no picture');
      return blob;
    },
    legend: () => JSON.parse(session().app.legend()),
    setInsets(insets) {
      if (!(insets?.length === 4 && insets.every(Number.isFinite))) throw new TypeError('setInsets: expected [left, top, right, bottom]');
      act((session) => session.setInsets([...insets]));
    },
    storeys: () => JSON.parse(session().app.storeys()),
    stepStorey(step) {
      if (step !== 1 && step !== -1) throw new RangeError('stepStorey: expected 1 to go up, or -1 to go down');
      act(({ app }) => app.stepStorey(step > 0));
    },
    toScreen(x, z, above = 0, elevation) {
      checkElevation('toScreen: the point', elevation);
      const [across, up] = session().app.toScreen(x, z, above, elevation ?? undefined);
      if (across === undefined) return null;
      const { canvas } = session().backend;
      return { x: ((across + 1) / 2) * canvas.clientWidth, y: ((1 - up) / 2) * canvas.clientHeight };
    },
  };
  return api;
}

/**
 * Starts the page on `canvas`, and sets `window.fogline` at once.
 * @param {HTMLCanvasElement} canvas
 * @param {Start} [initial]
 * @param {{backend?: 'webgpu' | 'webgl2'}} [options] With "webgl2", WebGPU is not tried.
 * @returns {Fogline}
 */
export function start(canvas, initial = {}, options = {}) {
  const backend = new Backend(canvas, events);
  const loaded = load(backend, initial, options.backend);
  const ready = loaded.then(firstFrame);
  /** @type {Fogline} */
  const fogline = {
    loaded,
    ready,
    on: (event, listener) => events.on(event, listener),
    ...settingsApi(loaded),
    ...gameApi(loaded),
    ...sensesApi(session, act),
    ...editApi(),
    ...mapApi(loaded),
    ...insightApi(loaded),
  };
  // The `error` event reports a failure, so these two need no handler of the page's.
  ready.catch(() => {});
  loaded.then(() => addDivider(backend, fogline)).catch(() => {});
  return Object.assign(window, { fogline }).fogline;
}
