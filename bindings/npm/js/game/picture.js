// The game's calls that give fog as bytes.
import { isBytes, point } from '../checks.js';
import { floorLookupOf, fogFrameOf } from '../frames.js';
import { shellFrame } from '../shells.js';
import { KnowledgeCalls } from './knowledge.js';
import { numberOf, stateOf, wasmOf } from './state.js';

/** @import { FloorLookup, FogFrame, Layout, Point, Viewpoint } from '../types.js' */

export class PictureCalls extends KnowledgeCalls {
  /** @returns {Layout} Where the texels of {@link fog} lie. Settings change it, and so can an edit that builds a floor. */
  get layout() {
    return JSON.parse(wasmOf(this).layout());
  }

  /**
   * @returns {Readonly<FloorLookup> | undefined} Where each floor's fog lies on the {@link layout}, if the level has
   *   more than one storey. It is the same object until it must be uploaded again.
   */
  get floorLookup() {
    return floorLookupOf(wasmOf(this), stateOf(this).floors);
  }

  /**
   * The texel of the {@link layout} that holds the ground's fog at a point; with an elevation, that of the floor at or
   * just below it.
   * @param {Point} at
   * @returns {[column: number, row: number] | undefined} Nothing outside the level.
   */
  texelAt(at) {
    const { x, z, elevation } = point('texelAt', at);
    const texel = wasmOf(this).texel_at(x, elevation, z);
    return texel && [texel[0], texel[1]];
  }

  /**
   * Blurred fog for a linear RG8 texture on the {@link layout}: sight, then explored, with 255 for
   * seen. Rows are not padded, and the first is at the lowest z.
   * @param {Viewpoint} viewpoint
   * @param {{faded?: boolean, into?: Uint8Array}} [options] `faded` blends from one update to the next,
   *   if you ask on every frame; {@link fogFrame} leaves that work to a shader. `into` is filled and
   *   returned, if it has the right length.
   * @returns {Uint8Array}
   */
  fog(viewpoint, { faded = false, into } = {}) {
    // wasm can copy only into bytes, and a failure there would leave the game locked.
    const bytes = wasmOf(this).fog(numberOf(viewpoint), faded, isBytes(into) ? into : undefined);
    return into !== bytes && into?.length === bytes.length ? Object.assign(into, bytes) : bytes;
  }

  /**
   * The two ends of the faded fog's blend, for a shader to mix. Ask on every frame, with the last
   * answer as `into`: only what has changed is copied, which between updates is nothing.
   * @param {Viewpoint} viewpoint
   * @param {{into?: FogFrame}} [options]
   * @returns {FogFrame}
   */
  fogFrame(viewpoint, { into } = {}) {
    const wasm = wasmOf(this);
    return fogFrameOf(wasm, (...frame) => wasm.fog_frame(numberOf(viewpoint), ...frame), into);
  }

  /**
   * The fog of the buildings and trees that a viewpoint knows of, by which a shader lights each of them whole.
   * Ask on every frame, with the last answer as `into`: its images are taken over.
   * @param {Viewpoint} viewpoint
   * @param {{into?: import('../shells.js').ShellFrame}} [options]
   */
  shellFrame(viewpoint, { into } = {}) {
    return shellFrame(wasmOf(this), numberOf(viewpoint), into);
  }

  /**
   * @param {number} team
   * @returns {Uint8Array} What its own viewers saw in the latest update, with no blur: 0 or 255 for each texel.
   */
  teamSight(team) {
    return wasmOf(this).team_sight(team);
  }

  /**
   * @param {number} team
   * @returns {Uint8Array | undefined} What it has explored itself, if anything: 255 for a texel just seen, falling to 0
   *   with regrowth.
   */
  explored(team) {
    return wasmOf(this).explored(team);
  }
}
