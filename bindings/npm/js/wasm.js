// Moves files across to the wasm module, and runs a bake in it.
import { Bake, Files } from '../wasm/fogline.js';

/** @import { Level, NamedBytes, Note } from './types.js' */
/** @typedef {{level: Exclude<Level, {files: unknown}> | {files: NamedBytes[]}, options: string}} Job */
/** @typedef {{files: NamedBytes[], notes: Note[]}} Baked */
/** @typedef {{onProgress?: (done: number) => void, signal?: AbortSignal}} Controls */

/** Milliseconds of baking between two reports of progress. */
const SLICE = 50;

/** @param {NamedBytes[]} list */
export function toFiles(list) {
  const files = new Files();
  for (const { name, bytes } of list) files.push(name, bytes);
  return files;
}

/**
 * @param {Files} files
 * @returns {NamedBytes[]}
 */
export function fromFiles(files) {
  const list = files.names().map((name, index) => ({ name, bytes: files.take(index) }));
  files.free();
  return list;
}

/** @param {Job} job */
function start({ level, options }) {
  if ('files' in level) return Bake.of_files(toFiles(level.files), options);
  if ('heights' in level) return Bake.of_heights(level.width, level.depth, new Float32Array(level.heights), options);
  if ('walls' in level) return Bake.of_walls(level.width, level.depth, new Float32Array(level.walls), options);
  if (!('positions' in level)) throw new Error('a level needs one of files, heights, walls and positions');
  return Bake.of_triangles(new Float32Array(level.positions), new Uint32Array(level.indices ?? []), options);
}

/**
 * Bakes on this thread, letting other work in between slices.
 * @param {Job} job
 * @param {Controls} controls
 * @returns {Promise<Baked>}
 */
export async function bakeHere(job, { onProgress, signal }) {
  const bake = start(job);
  try {
    for (let done = 0; done < 1; ) {
      await new Promise((resume) => setTimeout(resume));
      signal?.throwIfAborted();
      const until = performance.now() + SLICE;
      do done = bake.step();
      while (done < 1 && performance.now() < until);
      onProgress?.(done);
    }
    return { files: fromFiles(bake.files()), notes: JSON.parse(bake.notes()) };
  } finally {
    bake.free();
  }
}
