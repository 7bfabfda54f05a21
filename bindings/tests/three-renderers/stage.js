// A renderer, and a level of 64 m to look at from above.
import { FogOfWar } from 'fogline/three';
import { FogOfWar as NodeFogOfWar } from 'fogline/three/webgpu';
import * as THREE from 'three';
import { WebGPURenderer } from 'three/webgpu';
import { pixelsOf } from '../three/probe.js';

/** Metres and pixels on a side. */
export const [SIDE, PIXELS] = [64, 128];
export const LAYOUT = { width: SIDE, height: SIDE, x: 0, z: 0, texel: 1 };

/** RG8 bytes, from each texel's sight and explored state. */
export const bytesOf = (stateAt) =>
  Uint8Array.from({ length: 2 * SIDE * SIDE }, (_, at) => 255 * stateAt(((at >> 1) % SIDE) + 0.5, Math.floor((at >> 1) / SIDE) + 0.5)[at & 1]);

export const flat = (side) => new THREE.PlaneGeometry(side, side).rotateX(-Math.PI / 2);
export const groundOf = (material) => new THREE.Mesh(flat(SIDE).translate(SIDE / 2, 0, SIDE / 2), material);
export const redAt = (pixels, x, z) => pixels[4 * (Math.floor((z * PIXELS) / SIDE) * PIXELS + Math.floor((x * PIXELS) / SIDE))];
/** The most by which two pictures differ in any channel. */
export const difference = (a, b) => a.reduce((most, byte, at) => Math.max(most, Math.abs(byte - b[at])), 0);

export function cameraAbove() {
  const camera = new THREE.OrthographicCamera(-SIDE / 2, SIDE / 2, SIDE / 2, -SIDE / 2, 1, 100);
  camera.position.set(SIDE / 2, 50, SIDE / 2);
  return camera.rotateX(-Math.PI / 2);
}

export async function openStage(name) {
  const isClassic = name === 'WebGLRenderer';
  const renderer = isClassic ? new THREE.WebGLRenderer() : await new WebGPURenderer({ forceWebGL: name.endsWith('WebGL2') }).init();
  if (name.endsWith('WebGPU') && !renderer.backend.isWebGPUBackend) throw new Error('there is no WebGPU adapter');
  const above = cameraAbove();
  function draw(scene, camera = above) {
    if (renderer.domElement.width !== PIXELS) renderer.setSize(PIXELS, PIXELS);
    renderer.render(scene, camera);
    return pixelsOf(renderer.domElement);
  }
  return { renderer, draw, Fog: isClassic ? FogOfWar : NodeFogOfWar };
}

/** Runs `play(advance)` on a clock that moves only when it is told to. */
export async function withClock(play) {
  let now = performance.now();
  performance.now = () => now;
  try {
    return await play((seconds) => (now += 1000 * seconds));
  } finally {
    delete performance.now;
  }
}
