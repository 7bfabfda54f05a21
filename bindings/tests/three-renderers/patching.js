// Materials that have been changed by their owner, or by another fog, or that cannot take the fog.
import { FogFeed } from 'fogline/feed';
import { FogOfWar as WebGlFogOfWar } from 'fogline/three';
import { FogOfWar as NodeFogOfWar } from 'fogline/three/webgpu';
import * as THREE from 'three';
import { output, vec4 } from 'three/tsl';
import { MeshBasicNodeMaterial } from 'three/webgpu';
import { PLACES, stripes } from './meshes.js';
import { cameraAbove, groundOf, redAt } from './stage.js';

function redsOf({ draw }, ground) {
  const pixels = draw(new THREE.Scene().add(ground));
  return PLACES.map((x) => redAt(pixels, x, 32));
}

/** One material under a fog twice, under a fog that has no bytes yet, and under the first again. Both are for either renderer. */
export function patchAgain(stage) {
  const [first, second, ground] = [new NodeFogOfWar(stripes()), new NodeFogOfWar(new FogFeed()), groundOf(new THREE.MeshBasicMaterial())];
  return [first, first, second, first].map((fog) => redsOf(stage, fog.patch(ground)));
}

/** Half the light, by a material's own `outputNode` and by its `fragmentNode`, and the first's patched clone. */
export function composeNodes(stage) {
  const fog = new stage.Fog(stripes());
  const nodes = [{ outputNode: vec4(output.rgb.mul(0.5), 1) }, { fragmentNode: vec4(0.5, 0.5, 0.5, 1) }];
  const materials = fog.patch(nodes.map((given) => new MeshBasicNodeMaterial(given)));
  return [...materials, fog.patch(materials[0].clone())].map((material) => redsOf(stage, groundOf(material)));
}

/** Half the light, by a material's own `onBeforeCompile` and by a `ShaderMaterial` with three's chunks. */
export function composeShaders(stage) {
  const onBeforeCompile = (shader) => (shader.fragmentShader = shader.fragmentShader.replace('#include <color_fragment>', 'diffuseColor.rgb *= 0.5;'));
  const own = new THREE.ShaderMaterial({
    vertexShader: 'void main() { vec4 mvPosition = modelViewMatrix * vec4(position, 1.0); gl_Position = projectionMatrix * mvPosition;\n#include <fog_vertex>\n}',
    fragmentShader: 'void main() { gl_FragColor = vec4(0.5, 0.5, 0.5, 1.0);\n#include <tonemapping_fragment>\n#include <colorspace_fragment>\n}',
  });
  const materials = new stage.Fog(stripes()).patch([Object.assign(new THREE.MeshBasicMaterial(), { onBeforeCompile }), own]);
  return materials.map((material) => redsOf(stage, groundOf(material)));
}

/** What the entry for WebGL says of a shader of one's own, or of the other renderer. */
export function misuse(stage) {
  const [said, { warn, error }] = [[], console];
  console.warn = console.error = (message) => said.push(message);
  const fog = new WebGlFogOfWar(stripes());
  try {
    if (stage.renderer.isWebGPURenderer) redsOf(stage, fog.patch(groundOf(new THREE.MeshBasicMaterial())));
    else {
      redsOf(stage, fog.patch(Object.assign(groundOf(new THREE.ShaderMaterial()), { name: 'sky' })));
      // A renderer is not to be used after a throw.
      new THREE.WebGLRenderer().render(groundOf(fog.patch(new THREE.MeshNormalMaterial())), cameraAbove());
    }
  } catch ({ message }) {
    said.push(`threw ${message}`);
  }
  Object.assign(console, { warn, error });
  return said;
}
