// Hooks the fog into materials for `WebGLRenderer`.
import { AdditiveBlending, Material, MultiplyBlending, SubtractiveBlending } from 'three';
import { addFog } from './three-looks.js';

/** @import { FogUniforms } from './three-uniforms.js' */

/**
 * @typedef {object} Patch
 * @property {FogUniforms} uniforms Those of the last fog that patched the material.
 * @property {number} fogs How many have: three takes new uniforms only with a new program.
 * @property {(message: string) => void} refuse
 */

/** @type {WeakMap<Material, Patch>} */
const patches = new WeakMap();

/**
 * Whether a material adds to what is behind it, or takes from it. The fog's colour would show on that, so it fades out instead.
 * @param {Material} material
 */
export const fadesOut = ({ blending }) => blending === AdditiveBlending || blending === SubtractiveBlending || blending === MultiplyBlending;

/**
 * Says whether this fog is new to the material.
 * @param {Material} material
 * @param {FogUniforms} uniforms
 * @param {(message: string) => void} refuse Is told at the first draw, if the shaders have no place for the fog.
 */
export function patchShaders(material, uniforms, refuse) {
  const last = patches.get(material);
  if (last?.uniforms === uniforms) return false;
  const patch = Object.assign(last ?? {}, { uniforms, refuse, fogs: (last?.fogs ?? 0) + 1 });
  patches.set(material, patch);
  if (!last) hook(material, patch);
  material.needsUpdate = true;
  return true;
}

/**
 * @param {Material} material
 * @param {Patch} patch
 */
function hook(material, patch) {
  const { onBeforeCompile, customProgramCacheKey } = material;
  const hasFloors = () => patch.uniforms.values.foglineHasFloors.value > 0;
  material.onBeforeCompile = (shader, renderer) => {
    onBeforeCompile.call(material, shader, renderer);
    if (!addFog(shader, hasFloors())) return patch.refuse(cannotPatch(material, 'sample FogOfWar.texture in its shader'));
    patch.uniforms.renderer = renderer;
    const foglineFadesOut = {
      get value() {
        return fadesOut(material);
      },
    };
    Object.assign(shader.uniforms, patch.uniforms.values, { foglineFadesOut });
  };
  // three's own key is the text of `onBeforeCompile`, which is now the same for all.
  const ownKey = () => (customProgramCacheKey === Material.prototype.customProgramCacheKey ? onBeforeCompile : customProgramCacheKey.call(material));
  material.customProgramCacheKey = () => `fogline ${patch.fogs} ${hasFloors() ? 'floors' : 'ground'} ${ownKey()}`;
}

/** @type {(material: Material, cure: string) => string} */
export const cannotPatch = ({ type, name }, cure) => `Fogline cannot patch a ${type}${name && ` ("${name}")`}: ${cure}`;

let hasToldOfWebGpu = false;

/** @type {(this: Material, ...args: unknown[]) => unknown} */
function setupOutput(...args) {
  if (!hasToldOfWebGpu) console.error("Fogline draws no fog here: under WebGPURenderer, import FogOfWar from 'fogline/three/webgpu'");
  hasToldOfWebGpu = true;
  return Object.getPrototypeOf(this).setupOutput.apply(this, args);
}

/**
 * `WebGPURenderer` never calls `onBeforeCompile`. It draws a node material with this one's properties, and calls `setupOutput`.
 * @param {Material} material
 */
export function tellOfWebGpu(material) {
  if (!Object.hasOwn(material, 'setupOutput')) Object.assign(material, { setupOutput });
}
