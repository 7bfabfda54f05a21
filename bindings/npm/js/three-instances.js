// Hides single instances of a mesh, and leaves their order, colours and places as they are.

/** @import { BatchedMesh, InstancedMesh } from 'three' */

const MATRIX_SIZE = 16;
/** The elements of a matrix that turn and scale. */
const BASIS = [0, 1, 2, 4, 5, 6, 8, 9, 10];

/** @type {WeakMap<InstancedMesh, Map<number, number[]>>} The basis that each hidden instance had. */
const hiddenBases = new WeakMap();

/**
 * An `InstancedMesh` has no switch for one instance, so that is shrunk to a point, which casts no shadow either.
 * @param {InstancedMesh | BatchedMesh} mesh
 * @param {number} index
 * @param {boolean} isShown
 */
export function showInstance(mesh, index, isShown) {
  if ('setVisibleAt' in mesh) return void mesh.setVisibleAt(index, isShown);
  const bases = hiddenBases.get(mesh) ?? new Map();
  hiddenBases.set(mesh, bases);
  const [{ array }, first] = [mesh.instanceMatrix, index * MATRIX_SIZE];
  const isShrunk = BASIS.every((element) => array[first + element] === 0);
  const restored = isShown && isShrunk ? bases.get(index) : undefined;
  if (isShown) bases.delete(index);
  if (isShown ? !restored : isShrunk) return;
  if (!isShown) bases.set(index, BASIS.map((element) => array[first + element]));
  BASIS.forEach((element, at) => (array[first + element] = restored?.[at] ?? 0));
  mesh.instanceMatrix.needsUpdate = true;
}
