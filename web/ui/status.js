// Which backend runs, what it lacks, what each pass costs, and how much of the map has come.

import { h, slot } from './dom.js';

/** @import { Fogline, Stats } from '../core/types.js' */

const REFRESH_MS = 500;
const BACKENDS = { webgpu: 'WebGPU', webgl2: 'WebGL2' };

/**
 * Calls `refresh` at most twice a second, and only when frames are drawn, so that a hidden tab stays idle.
 * @param {Fogline} api
 * @param {() => void} refresh
 */
export function onFrames(api, refresh) {
  let timer = 0;
  api.on('frame', () => {
    timer ||= setTimeout(() => {
      timer = 0;
      refresh();
    }, REFRESH_MS);
  });
}

/** @param {Stats} stats */
function figures(stats) {
  const passes = Object.entries(stats.passes);
  const longest = Math.max(1e-6, ...passes.map(([, ms]) => ms));
  /** @type {(name: string, value: string, share?: number) => HTMLElement} */
  const row = (name, value, share = 0) =>
    h('tr', { style: `--share: ${share * 100}%` }, h('th', { scope: 'row' }, name), h('td', {}, value));
  const viewers = Object.entries(stats.viewers).filter(([, count]) => count > 0);
  return [
    ...passes.map(([name, ms]) => row(name, `${ms.toFixed(2)} ms`, ms / longest)),
    row('whole frame', `${stats.frameMs.toFixed(1)} ms`),
    row('units', String(stats.units)),
    ...viewers.map(([source, count]) => row(`viewers, ${source}`, String(count))),
    row('map tiles', `${stats.tilesLoaded} of ${stats.tilesTotal}`),
    ...(stats.tilesOutdated ? [row('tiles to mend', String(stats.tilesOutdated))] : []),
    row('GPU memory', `${(stats.gpuBytes / 2 ** 20).toFixed(1)} MiB`),
    row('picture resolution', `${Math.round(stats.renderScale * 100)}%`),
  ];
}

/** @param {Fogline} api */
export function createStatus(api) {
  const summary = h('summary', { title: "Show the backend and each pass's time" });
  const about = h('div');
  const table = h('table', { class: 'figures', 'aria-label': 'Time of each pass' });
  const details = h('details', { class: 'card', hidden: true, ontoggle: refresh }, summary, about, table);
  slot('status').append(details);

  function refresh() {
    const stats = api.stats();
    const limited = stats.unavailable.length > 0;
    const parts = [BACKENDS[stats.backend], stats.software && 'software', limited && 'some features unavailable'];
    summary.textContent = parts.filter(Boolean).join(' · ');
    details.classList.toggle('limited', limited);
    details.hidden = false;
    about.replaceChildren(
      h('p', { class: 'muted' }, stats.adapter),
      limited ? h('p', {}, `Unavailable here: ${stats.unavailable.join('; ')}.`) : '',
    );
    if (details.open) table.replaceChildren(...figures(stats));
  }
  api.ready.then(refresh, () => {});
  api.on('backend', refresh);
  onFrames(api, () => (details.open || details.hidden) && refresh());
}

/** A labelled bar in the left column. */
export class Progress {
  #label = h('span');
  #count = h('span', { class: 'muted' });
  #bar = h('progress');
  #card;

  /**
   * @param {string} id
   * @param {HTMLElement} [action] Such as a cancel button.
   */
  constructor(id, action) {
    const text = h('div', {}, h('p', {}, this.#label, this.#count), this.#bar);
    this.#card = h('div', { id, class: 'card progress', hidden: true }, text, action);
    slot('progress').append(this.#card);
  }

  /**
   * @param {string} label
   * @param {number} [done]
   * @param {number} [total] Without it, the bar shows only that work goes on.
   */
  show(label, done = 0, total = 0) {
    this.#card.hidden = false;
    this.#label.textContent = this.#bar.ariaLabel = label;
    this.#count.textContent = total ? `${done} / ${total}` : '';
    if (total) this.#bar.value = done / total;
    else this.#bar.removeAttribute('value');
  }

  hide() {
    this.#card.hidden = true;
  }
}

/**
 * Shows how much of a streamed map has come.
 * @param {Fogline} api
 */
export function showStreaming(api) {
  const progress = new Progress('streaming');
  api.on('level', () => progress.hide());
  api.on('progress', ({ slot: which, loaded, total, failed }) => {
    if (which !== 'main') return;
    if (loaded + failed < total && api.level()?.source !== 'local') progress.show('Loading map tiles', loaded, total);
    else progress.hide();
  });
}
