// Zones, lights and units' senses on their way to wasm, as numbers in the order that src/senses.rs has.
import { isList, refusal, trueOrFalse } from './lines.js';

/** @import { Light, Unit, Zone } from './types.js' */

const ZONE_KINDS = ['brush', 'forest'];
/** Stands for a number that is left out. */
const NONE = Infinity;
/** Ids that are text are numbered from here, beyond every id that is a number. Only even numbers are exact there. */
const FIRST_TEXT_ID = 2 ** 53;
const [NO_BODY, BLOCKER, OBJECT] = [0, 1, 2];

/**
 * A game's own objects may hold anything under these keys, as a physics `body`. Only a plain value is meant for us.
 * @param {unknown} value
 */
const isGiven = (value) => value !== undefined && typeof value !== 'object' && typeof value !== 'function';

/** @type {(what: string, id: unknown, key: string, value: unknown) => number} */
function metres(what, id, key, value) {
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  throw refusal(`${what} ${id}: ${key}`, 'a number of metres', value);
}

/** @type {typeof metres} */
const optionalMetres = (what, id, key, value) => (value == null ? NONE : metres(what, id, key, value));

/** @type {(id: unknown, key: string, value: unknown) => number} */
const sense = (id, key, value) => (isGiven(value) ? metres('unit', id, key, value) : NONE);

/**
 * A record for each of `units` that has any of these fields, and the names of the objects that are bodies.
 * @param {Unit[]} units
 * @returns {[numbers?: Float64Array, names?: string[]]}
 */
export function packSenses(units) {
  /** @type {number[]} */
  const numbers = [];
  /** @type {string[]} */
  const names = [];
  for (let index = 0; index < units.length; index++) {
    const { id, targetHeight, detect, radar, jammer, darkvision, cloaked, body } = Object(units[index]);
    if ((targetHeight ?? detect ?? radar ?? jammer ?? darkvision ?? cloaked ?? body) == null) continue;
    numbers.push(index, sense(id, 'targetHeight', targetHeight), sense(id, 'detect', detect), sense(id, 'radar', radar), sense(id, 'jammer', jammer));
    numbers.push(sense(id, 'darkvision', darkvision), Number(isGiven(cloaked) && trueOrFalse(`unit ${id}: cloaked`, cloaked)));
    if (!isGiven(body)) numbers.push(NO_BODY, 0);
    else if (Number.isSafeInteger(body) && body >= 0) numbers.push(BLOCKER, body);
    else if (typeof body === 'string' && body) numbers.push(OBJECT, names.push(body) - 1);
    else throw refusal(`unit ${id}: body`, "a blocker's id or an object's name", body);
  }
  return numbers.length > 0 ? [new Float64Array(numbers), names] : [];
}

/** The ids of one list of zones or lights. wasm knows only numbers, so those that are text stay here. */
export class Ids {
  /** @type {Map<string, number>} */
  #numbers = new Map();

  /** @param {string[]} [texts] As {@link toJSON} gave them. */
  constructor(texts = []) {
    texts.forEach((text, index) => this.number('id', index, text));
  }

  toJSON() {
    return [...this.#numbers.keys()];
  }

  /** @type {(what: string, index: number, id: unknown) => number} */
  number(what, index, id) {
    if (typeof id === 'number' && Number.isSafeInteger(id) && id >= 0) return id;
    if (typeof id !== 'string') throw refusal(`the ${what} at index ${index}: id`, 'a whole number from 0 or a string', id);
    const number = this.#numbers.get(id) ?? FIRST_TEXT_ID + 2 * this.#numbers.size;
    this.#numbers.set(id, number);
    return number;
  }

  #texts() {
    return new Map(Array.from(this.#numbers, ([text, number]) => [number, text]));
  }

  /**
   * Runs `call`, whose refusal then names an id as it was given.
   * @param {() => void} call
   */
  naming(call) {
    try {
      call();
    } catch (error) {
      const texts = this.#texts();
      if (error instanceof Error) error.message = error.message.replace(/\d+/, (digits) => texts.get(Number(digits)) ?? digits);
      throw error;
    }
    return this;
  }

  /**
   * @param {string} json
   * @returns {any[]} Its records, with their ids as they were given.
   */
  unpack(json) {
    const [records, texts] = [JSON.parse(json), this.#texts()];
    for (const record of records) record.id = texts.get(record.id) ?? record.id;
    return records;
  }
}

/**
 * @param {Iterable<Zone>} zones
 * @returns {{ids: Ids, records: Float64Array, points: Float32Array}}
 */
export function packZones(zones) {
  if (!isList(zones)) throw refusal('zones', 'a list of {id, kind, points}', zones);
  const [ids, records, corners] = [new Ids(), /** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  let index = 0;
  for (const zone of zones) {
    const { id, kind, points, height, depth, elevation } = Object(zone);
    const [number, first] = [ids.number('zone', index++, id), corners.length];
    if (!ZONE_KINDS.includes(kind)) throw refusal(`zone ${id}: kind`, ZONE_KINDS.join(' or '), kind);
    if (!isList(points)) throw refusal(`zone ${id}: points`, '[[x, z], ...]', points);
    for (const point of points) {
      const isPair = point?.length === 2;
      const [x, z] = [isPair ? point[0] : point?.x, isPair ? point[1] : point?.z];
      if (!Number.isFinite(x) || !Number.isFinite(z)) {
        const shown = isList(point) ? [...point] : JSON.stringify(point, ['x', 'y', 'z']);
        throw refusal(`zone ${id}: point ${(corners.length - first) / 2}`, 'two numbers, [x, z]', shown);
      }
      corners.push(x, z);
    }
    records.push(number, ZONE_KINDS.indexOf(kind), (corners.length - first) / 2, optionalMetres('zone', id, 'height', height));
    records.push(optionalMetres('zone', id, 'depth', depth), optionalMetres('zone', id, 'elevation', elevation));
  }
  return { ids, records: new Float64Array(records), points: new Float32Array(corners) };
}

/**
 * @param {Iterable<Light>} lights
 * @returns {{ids: Ids, records: Float64Array}}
 */
export function packLights(lights) {
  if (!isList(lights)) throw refusal('lights', 'a list of {id, x, z, range}', lights);
  const [ids, records] = [new Ids(), /** @type {number[]} */ ([])];
  let index = 0;
  for (const light of lights) {
    const { id, x, z, range, elevation } = Object(light);
    records.push(ids.number('light', index++, id), metres('light', id, 'x', x), metres('light', id, 'z', z));
    records.push(metres('light', id, 'range', range), optionalMetres('light', id, 'elevation', elevation));
  }
  return { ids, records: new Float64Array(records) };
}
