// Runs in a Web Worker: bakes, reads dropped files, zips and exports through bindings/worker.

import { bakeJobs, toFiles } from '../common/jobs.js';
import { serve } from '../common/workers.js';

/** @import { Files, MapParts } from '../common/jobs.js' */
/** @import { Field, Value } from '../core/types.js' */

/** @typedef {Record<string, Value>} Options */
/** @typedef {ReturnType<typeof pageJobs>} Jobs */

/**
 * What dropped files say besides their map.
 * @typedef {object} Provenance
 * @property {string} [lineage] The same for the same files, whatever the options.
 * @property {string} [group] The group of level options that suits these files.
 * @property {Files} [art] The files of its art: the layout, then the images.
 * @property {string | null} [settings] The settings file that came with a baked map.
 */

/** @typedef {MapParts & Provenance} Opened A level, ready to open. */

/** @param {any} wasm The module's exports. */
function pageJobs(wasm) {
  /** @param {[string, Blob][]} files Read one at a time, so that only the module holds them all. */
  async function read(files) {
    wasm.checkSizes(
      files.map(([path]) => path),
      Float64Array.from(files, ([, file]) => file.size),
    );
    const copied = new wasm.Files();
    for (const [path, file] of files) copied.add(path, new Uint8Array(await file.arrayBuffer()));
    return copied;
  }
  const load = (/** @type {Files} */ map) => wasm.LoadedMap.ofFiles(toFiles(wasm, map));
  /** @type {{bake?: unknown}} */
  const held = {};

  return {
    ...bakeJobs(wasm, held),

    /** @type {(manifest: Uint8Array, level: Uint8Array) => void} Starts on a map again, from its edited level. */
    startRebake(manifest, level) {
      held.bake = new wasm.Rebake(manifest, level);
    },

    /** @returns {Field[]} */
    levelFields: () => wasm.levelFields(),

    /** @returns {Field[]} */
    exportFields: () => wasm.exportFields(),

    /** @type {(files: [string, Blob][], options: string) => Promise<Opened>} `options` are JSON. */
    open: async (files, options) => wasm.open(await read(files), options),

    /** @type {(files: [string, Blob][]) => Promise<{positions: Float32Array, indices: Uint32Array}>} */
    readMesh: async (files) => wasm.readMesh(await read(files)),

    /** @type {(map: Files) => MapParts} */
    singleDistance: (map) => wasm.singleDistance(load(map)),

    /** @type {(map: Files, art: Files, settings: string) => {zip: Uint8Array, problem?: string}} `problem` is why the art is left out. */
    zip: (map, art, settings) => wasm.zipWithArt(load(map), toFiles(wasm, art), settings),

    /** @type {(map: Files, settings: string, options: Options) => {zip: Uint8Array, report: string}} */
    exportTextures: (map, settings, options) => wasm.exportTextures(load(map), settings, JSON.stringify(options)),
  };
}

serve(async (module) => {
  const wasm = await import(new URL('../wasm/fogline-worker.js', import.meta.url).href);
  await wasm.default({ module_or_path: module });
  return pageJobs(wasm);
});
