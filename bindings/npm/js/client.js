// A thin client: one team's units, ghosts and fog, kept up to date by a server's messages. It needs no map.
import { Client as Handle } from '../wasm/fogline.js';
import { bytesOf } from './checks.js';
import { floorLookupOf, fogFrameOf } from './frames.js';
import { unpackPoints, unpackShownUnits } from './records.js';
import { start } from './start.js';

/** @import { Floors } from './frames.js' */
/** @import { FloorLookup, FogFrame, Layout, Settings } from './types.js' */

/** @typedef {import('./types.js').ShownUnit} ShownUnit */

// So that a socket's first message can make a client at once, and none has to wait in a queue.
await start();

export class Client {
  /** @type {Handle | undefined} */
  #handle;
  /** @type {{json?: string, parsed?: Readonly<Settings>}} */
  #settings = {};
  /** @type {Floors} */
  #floors = {};
  /** @type {Set<number> | undefined} The ids of {@link units}, once they are asked about. */
  #shown;

  /** @param {Uint8Array | ArrayBuffer} snapshot What the server's `game.snapshot(team)` gave. */
  constructor(snapshot) {
    this.#handle = new Handle(bytesOf('Client', snapshot));
    this.#takeSettings();
  }

  get #client() {
    if (!this.#handle) throw new Error('this client has been freed: make a new Client');
    return this.#handle;
  }

  /**
   * Takes the server's next delta, or any snapshot. One that is damaged or out of order throws, and changes nothing.
   * @param {Uint8Array | ArrayBuffer} message
   */
  apply(message) {
    this.#client.apply(bytesOf('apply', message));
    this.#shown = undefined;
    this.#takeSettings();
  }

  #takeSettings() {
    const json = this.#client.settings();
    if (json !== this.#settings.json) this.#settings = { json, parsed: Object.freeze(JSON.parse(json)) };
  }

  /**
   * Lets time pass, in which the fog fades. Call it on every frame.
   * @param {number} seconds
   */
  update(seconds) {
    if (seconds === undefined) throw new TypeError('update: expected the seconds since the last call, such as 1 / 60');
    this.#client.update(seconds);
  }

  /** The team whose messages it has. */
  get team() {
    return this.#client.team();
  }

  /** The server's settings: the same object until one changes. */
  get settings() {
    return /** @type {Readonly<Settings>} */ (this.#settings.parsed);
  }

  /** @returns {ShownUnit[]} Every unit that the team is shown, its own included, by lowest id. */
  units() {
    return unpackShownUnits(this.#client.units());
  }

  /**
   * Whether a unit is among those, asked as of a game.
   * @param {unknown} _viewpoint Passed over: a client knows only what its own team does.
   * @param {number} id
   */
  isVisible(_viewpoint, id) {
    return (this.#shown ??= new Set(this.units().map((unit) => unit.id))).has(id);
  }

  /** @returns {ShownUnit[]} The units that it has lost, each as it was last shown. */
  ghosts() {
    return unpackShownUnits(this.#client.ghosts());
  }

  /** Where its radar finds enemies that it is not shown. */
  contacts() {
    return unpackPoints(this.#client.contacts());
  }

  /** @returns {Layout} Where the texels of {@link fog} lie. */
  get layout() {
    return JSON.parse(this.#client.layout());
  }

  /** @returns {Readonly<FloorLookup> | undefined} As a game's, of the floors that the team knows of. */
  get floorLookup() {
    return floorLookupOf(this.#client, this.#floors);
  }

  /** @returns {Uint8Array} The team's fog, as a game's `fog` gives it. */
  fog() {
    return this.#client.fog();
  }

  /**
   * The same with its fade, as a game's `fogFrame` gives it, so that `FogOfWar` and `FogCanvas` take a client for a game.
   * @param {unknown} [_viewpoint] Passed over: a client has only its own team's fog.
   * @param {{into?: FogFrame}} [options]
   */
  fogFrame(_viewpoint, { into } = {}) {
    const client = this.#client;
    return fogFrameOf(client, (...frame) => client.fog_frame(...frame), into);
  }

  /** Gives its memory back without waiting for the garbage collector. */
  free() {
    this.#handle?.free();
    this.#handle = this.#shown = undefined;
  }
}
