// Checks of arguments that would reach wasm as something else: a missing number as NaN, a buffer as no bytes.
import { settings_warnings } from '../wasm/fogline.js';

/** @import { Point, Settings } from './types.js' */

/**
 * @param {string} caller
 * @param {Point} at
 */
export function point(caller, at) {
  if (at?.x != null && at.z != null) return at;
  const hint = Object(at).y == null ? '' : ': Y is up, so the ground is x and z';
  throw new TypeError(`${caller}: expected a point with x and z${hint}`);
}

/**
 * Refuses a unit that is placed by x and y. The game itself names any other fault.
 * @type {(caller: string, unit: Point) => Point}
 */
export const placed = (caller, unit) => (Object(unit).y == null ? unit : point(caller, unit));

/** @type {(array: any) => array is Uint8Array} */
export const isBytes = (array) => ArrayBuffer.isView(array) && Object(array).BYTES_PER_ELEMENT === 1;

/**
 * @param {string} caller
 * @param {ArrayBufferLike | ArrayBufferView | ArrayLike<number>} data
 */
export function bytesOf(caller, data) {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (Array.isArray(data) || Object(data).byteLength >= 0) return new Uint8Array(/** @type {ArrayBuffer} */ (data));
  throw new TypeError(`${caller}: expected bytes, as a Uint8Array or an ArrayBuffer`);
}

/**
 * Settings as JSON, without those that are `undefined`. Warns of each key that is no setting.
 * @param {Partial<Settings> | string} settings
 */
export function settingsJson(settings) {
  const json = typeof settings === 'string' ? settings : JSON.stringify(settings);
  for (const warning of settings_warnings(json)) console.warn(`Fogline: ${warning}`);
  return json;
}
