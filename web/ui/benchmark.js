// Time against viewers for each method, on the visitor's own GPU.

import { messageOf } from '../common/errors.js';
import { button, copy, dialog, h, svg } from './dom.js';

/** @import { BenchmarkRow, Fogline } from '../core/types.js' */

/** Okabe and Ito's colours, each with a dash of its own. */
const STYLES = {
  baked: ['#f0e442', ''],
  live: ['#56b4e9', '7 3'],
  traced: ['#d55e00', '2 3'],
  circle: ['#009e73', '9 3 2 3'],
};
const [LEFT, RIGHT, TOP, BOTTOM] = [58, 470, 12, 220];

/**
 * A logarithmic axis over whole powers of ten.
 * @param {number[]} values
 * @param {number} from
 * @param {number} to
 */
function axis(values, from, to) {
  const powers = values.map((value) => Math.log10(Math.max(value, 0.01)));
  const low = Math.floor(Math.min(...powers));
  const high = Math.max(low + 1, Math.ceil(Math.max(...powers)));
  return {
    ticks: Array.from({ length: high - low + 1 }, (_, index) => Number(`1e${low + index}`)),
    at: (/** @type {number} */ value) => from + ((to - from) * (Math.log10(Math.max(value, 0.01)) - low)) / (high - low),
  };
}

/** @param {BenchmarkRow[]} rows */
function plot(rows) {
  const x = axis(rows.length > 0 ? rows.map((row) => row.viewers) : [1, 10_000], LEFT, RIGHT);
  const y = axis(rows.length > 0 ? rows.map((row) => row.ms) : [0.1, 100], BOTTOM, TOP);
  const lines = Object.entries(STYLES).flatMap(([method, [color, dash]], index) => {
    const points = rows.filter((row) => row.method === method).map((row) => [x.at(row.viewers), y.at(row.ms)]);
    const stroke = { fill: 'none', stroke: color, 'stroke-width': 2, 'stroke-dasharray': dash };
    return [
      svg('polyline', { ...stroke, points: points.join(' ') }),
      ...points.map(([cx, cy]) => svg('circle', { cx, cy, r: 3, fill: color })),
      svg('path', { ...stroke, d: `M${RIGHT + 12},${TOP + 8 + index * 18}h24` }),
      svg('text', { x: RIGHT + 42, y: TOP + 11 + index * 18 }, method),
    ];
  });
  return svg(
    'svg',
    { class: 'plot', viewBox: '0 0 560 256', role: 'img', 'aria-label': 'Time of a sight update against viewers' },
    ...x.ticks.flatMap((tick) => [
      svg('path', { class: 'grid', d: `M${x.at(tick)},${TOP}V${BOTTOM}` }),
      svg('text', { x: x.at(tick), y: BOTTOM + 14, 'text-anchor': 'middle' }, tick.toLocaleString('en')),
    ]),
    ...y.ticks.flatMap((tick) => [
      svg('path', { class: 'grid', d: `M${LEFT},${y.at(tick)}H${RIGHT}` }),
      svg('text', { x: LEFT - 6, y: y.at(tick) + 3, 'text-anchor': 'end' }, `${tick} ms`),
    ]),
    svg('text', { x: (LEFT + RIGHT) / 2, y: BOTTOM + 31, 'text-anchor': 'middle' }, 'moving viewers'),
    ...lines,
  );
}

/**
 * Opens the benchmark's window. Closing it stops a run.
 * @param {Fogline} api
 */
export function openBenchmark(api) {
  /** @type {BenchmarkRow[]} */
  let rows = [];
  let running = new AbortController();
  const { backend, adapter, software } = api.stats();
  const { resolution, range } = api.getSettings();
  const setting =
    `${api.level()?.name}, ${resolution} texels, ${range} m range; ` +
    `${backend} on ${adapter}${software ? ' (a software adapter)' : ''}`;
  const results = () =>
    [`Fogline sight update: ${setting}`, '', '| Method | Viewers | ms |', '|---|---:|---:|']
      .concat(rows.map(({ method, viewers, ms }) => `| ${method} | ${viewers} | ${ms.toFixed(2)} |`))
      .join('\n');

  const figure = h('div', {}, plot(rows));
  const state = h('span', { class: 'muted', role: 'status' });
  const start = button('Run', 'Time each method with more and more viewers', run, { kind: 'primary' });
  const stop = button('Stop', 'Stop, and keep what was measured', () => running.abort());
  const take = button('Copy results', 'Copy the figures as a Markdown table', async () => {
    if (await copy(results())) state.textContent = 'Copied.';
  });
  stop.disabled = take.disabled = true;

  /** @param {BenchmarkRow} row */
  function onRow(row) {
    rows.push(row);
    figure.replaceChildren(plot(rows));
    state.textContent = `${row.method}, ${row.viewers} viewers: ${row.ms.toFixed(2)} ms`;
    take.disabled = false;
  }

  async function run() {
    rows = [];
    running = new AbortController();
    [start.disabled, stop.disabled] = [true, false];
    state.textContent = 'Running…';
    const outcome = await api.benchmark({ signal: running.signal, onRow }).then(() => 'Done.', messageOf);
    state.textContent = running.signal.aborted ? 'Stopped.' : outcome;
    [start.disabled, stop.disabled] = [false, true];
  }

  const about = h('p', { class: 'muted' }, `One sight update with every viewer moving: ${setting}.`);
  dialog('Benchmark', about, figure, h('div', { class: 'row' }, start, stop, take, state)).addEventListener('close', () =>
    running.abort(),
  );
}
