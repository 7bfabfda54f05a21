// Records that cross to and from wasm on every frame, as numbers in the order that src/records.rs has.

/** @import { Blocker, SightEvent, TexelRect } from './types.js' */

const SHAPES = ['box', 'smoke'];

/**
 * The records that lie one after another in `numbers`.
 * @template T
 * @param {ArrayLike<number>} numbers
 * @param {number} size
 * @param {(first: number) => T} read
 */
const recordsOf = (numbers, size, read) => Array.from({ length: numbers.length / size }, (_, index) => read(index * size));

/**
 * What is not a number becomes NaN, for the game to refuse by name.
 * @param {Iterable<Blocker>} blockers
 */
export function packBlockers(blockers) {
  const numbers = [];
  for (const { id, x, z, width, depth, height, heading = 0, shape = 'box' } of blockers) {
    if (!SHAPES.includes(shape)) throw new Error(`shape: expected ${SHAPES.join(' or ')}, got ${shape}`);
    numbers.push(id, x, z, width, depth, height, heading, SHAPES.indexOf(shape));
  }
  return new Float64Array(numbers.map((number) => (typeof number === 'number' ? number : NaN)));
}

/** @type {(numbers: Float64Array) => SightEvent[]} */
export const unpackEvents = (numbers) =>
  recordsOf(numbers, 5, (at) => ({
    kind: numbers[at] ? 'spotted' : 'lost',
    team: numbers[at + 1],
    unit: numbers[at + 2],
    x: numbers[at + 3],
    z: numbers[at + 4],
  }));

/** @type {(numbers: Uint32Array) => TexelRect[]} */
export const unpackRects = (numbers) =>
  recordsOf(numbers, 4, (at) => ({ x: numbers[at], y: numbers[at + 1], width: numbers[at + 2], height: numbers[at + 3] }));
