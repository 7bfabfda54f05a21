// A baked level, and what can be asked of it without a game.
import { LoadedMap } from '../wasm/fogline.js';
import { point, settingsJson } from './checks.js';
import { unpackLines } from './lines.js';
import { Streaming } from './streaming.js';

/** @import { TextIds } from './lines.js' */
/** @import { LevelLine, LevelZone, Light, NamedBytes, Note, Point, Settings } from './types.js' */

/** A baked level. Get one from `bake` or `loadMap`. */
export class FogMap {
  /**
   * @param {unknown} loaded Not for callers.
   * @param {Note[]} [notes]
   * @param {unknown} [extras] Not for callers.
   */
  constructor(loaded, notes = [], extras) {
    if (!(loaded instanceof LoadedMap)) throw new Error('get a map from bake() or loadMap()');
    const [x0, y0, z0, x1, y1, z1] = loaded.bounds();
    const { streaming, textIds = new Set() } = Object(extras);
    handles.set(this, loaded);
    givenAsText.set(this, textIds);
    if (streaming instanceof Streaming) streams.set(this, streaming);
    /** The box that holds the level, as [x, y, z] corners. */
    this.bounds = { min: [x0, y0, z0], max: [x1, y1, z1] };
    const toPixels = loaded.toPixels();
    /** From (x, z) to a flat map's own pixels, as the six numbers of a canvas's `setTransform`, if its file says. `fogline/2d` uses it. */
    this.toPixels = toPixels && Array.from(toPixels, (number) => number + 0);
    /** What its bake assumed or found wrong. */
    this.notes = notes;
  }

  /** How many of its tiles are here: all of them, unless it is streamed. */
  get tilesLoaded() {
    return handleOf(this).tilesLoaded();
  }

  /** How many tiles the whole map has. */
  get tilesTotal() {
    return handleOf(this).tilesTotal();
  }

  /**
   * Fetches every tile that a streamed map lacks, and resolves once all are here. Rejects when one has
   * failed for good; the next call asks for that one again.
   */
  async complete() {
    if (this.tilesLoaded < this.tilesTotal) await streams.get(this)?.complete();
  }

  /**
   * Whether a viewer at `from` sees a target at `to`, within the baked range. `exact` traces the geometry.
   * @param {Point} from
   * @param {Point} to
   */
  canSee(from, to, { exact = false } = {}) {
    const [viewer, target] = [point('canSee', from), point('canSee', to)];
    return handleOf(this).canSee(viewer.x, viewer.z, target.x, target.z, exact, viewer.elevation, target.elevation);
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
   * The elevation of every floor at a point, lowest first.
   * @param {Point} at
   */
  floors(at) {
    const { x, z } = point('floors', at);
    return [...handleOf(this).floors(x, z)];
  }

  /** @returns {LevelLine[]} The level's lines, with its doors as a game starts with them. */
  lines() {
    return unpackLines(handleOf(this).lines(), textIdsOf(this));
  }

  /** @returns {LevelZone[]} The brush and forest that came with the level's file. */
  zones() {
    return JSON.parse(handleOf(this).zones());
  }

  /** @returns {Light[]} The lights that came with the level's file. */
  lights() {
    return JSON.parse(handleOf(this).lights());
  }

  /**
   * The files of its folder, by their paths in it.
   * @returns {NamedBytes[]}
   */
  files() {
    return wholeHandleOf(this).files().map(([name, bytes]) => ({ name, bytes }));
  }

  /**
   * One zip, which the playground and the command open too.
   * @param {Partial<Settings>} [settings] To save with it.
   */
  toZip(settings) {
    return wholeHandleOf(this).toZip(settings && settingsJson(settings));
  }

  /** Gives its memory back without waiting for the garbage collector. Games made from it go on, and get no more tiles. */
  free() {
    streams.get(this)?.stop(new Error('the map was freed before all its tiles had come'));
    handles.get(this)?.free();
    handles.delete(this);
  }
}

/** @type {WeakMap<FogMap, LoadedMap>} */
const handles = new WeakMap();
/** @type {WeakMap<FogMap, Streaming>} */
const streams = new WeakMap();
/** @type {WeakMap<FogMap, TextIds>} */
const givenAsText = new WeakMap();

/** @param {FogMap} map */
export function handleOf(map) {
  const handle = handles.get(map);
  if (!handle) throw new Error('expected a map from bake() or loadMap() that has not been freed');
  return handle;
}

/** @param {FogMap} map */
function wholeHandleOf(map) {
  const { tilesLoaded, tilesTotal } = map;
  if (tilesLoaded < tilesTotal) throw new Error(`the map has ${tilesLoaded} of its ${tilesTotal} tiles: await map.complete() first`);
  return handleOf(map);
}

/** @param {FogMap} map */
export const streamingOf = (map) => streams.get(map);

/** @param {FogMap} map */
export const textIdsOf = (map) => givenAsText.get(map) ?? new Set();
