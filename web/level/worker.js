// Runs in a Web Worker: imports, bakes, zips and exports through bindings/worker.

/** @import { Value } from '../core/types.js' */

/** @typedef {[string, Uint8Array][]} Files */
/** @typedef {Record<string, Value>} Options */

/**
 * What was assumed, or with `warning`, what is probably not as meant. `cure` is a value of `option` to try.
 * @typedef {{text: string, warning?: boolean, option?: string | null, cure?: string | null}} Note
 */

/**
 * A level, ready to open.
 * @typedef {object} Opened
 * @property {string} id The bake's id.
 * @property {Uint8Array} manifest
 * @property {Uint8Array} level
 * @property {[number, Uint8Array][]} tiles Empty unless it came baked.
 * @property {Options} bakeOptions
 * @property {Note[]} notes
 * @property {string} [lineage] The same for the same files, whatever the options.
 * @property {Options} [applied] The level options, with what was assumed filled in.
 * @property {string} group The group of level options that suits this kind of level.
 * @property {string | null} [settings] The settings file that came with it.
 */

/** The wasm module's exports. @type {any} */
let wasm;
/** @type {any} */
let baker;

/**
 * JSON would turn NaN into null, which means "the default"; as text it is refused by name.
 * @type {(key: string, value: unknown) => unknown}
 */
const spellOut = (_, value) => (typeof value === 'number' && !Number.isFinite(value) ? String(value) : value);

/** @param {Files} files */
function pack(files) {
  const packed = new wasm.Files();
  for (const [path, bytes] of files) packed.add(path, bytes);
  return packed;
}

/** @param {[string, Blob][]} files */
async function read(files) {
  wasm.checkSizes(
    files.map(([path]) => path),
    Float64Array.from(files, ([, file]) => file.size),
  );
  const packed = new wasm.Files();
  for (const [path, file] of files) packed.add(path, new Uint8Array(await file.arrayBuffer()));
  return packed;
}

export const jobs = {
  /** @param {WebAssembly.Module} module */
  async load(module) {
    wasm = await import(new URL('../wasm/fogline-worker.js', import.meta.url).href);
    await wasm.default({ module_or_path: module });
  },

  /** @returns {import('../core/types.js').Field[]} */
  levelFields: () => wasm.levelFields(),

  /** @returns {import('../core/types.js').Field[]} */
  exportFields: () => wasm.exportFields(),

  /** @type {(files: [string, Blob][], options: Record<string, unknown>) => Promise<Opened>} */
  open: async (files, options) => wasm.open(await read(files), JSON.stringify(options, spellOut)),

  /** @type {(files: [string, Blob][]) => Promise<{positions: Float32Array, indices: Uint32Array}>} */
  readMesh: async (files) => wasm.readMesh(await read(files)),

  /** @type {(level: Uint8Array, options: Options, describe: boolean) => Opened} Gives nothing unless `describe`. */
  startBake(level, options, describe) {
    baker = new wasm.Baker(level, JSON.stringify(options));
    return describe && baker.opened();
  },

  /** @type {(indices: number[]) => {tiles: Uint8Array[], ms: number}} */
  bakeTiles(indices) {
    const began = performance.now();
    return { tiles: indices.map((index) => baker.tile(index)), ms: performance.now() - began };
  },

  /** @type {(map: Files) => Opened} */
  singleDistance: (map) => wasm.singleDistance(pack(map)),

  /** @type {(map: Files, settings: string) => Uint8Array} */
  zip: (map, settings) => wasm.zip(pack(map), settings),

  /** @type {(map: Files, settings: string, options: Options) => {zip: Uint8Array, report: string}} */
  exportTextures: (map, settings, options) => wasm.exportTextures(pack(map), settings, JSON.stringify(options)),
};

addEventListener('message', async ({ data: { id, job, args } }) => {
  try {
    postMessage({ id, result: await /** @type {Record<string, Function>} */ (jobs)[job](...args) });
  } catch (error) {
    // A trap says only "unreachable"; its usual cause is an allocation that failed.
    const trapped = error instanceof WebAssembly.RuntimeError;
    const message = error instanceof Error ? error.message : String(error);
    postMessage({ id, error: trapped ? 'The browser ran out of memory for this level. Try the fogline command.' : message });
  }
});
