// Opens the local level that a link names, or asks for its zip.

import { button } from '../ui/dom.js';
import { cover, demoButton } from '../ui/notices.js';
import { pickFiles } from '../ui/picker.js';

/** @import { Address } from '../url/address.js' */
/** @import { LevelPage } from './levels.js' */

/**
 * @param {LevelPage} page
 * @param {string} name
 */
function askForZip({ api, levels, notices }, name) {
  const message =
    `This link shows “${name}”, a level that is not in this browser. ` +
    'Ask whoever sent the link for its zip, and drop that here.';
  const actions = [
    button('Choose the zip', 'Pick the zip that goes with this link', () => levels.offer(pickFiles()), { kind: 'primary' }),
    demoButton(api),
  ];
  if (api.level()) notices.show('wanted', message, { tone: 'warning', actions });
  else cover(message, actions);
}

/**
 * @param {LevelPage} page
 * @param {Address} address
 */
async function follow(page, address) {
  const [{ levels }, { local }] = [page, address.page];
  if (!local) return;
  if (levels.current?.id === local.id) return levels.applyLinkedScene();
  const stored = await levels.find(local.id);
  if (address.page.local !== local) return;
  if (stored) await levels.openLinked(stored, local.id);
  else askForZip(page, local.name);
}

/**
 * Follows every link from now on.
 * @param {LevelPage} page
 * @param {Address} address
 * @returns {() => Promise<unknown>} Settles once the level of the latest link is shown.
 */
export function followLevelLinks(page, address) {
  /** @type {Promise<unknown>} */
  let shown = Promise.resolve();
  address.addEventListener('navigate', () => page.api.hold((shown = follow(page, address))));
  return () => shown;
}
