// The legend of the error overlay, with its percentages.

import { messageOf } from '../common/errors.js';
import { h, percent, slot } from './dom.js';
import { onFrames } from './status.js';

/** @import { Fogline } from '../core/types.js' */

/** @typedef {{wronglyShown: number, wronglyHidden: number}} Shares */

/** @param {Fogline} api */
export function createErrorLegend(api) {
  const [shown, hidden, note] = [h('td'), h('td'), h('p', { class: 'muted' })];
  /** @type {(kind: string, label: string, cell: HTMLElement) => HTMLElement} */
  const row = (kind, label, cell) => h('tr', {}, h('th', { scope: 'row' }, h('i', { class: `key ${kind}` }), label), cell);
  const card = h(
    'section',
    { id: 'errors', class: 'card', hidden: true },
    h('h2', {}, 'Error against traced sight'),
    h('table', { class: 'figures' }, row('shown', 'Wrongly shown', shown), row('hidden', 'Wrongly hidden', hidden)),
    note,
  );
  slot('readouts').append(card);

  let busy = false;
  async function refresh() {
    card.hidden = !api.getSettings().errors;
    if (card.hidden || busy) return;
    busy = true;
    try {
      /** @type {Shares & {compare?: Shares}} */
      const shares = await api.errorShares();
      const sides = shares.compare ? [shares, shares.compare] : [shares];
      /** @param {(side: Shares) => number} share */
      const both = (share) => sides.map((side) => percent(share(side))).join('  |  ');
      shown.textContent = both((side) => side.wronglyShown);
      hidden.textContent = both((side) => side.wronglyHidden);
      note.textContent = `Shares of the ground in range${shares.compare ? ', left and right of the divider' : ''}.`;
    } catch (error) {
      shown.textContent = hidden.textContent = '–';
      note.textContent = messageOf(error);
    }
    busy = false;
  }
  api.on('change', ({ keys }) => keys.includes('errors') && refresh());
  onFrames(api, refresh);
}
