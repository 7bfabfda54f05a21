// Between a 2D game's pixels and radians, and Fogline's metres and degrees.
import { withoutHoles } from './2d-polygons.js';
import { refusal } from './lines.js';

/** @typedef {{x: number, y: number, rotation?: number}} Pixel A place in the game's world, such as a sprite's. `rotation` is radians clockwise from the right. */

/** @typedef {[a: number, b: number, c: number, d: number, e: number, f: number]} Affine As a canvas's `setTransform` takes it. */

/**
 * @typedef {object} PixelOptions
 * @property {number | [across: number, down: number]} [pixelsPerMetre] In place of the map's own, counted from its top left
 *   corner. A square is one metre, unless it was baked with a `tileSize`.
 * @property {number} [x] Where the game draws the map's pixel (0, 0).
 * @property {number} [y]
 * @property {number} [scale] How much larger the game draws the map, as by a layer's `setScale`. A camera's zoom does not count.
 */

/** @typedef {{toPixels?: ArrayLike<number>, bounds?: {min: ArrayLike<number>}}} ScaledMap A `FogMap`, or its `toPixels` from a server. */

const RADIANS_PER_DEGREE = Math.PI / 180;

/** @type {(value: any) => boolean} */
const isPositive = (value) => Number.isFinite(value) && value > 0;

/**
 * From (x, z) to the map's own pixels.
 * @param {ScaledMap | null | undefined} map
 * @param {PixelOptions['pixelsPerMetre']} pixelsPerMetre
 */
function ownMatrix(map, pixelsPerMetre) {
  if (pixelsPerMetre != null) {
    const [across, down] = Array.isArray(pixelsPerMetre) ? pixelsPerMetre : [pixelsPerMetre, pixelsPerMetre];
    if (![across, down].every(isPositive)) throw refusal('MapPixels: pixelsPerMetre', 'a number above 0, or two', pixelsPerMetre);
    const [x, , z] = Array.from(map?.bounds?.min ?? [0, 0, 0]);
    return [across, 0, 0, down, -x * across, -z * down];
  }
  if (map?.toPixels == null) {
    throw new Error('MapPixels: this map does not say how many pixels a square has. Give that, as in new MapPixels(map, { pixelsPerMetre: 32 })');
  }
  const matrix = Array.from(map.toPixels);
  const [a, b, c, d] = matrix;
  if (matrix.length === 6 && matrix.every(Number.isFinite) && a * d !== b * c) return matrix;
  throw refusal("MapPixels: the map's toPixels", 'the six numbers of a matrix that has an inverse', matrix);
}

/** @type {(matrix: Affine) => Affine} */
function inverse([a, b, c, d, e, f]) {
  const determinant = a * d - b * c;
  return /** @type {Affine} */ ([d, -b, -c, a, c * f - d * e, b * e - a * f].map((number) => number / determinant));
}

/** What `matrix` makes of a direction, in radians. @type {(matrix: Affine, angle: number) => number} */
function turned([a, b, c, d], angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return Math.atan2(b * cos + d * sin, a * cos + c * sin);
}

/** Converts between the pixels of a 2D game's world and the metres of a `Game`. */
export class MapPixels {
  #toPixels;
  #toMetres;

  /**
   * @param {ScaledMap | null} map
   * @param {PixelOptions} [options]
   */
  constructor(map, { pixelsPerMetre, x = 0, y = 0, scale = 1, ...unknown } = {}) {
    for (const key of Object.keys(unknown)) throw refusal('MapPixels: an option', 'pixelsPerMetre, x, y or scale', key);
    if (![x, y].every(Number.isFinite)) throw refusal('MapPixels: x and y', 'numbers of pixels', [x, y]);
    if (!isPositive(scale)) throw refusal('MapPixels: scale', 'a number above 0', scale);
    const [a, b, c, d, e, f] = ownMatrix(map, pixelsPerMetre).map((number) => number * scale);
    this.#toPixels = /** @type {Affine} */ ([a, b, c, d, e + x, f + y]);
    this.#toMetres = inverse(this.#toPixels);
  }

  /** @returns {Affine} From (x, z) to the game's pixels. After `context.transform(...matrix)`, a canvas draws in metres. */
  get matrix() {
    return [...this.#toPixels];
  }

  /**
   * Where a sprite or any other point is, for a unit, a light or a question. It has a `heading` if that has a `rotation`.
   * @param {Pixel} pixel
   * @returns {{x: number, z: number, heading?: number}}
   */
  poseOf(pixel) {
    const { x, y, rotation } = Object(pixel);
    if (!Number.isFinite(x) || !Number.isFinite(y)) throw refusal('poseOf: x and y', 'numbers of pixels', [String(x), String(y)]);
    const [a, b, c, d, e, f] = this.#toMetres;
    const place = { x: a * x + c * y + e, z: b * x + d * y + f };
    return rotation == null ? place : { x: place.x, z: place.z, heading: turned(this.#toMetres, rotation) / RADIANS_PER_DEGREE };
  }

  /**
   * Where to draw a ghost, an event, a contact or a point of a line. It has a `rotation` if that has a `heading`.
   * @param {{x: number, z: number, heading?: number} | [x: number, z: number]} at
   * @returns {Pixel}
   */
  pixelOf(at) {
    const { x, z, heading } = Object(Array.isArray(at) ? { x: at[0], z: at[1] } : at);
    if (!Number.isFinite(x) || !Number.isFinite(z)) throw refusal('pixelOf: x and z', 'numbers of metres', [String(x), String(z)]);
    const [a, b, c, d, e, f] = this.#toPixels;
    const pixel = { x: a * x + c * z + e, y: b * x + d * z + f };
    return heading == null ? pixel : { ...pixel, rotation: turned(this.#toPixels, heading * RADIANS_PER_DEGREE) };
  }

  /**
   * A range or another length, for a `Game`. Where a circle on the ground is drawn flattened, `pixels` are across the screen.
   * @param {number} pixels
   */
  metres(pixels) {
    if (!Number.isFinite(pixels)) throw refusal('metres', 'a number of pixels', pixels);
    return pixels / Math.hypot(this.#toPixels[0], this.#toPixels[2]);
  }

  /**
   * A unit's `outline`, as polygons to fill one by one. Holes are cut in by slits of no width, since Phaser fills none.
   * @param {[x: number, z: number][][]} rings
   * @returns {Pixel[][]}
   */
  polygonsOf(rings) {
    return withoutHoles(rings).map((polygon) => polygon.map((point) => this.pixelOf(point)));
  }
}
