// What a game keeps beside its calls, out of its users' reach.
import { streamingOf, textIdsOf } from '../map.js';
import { Ids } from '../senses.js';

/** @import { Game as Handle } from '../../wasm/fogline.js' */
/** @import { FogMap } from '../map.js' */
/** @import { Settings, Viewpoint } from '../types.js' */

/**
 * @typedef {object} State
 * @property {Handle} wasm
 * @property {Readonly<Settings>} [settings] As they were last read.
 * @property {import('../frames.js').Floors} floors
 * @property {ReturnType<typeof streamingOf>} streaming Brings the map's tiles, if it came from a folder.
 * @property {import('../lines.js').TextIds} textIds
 * @property {Ids} zoneIds
 * @property {Ids} lightIds
 */

/** @type {WeakMap<object, State>} */
const states = new WeakMap();

/** @type {(game: object, wasm: Handle, map: FogMap) => void} */
export function begin(game, wasm, map) {
  states.set(game, { wasm, floors: {}, streaming: streamingOf(map), textIds: textIdsOf(map), zoneIds: new Ids(), lightIds: new Ids() });
}

/** @param {object} game */
export function end(game) {
  states.get(game)?.wasm.free();
  states.delete(game);
}

/** @param {object} game */
export function stateOf(game) {
  const state = states.get(game);
  if (!state) throw new Error('this game has been freed: make a new Game');
  return state;
}

/** @param {object} game */
export const wasmOf = (game) => stateOf(game).wasm;

/** A viewpoint as wasm takes it. @param {Viewpoint} viewpoint */
export const numberOf = (viewpoint) => (viewpoint === 'spectator' ? Infinity : viewpoint);

/** @type {(number: number) => Viewpoint} */
export const viewpointOf = (number) => (number === Infinity ? 'spectator' : number);
