// Each kind of object that three.js draws, and a crowd of instances.
import { bake, Game } from 'fogline';
import { FogFeed } from 'fogline/feed';
import * as THREE from 'three';
import { BLACK, shadeName } from '../three/probe.js';
import { bytesOf, flat, LAYOUT, redAt, SIDE } from './stage.js';

/** The x of a place in sight, of an explored one and of an unexplored one. Each is at a pixel's centre. */
export const PLACES = [10.25, 32.25, 54.25];
export const stripes = () => new FogFeed({ bytes: bytesOf((x) => [x < 21, x < 43]), layout: LAYOUT, settings: BLACK });

const white = () => new THREE.MeshBasicMaterial();
const shift = (x, z = 0) => new THREE.Matrix4().makeTranslation(x, 0, z);
const atEachPlace = (make) => new THREE.Group().add(...PLACES.map((x) => make().translateX(x)));
const squares = () => new THREE.BufferGeometry().setFromPoints(PLACES.flatMap((x) => [[-2, -2], [-2, 4], [4, -2]].map(([dx, z]) => new THREE.Vector3(x + dx, 0, z))));

/** Each has a white part at each of the places. Instances and bones bring theirs there from x = 0, which is in sight. */
const KINDS = {
  array() {
    const geometry = squares();
    PLACES.forEach((_, at) => geometry.addGroup(3 * at, 3, at));
    return new THREE.Mesh(geometry, PLACES.map(white));
  },
  instanced() {
    const mesh = new THREE.InstancedMesh(flat(4), white(), PLACES.length);
    PLACES.forEach((x, at) => mesh.setMatrixAt(at, shift(x)));
    return mesh;
  },
  batched() {
    const mesh = new THREE.BatchedMesh(PLACES.length, 4, 6, white());
    const shape = mesh.addGeometry(flat(4));
    for (const x of PLACES) mesh.setMatrixAt(mesh.addInstance(shape), shift(x));
    return mesh;
  },
  skinned() {
    const geometry = flat(4);
    geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Array(16).fill(0), 4));
    geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(Array.from({ length: 16 }, (_, at) => Number(at % 4 === 0)), 4));
    const meshes = PLACES.map((x) => {
      const [mesh, bone] = [new THREE.SkinnedMesh(geometry, white()), new THREE.Bone()];
      mesh.add(bone).bind(new THREE.Skeleton([bone]));
      bone.position.x = x;
      return mesh;
    });
    return new THREE.Group().add(...meshes);
  },
  sprite: () => atEachPlace(() => new THREE.Sprite(new THREE.SpriteMaterial())),
  points: () => new THREE.Points(new THREE.BufferGeometry().setFromPoints(PLACES.map((x) => new THREE.Vector3(x, 0, 0))), new THREE.PointsMaterial()),
  line: () => new THREE.Line(new THREE.BufferGeometry().setFromPoints([0, SIDE].map((x) => new THREE.Vector3(x, 0, 0))), new THREE.LineBasicMaterial()),
};

/** The shades of each kind, before a background that is none of them. */
export function showKinds({ Fog, draw }) {
  const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color('#404040') });
  const rows = Object.entries(KINDS).map(([name, make], row) => [name, make().translateZ(6.25 + 8 * row)]);
  new Fog(stripes()).patch(scene.add(...rows.map(([, object]) => object)));
  const pixels = draw(scene);
  return Object.fromEntries(rows.map(([name, { position }]) => [name, PLACES.map((x) => shadeName(redAt(pixels, x, position.z))).join(' ')]));
}

/** Which of 500 enemies are drawn and which are seen, as a scout walks about. Their matrices are set only once. */
export async function hideCrowd({ Fog, draw }) {
  const game = new Game(await bake({ width: 2, depth: 2, heights: [0, 0, 0, 0] }, { size: SIDE, cellSize: 4, range: 20 }), { range: 20, resolution: 64 });
  const enemies = Array.from({ length: 500 }, (_, at) => ({ id: 1000 - at, team: 1, x: 2 + 2.5 * (at % 25), z: 2 + 3 * Math.floor(at / 25) }));
  game.setUnits(enemies);
  const fog = new Fog(game);
  const [instanced, batched] = [new THREE.InstancedMesh(flat(1), white(), 500), new THREE.BatchedMesh(500, 4, 6, white())];
  const shape = batched.addGeometry(flat(1));
  enemies.forEach(({ x, z }, at) => {
    instanced.setMatrixAt(at, shift(x, z));
    batched.setMatrixAt(batched.addInstance(shape), shift(x, z));
  });
  const walks = [];
  for (const [crowd, units] of [[instanced, enemies], [batched, enemies.map(({ id }) => id)]]) {
    for (const x of [15, 50, 15]) {
      game.setUnit({ id: 0, team: 0, x, z: 30 });
      game.settle();
      fog.hideInstances(crowd, units);
      // WebGPURenderer uploads instances once a frame.
      await new Promise(requestAnimationFrame);
      const pixels = draw(Object.assign(new THREE.Scene(), { background: new THREE.Color('black') }).add(crowd));
      walks.push({ drawn: enemies.filter(({ x, z }) => redAt(pixels, x, z) > 0).map(({ id }) => id).reverse(), seen: game.visibleUnits(0) });
    }
  }
  return walks;
}
