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
  }
  return toJson(caller, list);
}

/**
 * `[[x, z], ...]` as one flat array.
 * @param {string} caller
 * @param {unknown} points
 */
export function flatPoints(caller, points) {
  if (!Array.isArray(points)) throw new TypeError(`${caller}: expected an array of [x, z]`);
  const flat = new Float32Array(points.length * 2);
  for (const [index, point] of points.entries()) {
    if (!Number.isFinite(point?.[0]) || !Number.isFinite(point[1])) {
      throw new TypeError(`${caller}: point ${index} must be [x, z], two finite numbers`);
    }
    flat.set([point[0], point[1]], index * 2);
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
