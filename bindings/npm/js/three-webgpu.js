// Fogline for three's `WebGPURenderer`, on either of its backends. It is apart so that other programs do not bundle TSL.
import { output } from 'three/tsl';
import { cannotPatch } from './three-materials.js';
import { fogOver } from './three-tsl-looks.js';
import { FogOfWar as WebGlFogOfWar } from './three.js';

/** @import { Material, Node, NodeMaterial } from 'three/webgpu' */
/** @import { FogUniforms } from './three-uniforms.js' */

export { bakeObject, elevatedPoseOf, objectOf, poseOf } from './three.js';

/** @type {WeakMap<Node, {color: Node, uniforms: FogUniforms}>} What each node of ours puts under which fog. */
const wrapped = new WeakMap();

/** The `FogOfWar` of 'fogline/three', which also draws under `WebGPURenderer`. Set a material's own `outputNode` before `patch`. */
export class FogOfWar extends WebGlFogOfWar {
  /** @type {WeakMap<Node, Node>} Materials that are alike share a program only if they share the node. */
  #nodes = new WeakMap();

  /**
   * @internal
   * @type {(material: Material, uniforms: FogUniforms, refuse: (message: string) => void) => void}
   */
  patchNodes = (material, uniforms, refuse) => {
    // The renderer draws a plain material as a node material with the same properties.
    const nodes = /** @type {NodeMaterial} */ (material);
    const slot = nodes.fragmentNode ? 'fragmentNode' : 'outputNode';
    const given = nodes[slot] ?? output;
    if ('isOutputStructNode' in given) return refuse(cannotPatch(material, `its ${slot} has several outputs, so give those as its mrtNode`));
    const last = wrapped.get(given);
    if (last?.uniforms === uniforms) return;
    const color = last?.color ?? given;
    const node = this.#nodes.get(color) ?? fogOver(color, uniforms.values, slot === 'outputNode');
    this.#nodes.set(color, node);
    wrapped.set(node, { color, uniforms });
    Object.assign(material, { [slot]: node, needsUpdate: true });
  };
}
