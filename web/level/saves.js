// The files that the page saves beside a level: settings and explored state.

import { messageOf } from '../ui/dom.js';

/** @import { Fogline } from '../core/types.js' */
/** @import { Notices } from '../ui/notices.js' */

const MAX_SETTINGS_BYTES = 65_536;
const MAX_EXPLORED_BYTES = 2 ** 29;

/**
 * Applies a settings file. Settings that it leaves out go back to their defaults, as in the library.
 * @param {Fogline} api
 * @param {string} text
 */
export function applySettings(api, text) {
  const { version, ...known } = JSON.parse(api.settingsJson());
  const given = JSON.parse(text.replace(/^\uFEFF/, ''));
  if (given.version > version) {
    throw new Error(`The settings are in version ${given.version}, from a newer Fogline; this page reads version ${version}.`);
  }
  const fields = api.fields().filter(({ key }) => key in known);
  api.setSettings(Object.fromEntries(fields.map((field) => [field.key, given[field.key] ?? field.default])));
}

/**
 * Whether `file` holds settings, and not a Tiled map, a glTF or a manifest.
 * @param {Fogline} api
 * @param {File} file
 */
async function holdsSettings(api, file) {
  if (!/\.json$/i.test(file.name) || file.size > MAX_SETTINGS_BYTES) return false;
  try {
    const keys = Object.keys(JSON.parse(await file.text()));
    const known = JSON.parse(api.settingsJson());
    return keys.some((key) => key !== 'version' && Object.hasOwn(known, key));
  } catch {
    return false;
  }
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
 * Applies `file` if it holds settings or explored state, and says whether it did.
 * @param {Fogline} api
 * @param {Notices} notices
 * @param {File} file
 */
export async function openSave(api, notices, file) {
  try {
    if (/\.fog$/i.test(file.name)) await loadExplored(api, file);
    else if (await holdsSettings(api, file)) applySettings(api, await file.text());
    else return false;
  } catch (cause) {
    const error = new Error(`${file.name}: ${messageOf(cause)}`, { cause });
    notices.fail('import', error);
    throw error;
  }
  notices.show('import', `Loaded ${file.name}.`, { brief: true });
  return true;
}
