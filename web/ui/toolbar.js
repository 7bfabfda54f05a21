// The tools that a click or tap on the ground uses.

import { button, h, slot } from './dom.js';
import { icon } from './icons.js';
import { createWallLegend, onLegend } from './walls.js';

/** @import { Fogline, Tool } from '../core/types.js' */

const PEN_KEYS = matchMedia('(hover: none)').matches ? 'Two fingers pan.' : 'Shift: no snapping. Esc stops.';

/** @type {[Tool, string, string][]} */
const TOOLS = [
  ['select', 'Select', 'Click a unit, then the ground to send it there. Click a door to open it.'],
  ['marquee', 'Box select', 'Drag a box around units to select them.'],
  ['drawWall', 'Draw wall', `Drag, or click each corner and the last one twice. ${PEN_KEYS}`],
  ['drawDoor', 'Draw door', `Drag along a wall or a gap, or click both ends. ${PEN_KEYS}`],
  ['drawWindow', 'Draw window', `Drag along a wall or a gap, or click both ends. ${PEN_KEYS}`],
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
  ['brush', 'Brush', 'Drag an area, or click for a round patch. It hides units from those outside.'],
  ['forest', 'Forest', 'Drag an area, or click for a round patch. One sees into it, and not through it.'],
  ['lamp', 'Lamp', 'Click the ground to add a lamp, which lets units see in Darkness.'],
  ['erase', 'Erase', 'Click a unit, a box, a lamp, a line, brush or forest to remove it.'],
];

/** On a narrow screen the bar has one button for these, which opens a row of them. @type {Tool[]} */
const COVER = ['brush', 'forest', 'lamp'];
const NARROW = matchMedia('(max-width: 900px)');

/** The tools that only a flat level shows, and those that only the others do. @type {Tool[][]} */
const [FLAT_ONLY, NOT_FLAT] = [
  ['drawWall', 'drawDoor', 'drawWindow'],
  ['door', 'build', 'plant', 'fell', 'dig'],
];

/** @param {Fogline} api */
export function createToolbar(api) {
  const caption = h('p', { class: 'caption', 'aria-live': 'polite' });
  const buttons = TOOLS.map(([tool, label, help]) =>
    button(label, `${label}: ${help}`, () => api.setSettings({ tool }), { icon: icon(tool), kind: 'quiet icon' }),
  );
  const bar = h('div', { class: 'card', role: 'group', 'aria-label': 'Tools' });
  const cover = button('Cover', 'Cover: brush, forest and lamps.', () => api.setSettings({ tool: COVER[0] }), { icon: icon('brush'), kind: 'quiet icon' });
  const coverButtons = buttons.filter((_, index) => COVER.includes(TOOLS[index][0]));
  const coverRow = h('div', { class: 'card cover', role: 'group', 'aria-label': 'Cover' });
  const refresh = () => {
    const [present, legend] = [api.getSettings().tool, api.legend()];
    const shown = buttons.filter((_, index) => !(legend ? NOT_FLAT : FLAT_ONLY).includes(TOOLS[index][0]));
    if (NARROW.matches) shown.splice(shown.indexOf(coverButtons[0]), COVER.length, cover);
    if (shown.some((it, index) => it !== bar.children[index])) bar.replaceChildren(...shown);
    if (NARROW.matches && !coverRow.firstChild) coverRow.append(...coverButtons);
    coverRow.hidden = !NARROW.matches || !COVER.includes(present);
    cover.setAttribute('aria-pressed', String(COVER.includes(present)));
    bar.style.setProperty('--columns', String(Math.ceil(shown.length / 2)));
    const idle = legend?.length === 0 ? 'This picture has no walls yet. Pick Draw wall, the third tool below, and trace them.' : '';
    TOOLS.forEach(([tool, label, help], index) => {
      buttons[index].setAttribute('aria-pressed', String(tool === present));
      const text = tool === 'select' ? idle : `${label}: ${help}`;
      if (tool === present && caption.textContent !== text) caption.textContent = text;
    });
  };
  onLegend(api, refresh);
  NARROW.addEventListener('change', refresh);
  api.on('change', ({ keys }) => keys.includes('tool') && refresh());
  // A tool does not outlast its button.
  api.on('level', () => !api.legend() && FLAT_ONLY.includes(api.getSettings().tool) && api.setSettings({ tool: 'select' }));
  refresh();
  slot('tools').append(caption, createWallLegend(api), coverRow, bar);
}
