// The legend of the stage that is drawn in place of the final picture.

import { h, slot } from './dom.js';

/** @import { Fogline, Settings } from '../core/types.js' */

/**
 * A stage's title, what it shows, and the meanings of black and of white.
 * @param {Settings} settings
 * @param {import('../core/types.js').LevelInfo | null} level
 */
function describe({ stage, layer }, level) {
  const range = `${level?.bakeOptions.range} m or more`;
  const legends = {
    final: undefined,
    map: [`Baked map, towards ${Math.round(layer)}°`, 'How far each cell sees in that direction before sight is first cut.', '0 m', range],
    sight: ['Sight', 'The fog’s texels before the blur.', 'Hidden', 'Seen'],
    blurred: ['Blurred sight', 'The same texels after the blur.', 'Hidden', 'Seen'],
    depth: ['Depth', 'Distance from the camera, from which each pixel finds its place in the fog.', 'Far', 'Near'],
  };
  return legends[stage];
}

/** @param {Fogline} api */
export function createStageLegend(api) {
  const card = h('section', { id: 'stage-legend', class: 'card', hidden: true });
  slot('readouts').append(card);
  function refresh() {
    const [title, text, black, white] = describe(api.getSettings(), api.level()) ?? [];
    card.hidden = !title;
    const ramp = h('p', { class: 'row ramp' }, black, h('span', { role: 'img', 'aria-label': 'from black to white' }), white);
    card.replaceChildren(h('h2', {}, title), h('p', { class: 'muted' }, text), ramp);
  }
  api.on('change', ({ keys }) => keys.length > 0 && refresh());
  api.on('level', refresh);
  refresh();
}
