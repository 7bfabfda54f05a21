// The game's calls that save a match and tell clients of it.
import { bytesOf } from '../checks.js';
import { Ids } from '../senses.js';
import { stateOf, wasmOf } from './state.js';
import { UpdateCalls } from './updates.js';

export class ServerCalls extends UpdateCalls {
  /** @returns {Uint8Array} The whole match, in a versioned format: settings, units, edits, timers, and what each team knows. */
  save() {
    const { wasm, zoneIds, lightIds, textIds } = stateOf(this);
    return wasm.save(JSON.stringify({ zones: zoneIds, lights: lightIds, doors: [...textIds] }));
  }

  /**
   * Replaces the match with a saved one of the same level, and play goes on as it would have. A refusal changes nothing.
   * @param {Uint8Array | ArrayBuffer} bytes
   */
  load(bytes) {
    // A save from Rust or C has no ids that are text.
    const { zones, lights, doors } = JSON.parse(wasmOf(this).load(bytesOf('load', bytes)) || '{}');
    Object.assign(stateOf(this), { settings: undefined, zoneIds: new Ids(zones), lightIds: new Ids(lights), textIds: new Set(doors) });
  }

  /**
   * What has changed in a team's units, ghosts, contacts and fog since its last delta, for `fogline/client`. Take one after
   * each update, and send it to all of the team's clients, in order. It holds nothing that the team may not know.
   * @param {number} team
   * @returns {Uint8Array}
   */
  delta(team) {
    return wasmOf(this).delta(team);
  }

  /**
   * All that a team's deltas have told so far, for a client that joins or has missed one. The next delta follows it.
   * @param {number} team
   * @returns {Uint8Array}
   */
  snapshot(team) {
    return wasmOf(this).snapshot(team);
  }
}
