// Checks of arguments that JSON would blur on their way to Rust, which checks all the rest.

/**
 * `value` as JSON. Refuses NaN and infinities, which JSON turns into null.
 * @param {string} caller
 * @param {unknown} value
 */
export function toJson(caller, value) {
  return JSON.stringify(value, (key, item) => {
    if (typeof item === 'number' && !Number.isFinite(item)) {
      throw new RangeError(`${caller}: ${key} must be a finite number, got ${item}`);
    }
    return item;
  });
}

/**
 * @param {string} caller
 * @param {unknown} value
 */
export function objectJson(caller, value) {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new TypeError(`${caller}: expected an object`);
  }
  return toJson(caller, value);
}

/** @param {number} value */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;

/**
 * Refuses an elevation that is given and is no finite number.
 * @param {string} what
 * @param {unknown} elevation
 */
export function checkElevation(what, elevation) {
  if (elevation == null || (typeof elevation === 'number' && Number.isFinite(Math.fround(elevation)))) return;
  throw new TypeError(`${what} needs a finite number for elevation, or none to be on the ground`);
}

/**
 * A list of objects as JSON. Each must have a number under every key in `required`.
 * @param {string} caller
 * @param {unknown} list
 * @param {string[]} required
 */
export function listJson(caller, list, required) {
  if (!Array.isArray(list)) throw new TypeError(`${caller}: expected an array of {${required.join(', ')}}`);
  for (const [index, item] of list.entries()) {
    const key = required.find((name) => !Number.isFinite(item?.[name]));
    if (key) throw new TypeError(`${caller}: item ${index} needs a finite number for ${key}`);
    const count = ['id', 'team'].find((name) => required.includes(name) && !isCount(item[name]));
    if (count) throw new RangeError(`${caller}: item ${index} needs a whole number from 0 for ${count}`);
    checkElevation(`${caller}: item ${index}`, item.elevation);
  }
  return toJson(caller, list);
}

/**
 * `[[x, z, elevation?], ...]` as one flat array of threes, with NaN for no elevation.
 * @param {string} caller
 * @param {unknown} points
 */
export function flatPoints(caller, points) {
  if (!Array.isArray(points)) throw new TypeError(`${caller}: expected an array of [x, z] or [x, z, elevation]`);
  const flat = new Float32Array(points.length * 3);
  for (const [index, point] of points.entries()) {
    if (!Number.isFinite(point?.[0]) || !Number.isFinite(point[1])) {
      throw new TypeError(`${caller}: point ${index} must be [x, z], two finite numbers`);
    }
    checkElevation(`${caller}: point ${index}`, point[2]);
    flat.set([point[0], point[1], point[2] ?? NaN], index * 3);
  }
  return flat;
}

/**
 * @param {string} caller
 * @param {unknown} bytes
 */
export function asBytes(caller, bytes) {
  if (bytes instanceof Uint8Array) return bytes;
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  throw new TypeError(`${caller}: expected bytes, as a Uint8Array`);
}

/**
 * @param {import('./types.js').Art} art
 * @returns {import('./wasm.js').ArtArguments}
 */
export function artArguments({ image, area }) {
  if (!(image?.data instanceof Uint8ClampedArray)) throw new TypeError('showArt: expected the image as ImageData');
  if (!(area?.length === 4 && area.every(Number.isFinite) && area[2] > area[0] && area[3] > area[1])) {
    throw new TypeError('showArt: expected the area as [minX, minZ, maxX, maxZ]');
  }
  const { buffer, byteOffset, length } = image.data;
  return [new Uint8Array(buffer, byteOffset, length), image.width, ...area];
}
