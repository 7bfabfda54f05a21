// Checks the parts of a level, and makes plain records of them, which a worker can be sent.

/** @import { BakeObject } from './common/jobs.js' */
/** @import { LevelObject, Matrix } from './types.js' */

/**
 * @param {string} what
 * @param {ArrayLike<number> | undefined} array
 */
export function numbers(what, array) {
  if (typeof array === 'object' && array !== null && ('length' in array || Object(array).byteLength >= 0)) return array;
  throw new TypeError(`${what}: expected an array of numbers`);
}

/**
 * wasm would take any other number as another one.
 * @param {string} what
 * @param {number | undefined} number
 */
export function count(what, number) {
  if (number !== undefined && number === number >>> 0) return number;
  throw new TypeError(`${what}: expected a whole number from 0, got ${number}`);
}

/**
 * @param {string} caller
 * @param {string} name
 */
export function objectName(caller, name) {
  if (typeof name === 'string') return name;
  throw new TypeError(`${caller}: expected an object's name as a string, got ${name}`);
}

/** @type {(what: string, matrix: Matrix) => Float64Array} */
export const matrixOf = (what, matrix) => new Float64Array(numbers(what, Object(matrix).elements ?? matrix));

/**
 * @param {string} caller
 * @param {LevelObject & {parents?: string[]}} object `parents` are the named nodes that it is a part of.
 * @returns {BakeObject}
 */
export function objectRecord(caller, object) {
  const { name = '', parents = [], positions, indices, matrix } = object ?? {};
  const what = `${caller}: the object "${objectName(caller, name)}"`;
  return {
    path: [...parents.map((parent) => objectName(caller, parent)), name],
    positions: numbers(`${what}: positions`, positions),
    indices: indices == null ? undefined : numbers(`${what}: indices`, indices),
    matrix: matrix == null ? new Float64Array() : matrixOf(`${what}: matrix`, matrix),
  };
}
