// Saves the open level as a zip.

import { messageOf } from '../common/errors.js';
import { button, download } from '../ui/dom.js';
import { withWorker } from './workers.js';

/** @import { Fogline } from '../core/types.js' */
/** @import { Notices } from '../ui/notices.js' */

/**
 * What saving needs of the page.
 * @typedef {{api: Fogline, notices: Notices, levels: {mapFiles(purpose: string): ReturnType<Fogline['mapFiles']>}}} Saver
 */

const MAX_STEM_LENGTH = 80;

/**
 * A level's name, fit for a file.
 * @param {string} name
 */
export function stemOf(name) {
  const last = name.split('/').findLast(Boolean) ?? '';
  return last.replace(/\.\w+$/, '').replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, MAX_STEM_LENGTH) || 'level';
}

/** @type {(api: Fogline) => string} The same of the open level. */
export const fileStem = (api) => stemOf(api.level()?.name ?? '');

/**
 * Saves the open level with its edits, its map and the settings as one zip, as they are when the bake has ended.
 * @param {Saver} page
 */
export async function saveZip({ api, notices, levels }) {
  try {
    const files = await levels.mapFiles('saving the zip');
    download(`${fileStem(api)}.zip`, await withWorker((call) => call('zip', files, api.settingsJson())));
  } catch (error) {
    if (!(error instanceof DOMException && error.name === 'AbortError')) throw error;
    notices.show('save', error.message, { brief: true });
  }
}

/**
 * Warns that the open level could not be stored, and offers its zip.
 * @param {Saver} page
 * @param {unknown} error
 */
export function warnUnstored(page, error) {
  const full = error instanceof DOMException && error.name === 'QuotaExceededError';
  const cause = full ? "The browser's storage is full" : `The browser denies storage (${messageOf(error)})`;
  const save = button('Save zip', 'Save the level as a file', () => page.notices.guard(() => saveZip(page)));
  page.notices.show('storage', `${cause}, so this level may not survive a reload.`, { tone: 'warning', actions: [save] });
}
