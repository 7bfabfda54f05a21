// The side-on plot of what the selected unit sees towards the pointer.

import { h, slot, svg } from './dom.js';

/** @import { Fogline, Inspection } from '../core/types.js' */

const [WIDTH, LEFT, RIGHT, TOP, BOTTOM] = [320, 42, 314, 8, 104];

/** @param {Inspection} cut */
function plot(cut) {
  const heights = cut.terrain.flatMap(([, height]) => height ?? []);
  const low = Math.min(cut.eye, ...heights) - 0.5;
  const high = Math.max(cut.eye, ...heights, low + 3) + 1;
  const x = (/** @type {number} */ distance) => LEFT + ((RIGHT - LEFT) * distance) / (cut.range || 1);
  const y = (/** @type {number} */ height) => BOTTOM - ((BOTTOM - TOP) * (height - low)) / (high - low);
  /** @type {(at: number, top: number, text: string, anchor?: string) => SVGElement} */
  const label = (at, top, text, anchor = 'end') => svg('text', { x: at, y: top, 'text-anchor': anchor }, text);
  /** @type {(spans: [number, number][], top: number, height: number, kind: string) => SVGElement[]} */
  const bars = (spans, top, height, kind) =>
    spans.map(([from, to]) => {
      const width = Math.max(0, x(Math.min(to, cut.range)) - x(from));
      return svg('rect', { class: kind, x: x(from), y: top, width, height });
    });
  /** @type {(name: string, spans: [number, number][], top: number) => SVGElement[]} */
  const strip = (name, spans, top) => [
    label(LEFT - 5, top + 7, name),
    ...bars([[0, cut.range]], top, 7, 'unseen'),
    ...bars(spans, top, 7, 'seen'),
  ];

  const ground = cut.terrain.map(([distance, height]) => `${x(distance)},${y(height ?? low)}`).join('L');
  const rays = cut.rays.map(([distance, height]) => `M${x(0)},${y(cut.eye)}L${x(distance)},${y(height)}`).join('');
  const seen = cut.spans.map(([from, to]) => `${from.toFixed(1)} to ${to.toFixed(1)} m`).join(', ');
  const box = { x: LEFT, y: TOP, width: RIGHT - LEFT, height: BOTTOM - TOP };
  return svg(
    'svg',
    { class: 'plot', viewBox: `0 0 ${WIDTH} 146`, role: 'img', 'aria-label': `Seen: ${seen || 'nothing'}` },
    ...bars(cut.spans, TOP, BOTTOM - TOP, 'glow'),
    // An inner picture clips the rays that leave the plot.
    svg(
      'svg',
      { ...box, viewBox: Object.values(box).join(' ') },
      svg('path', { class: 'ray', d: rays }),
      ground && svg('path', { class: 'ground', d: `M${x(0)},${BOTTOM}L${ground}V${BOTTOM}Z` }),
      svg('path', { class: 'pointer', d: `M${x(cut.pointer)},${TOP}V${BOTTOM}` }),
    ),
    svg('circle', { class: 'seen', cx: x(0), cy: y(cut.eye), r: 3 }),
    label(LEFT - 5, TOP + 7, `${high.toFixed(0)} m`),
    label(LEFT - 5, BOTTOM, `${low.toFixed(0)} m`),
    ...strip(cut.source, cut.spans, BOTTOM + 6),
    ...strip('exact', cut.exact, BOTTOM + 17),
    label(LEFT, 142, '0', 'start'),
    label(x(cut.range / 2), 142, `${Math.round(cut.range / 2)}`, 'middle'),
    label(RIGHT, 142, `${Math.round(cut.range)} m`),
  );
}

/** @param {Fogline} api */
export function createInspector(api) {
  const card = h('section', { id: 'inspector', class: 'card', hidden: true });
  slot('readouts').append(card);

  /** @param {Inspection | null} cut */
  function draw(cut) {
    card.replaceChildren(
      h('h2', {}, cut ? `Unit ${cut.id}, looking towards ${Math.round(cut.direction)}°` : 'Inspector'),
      cut ? plot(cut) : h('p', { class: 'muted' }, 'Select a unit, then point at the ground around it.'),
    );
  }
  function refresh() {
    card.hidden = !api.getSettings().inspector;
    if (!card.hidden) draw(api.inspect());
  }
  api.on('inspect', draw);
  api.on('change', ({ keys }) => keys.includes('inspector') && refresh());
  api.ready.then(refresh, () => {});
}
