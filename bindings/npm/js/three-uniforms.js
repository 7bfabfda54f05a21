// A source's fog as the textures and uniforms that the shaders of both three.js renderers read.
import { Color, FloatType, RGBAFormat, RGIntegerFormat, REVISION, UnsignedIntType, Vector2, Vector3, Vector4 } from 'three';
import { FogTexture, UNFILTERED } from './texture.js';

/** @import { WebGLRenderer } from 'three' */
/** @import { FogSource } from './feed.js' */
/** @import { ShellFrame } from './shells.js' */
/** @import { FloorLookup, FogFrame, Viewpoint } from './types.js' */

/** Each look's number in the shaders. */
export const LOOKS = { darken: 0, desaturate: 1, cloud: 2, outline: 3 };
/** Cloud sizes that the clouds drift in a second, and after which their pattern repeats. */
const DRIFT_SPEED = 0.04;
const DRIFT_PERIOD = 256;
/** A cloud's size, over the root of the level's longer side in metres. */
const CLOUD_SCALE = 1.2;

/** RG32UI, since `WebGPURenderer` reads no 16-bit integers. Releases that it does not run on need the format's name. */
const CELLS = { ...UNFILTERED, format: RGIntegerFormat, type: UnsignedIntType };
const CELLS_NAME = Number.parseInt(REVISION) < 167 ? 'RG32UI' : null;

/** @type {(width: number, height: number) => Pick<FogFrame, 'width' | 'height' | 'changed'>} */
const whole = (width, height) => ({ width, height, changed: [{ x: 0, y: 0, width, height }] });

/** @type {ShellFrame} */
const NO_SHELLS = {
  cells: { ...whole(1, 1), data: new Uint16Array(4) },
  pieces: { ...whole(1, 1), data: new Uint8Array(4) },
  origin: [0, 0, 0],
  step: [1, 1, 1],
  blend: 1,
};
const NO_FLOORS = { width: 1, height: 1, data: new Float32Array(4) };

export class FogUniforms {
  /** @type {WebGLRenderer | undefined} One that is known to draw the textures, and can take parts of them. */
  renderer;
  #source;
  /** @type {FogSource['settings'] | undefined} */
  #settings;
  /** @type {FogFrame | undefined} */
  #frame;
  /** @type {ShellFrame | undefined} */
  #shells;
  /** @type {Readonly<FloorLookup> | typeof NO_FLOORS | undefined} */
  #lookup;
  #images = {
    current: new FogTexture(),
    previous: new FogTexture(),
    floors: new FogTexture({ ...UNFILTERED, format: RGBAFormat, type: FloatType }),
    cells: new FogTexture({ ...CELLS, internalFormat: CELLS_NAME }),
    pieces: new FogTexture({ ...UNFILTERED, format: RGBAFormat }),
  };

  values = {
    foglineMap: { value: this.#images.current.texture },
    foglinePrevious: { value: this.#images.previous.texture },
    foglineBlend: { value: 1 },
    /** The textures' corner, and the metres that they cover. */
    foglineArea: { value: new Vector4() },
    /** The level's size. With storeys, the textures cover more. */
    foglineExtent: { value: new Vector2() },
    foglineTexel: { value: 1 },
    foglineFloors: { value: this.#images.floors.texture },
    foglineHasFloors: { value: 0 },
    foglineCells: { value: this.#images.cells.texture },
    foglinePieces: { value: this.#images.pieces.texture },
    foglineCellOrigin: { value: new Vector3() },
    foglineCellStep: { value: new Vector3() },
    foglinePieceBlend: { value: 1 },
    /** The three states: colour in linear light, and how much of it covers the ground. */
    foglineUnexplored: { value: new Vector4() },
    foglineExplored: { value: new Vector4() },
    foglineInSight: { value: new Vector4() },
    foglineLook: { value: LOOKS.darken },
    foglineRevealAll: { value: 0 },
    foglineCloudSize: { value: 1 },
    foglineCloudHeight: { value: 0 },
    foglineDrift: { value: 0 },
  };

  /** @param {FogSource} source */
  constructor(source) {
    this.#source = source;
  }

  /**
   * Uploads what has changed.
   * @param {Viewpoint} viewpoint
   */
  update(viewpoint) {
    const frame = (this.#frame = this.#source.fogFrame(viewpoint, { into: this.#frame }));
    this.#images.current.upload(frame, frame.current, this.renderer);
    this.#images.previous.upload(frame, frame.previous, this.renderer);
    this.values.foglineBlend.value = frame.blend;
    const { settings, floorLookup } = this.#source;
    const [areNewSettings, areNewFloors] = [settings !== this.#settings, (floorLookup ?? NO_FLOORS) !== this.#lookup];
    if (areNewSettings) this.#takeSettings(settings);
    if (areNewFloors) this.#takeFloors(floorLookup ?? NO_FLOORS);
    if (areNewSettings || areNewFloors || frame.changed.length > 0) this.#takeLayout(floorLookup);
    this.#takeShells(this.#source.shellFrame?.(viewpoint, { into: this.#shells === NO_SHELLS ? undefined : this.#shells }) ?? NO_SHELLS);
  }

  /** @param {number} seconds */
  moveClouds(seconds) {
    const drift = this.values.foglineDrift;
    drift.value = (drift.value + seconds * DRIFT_SPEED) % DRIFT_PERIOD;
  }

  dispose() {
    for (const image of Object.values(this.#images)) image.dispose();
  }

  /** @param {FogSource['settings']} settings */
  #takeSettings(settings) {
    if (!Object.hasOwn(LOOKS, settings.look)) throw new Error(`look: expected one of ${Object.keys(LOOKS).join(', ')}, got ${settings.look}`);
    this.#settings = settings;
    const { values } = this;
    /** @type {(uniform: {value: Vector4}, style: string, strength: number) => void} */
    const tint = (uniform, style, strength) => {
      const { r, g, b } = new Color(style);
      uniform.value.set(r, g, b, strength);
    };
    tint(values.foglineUnexplored, settings.unexploredColor, settings.unexploredStrength);
    tint(values.foglineExplored, settings.fogColor, settings.fogStrength);
    tint(values.foglineInSight, settings.sightColor, settings.sightStrength);
    values.foglineLook.value = LOOKS[settings.look];
    values.foglineRevealAll.value = settings.revealAll ? 1 : 0;
  }

  /** @param {Readonly<FloorLookup> | typeof NO_FLOORS} lookup */
  #takeFloors(lookup) {
    this.#lookup = lookup;
    this.#images.floors.upload(whole(lookup.width, lookup.height), lookup.data);
    this.values.foglineHasFloors.value = Number(lookup !== NO_FLOORS);
  }

  /** @param {Readonly<FloorLookup> | undefined} lookup */
  #takeLayout(lookup) {
    const { width, height, x, z, texel } = this.#source.layout;
    const extent = lookup ? [lookup.maxX - x, lookup.maxZ - z] : [width * texel, height * texel];
    this.values.foglineArea.value.set(x, z, width * texel, height * texel);
    this.values.foglineExtent.value.fromArray(extent);
    this.values.foglineTexel.value = texel;
    this.values.foglineCloudSize.value = Math.sqrt(Math.max(...extent)) * CLOUD_SCALE;
  }

  /** @param {ShellFrame} shells */
  #takeShells(shells) {
    if (shells === NO_SHELLS && this.#shells === NO_SHELLS) return;
    const { cells, pieces, origin, step, blend } = (this.#shells = shells);
    this.#images.cells.upload(cells, new Uint32Array(cells.data.buffer, cells.data.byteOffset, cells.data.length / 2), this.renderer);
    this.#images.pieces.upload(pieces, pieces.data, this.renderer);
    this.values.foglineCellOrigin.value.fromArray(origin);
    this.values.foglineCellStep.value.fromArray(step);
    this.values.foglinePieceBlend.value = blend;
  }
}
