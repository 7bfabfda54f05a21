// Fogline for three.js, whose axes and units are the map's own.
import { Vector3 } from 'three';
import { showInstance } from './three-instances.js';
import { patchShaders, tellOfWebGpu } from './three-materials.js';
import { FogUniforms } from './three-uniforms.js';

/** @import { BatchedMesh, InstancedMesh, Material, Object3D } from 'three' */
/** @import { FogSource } from './feed.js' */
/** @import { Viewpoint } from './types.js' */

export { bakeObject, objectOf } from './scene.js';

/**
 * Where an object stands and faces, for `setUnit` and `moveUnit`. As in `lookAt`, a mesh faces
 * along its +Z, and a camera along its -Z.
 * @param {Object3D} object
 */
export function poseOf(object) {
  const { x, z } = object.getWorldPosition(new Vector3());
  const forward = object.getWorldDirection(new Vector3());
  return { x, z, heading: (Math.atan2(forward.z, forward.x) * 180) / Math.PI };
}

/**
 * The same with an `elevation`, for an object whose origin is at its feet, on any floor or in the air.
 * @param {Object3D} object
 */
export function elevatedPoseOf(object) {
  return { ...poseOf(object), elevation: object.getWorldPosition(new Vector3()).y };
}

/** @param {string} message */
function fail(message) {
  throw new Error(message);
}

/** Fog as textures, and the materials that show it. For `WebGPURenderer`, import it from 'fogline/three/webgpu'. */
export class FogOfWar {
  /** Whether the clouds stand still. At first they do if the system asks for reduced motion. */
  still = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)').matches ?? false;
  /** The world Y at which clouds over unexplored ground are drawn while `unexploredStrength` is 1. */
  cloudHeight = 0;
  #source;
  #uniforms;
  #updatedAt = performance.now();
  /** @type {Set<WeakRef<Material>>} The patched, to compile again when an edit builds the first upper floor or fells the last. */
  #materials = new Set();
  /** @type {FinalizationRegistry<WeakRef<Material>>} */
  #collected = new FinalizationRegistry((material) => this.#materials.delete(material));

  /**
   * @param {FogSource} source A `Game`, a `FogFeed`, or anything else of that shape.
   * @param {Viewpoint} [viewpoint]
   */
  constructor(source, viewpoint = 0) {
    if (typeof source?.fogFrame !== 'function') {
      throw new TypeError("FogOfWar: expected a Game, or a source with its fogFrame, layout and settings; for bytes, use the FogFeed of 'fogline/feed'");
    }
    this.#source = source;
    this.#uniforms = new FogUniforms(source);
    /** Whose fog is shown. */
    this.viewpoint = viewpoint;
    this.update();
  }

  /** The latest update's sight in red and explored ground in green, over the source's `layout`. */
  get texture() {
    return this.#uniforms.values.foglineMap.value;
  }

  /** The fog that {@link texture} fades in from. A shader draws `mix(previousTexture, texture, blend)`. */
  get previousTexture() {
    return this.#uniforms.values.foglinePrevious.value;
  }

  /** The source's `floorLookup`, for a shader of your own; `undefined` on one storey. */
  get floorTexture() {
    const { foglineHasFloors, foglineFloors } = this.#uniforms.values;
    return foglineHasFloors.value ? foglineFloors.value : undefined;
  }

  /** How far that fade has come, from 0 to 1. */
  get blend() {
    return this.#uniforms.values.foglineBlend.value;
  }

  /** Call it on every frame, after the game's `update`. It uploads only what has changed. */
  update() {
    const [floors, now] = [this.floorTexture, performance.now()];
    this.#uniforms.update(this.viewpoint);
    if (floors !== this.floorTexture) for (const held of this.#materials) Object.assign(held.deref() ?? {}, { needsUpdate: true });
    if (!this.still) this.#uniforms.moveClouds((now - this.#updatedAt) / 1000);
    this.#updatedAt = now;
    this.#uniforms.values.foglineCloudHeight.value = this.cloudHeight;
  }

  /**
   * Puts a material, a list of them, or all those of an object and its descendants under the fog, in linear light before
   * tone mapping. Each surface takes the fog of its own floor, and a building or a tree that is in sight is lit whole.
   * A material that cannot be patched throws, or, if it was found in an object, gets a warning on the console.
   * @template {Material | Material[] | Object3D} T
   * @param {T} target
   */
  patch(target) {
    for (const each of /** @type {(Material | Object3D)[]} */ ([target].flat())) {
      if ('isMaterial' in Object(each)) this.#patchMaterial(/** @type {Material} */ (each), fail);
      else if ('isObject3D' in Object(each)) this.#patchTree(/** @type {Object3D} */ (each));
      else throw new TypeError(`patch: expected a three.js material or object, got ${each}`);
    }
    return target;
  }

  /**
   * Hides the instances whose units are not shown to the viewpoint, and brings back those that are. Call it on every
   * frame, after their matrices are set. A hidden instance of an `InstancedMesh` keeps its place, and has a scale of 0.
   * @param {InstancedMesh | BatchedMesh} mesh
   * @param {ArrayLike<number | {id: number} | null>} units Each instance's unit, or its id; `null` leaves an instance alone.
   */
  hideInstances(mesh, units) {
    const source = this.#source;
    if (!source.isVisible) throw new TypeError('hideInstances: this source has no isVisible, so draw only the units that you are sent');
    if (!mesh?.getMatrixAt) throw new TypeError('hideInstances: expected an InstancedMesh or a BatchedMesh; for any other, set `visible`');
    // An instance with no unit would always be shown.
    const count = ('instanceCount' in mesh ? mesh.instanceCount : mesh.count) ?? 0;
    if (!(units?.length >= count)) throw new RangeError(`hideInstances: expected a unit for each of ${count} instances, got ${units?.length}`);
    // Deleting an instance of a BatchedMesh leaves a gap in the numbers.
    const end = 'setVisibleAt' in mesh ? units.length : count;
    for (let index = 0; index < end; index++) {
      const unit = units[index];
      if (unit != null) showInstance(mesh, index, source.isVisible(this.viewpoint, typeof unit === 'number' ? unit : unit.id));
    }
  }

  /** Frees the textures. */
  dispose() {
    this.#uniforms.dispose();
  }

  /**
   * Prepares a material for `WebGPURenderer`.
   * @internal
   * @type {(material: Material, uniforms: FogUniforms, refuse: (message: string) => void) => void}
   */
  patchNodes = tellOfWebGpu;

  /**
   * @param {Material} material
   * @param {(message: string) => void} refuse
   */
  #patchMaterial(material, refuse) {
    this.patchNodes(material, this.#uniforms, refuse);
    if ('isNodeMaterial' in material || !patchShaders(material, this.#uniforms, refuse)) return;
    const held = new WeakRef(material);
    this.#materials.add(held);
    this.#collected.register(material, held);
  }

  /** @param {Object3D} root */
  #patchTree(root) {
    root.traverse((node) => {
      const { material = [] } = /** @type {{material?: Material | Material[]}} */ (node);
      const warn = (/** @type {string} */ message) => console.warn(`${message}. "${node.name || node.type}" is drawn with no fog.`);
      for (const each of [material].flat()) if (each) this.#patchMaterial(each, warn);
    });
  }
}
