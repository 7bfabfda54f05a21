// Rolling hills with woods, a camp for each team and a village between them.
import * as THREE from 'three';

/** @import { Point } from 'fogline' */

/** Metres on the level's side, and height samples on it. */
export const SIZE = 400;
const SAMPLES = 201;

/** @type {(center: Point, metres: number, turns: number) => Point} */
export const around = ({ x, z }, metres, turns) => ({
  x: x + metres * Math.cos(2 * Math.PI * turns),
  z: z + metres * Math.sin(2 * Math.PI * turns),
});

export const CENTER = { x: SIZE / 2, z: SIZE / 2 };
export const CAMPS = [1 / 4, 7 / 12, 11 / 12].map((turns) => around(CENTER, 155, turns));

const SETTLEMENTS = [CENTER, ...CAMPS];
const WOODS = 36;
const TREES_IN_A_WOOD = 12;
/** Turns from one seed of a sunflower to the next, which spreads points evenly over a disc. */
const GOLDEN_TURN = 0.381966;

/** @type {(center: Point, metres: number, count: number) => Point[]} */
const scatter = (center, metres, count) =>
  Array.from({ length: count }, (_, index) => around(center, metres * Math.sqrt((index + 0.5) / count), index * GOLDEN_TURN));
/** @param {Point} at */
const fromHouses = ({ x, z }) => Math.min(...SETTLEMENTS.map((place) => Math.hypot(x - place.x, z - place.z)));

/** @param {Point} at */
export function heightAt({ x, z }) {
  const ridges = Math.sin(x / 23 + 1.7 * Math.sin(z / 41)) * Math.cos(z / 19 + 1.3 * Math.sin(x / 37));
  const hills = 7 * ridges + 1.6 * Math.sin(x / 7.3 + z / 11) * Math.sin(z / 8.1 - x / 17);
  return hills * THREE.MathUtils.smoothstep(fromHouses({ x, z }), 24, 60);
}

/** The terrain's heights in metres, row by row. */
const heights = Float32Array.from({ length: SAMPLES ** 2 }, (_, index) => {
  const spacing = SIZE / (SAMPLES - 1);
  return heightAt({ x: (index % SAMPLES) * spacing, z: Math.floor(index / SAMPLES) * spacing });
});

function buildTerrain() {
  const ground = new THREE.PlaneGeometry(SIZE, SIZE, SAMPLES - 1, SAMPLES - 1).rotateX(-Math.PI / 2);
  const [valley, summit] = [new THREE.Color('#5d8f45'), new THREE.Color('#c2b77e')];
  const colors = [...heights].flatMap((y) => valley.clone().lerp(summit, THREE.MathUtils.smoothstep(y, -3, 8)).toArray());
  heights.forEach((y, index) => ground.attributes.position.setY(index, y));
  ground.translate(CENTER.x, 0, CENTER.z).setAttribute('color', new THREE.Float32BufferAttribute(colors, 3));
  ground.computeVertexNormals();
  return new THREE.Mesh(ground, new THREE.MeshLambertMaterial({ vertexColors: true }));
}

/**
 * A copy of `geometry` on the ground at each place.
 * @param {THREE.BufferGeometry} geometry
 * @param {string} color
 * @param {(Point & {turns?: number})[]} places
 */
function copies(geometry, color, places) {
  const mesh = new THREE.InstancedMesh(geometry, new THREE.MeshLambertMaterial({ color, flatShading: true }), places.length);
  places.forEach(({ x, z, turns = 0 }, index) => {
    mesh.setMatrixAt(index, new THREE.Matrix4().makeRotationY(-2 * Math.PI * turns).setPosition(x, heightAt({ x, z }), z));
  });
  return mesh;
}

/** The level, and the part of it that units stand on. */
export function buildLevel() {
  const terrain = buildTerrain();
  const houses = SETTLEMENTS.flatMap((place) => [0, 0.2, 0.4, 0.6, 0.8].map((turns) => ({ ...around(place, 20, turns), turns })));
  const woods = scatter(CENTER, SIZE / 2 - 16, WOODS).filter((place) => fromHouses(place) > 42);
  const trees = woods.flatMap((wood) => scatter(wood, 14, TREES_IN_A_WOOD));
  const roof = new THREE.CylinderGeometry(4.2, 4.2, 11, 3).rotateX(-Math.PI / 2).scale(1, 0.5, 1).translate(0, 5, 0);
  const level = new THREE.Group().add(
    terrain,
    copies(new THREE.BoxGeometry(6, 5, 10).translate(0, 1.5, 0), '#e0d3bb', houses),
    copies(roof, '#b5553c', houses),
    copies(new THREE.CylinderGeometry(0.4, 0.5, 4, 6).translate(0, 1.5, 0), '#6b4a2f', trees),
    copies(new THREE.ConeGeometry(2.8, 7, 7).translate(0, 6, 0), '#2f6b3a', trees),
  );
  return { level, terrain };
}
