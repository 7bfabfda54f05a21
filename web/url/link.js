// A link's fragment as state, and back. Nothing here touches the page, and nothing throws on bad input.

/** @import { Field, Scene, Value } from '../core/types.js' */

/**
 * What a link holds.
 * @typedef {object} Link
 * @property {Record<string, Value>} settings Those that differ from their defaults.
 * @property {Scene} scene
 * @property {number} [tour] The tour's step, from 1.
 * @property {boolean} [embed] Leave out the panel and the tools.
 * @property {'webgl2'} [backend] Do not try WebGPU.
 * @property {{id: string, name: string}} [local] A level that lives in its sender's browser.
 */

export const VERSION = 1;
/** Characters of one link. Browsers take about twice this. */
export const MAX_LENGTH = 1_000_000;

const MAX_TEXT = 2000;
const MAX_DEPTH = 8;
const MAX_PROBLEMS = 6;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const CAMERA = /** @type {const} */ (['x', 'z', 'yaw', 'pitch', 'distance']);

/** @param {string} text */
const quoted = (text) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

/** @param {string} text */
const toNumber = (text) => (DECIMAL.test(text.trim()) ? Number(text) : NaN);

/**
 * `text` as a value of `field`; throws what was expected instead.
 * @param {Field} field
 * @param {string} text
 * @returns {Value}
 */
function readValue({ kind, min = -Infinity, max = Infinity, choices = [] }, text) {
  switch (kind) {
    case 'number':
    case 'integer': {
      const value = toNumber(text) + 0; // adding 0 turns -0 into 0
      const whole = kind === 'integer';
      if (value >= min && value <= max && (whole ? Number.isInteger(value) : Number.isFinite(value))) return value;
      throw new Error(`a ${whole ? 'whole ' : ''}number from ${min} to ${max}`);
    }
    case 'switch':
      if (text === 'true' || text === 'false') return text === 'true';
      throw new Error('true or false');
    case 'choice':
      if (choices.includes(text)) return text;
      throw new Error(`one of ${choices.join(', ')}`);
    case 'color':
      if (/^#?[\da-f]{6}$/i.test(text)) return `#${text.slice(-6).toLowerCase()}`;
      throw new Error('a colour written rrggbb');
    default:
      if (text.length <= MAX_TEXT) return text;
      throw new Error(`at most ${MAX_TEXT} characters`);
  }
}

/** @param {string} text */
function readCamera(text) {
  const values = text.split(',').map(toNumber);
  if (![0, 1].includes(values.length - CAMERA.length) || !values.every((value) => Math.abs(value) <= 1e7) || values[4] < 0.001) {
    throw new Error(`the numbers ${CAMERA.join(',')} and perhaps a floor`);
  }
  const [x, z, yaw, pitch, distance, floor] = values.map((value) => value + 0);
  return { x, z, yaw, pitch, distance, ...(floor !== undefined && { floor }) };
}

/**
 * @param {unknown} value
 * @returns {boolean} Whether it is shallow and all its numbers are finite.
 */
function isTame(value, depth = 0) {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object' || value === null) return true;
  return depth < MAX_DEPTH && Object.values(value).every((child) => isTame(child, depth + 1));
}

/** @param {string} text JSON in base64url, which chat programs and Markdown leave alone. */
function readScene(text) {
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (char) => char.charCodeAt(0));
    const scene = JSON.parse(new TextDecoder().decode(bytes));
    if (Object.getPrototypeOf(scene) === Object.prototype && isTame(scene)) {
      delete scene.camera;
      return scene;
    }
  } catch {
    // Refused below.
  }
  throw new Error('a whole list of placed units and blockers (the link may have been cut short)');
}

/** @param {object} placed */
function writeScene(placed) {
  const binary = Array.from(new TextEncoder().encode(JSON.stringify(placed)), (byte) => String.fromCharCode(byte));
  return btoa(binary.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/**
 * Reads a fragment. Whatever is wrong in it keeps its default and is named in `problems`.
 * @param {string} fragment
 * @param {Field[]} fields
 * @returns {{link: Link, problems: string[]}}
 */
export function parseLink(fragment, fields) {
  /** @type {Link} */
  const link = { settings: {}, scene: {} };
  if (fragment.length > MAX_LENGTH) return { link, problems: ['The link is too long to read, so the defaults are used.'] };

  /** @type {string[]} */
  const problems = [];
  // A plus stays a plus, as in a map's address.
  const pairs = new Map(new URLSearchParams(fragment.replace(/^#/, '').replaceAll('+', '%2B')));
  const byKey = new Map(fields.map((field) => [field.key, field]));

  /** @type {Record<string, (text: string) => unknown>} */
  const readers = {
    v(text) {
      if (!/^[1-9]\d*$/.test(text)) throw new Error('a version number');
      if (Number(text) === VERSION) return;
      problems.unshift(
        `This link is from a newer version of Fogline (v=${text.slice(0, 12)}; this page reads v=${VERSION}), ` +
          'so it may not look as its sender saw it.',
      );
    },
    camera: (text) => (link.scene.camera = readCamera(text)),
    scene: (text) => (link.scene = { ...link.scene, ...readScene(text) }),
    tour(text) {
      if (!/^[1-9]\d?$/.test(text)) throw new Error("the number of a tour's step");
      link.tour = Number(text);
    },
    embed(text) {
      if (!['', '0', '1', 'true', 'false'].includes(text)) throw new Error('true or false');
      if (text !== 'false' && text !== '0') link.embed = true;
    },
    backend(text) {
      if (text !== 'webgl2' && text !== 'webgpu') throw new Error('webgpu or webgl2');
      if (text === 'webgl2') link.backend = text;
    },
    local(text) {
      const [, id, name] = /^([\w-]{1,64}):(.{0,200})$/s.exec(text) ?? [];
      if (!id) throw new Error("a level's id and name");
      link.local = { id, name };
    },
  };

  for (const [key, text] of pairs) {
    const field = byKey.get(key);
    try {
      if (Object.hasOwn(readers, key)) {
        readers[key](text);
      } else if (field) {
        const value = readValue(field, text);
        if (value !== field.default) link.settings[key] = value;
      } else {
        problems.push(`The link's key ${quoted(key)} is unknown and was ignored.`);
      }
    } catch (expected) {
      const fallback = field?.default == null || field.default === '' ? '' : ` (${field.default})`;
      const { message } = /** @type {Error} */ (expected);
      problems.push(`The link's ${key} ${quoted(text)} is not ${message}, so the default${fallback} is used.`);
    }
  }
  const more = problems.splice(MAX_PROBLEMS).length;
  if (more > 0) problems.push(`${more} more of the link's values were ignored.`);
  return { link, problems };
}

/** @param {string} text */
function escape(text) {
  // Going through bytes replaces lone surrogates, on which `encodeURIComponent` throws.
  const whole = new TextDecoder('utf-8', { ignoreBOM: true }).decode(new TextEncoder().encode(text));
  return encodeURIComponent(whole).replace(/%(2C|2F|3A)/g, decodeURIComponent);
}

/**
 * Writes a fragment, with its `#`, that holds only what differs from the defaults.
 * @param {Link} link
 * @param {Field[]} fields
 */
export function formatLink({ settings, scene, tour, embed, backend, local }, fields) {
  const pairs = [`v=${VERSION}`];
  /** @type {(key: string, value: unknown) => void} */
  const add = (key, value) => void pairs.push(`${key}=${escape(String(value))}`);

  if (embed) add('embed', true);
  if (backend) add('backend', backend);
  if (tour) add('tour', tour);
  if (local) add('local', `${local.id}:${local.name.slice(0, 200)}`);
  const levelFirst = fields.toSorted((a, b) => Number(b.key === 'level') - Number(a.key === 'level'));
  for (const { key, kind, default: usual } of levelFirst) {
    const value = settings[key];
    if (value != null && value !== usual) add(key, kind === 'color' ? String(value).slice(1) : value);
  }
  const { camera, ...placed } = scene;
  const pose = camera ? [...CAMERA.map((key) => camera[key]), camera.floor ?? []].flat() : [];
  if (camera) add('camera', pose.map((value) => Number(value.toFixed(3))).join(','));
  if (Object.keys(placed).length > 0) add('scene', writeScene(placed));
  return `#${pairs.join('&')}`;
}
