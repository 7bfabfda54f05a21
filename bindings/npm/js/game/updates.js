// The game's calls that let time pass and run sight updates.
import { bytesOf } from '../checks.js';
import { count, numbers } from '../parts.js';
import { PictureCalls } from './picture.js';
import { stateOf, wasmOf } from './state.js';

/** @import { Layout, Probe, SightUpdate, Viewer } from '../types.js' */

/** @type {(caller: string, seconds: number) => number} */
function elapsed(caller, seconds) {
  if (seconds === undefined) throw new TypeError(`${caller}: expected the seconds since the last call, such as 1 / 60`);
  return seconds;
}

/** @param {UpdateCalls} game */
function askForTiles(game) {
  const { streaming, wasm } = stateOf(game);
  if (streaming && !streaming.ended) streaming.follow(wasm.viewer_positions());
}

export class UpdateCalls extends PictureCalls {
  /**
   * Lets time pass, and runs a sight update if one is due. Says whether it did.
   * @param {number} seconds
   */
  update(seconds) {
    const updated = wasmOf(this).update(elapsed('update', seconds));
    if (updated) askForTiles(this);
    return updated;
  }

  /** Runs a sight update now, with no hysteresis and no fade. */
  settle() {
    wasmOf(this).settle();
    askForTiles(this);
  }

  /** As {@link settle}, but leaves the update to come: one is due until it has been answered. */
  requestSettle() {
    wasmOf(this).request_settle();
  }

  /** Whether an update that began since the last request to settle has been answered. */
  isSettled() {
    return wasmOf(this).is_settled();
  }

  /**
   * Lets time pass, and says whether a sight update is due, without running it. For a host that works out sight itself.
   * @param {number} seconds
   */
  advance(seconds) {
    return wasmOf(this).advance(elapsed('advance', seconds));
  }

  /** @returns {SightUpdate} Begins an update for the host to answer, from its {@link viewers} and its {@link probes}. */
  beginUpdate() {
    const update = JSON.parse(wasmOf(this).begin_update());
    askForTiles(this);
    return update;
  }

  /** @returns {Viewer[]} The viewers of the latest update: units that give sight, then flares. */
  viewers() {
    return JSON.parse(wasmOf(this).viewers());
  }

  /** @returns {Probe[]} The points that the latest update asks about. */
  probes() {
    return JSON.parse(wasmOf(this).probes());
  }

  /**
   * Takes the answers to an update, which may come late. Says whether they were used, which they are not if later
   * ones came first, or if they are not as many as its probes.
   * @param {number} ticket
   * @param {ArrayLike<number>} seenBy For each probe, in order, a bit for each team whose own viewers see it.
   */
  finishUpdate(ticket, seenBy) {
    return wasmOf(this).finish_update(BigInt(count('finishUpdate: ticket', ticket)), new Uint16Array(numbers('finishUpdate: seenBy', seenBy)));
  }

  /**
   * Takes the host's copy of what a team has explored. Says whether it was used, which it is not if it dates from
   * another layout or has another length, or if the team keeps none.
   * @param {number} team
   * @param {Layout} layout
   * @param {Uint8Array | ArrayBuffer} bytes One for each texel.
   */
  mirrorExplored(team, { width, height, x, z, texel }, bytes) {
    return wasmOf(this).mirror_explored(team, Float32Array.of(width, height, x, z, texel), bytesOf('mirrorExplored', bytes));
  }
}
