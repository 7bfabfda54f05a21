// The tools that a click or tap on the ground uses.

import { button, h, slot } from './dom.js';
import { icon } from './icons.js';

/** @import { Fogline, Tool } from '../core/types.js' */

/** @type {[Tool, string, string][]} */
const TOOLS = [
  ['select', 'Select', 'Click a unit, then the ground to send it there. Click a door to open it.'],
  ['marquee', 'Box select', 'Drag a box around units to select them.'],
  ['unit', 'Unit', 'Click the ground to add a unit of your team.'],
  ['enemy', 'Enemy', 'Click the ground to add an enemy.'],
  ['tower', 'Tower', 'Click the ground to add a tower, which sees over walls.'],
  ['flyer', 'Flyer', 'Click the ground to add a flyer, which sees from above.'],
  ['box', 'Box', 'Click the ground to add a box that blocks sight and can be dragged.'],
  ['door', 'Door', 'Click a door to open or shut it.'],
  ['smoke', 'Smoke', 'Click the ground to throw smoke.'],
  ['flare', 'Flare', 'Click the ground to reveal a disc for a while.'],
  ['breach', 'Breach', 'Click a wall to destroy it.'],
  ['build', 'Build', 'Click the ground to build a house.'],
  ['plant', 'Plant', 'Click the ground to plant a tree.'],
  ['fell', 'Fell', 'Click a tree or a house to remove it.'],
  ['dig', 'Dig', 'Click the ground to dig a crater.'],
  ['erase', 'Erase', 'Click a unit or a box to remove it.'],
];

/** @param {Fogline} api */
export function createToolbar(api) {
  const caption = h('p', { class: 'caption', 'aria-live': 'polite' });
  const buttons = TOOLS.map(([tool, label, help]) =>
    button(label, `${label}: ${help}`, () => api.setSettings({ tool }), { icon: icon(tool), kind: 'quiet icon' }),
  );
  const refresh = () => {
    const present = api.getSettings().tool;
    TOOLS.forEach(([tool, label, help], index) => {
      buttons[index].setAttribute('aria-pressed', String(tool === present));
      if (tool === present) caption.textContent = tool === 'select' ? '' : `${label}: ${help}`;
    });
  };
  api.on('change', ({ keys }) => keys.includes('tool') && refresh());
  refresh();
  slot('tools').append(caption, h('div', { class: 'card', role: 'group', 'aria-label': 'Tools' }, ...buttons));
}
