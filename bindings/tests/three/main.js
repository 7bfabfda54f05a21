// A small scene for three.test.js, in which the pointer moves one unit.
import { Game } from 'fogline';
import { bakeObject, FogOfWar, poseOf } from 'fogline/three';
import * as THREE from 'three';
import godotShader from './fogline.gdshaderinc?raw';
import { visitHouse } from './house.js';
import { buildLevel, CENTER } from './level.js';
import { visitVillage } from './village.js';

const level = buildLevel();
const sun = new THREE.DirectionalLight('#fff2dd', 2.4);
sun.position.set(18, 40, 24).add(CENTER);
Object.assign(sun, { target: level, castShadow: true });
Object.assign(sun.shadow.camera, { left: -40, right: 40, top: 40, bottom: -40 });
const scene = new THREE.Scene().add(level, sun, new THREE.HemisphereLight('#cfe0ff', '#554433', 1));
const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight);
camera.position.set(0, 56, 38).add(CENTER);
camera.lookAt(CENTER);

const game = new Game(await bakeObject(level, { cellSize: 0.5, range: 24 }), { range: 24, resolution: 256, sigma: 0.3 });
const pawns = [[4, 6], [16, 8], [-2, -6], [-12, 2]].map(([x, z], id) => {
  const pawn = new THREE.Mesh(new THREE.CapsuleGeometry(0.6, 1).translate(0, 1.1, 0));
  pawn.position.set(x, 0, z).add(CENTER);
  scene.add(pawn);
  game.setUnit({ id, team: Math.min(id, 1), ...poseOf(pawn) });
  return pawn;
});
const fog = new FogOfWar(game);
level.traverse((node) => node.material && fog.patch(node.material));

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

addEventListener('pointermove', ({ clientX, clientY }) => {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  const [hit] = raycaster.intersectObject(level);
  if (hit && hit.point.y < CENTER.y + 0.01) pawns[0].position.copy(hit.point);
});

let uploaded = 0;
const gl = renderer.getContext();
const upload = gl.texSubImage2D.bind(gl);
gl.texSubImage2D = (target, level, x, y, width, height, ...rest) => {
  uploaded += width * height;
  upload(target, level, x, y, width, height, ...rest);
};

/** A second renderer, which samples the texture in a material that is not patched. */
const minimaps = [];
const minimap = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial({ map: fog.texture }));
minimap.frustumCulled = false;

/** Plays a frame, and gives the texels that were uploaded. */
function step(seconds) {
  uploaded = 0;
  game.moveUnit(0, poseOf(pawns[0]));
  game.update(seconds);
  fog.update();
  pawns.forEach((pawn, id) => (pawn.visible = game.isVisible(0, id)));
  document.querySelector('p').textContent = `Enemies in sight: ${game.visibleUnits(0).join(', ')}`;
  renderer.render(scene, camera);
  minimaps.forEach((other) => other.render(minimap, camera));
  return uploaded;
}

/** For each renderer, the texels in which its copy of the texture is not the game's fog. */
const differences = () =>
  [renderer, ...minimaps].map((renderer) => {
    const [gl, { width, height }, bytes] = [renderer.getContext(), game.layout, game.fog(0)];
    const pixels = new Uint8Array(4 * width * height);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, renderer.properties.get(fog.texture).__webglTexture, 0);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    return bytes.filter((byte, at) => byte !== pixels[4 * (at >> 1) + (at & 1)]).length;
  });

let last = performance.now();
renderer.setAnimationLoop((now) => {
  step((now - last) / 1000);
  last = now;
});
window.scene = { game, camera, pawns, renderer, step, differences, visitVillage, addMinimap: () => minimaps.push(new THREE.WebGLRenderer()) };
window.scene.visitHouse = (hasTerrain) => visitHouse(hasTerrain, { godotShader });
