// Records that cross to and from wasm on every frame, as numbers in the order that src/records.rs has.

/** @import { Blocker, ShownUnit, SightEvent, TexelRect } from './types.js' */

const SHAPES = ['box', 'smoke'];
/** NaN cannot say this, since it is an elevation to refuse. */
const NO_ELEVATION = Infinity;
const NO_UNIT = -1;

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
  for (const { id, x, z, elevation, width, depth, height, heading = 0, shape = 'box' } of blockers) {
    if (!SHAPES.includes(shape)) throw new Error(`shape: expected ${SHAPES.join(' or ')}, got ${shape}`);
    const foot = Number.isFinite(elevation) ? elevation : NaN;
    numbers.push(id, x, z, width, depth, height, heading, SHAPES.indexOf(shape), elevation == null ? NO_ELEVATION : foot);
  }
  return new Float64Array(numbers.map((number) => (typeof number === 'number' ? number : NaN)));
}

/** @type {(numbers: Float64Array) => SightEvent[]} */
export const unpackEvents = (numbers) =>
  recordsOf(numbers, 7, (at) => {
    /** @type {SightEvent} */
    const event = { kind: numbers[at] ? 'spotted' : 'lost', team: numbers[at + 1], unit: numbers[at + 2], x: numbers[at + 3], z: numbers[at + 4] };
    if (numbers[at + 5] !== NO_ELEVATION) event.elevation = numbers[at + 5];
    if (numbers[at + 6] !== NO_UNIT) event.by = numbers[at + 6];
    return event;
  });

/** @type {(numbers: Float64Array) => ShownUnit[]} */
export const unpackShownUnits = (numbers) =>
  recordsOf(numbers, 6, (at) => {
    /** @type {ShownUnit} */
    const unit = { id: numbers[at], team: numbers[at + 1], x: numbers[at + 2], z: numbers[at + 3], heading: numbers[at + 4] };
    if (numbers[at + 5] !== NO_ELEVATION) unit.elevation = numbers[at + 5];
    return unit;
  });

/** @type {(numbers: Float32Array) => {x: number, z: number}[]} */
export const unpackPoints = (numbers) => recordsOf(numbers, 2, (at) => ({ x: numbers[at], z: numbers[at + 1] }));

/** @type {(numbers: Uint32Array) => TexelRect[]} */
export const unpackRects = (numbers) =>
  recordsOf(numbers, 4, (at) => ({ x: numbers[at], y: numbers[at + 1], width: numbers[at + 2], height: numbers[at + 3] }));
