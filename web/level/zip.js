// Saves the open level as a zip.

import { messageOf } from '../common/errors.js';
import { button, download } from '../ui/dom.js';
import { withWorker } from './workers.js';

/** @import { Fogline } from '../core/types.js' */
/** @import { Notices } from '../ui/notices.js' */
/** @import { LevelArt } from './art/index.js' */

/**
 * What saving needs of the page.
 * @typedef {{api: Fogline, notices: Notices, levels: {art: LevelArt, mapFiles(purpose: string): ReturnType<Fogline['mapFiles']>}}} Saver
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
 * Saves the open level with its edits, its map, its art and the settings as one zip, as they are when the bake has ended.
 * @param {Saver} page
 */
export async function saveZip({ api, notices, levels }) {
  try {
    const files = await levels.mapFiles('saving the zip');
    const [name, art] = [`${fileStem(api)}.zip`, await levels.art.files()];
    const { zip, problem } = await withWorker((call) => call('zip', files, art, api.settingsJson()));
    download(name, zip);
    if (problem) notices.show('save', `The zip is saved without the level's art: ${problem}.`, { tone: 'warning' });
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
