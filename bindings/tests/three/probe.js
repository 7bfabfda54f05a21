// Reads the shade of one spot of a scene.
import * as THREE from 'three';

export const BLACK = { fogColor: '#000000', fogStrength: 0.8, unexploredColor: '#000000', unexploredStrength: 1 };

/** What a white surface is under `BLACK`. */
export const shadeName = (red) => ({ 0: 'dark', 124: 'dim', 255: 'lit' })[red] ?? red;

/** The RGBA bytes of a canvas that has just been drawn. */
export function pixelsOf(canvas) {
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true });
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}

/** Gives the red of a spot: the x, y and z of a point on a surface, and the way that it faces. */
export function probeOf(scene, renderer = new THREE.WebGLRenderer()) {
  renderer.setSize(1, 1);
  const camera = new THREE.OrthographicCamera(-0.05, 0.05, 0.05, -0.05, 0.1, 1);
  return ([at, normal]) => {
    camera.position.fromArray(normal).multiplyScalar(0.5).add(new THREE.Vector3(...at));
    camera.lookAt(...at);
    renderer.render(scene, camera);
    return pixelsOf(renderer.domElement)[0];
  };
}
