// The jobs of a bake, over a wasm module that has the exports of bindings/wasm.

/** @typedef {[path: string, bytes: Uint8Array][]} Files */

/**
 * An object: its `path` has the names of the nodes that it is a part of, and then its own. An empty `matrix` leaves it where it is.
 * @typedef {{path: string[], positions: ArrayLike<number>, indices?: ArrayLike<number>, matrix: Float64Array}} BakeObject
 */

/**
 * @typedef {{width: number, depth: number, values: ArrayLike<number>}} Samples
 * @typedef {{files?: Files, heights?: Samples, walls?: Samples, objects?: BakeObject[], lines?: string, ground?: number[]}} Parts
 *   `lines` are JSON, and `ground` is the width and depth of level ground, in metres.
 */

/**
 * What to bake: a level's files and arrays, nameless triangles, or the level file of a map.
 * @typedef {Parts | {positions: ArrayLike<number>, indices?: ArrayLike<number>} | {levelFile: Uint8Array}} BakeSource
 */

/**
 * What was assumed, or with `warning`, what is probably not as meant. `cure` is a value of `option` to try, and
 * `choices` are the values that it could have.
 * @typedef {{text: string, warning?: boolean, option?: string | null, cure?: string | null, choices?: string[]}} Note
 */

/**
 * A map as it crosses between threads.
 * @typedef {object} MapParts
 * @property {string} id The bake's id.
 * @property {Uint8Array} manifest
 * @property {Uint8Array} level
 * @property {[number, Uint8Array][]} tiles Empty unless it came baked.
 * @property {Record<string, any>} bakeOptions
 * @property {Note[]} notes
 * @property {Record<string, any>} [applied] The level options, with what was assumed filled in.
 */

/**
 * Copies files into the module's memory.
 * @param {any} wasm
 * @param {Files} files
 */
export function toFiles(wasm, files) {
  const copied = new wasm.Files();
  for (const [path, bytes] of files) copied.add(path, bytes);
  return copied;
}

/**
 * Copies arrays into the module's memory. Objects that have the same arrays share one copy.
 * @param {any} wasm
 * @param {Parts} parts
 */
function toParts(wasm, { heights, walls, objects = [], lines, ground }) {
  const copied = new wasm.Parts();
  /** Each model's number, by its positions and then its indices. @type {Map<unknown, Map<unknown, number>>} */
  const models = new Map();
  try {
    if (heights) copied.setHeights(heights.width, heights.depth, new Float32Array(heights.values));
    if (walls) copied.setWalls(walls.width, walls.depth, new Float32Array(walls.values));
    if (lines) copied.setLines(lines);
    if (ground) copied.setGround(...ground);
    for (const { path, positions, indices, matrix } of objects) {
      const byIndices = models.get(positions) ?? new Map();
      const model = byIndices.get(indices) ?? copied.addModel(path.at(-1), new Float32Array(positions), new Uint32Array(indices ?? []));
      models.set(positions, byIndices.set(indices, model));
      copied.addObject(path, model, matrix);
    }
  } catch (error) {
    copied.free();
    throw error;
  }
  return copied;
}

/**
 * @param {any} wasm
 * @param {BakeSource} level
 * @param {string} options
 */
function newBake(wasm, level, options) {
  const { Bake } = wasm;
  if ('positions' in level) return Bake.ofTriangles(new Float32Array(level.positions), new Uint32Array(level.indices ?? []), options);
  if ('levelFile' in level) return Bake.ofLevel(level.levelFile, options);
  if (level.files && !level.objects && !level.lines) return Bake.ofFiles(toFiles(wasm, level.files), options);
  const parts = toParts(wasm, level);
  return Bake.ofParts(toFiles(wasm, level.files ?? []), parts, options);
}

/**
 * The jobs of one bake at a time.
 * @param {any} wasm
 * @param {{bake?: any}} [held] Where that bake is kept, for a worker that has another way to start one.
 */
export function bakeJobs(wasm, held = {}) {
  return {
    /** @type {(level: BakeSource, options: string) => void} `options` are JSON. */
    startBake(level, options) {
      held.bake = newBake(wasm, level, options);
    },

    /** @returns {MapParts} */
    emptyMap: () => held.bake.emptyMap(),

    /**
     * Bakes tiles in order, and leaves the rest once `budget` milliseconds have passed.
     * @param {number[]} indices
     * @param {number} budget
     * @returns {{tiles: Uint8Array[], ms: number}}
     */
    bakeTiles(indices, budget) {
      const began = performance.now();
      const tiles = [];
      do tiles.push(held.bake.tile(indices[tiles.length]));
      while (tiles.length < indices.length && performance.now() - began < budget);
      return { tiles, ms: performance.now() - began };
    },

    /** Frees the level, on a thread that lives on. */
    endBake() {
      held.bake?.free();
      held.bake = undefined;
    },
  };
}
