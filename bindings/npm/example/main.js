import { Game } from 'fogline';
import { bakeObject, FogOfWar, poseOf } from 'fogline/three';
import * as THREE from 'three';
import { buildLevel, CENTER } from './level.js';

const status = document.querySelector('p');
const level = buildLevel();
const sun = new THREE.DirectionalLight('#fff2dd', 2.4);
sun.position.set(18, 40, 24).add(CENTER);
Object.assign(sun, { target: level, castShadow: true });
Object.assign(sun.shadow.camera, { left: -40, right: 40, top: 40, bottom: -40 });
const scene = new THREE.Scene().add(level, sun, new THREE.HemisphereLight('#cfe0ff', '#554433', 1));
const camera = new THREE.PerspectiveCamera(40);
camera.position.set(0, 56, 38).add(CENTER);
camera.lookAt(CENTER);

// 1. Bake the level, in a worker.
const onProgress = (done) => (status.textContent = `Baking… ${Math.round(done * 100)}%`);
const map = await bakeObject(level, { cellSize: 0.5, range: 24, onProgress });

// 2. Make a game. The second argument can be the settings file that the playground saves.
const game = new Game(map, { range: 24, resolution: 256, sigma: 0.3 });
const pawns = [[4, 6], [16, 8], [-2, -6], [-12, 2]].map(([x, z], id) => {
  const team = id === 0 ? 0 : 1;
  const material = new THREE.MeshStandardMaterial({ color: ['#3d8bff', '#ff4a3d'][team] });
  const pawn = new THREE.Mesh(new THREE.CapsuleGeometry(0.6, 1).translate(0, 1.1, 0), material);
  pawn.position.set(x, 0, z).add(CENTER);
  pawn.castShadow = true;
  scene.add(pawn);
  game.setUnit({ id, team, ...poseOf(pawn) });
  return pawn;
});

// 3. Put the level's materials under the fog.
const fog = new FogOfWar(game);
level.traverse((node) => node.material && fog.patch(node.material));

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

addEventListener('pointermove', ({ clientX, clientY }) => {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  const [hit] = raycaster.intersectObject(level);
  if (hit && hit.point.y < CENTER.y + 0.01) pawns[0].position.copy(hit.point);
});

// 4. On every frame: move the units, update, and draw only what the team sees.
let last = performance.now();
renderer.setAnimationLoop((now) => {
  game.moveUnit(0, poseOf(pawns[0]));
  game.update((now - last) / 1000);
  last = now;
  fog.update();
  pawns.forEach((pawn, id) => (pawn.visible = game.isVisible(0, id)));
  status.textContent = `Point to move the blue unit. Enemies in sight: ${game.visibleUnits(0).join(', ') || 'none'}`;
  renderer.render(scene, camera);
});

window.example = { game, map, camera, pawns };
