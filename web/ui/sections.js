// How the panel's controls are folded away, so that a newcomer sees a few.

import { folder } from './controls.js';

/** @import { GUI } from 'lil-gui' */

/** The panel's few folders, in order, each with the groups that are folded inside it. */
const SECTIONS = /** @type {Record<string, string[]>} */ ({
  Presets: [],
  'Selected units': [],
  Level: ['Your level'],
  Fog: ['Look', 'Sight', 'Memory', 'Time'],
  Game: ['Units', 'Teams', 'Hidden units', 'View'],
  'Compare and measure': ['See the difference', 'Try a sampler', 'Measure'],
  'Take it with you': [],
});

/**
 * Gives the panel its folders, so that their order does not depend on who fills them first.
 * @param {GUI} panel
 */
export function addSections(panel) {
  for (const title of Object.keys(SECTIONS)) folder(panel, title);
}

/**
 * The panel's folder for a group of controls.
 * @param {GUI} panel
 * @param {string} title
 */
export function group(panel, title) {
  const [section = '', groups = []] = Object.entries(SECTIONS).find(([, groups]) => groups.includes(title)) ?? [];
  const parent = folder(panel, section);
  for (const sibling of groups) folder(parent, sibling);
  return folder(parent, title);
}
