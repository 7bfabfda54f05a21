// Rolling hills, with a camp for each team and a village between them.
import * as THREE from 'three';

/** @import { Blocker, Point } from 'fogline' */

/** Metres on the level's side, and height samples on it. */
export const SIZE = 400;
export const SAMPLES = 201;

/** @type {(center: Point, metres: number, turns: number) => Point} */
export const around = ({ x, z }, metres, turns) => ({
  x: x + metres * Math.cos(2 * Math.PI * turns),
  z: z + metres * Math.sin(2 * Math.PI * turns),
});

export const CENTER = { x: SIZE / 2, z: SIZE / 2 };
export const CAMPS = [1 / 4, 7 / 12, 11 / 12].map((turns) => around(CENTER, 155, turns));

/** @type {Blocker[]} */
export const HOUSES = [CENTER, ...CAMPS]
  .flatMap((place) => [0, 1, 2, 3, 4].map((index) => ({ ...around(place, 20, index / 5), heading: 72 * index })))
  .map((pose, id) => ({ id, ...pose, width: 6, depth: 10, height: 5 }));

/** @param {Point} at */
export function heightAt({ x, z }) {
  const ridges = Math.sin(x / 23 + 1.7 * Math.sin(z / 41)) * Math.cos(z / 19 + 1.3 * Math.sin(x / 37));
  const hills = 7 * ridges + 1.6 * Math.sin(x / 7.3 + z / 11) * Math.sin(z / 8.1 - x / 17);
  const fromHouses = Math.min(...[CENTER, ...CAMPS].map((place) => Math.hypot(x - place.x, z - place.z)));
  return hills * THREE.MathUtils.smoothstep(fromHouses, 24, 60);
}

/** The terrain's heights in metres, row by row. */
export const heights = Float32Array.from({ length: SAMPLES ** 2 }, (_, index) => {
  const spacing = SIZE / (SAMPLES - 1);
  return heightAt({ x: (index % SAMPLES) * spacing, z: Math.floor(index / SAMPLES) * spacing });
});

/** The terrain and the houses, to be drawn. */
export function buildLevel() {
  const ground = new THREE.PlaneGeometry(SIZE, SIZE, SAMPLES - 1, SAMPLES - 1).rotateX(-Math.PI / 2);
  const [valley, summit] = [new THREE.Color('#5d8f45'), new THREE.Color('#c2b77e')];
  const colors = [...heights].flatMap((y) => valley.clone().lerp(summit, THREE.MathUtils.smoothstep(y, -3, 8)).toArray());
  heights.forEach((y, index) => ground.attributes.position.setY(index, y));
  ground.translate(CENTER.x, 0, CENTER.z).setAttribute('color', new THREE.Float32BufferAttribute(colors, 3));
  ground.computeVertexNormals();

  const stone = new THREE.MeshLambertMaterial({ color: '#e0d3bb' });
  const houses = HOUSES.map(({ x, z, width, height, depth, heading = 0 }) => {
    const house = new THREE.Mesh(new THREE.BoxGeometry(width, height, depth), stone);
    house.position.set(x, height / 2, z);
    house.rotation.y = -THREE.MathUtils.degToRad(heading);
    return house;
  });
  return new THREE.Group().add(new THREE.Mesh(ground, new THREE.MeshLambertMaterial({ vertexColors: true })), ...houses);
}
