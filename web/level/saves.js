// The files that the page saves beside a level: settings and explored state.

import { messageOf } from '../common/errors.js';

/** @import { Fogline } from '../core/types.js' */
/** @import { Notices } from '../ui/notices.js' */

const MAX_SETTINGS_BYTES = 65_536;
const MAX_EXPLORED_BYTES = 2 ** 29;
/** Names that a message lists. */
const LISTED = 8;
/** Keys of the other JSON that comes with levels: Tiled's, Universal VTT's, Foundry's, LDtk's, glTF's and a manifest's. */
const LEVEL_KEYS = /"(layers|tilewidth|object|line_of_sight|map_size|walls|layerInstances|jsonVersion|asset|cells)"\s*:/;

/** @type {(keys: string[]) => string} */
const listed = (keys) => keys.slice(0, LISTED).map((key) => `“${key.slice(0, 40)}”`).join(', ') + (keys.length > LISTED ? '…' : '');

/**
 * Unlike `Blob.text`, a FileReader follows a byte order mark, as Windows writes one.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onloadend = () => (reader.error ? reject(reader.error) : resolve(String(reader.result)));
    reader.readAsText(file);
  });
}

/**
 * Checks a settings file against what this page reads.
 * @param {Fogline} api
 * @param {string} text
 */
function parseSettings(api, text) {
  const { version, ...present } = JSON.parse(api.settingsJson());
  let given;
  try {
    given = JSON.parse(text.replace(/^\uFEFF/, '')) ?? {};
  } catch (cause) {
    throw new Error(`the settings are not valid JSON. Look for a stray or missing comma or quote: ${messageOf(cause)}`, { cause });
  }
  if (given.version > version) {
    throw new Error(`The settings are in version ${given.version}, from a newer Fogline; this page reads version ${version}.`);
  }
  const keys = Object.keys(given).filter((key) => key !== 'version');
  const [known, unknown] = [true, false].map((wanted) => keys.filter((key) => Object.hasOwn(present, key) === wanted));
  // A saved file is whole, so what it leaves out is at its default, as in the library. A few typed lines change no more.
  const isSaved = Object.hasOwn(given, 'version') && unknown.length === 0;
  const fields = api.fields().filter(({ key }) => (isSaved ? key in present : known.includes(key)));
  const values = Object.fromEntries(fields.map((field) => [field.key, given[field.key] ?? field.default]));
  return { values, known, unknown };
}

/**
 * Applies a settings file, and warns of its keys that are no settings.
 * @param {Fogline} api
 * @param {Notices} notices
 * @param {string} text
 */
export function applySettings(api, notices, text) {
  const { values, unknown } = parseSettings(api, text);
  api.setSettings(values);
  if (unknown.length === 0) return notices.hide('settings');
  notices.show('settings', `Passed over, as no setting has that name: ${listed(unknown)}.`, { tone: 'warning' });
}

/**
 * Loads explored state from `file`.
 * @param {Fogline} api
 * @param {File} file
 */
export async function loadExplored(api, file) {
  if (file.size > MAX_EXPLORED_BYTES) throw new Error('it is too large to be saved explored state');
  api.loadExplored(new Uint8Array(await file.arrayBuffer()));
}

/**
 * Runs `work`, and puts the file's name before its refusal.
 * @template T
 * @param {File} file
 * @param {() => T | Promise<T>} work
 */
async function inFile(file, work) {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${file.name}: ${messageOf(cause)}`, { cause });
  }
}

/**
 * The text of `file` if it holds settings, or why it is not taken for them if it might. Refuses one that is meant to
 * and cannot be read.
 * @param {Fogline} api
 * @param {File} file
 * @param {boolean} alone It was given by itself, so it is not some game's file that lies beside a level.
 * @returns {Promise<{text?: string, doubt?: string}>}
 */
async function settingsIn(api, file, alone) {
  if (!/\.json$/i.test(file.name) || file.size > MAX_SETTINGS_BYTES) return {};
  const text = await textOf(file);
  const isNamed = /settings[^/]*$/i.test(file.name);
  const names = Object.keys(JSON.parse(api.settingsJson())).filter((key) => key !== 'version');
  const isLikely = isNamed || names.some((key) => text.includes(`"${key}"`));
  if (LEVEL_KEYS.test(text) || !(isLikely || alone)) return {};
  const { known, unknown } = parseSettings(api, text);
  if (!isLikely) return {};
  if (known.length > unknown.length || (isNamed && (known.length > 0 || unknown.length === 0))) return { text };
  const doubt = `this is not taken for Fogline's settings, since no setting is called ${listed(unknown)}.`;
  if (alone) throw new Error(`${doubt} Nothing was changed.`);
  return { doubt: `${file.name}: ${doubt}` };
}

/**
 * Takes settings and explored state out of the files that were given together.
 * @param {Fogline} api
 * @param {Notices} notices
 * @param {File[]} files
 * @returns {Promise<{rest: File[], apply: () => Promise<void>}>} `apply` is for when their level is open.
 */
export async function sortOutSaves(api, notices, files) {
  // A baked folder's own settings open with its map.
  const isMap = files.some(({ name }) => /(^|\/)manifest\.json$/.test(name));
  const found = await Promise.all((isMap ? [] : files).map((file) => inFile(file, () => settingsIn(api, file, files.length === 1))));
  const settings = files.filter((_, index) => found[index]?.text !== undefined);
  const doubts = found.flatMap(({ doubt }) => doubt ?? []);
  const explored = files.filter(({ name }) => /\.fog$/i.test(name));
  const rivals = [settings, explored].find(({ length }) => length > 1);
  if (rivals) throw new Error(`Only one of these can be loaded: ${listed(rivals.map(({ name }) => name))}.`);

  const saves = [...settings, ...explored];
  async function apply() {
    const results = await Promise.allSettled([
      ...settings.map((file) => inFile(file, () => applySettings(api, notices, String(found[files.indexOf(file)].text)))),
      ...explored.map((file) => inFile(file, () => loadExplored(api, file))),
    ]);
    if (doubts.length > 0) notices.show('passed-over', doubts.slice(0, LISTED), { tone: 'warning' });
    else notices.hide('passed-over');
    const refusals = results.flatMap((result) => (result.status === 'rejected' ? messageOf(result.reason) : []));
    const others = refusals.length < files.length ? ' (The other files were loaded.)' : '';
    if (refusals.length > 0) throw new Error(refusals.join('; ') + others);
    if (saves.length > 0) notices.show('import', `Loaded ${saves.map(({ name }) => name).join(' and ')}.`, { brief: true });
  }
  return { rest: files.filter((file) => !saves.includes(file)), apply };
}
