import { withPaths, withWorker } from './workers.js';

/**
 * Reads a glTF, GLB or OBJ as world-space triangles.
 * @param {Iterable<File>} files
 */
export function readMesh(files) {
  return withWorker((call) => call('readMesh', withPaths(files)));
}
