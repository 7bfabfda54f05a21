// A house of two storeys, and a ramp to a bridge, for three.test.js to look at closely.
import { Game } from 'fogline';
import { bakeObject, FogOfWar, objectOf } from 'fogline/three';
import * as THREE from 'three';
import { BLACK, probeOf, shadeName } from './probe.js';

const UP = [0, 1, 0];
/** The x, y and z of a point on a surface, and the way that it faces. */
const SPOTS = {
  downstairs: [[14, 0, 10], UP],
  ceiling: [[14, 2.8, 10], [0, -1, 0]],
  lowerWall: [[15.9, 1.5, 10], [-1, 0, 0]],
  upstairs: [[14, 3, 10], UP],
  upperWall: [[15.9, 4.5, 10], [-1, 0, 0]],
  facade: [[16.1, 4.5, 10], [1, 0, 0]],
  // It is beyond the level, where the fog's texture has the upper floors.
  backdrop: [[66, -1, 8], UP],
  bridge: [[34, 3, 22], UP],
  road: [[34, 0, 22], UP],
};
const VIEWERS = { downstairs: { x: 10, z: 10 }, upstairs: { x: 10, z: 10, elevation: 3 }, bridge: { x: 30, z: 22, elevation: 3 }, road: { x: 33, z: 22 } };

/** Godot's shader on the textures of the three.js layer, whose uniforms its node would set. */
function godotMaterial(godotShader, game, fog) {
  const { width, height, x, z, texel } = game.layout;
  const { maxX, maxZ } = game.floorLookup;
  const [u, v] = [1 / (width * texel), 1 / (height * texel)];
  const values = {
    fogline_map: fog.texture,
    fogline_previous: fog.previousTexture,
    fogline_floors: fog.floorTexture,
    fogline_u: [u, 0, 0, -x * u],
    fogline_v: [0, 0, v, -z * v],
    fogline_floor_uv: [u, v, (maxX - x) * u, (maxZ - z) * v],
  };
  const varyings = 'varying vec3 world, facing;';
  return new THREE.ShaderMaterial({
    uniforms: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
    vertexShader: `${varyings} void main() { world = position; facing = normal; gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0); }`,
    fragmentShader: `${godotShader.replace(/^(uniform.*) :.*;/gm, '$1;')} ${varyings} void main() { gl_FragColor = vec4(fogline_at(world, facing).xxx, 1.0); }`,
  });
}

async function buildHouse(material, hasTerrain) {
  const box = (x, z, width, depth, bottom, top) => new THREE.Mesh(new THREE.BoxGeometry(width, top - bottom, depth).translate(x, (bottom + top) / 2, z), material);
  const terrain = new THREE.Mesh(new THREE.PlaneGeometry(48, 32, 24, 16).rotateX(-Math.PI / 2).translate(24, 0, 16), material);
  const walls = [-4, 4].flatMap((side) => [box(12 + side, 10, 0.2, 8.2, 0, 6), box(12, 10 + side, 8.2, 0.2, 0, 6)]);
  const ramp = new THREE.Mesh(new THREE.PlaneGeometry(Math.hypot(12, 3), 6).rotateX(-Math.PI / 2).rotateZ(Math.atan2(3, 12)).translate(20, 1.5, 22), material);
  const house = [...walls, box(12, 10, 8, 8, 2.8, 3), box(12, 10, 8.2, 8.2, 6, 6.2)];
  const built = new THREE.Group().add(...house, ramp, box(34, 22, 16, 6, 2.8, 3));
  built.name = 'built';
  const scene = new THREE.Scene().add(terrain);
  // On terrain it is built by an edit, so that the fog goes from one storey to several.
  if (!hasTerrain) scene.add(built);
  const map = await bakeObject(scene, { floor: 'all', cellSize: 1, range: 24, ...(hasTerrain && { terrain }) });
  const game = new Game(map, { ...BLACK, range: 24, sigma: 0, resolution: 256 });
  scene.add(built, box(74, 16, 50, 200, -2, -1));
  return { scene, game, build: () => hasTerrain && game.addObject(objectOf(built)) };
}

/** The spots that are not dark for each viewer, in three.js and by Godot's shader, and the shades up the ramp. */
export async function visitHouse(hasTerrain, { renderer, Fog = FogOfWar, godotShader } = {}) {
  const material = new THREE.MeshBasicMaterial();
  const { scene, game, build } = await buildHouse(material, hasTerrain);
  const [fog, probe] = [new Fog(game), probeOf(scene, renderer)];
  fog.patch(material);
  probe(SPOTS.road);
  build();

  const shown = () => Object.entries(SPOTS).map(([name, spot]) => `${name} ${shadeName(probe(spot))}`).filter((it) => !it.endsWith('dark'));
  const standAt = (viewer) => {
    game.setUnit({ id: 0, team: 0, ...viewer });
    game.resetExplored();
    game.settle();
    fog.update();
  };
  const [three, godot] = [{}, {}];
  for (const [name, viewer] of Object.entries(VIEWERS)) {
    standAt(viewer);
    three[name] = shown();
    if (!godotShader) continue;
    scene.overrideMaterial = godotMaterial(godotShader, game, fog);
    godot[name] = shown();
    scene.overrideMaterial = null;
  }
  game.setSettings({ sigma: 0.3 });
  standAt({ x: 10, z: 22 });
  const ramp = Array.from({ length: 60 }, (_, step) => 12 + step / 5).map((x) => probe([[x, Math.max(0, (x - 14) / 4), 22], UP]));
  return { three, godot, ramp };
}
