// The legend of a flat level's wall overlay, with the switch that hides it.

import { h, svg } from './dom.js';

/** @import { Fogline, LegendKey } from '../core/types.js' */

/**
 * Calls `listener` whenever the legend has changed.
 * @param {Fogline} api
 * @param {() => void} listener
 */
export function onLegend(api, listener) {
  let [last, isDue] = ['', false];
  const look = () => {
    const before = last;
    [last, isDue] = [JSON.stringify(api.legend()), false];
    if (last !== before) listener();
  };
  // A script may make a thousand changes in one task.
  api.on('change', ({ scene }) => {
    if (scene && !isDue) queueMicrotask(look);
    isDue ||= scene;
  });
}

/** @param {LegendKey} key */
function entry({ label, color, width, dashed }) {
  const line = svg('path', { d: 'M0 4h16', stroke: color, 'stroke-width': 2 * width, 'stroke-dasharray': dashed && '4 2' });
  return h('span', {}, svg('svg', { width: 16, height: 8, 'aria-hidden': 'true' }, line), label);
}

/** @param {Fogline} api */
export function createWallLegend(api) {
  const title = 'Show walls, doors and windows as coloured lines. Click a door to open it.';
  const box = h('input', { type: 'checkbox', title, 'aria-label': 'Overlay', onchange: ({ target }) => api.setSettings({ overlay: target.checked }) });
  const toggle = h('label', { title }, box, 'Overlay');
  const legend = h('div', { id: 'legend', role: 'group', 'aria-label': 'Wall overlay' });
  const refresh = () => {
    const keys = api.legend();
    legend.hidden = !keys;
    legend.replaceChildren(toggle, ...(keys ?? []).map(entry));
  };
  const follow = () => (box.checked = api.getSettings().overlay);
  onLegend(api, refresh);
  api.on('change', ({ keys }) => keys.includes('overlay') && follow());
  refresh();
  follow();
  return legend;
}
