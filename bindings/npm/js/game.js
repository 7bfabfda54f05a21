// The game rules. Each file in game/ adds the calls on one subject to the class of the file before it.
import { Game as Handle } from '../wasm/fogline.js';
import { bytesOf, settingsJson } from './checks.js';
import { ServerCalls } from './game/server.js';
import { begin, end, numberOf, stateOf, viewpointOf, wasmOf } from './game/state.js';
import { loadMap } from './load.js';
import { handleOf, streamingOf, textIdsOf } from './map.js';

/** @import { FogMap } from './map.js' */
/** @import { Settings, Viewpoint } from './types.js' */

/** Units and teams on a map, and what each team sees and remembers. Changes act at the next update. */
export class Game extends ServerCalls {
  /**
   * @param {FogMap} map
   * @param {Partial<Settings> | string} [settings] The playground's settings file, parsed or not.
   *   Without it, those saved with the map apply, or else the defaults.
   */
  constructor(map, settings = handleOf(map).settings() ?? {}) {
    super();
    begin(this, new Handle(handleOf(map), settingsJson(settings)), map);
  }

  /**
   * A game on a saved map, with the settings that were saved beside it. It takes what `loadMap` does.
   * @param {Parameters<typeof loadMap>[0]} source
   */
  static async open(source) {
    const map = await loadMap(source);
    try {
      return new this(map);
    } finally {
      map.free();
    }
  }

  /** @returns {Readonly<Settings>} The same object until a setting changes. */
  get settings() {
    return (stateOf(this).settings ??= Object.freeze(JSON.parse(wasmOf(this).settings())));
  }

  /** @param {Partial<Settings> | string} changes One that is `undefined` changes nothing. */
  setSettings(changes) {
    wasmOf(this).set_settings(JSON.stringify({ ...this.settings, ...JSON.parse(settingsJson(typeof changes === 'string' ? changes : { ...changes })) }));
    stateOf(this).settings = undefined;
  }

  /**
   * Swaps in another map, such as a finer bake. Settings, units, blockers and breaches carry over. So do edits if it
   * is the same level, and explored ground if it has the same extent.
   * @param {FogMap} map
   */
  setSight(map) {
    wasmOf(this).set_sight(handleOf(map));
    const state = stateOf(this);
    state.streaming = streamingOf(map);
    state.textIds = new Set([...state.textIds, ...textIdsOf(map)]);
  }

  /**
   * Makes or breaks an alliance, which shares sight.
   * @param {number} a
   * @param {number} b
   */
  setAllied(a, b, allied = true) {
    wasmOf(this).set_allied(a, b, allied);
  }

  /**
   * The teams whose sight a viewpoint has, itself included, with a bit for each.
   * @param {Viewpoint} viewpoint
   */
  teamsOf(viewpoint) {
    return wasmOf(this).teams_of(numberOf(viewpoint));
  }

  /** @returns {Viewpoint} The one that the host draws from. It is team 0 at first. */
  get viewpoint() {
    return viewpointOf(wasmOf(this).viewpoint());
  }

  /**
   * Switches the viewpoint that the host draws from, which makes an update due. No team's knowledge changes.
   * @param {Viewpoint} viewpoint
   */
  setViewpoint(viewpoint) {
    wasmOf(this).set_viewpoint(numberOf(viewpoint));
  }

  /**
   * Says whether a team keeps explored ground; all do at first. One that does not, such as a computer
   * player's, has no fog drawn unless that is asked for. It spots units and leaves ghosts as before.
   * @param {number} team
   * @param {boolean} remembers
   */
  setRemembers(team, remembers = true) {
    wasmOf(this).set_remembers(team, remembers);
  }

  /**
   * Whether a team keeps explored ground.
   * @param {number} team
   */
  remembers(team) {
    return wasmOf(this).remembers(team);
  }

  /** Makes every team forget the ground that it explored, and its ghosts. */
  resetExplored() {
    wasmOf(this).reset_explored();
  }

  /** @returns {Uint8Array} Every team's explored ground, in a versioned format. */
  saveExplored() {
    return wasmOf(this).save_explored();
  }

  /** @param {Uint8Array | ArrayBuffer} bytes A save of the same level. */
  loadExplored(bytes) {
    wasmOf(this).load_explored(bytesOf('loadExplored', bytes));
  }

  /** Gives its memory back without waiting for the garbage collector. */
  free() {
    end(this);
  }
}
