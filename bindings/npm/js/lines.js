// Lines on their way to and from wasm, where every id is text.

/** @import { DoorId, Line } from './types.js' */

/** @typedef {ReadonlySet<string>} TextIds The ids that were given as text, and come back so even if they spell a number. */

const SWITCHES = /** @type {const} */ (['open', 'solid', 'oneWay']);
const HEIGHTS = /** @type {const} */ (['bottom', 'height', 'sill', 'lintel']);
/** Letters of a bad value that an error shows. */
const SHOWN = 40;

/** @type {(what: string, expected: string, got: unknown) => TypeError} */
export function refusal(what, expected, got) {
  const text = typeof got === 'string' ? `"${got}"` : Array.isArray(got) ? `[${got}]` : String(got);
  return new TypeError(`${what}: expected ${expected}, got ${text.slice(0, SHOWN)}`);
}

/** @type {(value: any) => value is Iterable<any>} */
export const isList = (value) => typeof value === 'object' && value !== null && Symbol.iterator in value;

/** Whether it is a number that 32 bits can hold. @type {(value: unknown) => boolean} */
const isMetres = (value) => typeof value === 'number' && Number.isFinite(Math.fround(value));

/**
 * @param {string} what
 * @param {DoorId} id
 */
export function doorId(what, id) {
  if (typeof id === 'string' || Number.isFinite(id)) return String(id);
  throw refusal(what, 'a string or a number', id);
}

/**
 * @param {string} what
 * @param {boolean} value
 */
export function trueOrFalse(what, value) {
  if (typeof value === 'boolean') return value;
  throw refusal(what, 'true or false', value);
}

/**
 * @param {string} what
 * @param {any} point
 */
function pairOf(what, point) {
  const pair = isList(point) ? [...point] : [point?.x, point?.z];
  if (pair.length === 2 && pair.every(isMetres)) return pair;
  throw refusal(what, 'two numbers, [x, z]', isList(point) ? pair : JSON.stringify(point, ['x', 'y', 'z']));
}

/**
 * Only a line's own keys are read, so a game's objects can be passed as they are. The level judges the values.
 * @param {string} what
 * @param {Line} line
 */
function lineRecord(what, line) {
  if (!isList(line?.points)) throw new TypeError(`${what}: expected {points: [[x, z], ...]}`);
  const points = Array.from(line.points, (point, index) => pairOf(`${what}: point ${index}`, point));
  /** @type {Record<string, unknown>} */
  const record = { kind: String(line.kind ?? 'wall'), points };
  if (line.id != null) record.id = doorId(`${what}: id`, line.id);
  for (const key of SWITCHES) record[key] = trueOrFalse(`${what}: ${key}`, line[key] ?? false);
  for (const key of HEIGHTS) {
    if (line[key] != null && !isMetres(line[key])) throw refusal(`${what}: ${key}`, 'a number of metres', line[key]);
    record[key] = line[key];
  }
  return record;
}

/**
 * @param {Iterable<Line>} lines
 * @returns {{json: string, textIds: TextIds}}
 */
export function packLines(lines) {
  if (!isList(lines)) throw refusal('lines', 'a list of {points: [[x, z], ...]}', lines);
  const given = [...lines];
  const json = JSON.stringify(given.map((line, index) => lineRecord(`line ${index}`, line)));
  return { json, textIds: new Set(given.flatMap(({ id }) => (typeof id === 'string' ? [id] : []))) };
}

/**
 * @param {string} json
 * @param {TextIds} textIds
 * @returns {any[]} Each a `LevelLine`.
 */
export function unpackLines(json, textIds) {
  const lines = JSON.parse(json);
  for (const line of lines) {
    const number = Number(line.id);
    if (Number.isFinite(number) && String(number) === line.id && !textIds.has(line.id)) line.id = number;
  }
  return lines;
}
