// A scene that tries every way to show through unexplored ground.
import { FogFeed } from 'fogline/feed';
import * as THREE from 'three';
import { LOOKS } from './reference.js';
import { bytesOf, cameraAbove, difference, groundOf, LAYOUT, SIDE } from './stage.js';

const PROPS = [
  new THREE.MeshLambertMaterial({ emissive: '#ff8040', emissiveIntensity: 1000 }),
  new THREE.MeshBasicMaterial({ color: 'red', transparent: true, opacity: 0.5 }),
  new THREE.MeshBasicMaterial({ color: 'cyan', transparent: true, opacity: 0.5, premultipliedAlpha: true }),
  new THREE.MeshBasicMaterial({ color: 'yellow', transparent: true, blending: THREE.AdditiveBlending }),
  new THREE.MeshBasicMaterial({ color: 'blue', transparent: true, blending: THREE.MultiplyBlending, premultipliedAlpha: true }),
  new THREE.MeshBasicMaterial({ color: 'white', toneMapped: false, fog: false }),
];

/** For each look and camera, how much the props change the picture: under opaque fog, and under the default. */
export function lookForLeaks({ Fog, draw, renderer }) {
  const feed = new FogFeed({ bytes: bytesOf(() => [0, 0]), layout: LAYOUT, settings: { unexploredColor: '#304058' } });
  const fog = Object.assign(new Fog(feed), { still: true });
  const towers = PROPS.map((material, at) => new THREE.Mesh(new THREE.BoxGeometry(4, 12, 4).translate(17 + 6 * at, 6, 32), material.clone()));
  const props = new THREE.Group().add(...towers);
  const scene = fog.patch(new THREE.Scene().add(groundOf(new THREE.MeshBasicMaterial({ color: 'green' })), props));
  scene.fog = new THREE.Fog('white', 20, 70);
  const cameras = [new THREE.PerspectiveCamera(45), Object.assign(cameraAbove(), { zoom: 1.6 })];
  for (const camera of cameras) {
    camera.position.set(SIDE / 2, 42, SIDE / 2 + 16);
    camera.lookAt(SIDE / 2, 0, SIDE / 2);
    camera.updateProjectionMatrix();
  }
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  const leak = (camera, settings) => {
    feed.set({ bytes: feed.fogFrame().current, settings });
    fog.update();
    const [shown, bare] = [true, false].map((visible) => ((props.visible = visible), draw(scene, camera)));
    return difference(shown, bare);
  };
  const leaks = LOOKS.flatMap((look) =>
    cameras.map((camera) => ({ look, camera: camera.type, opaque: leak(camera, { look, unexploredStrength: 1 }), thin: leak(camera, { unexploredStrength: 0.96 }) })),
  );
  renderer.toneMapping = THREE.NoToneMapping;
  return leaks;
}
