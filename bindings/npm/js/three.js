// Fogline for three.js, whose axes and units are the map's own.
import { Color, Vector3, Vector4 } from 'three';
import { FLOORS, FloorTexture, GROUND } from './three-floors.js';
import { SHELLS, ShellTextures } from './three-shells.js';
import { FogTexture } from './texture.js';

/** @import { Material, Object3D, WebGLRenderer } from 'three' */
/** @import { Game } from './game.js' */
/** @import { FogFrame, Settings, Viewpoint } from './types.js' */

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

const VERTEX = `
foglineAt = (mvPosition.xyz - viewMatrix[3].xyz) * mat3(viewMatrix);
#include <fog_vertex>`;

/** @param {boolean} hasStoreys */
const fragment = (hasStoreys) => `
uniform sampler2D foglineMap, foglinePrevious;
uniform vec4 foglineArea, foglineUnexplored, foglineExplored, foglineInSight;
uniform float foglineBlend, foglineDesaturate;
varying vec3 foglineAt;

vec2 foglineUv(vec2 xz) {
  return (xz - foglineArea.xy) / foglineArea.zw;
}

vec2 foglineFaded(vec2 uv) {
  return mix(texture2D(foglinePrevious, uv).rg, texture2D(foglineMap, uv).rg, foglineBlend);
}

// 1 over the level, which ends at the texture coordinates \`end\`, and 0 from three texels outside it.
float foglineWithin(vec2 uv, vec2 end) {
  vec2 outside = max(-uv, uv - end) * vec2(textureSize(foglineMap, 0));
  return clamp(3.0 - max(outside.x, outside.y), 0.0, 1.0);
}
${hasStoreys ? FLOORS : GROUND}
${SHELLS}
vec3 foglineApply(vec3 color) {
  vec3 across = cross(dFdx(foglineAt), dFdy(foglineAt));
  vec3 normal = across / max(length(across), 1e-20);
  vec2 state = max(foglineOfFloor(foglineAt, normal), foglineOfShell(foglineAt, normal));
  float strength = foglineExplored.a;
  vec3 grey = vec3(dot(color, vec3(0.2126, 0.7152, 0.0722)));
  vec3 drained = mix(color, grey, min(2.0 * strength, 1.0) * foglineDesaturate);
  vec3 unexplored = mix(drained, foglineUnexplored.rgb, foglineUnexplored.a);
  vec3 explored = mix(drained, foglineExplored.rgb, strength * mix(1.0, strength, foglineDesaturate));
  return mix(mix(unexplored, explored, state.y), mix(color, foglineInSight.rgb, foglineInSight.a), state.x);
}
`;

/** A game's fog as textures, and the materials that show it. For `WebGLRenderer`. */
export class FogOfWar {
  #game;
  /** @type {Readonly<Settings> | undefined} */
  #settings;
  /** @type {WeakSet<Material>} */
  #patched = new WeakSet();
  /** @type {Set<WeakRef<Material>>} The same, to compile again when an edit builds the first upper floor or fells the last. */
  #materials = new Set();
  /** @type {FinalizationRegistry<WeakRef<Material>>} */
  #collected = new FinalizationRegistry((material) => this.#materials.delete(material));
  /** @type {FogFrame | undefined} */
  #frame;
  /** @type {WebGLRenderer | undefined} The last that compiled a patched material. */
  #renderer;
  #current = new FogTexture();
  #previous = new FogTexture();
  #shells = new ShellTextures();
  #floors = new FloorTexture();
  #uniforms = {
    ...this.#floors.uniforms,
    ...this.#shells.uniforms,
    foglineMap: { value: this.#current.texture },
    foglinePrevious: { value: this.#previous.texture },
    foglineBlend: { value: 1 },
    foglineArea: { value: new Vector4() },
    foglineUnexplored: { value: new Vector4() },
    foglineExplored: { value: new Vector4() },
    foglineInSight: { value: new Vector4() },
    foglineDesaturate: { value: 0 },
  };

  /**
   * @param {Game} game
   * @param {Viewpoint} [viewpoint]
   */
  constructor(game, viewpoint = 0) {
    this.#game = game;
    /** Whose fog is shown. */
    this.viewpoint = viewpoint;
    this.update();
  }

  /** The latest update's sight in red and explored ground in green, over the game's `layout`. */
  get texture() {
    return this.#current.texture;
  }

  /** The fog that {@link texture} fades in from. A shader draws `mix(previousTexture, texture, blend)`. */
  get previousTexture() {
    return this.#previous.texture;
  }

  /** The game's `floorLookup`, for a shader of your own; `undefined` on one storey. */
  get floorTexture() {
    return this.#floors.lookup && this.#uniforms.foglineFloors.value;
  }

  /** How far that fade has come, from 0 to 1. */
  get blend() {
    return this.#uniforms.foglineBlend.value;
  }

  /** Call it on every frame, after the game's `update`. It uploads only what has changed. */
  update() {
    if (this.#settings !== this.#game.settings) this.#takeSettings();
    const frame = (this.#frame = this.#game.fogFrame(this.viewpoint, { into: this.#frame }));
    if (this.#floors.lookup !== this.#game.floorLookup) this.#takeFloors();
    this.#current.upload(frame, frame.current, this.#renderer);
    this.#previous.upload(frame, frame.previous, this.#renderer);
    this.#uniforms.foglineBlend.value = frame.blend;
    this.#shells.update(this.#game, this.viewpoint, this.#renderer);
  }

  /**
   * Puts one of three's own materials, or a mesh's list of them, under the fog, in linear light before tone mapping.
   * Each surface takes the fog of its own floor, and a building or a tree that is in sight is lit whole.
   * @template {Material | Material[]} M
   * @param {M} material
   */
  patch(material) {
    for (const each of /** @type {Material[]} */ ([material].flat())) if (!this.#patched.has(each)) this.#patchOne(each);
    return material;
  }

  /** @param {Material} material */
  #patchOne(material) {
    const held = new WeakRef(material);
    this.#patched.add(material);
    this.#materials.add(held);
    this.#collected.register(material, held);
    const [before, key] = [material.onBeforeCompile, material.customProgramCacheKey()];
    material.onBeforeCompile = (shader, renderer) => {
      before.call(material, shader, renderer);
      this.#renderer = renderer;
      Object.assign(shader.uniforms, this.#uniforms);
      const toneMapping = '#include <tonemapping_fragment>';
      if (!shader.vertexShader.includes('#include <fog_vertex>') || !shader.fragmentShader.includes(toneMapping)) {
        throw new Error(`Fogline cannot patch a ${material.type}: sample FogOfWar.texture in its shader`);
      }
      shader.vertexShader = `varying vec3 foglineAt;\n${shader.vertexShader.replace('#include <fog_vertex>', VERTEX)}`;
      const apply = `gl_FragColor.rgb = foglineApply(gl_FragColor.rgb);\n${toneMapping}`;
      shader.fragmentShader = fragment(Boolean(this.#floors.lookup)) + shader.fragmentShader.replace(toneMapping, apply);
    };
    material.customProgramCacheKey = () => `fogline ${this.#floors.lookup ? 'floors' : 'ground'} ${key}`;
    material.needsUpdate = true;
  }

  /** Frees the textures. */
  dispose() {
    this.#current.dispose();
    this.#previous.dispose();
    this.#shells.dispose();
    this.#floors.dispose();
  }

  #takeFloors() {
    const lookup = this.#game.floorLookup;
    if (!lookup || !this.#floors.lookup) {
      for (const held of this.#materials) Object.assign(held.deref() ?? {}, { needsUpdate: true });
    }
    this.#floors.take(lookup);
    this.#takeLayout();
  }

  #takeLayout() {
    const { width, height, x, z, texel } = this.#game.layout;
    this.#uniforms.foglineArea.value.set(x, z, width * texel, height * texel);
  }

  #takeSettings() {
    const settings = (this.#settings = this.#game.settings);
    const uniforms = this.#uniforms;
    /** @type {(uniform: {value: Vector4}, style: string, strength: number) => void} */
    const tint = (uniform, style, strength) => {
      const { r, g, b } = new Color(style);
      uniform.value.set(r, g, b, strength);
    };
    tint(uniforms.foglineUnexplored, settings.unexploredColor, settings.unexploredStrength);
    tint(uniforms.foglineExplored, settings.fogColor, settings.fogStrength);
    tint(uniforms.foglineInSight, settings.sightColor, settings.sightStrength);
    uniforms.foglineDesaturate.value = Number(settings.look === 'desaturate');
    this.#takeLayout();
  }
}
