// The arguments of the calls that edit a level, as the `LevelEdit`s of playground/src/world.

/**
 * @param {string} caller
 * @param {unknown} name
 */
function nameOf(caller, name) {
  if (typeof name !== 'string') throw new TypeError(`${caller}: expected the object's name, as a string`);
  return name;
}

/** Each kind of number: its test, and its name in a refusal. */
const KINDS = {
  real: { holds: (/** @type {any} */ value) => Number.isFinite(value) && Number.isFinite(Math.fround(value)), name: 'a finite number' },
  count: { holds: (/** @type {any} */ value) => Number.isInteger(value) && value >= 0 && value < 2 ** 32, name: 'a whole number from 0' },
};

/**
 * @param {string} what The caller and the argument.
 * @param {unknown} value
 * @param {keyof typeof KINDS} kind
 */
function number(what, value, kind) {
  if (!KINDS[kind].holds(value)) throw new TypeError(`${what} must be ${KINDS[kind].name}, got ${String(value).slice(0, 40)}`);
  return Number(value);
}

/**
 * @param {string} what
 * @param {any} values
 * @returns {unknown[]}
 */
function list(what, values) {
  if (Array.isArray(values) || (ArrayBuffer.isView(values) && 'length' in values)) return Array.from(/** @type {any} */ (values));
  throw new TypeError(`${what} must be a flat array of numbers`);
}

/** @type {(what: string, values: unknown, kind: keyof typeof KINDS) => number[]} */
const numbers = (what, values, kind) => list(what, values).map((value, at) => number(`${what}[${at}]`, value, kind));

/**
 * An offset or a 4 × 4 matrix, as the 12 numbers of an affine transform.
 * @param {string} what
 * @param {any} given
 */
function transform(what, given) {
  const values = numbers(what, given?.elements ?? given, 'real');
  if (values.length === 3) return [1, 0, 0, 0, 1, 0, 0, 0, 1, ...values];
  if (values.length === 16 && String(values.filter((_, at) => at % 4 === 3)) === '0,0,0,1') return values.filter((_, at) => at % 4 < 3);
  throw new TypeError(`${what} must be an offset [x, y, z], or the 16 numbers of an affine matrix, column by column`);
}

/**
 * @param {string} what
 * @param {unknown} id
 */
function doorId(what, id) {
  if (typeof id !== 'string' && !Number.isFinite(id)) throw new TypeError(`${what} must be a string or a number`);
  return String(id);
}

/** @type {(what: string, value: unknown, type: 'boolean' | 'string') => unknown} */
function typed(what, value, type) {
  if (typeof value !== type) throw new TypeError(`${what} must be a ${type}`);
  return value;
}

/**
 * @param {any} line
 * @param {number} index
 */
function lineSpec(line, index) {
  const what = `setLines: line ${index}`;
  if (!Array.isArray(line?.points) || !line.points.every((/** @type {any} */ point) => point?.length === 2)) {
    throw new TypeError(`${what} needs its points, as [[x, z], ...]`);
  }
  /** @type {(keys: string[], check: (what: string, value: unknown) => unknown) => [string, unknown][]} */
  const given = (keys, check) => keys.filter((key) => line[key] != null).map((key) => [key, check(`${what}: ${key}`, line[key])]);
  return Object.fromEntries([
    ['points', line.points.map((/** @type {unknown} */ point, /** @type {number} */ at) => numbers(`${what}: points[${at}]`, point, 'real'))],
    ...given(['kind'], (what, kind) => typed(what, kind, 'string')),
    ...given(['id'], doorId),
    ...given(['open', 'solid', 'oneWay'], (what, value) => typed(what, value, 'boolean')),
    ...given(['bottom', 'height', 'sill', 'lintel'], (what, metres) => number(what, metres, 'real')),
  ]);
}

export const edits = {
  /** @type {(id: unknown, open: unknown) => object} */
  setDoor: (id, open) => ({ id: doorId('setDoor: the id', id), open: typed('setDoor: open', open, 'boolean') }),

  /** @param {unknown} lines */
  setLines(lines) {
    if (!Array.isArray(lines)) throw new TypeError('setLines: expected an array of lines');
    return Array.from(lines, lineSpec);
  },

  /** @param {any} object */
  addObject: (object) => ({
    name: nameOf('addObject', object?.name),
    positions: numbers('addObject: positions', object.positions, 'real'),
    indices: object.indices == null ? null : numbers('addObject: indices', object.indices, 'count'),
    transform: object.matrix == null ? null : transform('addObject: matrix', object.matrix),
  }),

  /** @param {unknown} name */
  removeObject: (name) => nameOf('removeObject', name),

  /** @type {(name: unknown, motion: unknown) => object} */
  moveObject: (name, motion) => ({ name: nameOf('moveObject', name), motion: transform('moveObject: the motion', motion) }),

  /** @param {any} patch */
  setTerrain(patch) {
    const place = ['column', 'row', 'width', 'depth'].map((key) => [key, number(`setTerrain: ${key}`, patch?.[key], 'count')]);
    // NaN is a hole, which JSON writes as null.
    const heights = list('setTerrain: heights', patch.heights).map((y, at) => (Number.isNaN(y) ? null : number(`setTerrain: heights[${at}]`, y, 'real')));
    return { ...Object.fromEntries(place), heights };
  },
};

/**
 * The budget of a rebake.
 * @param {unknown} tiles
 */
export const tileBudget = (tiles) => number('rebake: tiles', typeof tiles === 'number' ? Math.min(tiles, 2 ** 32 - 1) : tiles, 'count');
