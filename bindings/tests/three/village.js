// A house, a yard with no roof, a shed behind the house and a tree, for three.test.js to look at closely.
import { Game } from 'fogline';
import { bakeObject, FogOfWar } from 'fogline/three';
import * as THREE from 'three';
import { BLACK, probeOf, shadeName } from './probe.js';

/** The x, y and z of a point on a surface, and the way that it faces. */
const SPOTS = {
  roof: [[27, 3.3, 30], [0, 1, 0]],
  farWall: [[28.1, 1.5, 30], [1, 0, 0]],
  innerWall: [[27.9, 1.5, 30], [-1, 0, 0]],
  floor: [[27, 0, 30], [0, 1, 0]],
  behind: [[32, 0, 30], [0, 1, 0]],
  shed: [[39, 2.5, 30], [0, 1, 0]],
  yard: [[25, 0, 46], [0, 1, 0]],
  crate: [[22, 1.5, 46], [0, 1, 0]],
  canopy: [[23, 6, 15], [0, 1, 0]],
  // It is built in the house's shadow, and reaches out of it.
  tower: [[33, 9, 29], [0, 1, 0]],
};

/** How each spot looks from the west, from far away, and from the west again after a tower is built. */
export async function visitVillage(hasTerrain, { renderer, Fog = FogOfWar } = {}) {
  const material = new THREE.MeshBasicMaterial();
  const box = (x, z, width, depth, bottom, top) => new THREE.Mesh(new THREE.BoxGeometry(width, top - bottom, depth).translate(x, (bottom + top) / 2, z), material);
  const walls = (x, z) => [-4, 4].flatMap((side) => [box(x + side, z, 0.2, 8.2, 0, 3), box(x, z + side, 8.2, 0.2, 0, 3)]);
  const terrain = new THREE.Mesh(new THREE.PlaneGeometry(100, 60, 50, 30).rotateX(-Math.PI / 2).translate(50, 0, 30), material);
  const scene = new THREE.Scene().add(terrain, ...walls(24, 30), box(24, 30, 9, 9, 3, 3.3), ...walls(24, 46), box(22, 46, 1, 1, 0, 1.5));
  scene.add(box(39, 30, 3, 3, 0, 2.5), box(22, 16, 0.6, 0.6, 0, 3.2), box(22, 16, 4, 4, 3, 6));

  const map = await bakeObject(scene, { cellSize: 2, range: 38, ...(hasTerrain && { terrain }) });
  const game = new Game(map, { ...BLACK, range: 38, sigma: 0, resolution: 512 });
  const fog = new Fog(game);
  fog.patch(material);
  const tower = box(33, 19, 3, 22, 0, 9);
  scene.add(tower);
  const probe = probeOf(scene, renderer);

  function lookFrom(x, z) {
    game.setUnit({ id: 0, team: 0, x, z });
    game.settle();
    fog.update();
    return Object.fromEntries(Object.entries(SPOTS).map(([name, spot]) => [name, shadeName(probe(spot))]));
  }
  const [first, later] = [lookFrom(10, 30), lookFrom(95, 5)];
  game.addObject({ name: 'tower', positions: tower.geometry.attributes.position.array, indices: tower.geometry.index.array });
  return { first, later, edited: lookFrom(10, 30) };
}
