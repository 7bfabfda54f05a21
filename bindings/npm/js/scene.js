// Bakes a level that is already a three.js scene.
import { Matrix4, Vector3 } from 'three';
import { bake } from './bake.js';

/** @import { InstancedMesh, Material, Mesh, Object3D } from 'three' */
/** @import { BakeOptions } from './types.js' */

/** A material that covers less than this share of what lies behind it is seen through. */
const OPAQUE_FROM = 0.5;
/** Names that a warning lists. */
const LISTED = 5;

/**
 * A run of a mesh's corners that has one material.
 * @typedef {{mesh: Mesh, start: number, end: number, blocks: boolean}} Part
 */

/** @param {(Material & {transmission?: number}) | undefined} material */
function isOpaque(material) {
  const { visible, transparent, opacity = 1, transmission = 0 } = material ?? {};
  return Boolean(visible) && !(transparent && opacity < OPAQUE_FROM) && transmission < OPAQUE_FROM;
}

/**
 * @param {Mesh} mesh
 * @param {boolean} kept Whether it blocks sight whatever it is made of.
 * @returns {Part[]}
 */
function partsOf(mesh, kept) {
  const { index, attributes, drawRange, groups } = mesh.geometry;
  const materials = [mesh.material].flat();
  const last = Math.min(index?.count ?? attributes.position?.count ?? 0, drawRange.start + drawRange.count);
  const runs = Array.isArray(mesh.material) && groups.length > 0 ? groups : [{ start: 0, count: last, materialIndex: 0 }];
  return runs.map(({ start, count, materialIndex = 0 }) => ({
    mesh,
    start: Math.max(start, drawRange.start),
    end: Math.min(start + count, last),
    blocks: kept || (!('isSkinnedMesh' in mesh) && isOpaque(materials[materialIndex])),
  }));
}

/**
 * @param {Object3D} node
 * @param {boolean} [inKept] Whether an ancestor is kept.
 * @returns {Part[]}
 */
function partsUnder(node, inKept = false) {
  if (!node.visible || node.userData.fogline === false) return [];
  if ('isBatchedMesh' in node) throw new Error('a BatchedMesh cannot be baked: bake the meshes that it is made of');
  const kept = inKept || node.userData.fogline === true;
  const own = 'isMesh' in node ? partsOf(/** @type {Mesh} */ (node), kept) : [];
  return [...own, ...node.children.flatMap((child) => partsUnder(child, kept))];
}

/**
 * The parts that block sight, or all if none does. Warns of the rest.
 * @param {Part[]} parts
 */
function sift(parts) {
  const solid = parts.filter(({ blocks }) => blocks);
  if (solid.length === 0 || solid.length === parts.length) return parts;
  const names = [...new Set(parts.filter(({ blocks }) => !blocks).map(({ mesh }) => `"${mesh.name || mesh.type}"`))];
  const list = names.slice(0, LISTED).join(', ') + (names.length > LISTED ? ` and ${names.length - LISTED} more` : '');
  console.warn(`Fogline: left out as see-through or skinned: ${list}. \`userData.fogline = true\` keeps an object.`);
  return solid;
}

/**
 * Where each copy of a mesh stands in the world.
 * @param {Mesh} mesh
 */
function placesOf(mesh) {
  const copies = /** @type {InstancedMesh} */ (mesh);
  if (!copies.isInstancedMesh) return [mesh.matrixWorld];
  return Array.from({ length: copies.count }, (_, copy) => {
    const matrix = new Matrix4();
    copies.getMatrixAt(copy, matrix);
    return matrix.premultiply(mesh.matrixWorld);
  });
}

/** @param {Part[]} parts */
function trianglesOf(parts) {
  /** @type {number[]} */
  const positions = [];
  /** @type {number[]} */
  const indices = [];
  const vertex = new Vector3();
  for (const { mesh, start, end } of parts) {
    const { index } = mesh.geometry;
    for (const matrix of placesOf(mesh)) {
      /** The place in `positions` of each of the mesh's vertices that is used. @type {Map<number, number>} */
      const added = new Map();
      // A mirror turns floors to face down, unless the corners are mirrored too.
      const corners = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
      for (let at = start; at + 3 <= end; at += 3) {
        for (const corner of corners) {
          const own = index?.getX(at + corner) ?? at + corner;
          const place = added.get(own) ?? positions.push(...mesh.getVertexPosition(own, vertex).applyMatrix4(matrix)) / 3 - 1;
          added.set(own, place);
          indices.push(place);
        }
      }
    }
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}

/**
 * Bakes the visible meshes of an object and its descendants, where they stand in the world.
 * What is see-through or skinned is left out with a warning, unless nothing else is there.
 * `userData.fogline` has the last word on an object and its descendants: false leaves them out, and true keeps them.
 * @param {Object3D} object
 * @param {BakeOptions} [options]
 */
export async function bakeObject(object, options) {
  object.updateWorldMatrix(true, true);
  return bake(trianglesOf(sift(partsUnder(object))), options);
}
