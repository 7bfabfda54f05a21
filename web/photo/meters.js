// The guards' detection meters, over their heads, and a card that says what fills them.

import { h, slot } from '../ui/dom.js';
import { createGameBar } from './game.js';

/** @typedef {NonNullable<import('../core/types.js').Events['stealth']>} Meters */

/**
 * @param {import('../core/types.js').Fogline} api
 * @param {import('../ui/notices.js').Notices} notices
 * @returns {(detail: Meters | null) => void}
 */
export function createMeters(api, notices) {
  const showGame = createGameBar(api, notices);
  const layer = h('div', { id: 'meters' });
  const [title, picked] = [h('h2'), h('p', { class: 'muted' })];
  const rows = ['Exposed', 'Lightness', 'Suspicion'].map((name) =>
    h('tr', {}, h('th', { scope: 'row' }, name), h('td')),
  );
  const card = h(
    'section',
    { id: 'detection', class: 'card', 'aria-label': 'Detection' },
    title,
    h('table', { class: 'figures' }, ...rows),
    picked,
  );
  slot('stage').append(layer);
  slot('readouts').append(card);
  /** @type {Map<number, HTMLElement>} */
  const dials = new Map();
  let backend = api.stats().backend;
  api.on('backend', (event) => (backend = event.backend));

  return (detail) => {
    const meters = detail?.meters ?? [];
    for (const [guard, dial] of dials) {
      if (meters.some((meter) => meter.guard === guard)) continue;
      dial.remove();
      dials.delete(guard);
    }
    for (const { guard, level, top } of meters) {
      const dial =
        dials.get(guard) ?? layer.appendChild(h('div', { role: 'meter', 'aria-label': `Suspicion of guard ${guard}` }));
      dials.set(guard, dial);
      dial.ariaValueNow = (100 * level).toFixed(0);
      dial.textContent = level >= 1 ? '!' : '?';
      dial.classList.toggle('alarm', level >= 1);
      dial.style.cssText = `left: ${50 + 50 * top[0]}%; top: ${50 - 50 * top[1]}%; --level: ${level}turn`;
    }

    showGame(detail?.game ?? null);
    card.hidden = !detail;
    if (!detail) return;
    const { level, relativeShare, lightness, measured, guards, seeing, overflowed } = detail.overall;
    title.textContent = level >= 1 ? 'Intruder spotted' : seeing > 0 ? 'A guard is looking' : 'Intruder unseen';
    card.classList.toggle('alarm', level >= 1);
    [100 * relativeShare, lightness, 100 * level].forEach((value, index) => {
      rows[index].style.setProperty('--share', `${value}%`);
      rows[index].cells[1].textContent = index === 1 ? `L* ${value.toFixed(0)}` : `${value.toFixed(0)}%`;
    });
    // Without WebGPU nothing is measured, and meters fill at one rate.
    rows[0].hidden = rows[1].hidden = backend !== 'webgpu';
    picked.textContent = overflowed
      ? `${seeing} guards see an intruder, and only ${measured} are measured.`
      : `Seen by ${seeing} of ${guards} guards.`;
  };
}
