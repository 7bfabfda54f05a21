// The control that looks at a higher or a lower storey, on a level that has several.

import { button, h, slot } from './dom.js';
import { icon } from './icons.js';

/** @import { Fogline, Storeys } from '../core/types.js' */

/**
 * The storey that is shown, in short and in words. Between two, it is the lower with a plus.
 * @param {Storeys} storeys
 */
function describe({ elevations, shown }) {
  if (shown === null) return ['All', 'All storeys are shown'];
  const number = elevations.filter((elevation) => elevation <= shown).length;
  const short = `${number}${elevations.includes(shown) ? '' : '+'}/${elevations.length}`;
  return [short, `The view is cut above the floor at ${shown} m`];
}

/** @param {Fogline} api */
export function createStoreyControl(api) {
  const kind = 'quiet icon';
  const up = button('Storey up', 'Look at the storey above (Page Up)', () => api.stepStorey(1), { icon: icon('up'), kind });
  const down = button('Storey down', 'Cut down to the storey below (Page Down)', () => api.stepStorey(-1), { icon: icon('down'), kind });
  const [card, label] = [slot('storeys'), h('output')];
  card.append(up, label, down);

  function refresh() {
    const storeys = api.storeys();
    const { elevations, shown } = storeys;
    const [short, long] = describe(storeys);
    card.hidden = elevations.length === 0;
    if (label.title !== long || label.value !== short) [label.value, label.title] = [short, long];
    // A button that is disabled outright would drop the keyboard's focus.
    up.ariaDisabled = String(shown === null);
    down.ariaDisabled = String(shown !== null && shown <= elevations[0]);
  }
  api.on('change', ({ scene }) => scene && refresh());
  api.on('level', refresh);
  refresh();
}
