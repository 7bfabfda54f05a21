// Each subject's figures, live, beside it in the viewfinder.

import { h } from '../ui/dom.js';

/** @import { Figures, Session } from './types.js' */

const MOST = 8;
/** A label's size and its distance from the edges, in CSS pixels. */
const [WIDTH, HEIGHT, MARGIN] = [128, 84, 8];

/** @type {[string, string, (figures: Figures) => number, (figures: Figures) => string][]} Name, help, bar and text. */
export const FIGURES = [
  ['Surface', 'Share of the whole surface that is seen', (f) => f.share, (f) => `${(100 * f.share).toFixed(0)}%`],
  [
    'In view',
    'That share, over what would be seen with nothing in the way and no frame',
    (f) => f.relativeShare,
    (f) => `${(100 * f.relativeShare).toFixed(0)}%`,
  ],
  ['Light', 'Mean CIELAB lightness, from 0 to 100', (f) => f.lightness / 100, (f) => `L* ${f.lightness.toFixed(0)}`],
  ['Focus', 'Mean sharpness, from 0 to 1', (f) => f.focus, (f) => f.focus.toFixed(2)],
];

/** @param {Session} session */
function createLabel(session) {
  const title = h('strong');
  const rows = FIGURES.map(([name, help]) => h('span', { title: help }, name, h('b')));
  const element = h('button', { type: 'button', class: 'label', title: 'Focus on this subject' }, title, ...rows);
  /** @param {Figures} figures */
  const show = (figures) => {
    title.textContent = element.dataset.name = figures.name;
    element.onclick = () => session.set({ focus: figures.depth });
    FIGURES.forEach(([, , bar, text], index) => {
      rows[index].style.setProperty('--share', `${100 * bar(figures)}%`);
      /** @type {Element} */ (rows[index].lastChild).textContent = text(figures);
    });
  };
  return { element, show };
}

/**
 * Roughly where a subject is in a picture of that size.
 * @param {Figures} figures
 * @param {number[]} size
 */
function outline({ top, foot }, [width, height]) {
  const [x, high, low] = [
    ((top?.[0] ?? 0) + 1) * width,
    (1 - (top?.[1] ?? 1)) * height,
    (1 - (foot?.[1] ?? -1)) * height,
  ].map((twice) => twice / 2);
  const half = Math.min(0.3 * (low - high), 60);
  return new DOMRect(x - half, high, 2 * half, low - high);
}

/** @type {(a: DOMRect, b: DOMRect) => boolean} */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/**
 * The first place beside a subject that is on the screen and clear of `taken`, and if it can be, of `subjects`.
 * @param {DOMRect} subject
 * @param {number[]} size Of the picture.
 * @param {DOMRect[]} taken
 * @param {DOMRect[]} subjects
 */
function findRoom({ left, right, top, bottom }, [width, height], taken, subjects) {
  const [before, middle, after] = [left - MARGIN - WIDTH, (left + right - WIDTH) / 2, right + MARGIN];
  const [above, below] = [top - HEIGHT - MARGIN, top + HEIGHT + MARGIN];
  const places = [
    [after, top],
    [before, top],
    [middle, above],
    [after, below],
    [before, below],
    [middle, bottom + MARGIN],
  ];
  /** @type {(value: number, room: number) => number} */
  const within = (value, room) => Math.max(MARGIN, Math.min(room - MARGIN, value));
  const free = places
    .map(([x, y]) => new DOMRect(within(x, width - WIDTH), within(y, height - HEIGHT), WIDTH, HEIGHT))
    .filter((place) => !taken.some((other) => overlap(place, other)));
  return free.find((place) => !subjects.some((other) => overlap(place, other))) ?? free[0];
}

/** @param {Session} session */
export function createLabels(session) {
  const labels = Array.from({ length: MOST }, () => createLabel(session));
  const element = h('div', { class: 'labels' }, ...labels.map((label) => label.element));
  const show = () => {
    const cards = element.parentElement?.querySelectorAll('.camera > .card') ?? [];
    const taken = [...cards].map((card) => card.getBoundingClientRect());
    const size = [element.clientWidth, element.clientHeight];
    const seen = session.shot.aside ? [] : session.figures.subjects.filter(({ share }) => share > 0);
    const outlines = seen.map((figures) => outline(figures, size));
    labels.forEach((label, index) => {
      const room = seen[index] && findRoom(outlines[index], size, taken, outlines);
      label.element.hidden = !room;
      if (!room) return;
      taken.push(room);
      label.element.style.translate = `${Math.round(room.x)}px ${Math.round(room.y)}px`;
      label.show(seen[index]);
    });
  };
  return { element, show };
}
