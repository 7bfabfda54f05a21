// Bakes a level that is already a three.js scene.
import { Matrix4, Vector3 } from 'three';
import { bake } from './bake.js';
import { heightfieldOf } from './heightfield.js';

/** @import { InstancedMesh, Material, Mesh, Object3D } from 'three' */
/** @import { BakeOptions, LevelObject } from './types.js' */

/** A material that covers less than this share of what lies behind it is seen through. */
const OPAQUE_FROM = 0.5;
/** Names that a warning lists. */
const LISTED = 5;
/** Options that would part a terrain from the objects on it. */
const PLACING = ['size', 'heightScale', 'scale', 'zUp', 'flipX', 'flipZ', 'rotate', 'origin'];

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
 * The parts that block sight, or all if none does and they are alone. Warns of the rest.
 * @param {Part[]} parts
 */
function sift(parts, areAlone = true) {
  const solid = parts.filter(({ blocks }) => blocks);
  if ((solid.length === 0 && areAlone) || solid.length === parts.length) return parts;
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

/**
 * @param {Part[]} parts
 * @param {(mesh: Mesh) => Matrix4[]} [copiesOf] Where to put each mesh.
 */
function trianglesOf(parts, copiesOf = placesOf) {
  /** @type {number[]} */
  const positions = [];
  /** @type {number[]} */
  const indices = [];
  const vertex = new Vector3();
  for (const { mesh, start, end } of parts) {
    const { index } = mesh.geometry;
    for (const matrix of copiesOf(mesh)) {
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

/** @type {(node: Object3D | null) => Object3D[]} Outermost first. */
const lineOf = (node) => (node ? [...lineOf(node.parent), node] : []);

/**
 * An object for each copy of each mesh. Those that draw the same corners of one geometry share their arrays.
 * @param {Part[]} parts
 * @param {Object3D} root
 */
function objectsOf(parts, root) {
  /** @type {Map<Mesh, Part[]>} */
  const byMesh = new Map();
  for (const part of parts.filter(({ start, end }) => start + 3 <= end)) byMesh.set(part.mesh, [...(byMesh.get(part.mesh) ?? []), part]);
  /** @type {Map<string, ReturnType<typeof trianglesOf>>} */
  const models = new Map();
  const outside = lineOf(root.parent).length;
  return [...byMesh].flatMap(([mesh, own]) => {
    const isPosed = 'isSkinnedMesh' in mesh || mesh.morphTargetInfluences !== undefined;
    const key = [isPosed ? mesh.uuid : mesh.geometry.uuid, ...own.flatMap(({ start, end }) => [start, end])].join();
    const model = models.get(key) ?? trianglesOf(own, () => [new Matrix4()]);
    models.set(key, model);
    const names = lineOf(mesh).slice(outside).map(({ name }) => name).filter(Boolean);
    return placesOf(mesh).map((matrix, copy) => {
      const path = 'isInstancedMesh' in mesh && names.length > 0 ? [...names, `${names.at(-1)}[${copy}]`] : names;
      return { name: path.at(-1) ?? '', parents: path.slice(0, -1), ...model, matrix };
    });
  });
}

/**
 * A node and its descendants as one object for `addObject`, where they stand in the world.
 * @param {Object3D} node
 * @returns {LevelObject}
 */
export function objectOf(node) {
  node.updateWorldMatrix(true, true);
  // In the node's own space, so that clones share their triangles.
  const toOwn = node.matrixWorld.clone().invert();
  const copiesOf = (/** @type {Mesh} */ mesh) => placesOf(mesh).map((place) => (place === node.matrixWorld ? new Matrix4() : toOwn.clone().multiply(place)));
  return { name: node.name, ...trianglesOf(sift(partsUnder(node)), copiesOf), matrix: node.matrixWorld.clone() };
}

/**
 * Bakes the visible meshes of an object and its descendants, where they stand in the world. Each is an
 * object of the level, under its own name or its nearest ancestor's; an instance of `trees` is `trees[0]`.
 * What is see-through or skinned is left out with a warning, unless nothing else is there.
 * `userData.fogline` has the last word on an object and its descendants: false leaves them out, and true keeps them.
 * @param {Object3D} object
 * @param {BakeOptions & {terrain?: Object3D | string}} [options] `terrain` is the mesh or group that units
 *   stand on, or its name. It becomes a grid of heights, and the rest only blocks sight, unless `floor` is 'all'.
 */
export async function bakeObject(object, { terrain, ...options } = {}) {
  object.updateWorldMatrix(true, true);
  if (terrain == null) return bake({ objects: objectsOf(sift(partsUnder(object)), object) }, options);

  const ground = typeof terrain === 'string' ? object.getObjectByName(terrain) : terrain;
  if (!ground?.isObject3D) throw new TypeError(`terrain: expected a three.js object, or the name of one in the level, got ${terrain}`);
  const placing = PLACING.find((key) => options[key] != null);
  if (placing) throw new Error(`${placing}: with \`terrain\`, the level is baked as it stands in the world: transform the object instead`);
  ground.updateWorldMatrix(true, true);
  // Props are often children of the terrain's mesh.
  const isGround = (/** @type {Part} */ { mesh }) => ('isMesh' in ground ? mesh === ground : lineOf(mesh).includes(ground));
  const triangles = trianglesOf(sift(partsUnder(ground).filter(isGround)));
  if (triangles.indices.length === 0) throw new Error('terrain: it has no visible triangles');
  const { isExact, size, origin, ...samples } = heightfieldOf(triangles);
  const rest = partsUnder(object).filter((part) => !isGround(part));
  const map = await bake({ ...samples, objects: objectsOf(sift(rest, false), object) }, { ...options, size, origin, heightScale: 1 });
  const text = `The terrain is no regular grid along X and Z, so it was sampled from above at ${samples.width} × ${samples.depth} points.`;
  if (!isExact) map.notes.push({ text, warning: false, option: null, cure: null });
  return map;
}
