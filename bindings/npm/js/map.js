// Baking and loading maps.
import { runBake, wasm } from '#platform';
import init, { LoadedMap } from '../wasm/fogline.js';
import { point, settingsJson } from './checks.js';
import { readMap, readSource } from './files.js';
import { fromFiles, toFiles } from './wasm.js';

/** @import { BakeOptions, Level, NamedBytes, Note, Point, Settings, Source } from './types.js' */

/** @type {Promise<unknown> | undefined} */
let started;

async function start() {
  started ??= init({ module_or_path: wasm() });
  await started.catch((error) => {
    started = undefined;
    throw error;
  });
}

/** A baked level. Get one from {@link bake} or {@link loadMap}. */
export class FogMap {
  /**
   * @param {unknown} loaded Not for callers.
   * @param {Note[]} [notes]
   */
  constructor(loaded, notes = []) {
    if (!(loaded instanceof LoadedMap)) throw new Error('get a map from bake() or loadMap()');
    const [x0, y0, z0, x1, y1, z1] = loaded.bounds();
    handles.set(this, loaded);
    /** The box that holds the level, as [x, y, z] corners. */
    this.bounds = { min: [x0, y0, z0], max: [x1, y1, z1] };
    /** What its bake assumed or found wrong. */
    this.notes = notes;
  }

  /**
   * Whether a viewer at `from` sees a target at `to`, within the baked range. `exact` traces the geometry.
   * @param {Point} from
   * @param {Point} to
   */
  canSee(from, to, { exact = false } = {}) {
    const [viewer, target] = [point('canSee', from), point('canSee', to)];
    return handleOf(this).can_see(viewer.x, viewer.z, target.x, target.z, exact);
  }

  /**
   * The ground's height, or `undefined` where there is none.
   * @param {Point} at
   */
  ground(at) {
    const { x, z } = point('ground', at);
    return handleOf(this).ground(x, z);
  }

  /**
   * The files of its folder, by their paths in it.
   * @returns {NamedBytes[]}
   */
  files() {
    return fromFiles(handleOf(this).files());
  }

  /**
   * One zip, which the playground and the command open too.
   * @param {Partial<Settings>} [settings] To save with it.
   */
  toZip(settings) {
    return handleOf(this).to_zip(settings && settingsJson(settings));
  }

  /** Gives its memory back without waiting for the garbage collector. Games made from it go on. */
  free() {
    handles.get(this)?.free();
    handles.delete(this);
  }
}

/** @type {WeakMap<FogMap, LoadedMap>} */
const handles = new WeakMap();

/** @param {FogMap} map */
export function handleOf(map) {
  const handle = handles.get(map);
  if (!handle) throw new Error('expected a map from bake() or loadMap() that has not been freed');
  return handle;
}

/**
 * Bakes a level. In a browser that runs in a worker.
 * @param {Level} level
 * @param {BakeOptions} [options]
 */
export async function bake(level, { onProgress, signal, ...options } = {}) {
  await start();
  const read = 'files' in level ? { files: await Promise.all(Array.from(level.files, readSource)) } : level;
  // JSON would turn NaN into null, which asks for the default.
  const json = JSON.stringify(options, (_, value) => (typeof value === 'number' ? String(value) : value));
  const { files, notes } = await runBake({ level: read, options: json }, { onProgress, signal });
  return new FogMap(new LoadedMap(toFiles(files)), notes);
}

/**
 * Loads a map: the path or URL of its folder or zip, the zip's bytes, or its files.
 * @param {string | URL | Uint8Array | ArrayBuffer | File | Iterable<Source>} source
 */
export async function loadMap(source) {
  await start();
  let files;
  if (typeof source === 'string' || source instanceof URL) files = await readMap(source);
  else if (source instanceof Uint8Array || source instanceof ArrayBuffer) {
    files = [{ name: 'map.zip', bytes: new Uint8Array(source) }];
  } else files = await Promise.all(Array.from('arrayBuffer' in source ? [source] : source, readSource));
  return new FogMap(new LoadedMap(toFiles(files)));
}
