// The camera's dials and buttons.

import { button, h } from '../ui/dom.js';
import { pickFiles } from '../ui/picker.js';

/** @import { Session, Shot } from './types.js' */

/** @type {(fov: number) => number} The focal length with that vertical angle on 35 mm film, in millimetres. */
export const focalLength = (fov) => 12 / Math.tan((fov * Math.PI) / 360);

/**
 * A slider runs from `from` to `to`, by ratios if `ratios` is set.
 * @type {{key: keyof Shot, label: string, help: string, from: number, to: number, ratios?: boolean,
 *   text: (value: number) => string}[]}
 */
const DIALS = [
  {
    key: 'focus',
    label: 'Focus',
    help: 'The distance that is sharp. Click a subject to focus on it.',
    from: 1,
    to: 400,
    ratios: true,
    text: (value) => `${value.toFixed(value < 20 ? 1 : 0)} m`,
  },
  {
    key: 'fNumber',
    label: 'Aperture',
    help: 'A low f-number blurs all but the distance in focus.',
    from: 1,
    to: 22,
    ratios: true,
    text: (value) => `f/${value.toFixed(1)}`,
  },
  {
    key: 'fov',
    label: 'Zoom',
    help: 'The focal length, as on 35 mm film.',
    from: 80,
    to: 6,
    ratios: true,
    text: (value) => `${focalLength(value).toFixed(0)} mm`,
  },
  {
    key: 'sunHeading',
    label: 'Sun direction',
    help: 'Where the light comes from.',
    from: 0,
    to: 360,
    text: (value) => `${value.toFixed(0)}°`,
  },
  {
    key: 'sunHeight',
    label: 'Sun height',
    help: 'A low sun is warm and throws long shadows.',
    from: 3,
    to: 88,
    text: (value) => `${value.toFixed(0)}°`,
  },
  {
    key: 'aside',
    label: 'Step aside',
    help: 'Leave the camera where it is, and see from the side what it counts.',
    from: -150,
    to: 150,
    text: (value) => (value ? `${value.toFixed(0)}°` : 'off'),
  },
];
const STEPS = 120;

/**
 * @param {Session} session
 * @param {typeof DIALS[number]} dial
 */
function createDial(session, { key, label, help, from, to, ratios, text }) {
  const [warp, unwarp] = ratios ? [Math.log, Math.exp] : [Number, Number];
  const input = h('input', { type: 'range', min: 0, max: STEPS, 'aria-label': label });
  input.oninput = () =>
    session.set({ [key]: unwarp(warp(from) + ((warp(to) - warp(from)) * input.valueAsNumber) / STEPS) });
  const reading = h('span', { class: 'muted' });
  const show = () => {
    const value = Number(session.shot[key]);
    input.valueAsNumber = ((warp(value) - warp(from)) / (warp(to) - warp(from))) * STEPS;
    input.ariaValueText = reading.textContent = text(value);
  };
  return { element: h('label', { title: help }, h('span', {}, label), reading, input), show };
}

/** @param {Session} session */
export function createControls(session) {
  /** @type {(label: string, help: string, run: () => unknown, kind?: string) => HTMLElement} */
  const action = (label, help, run, kind) => button(label, help, () => session.notices.guard(run), { kind });
  const dials = DIALS.map((dial) => createDial(session, dial));
  const overlay = action('Counted surface', 'Paint the surface that the figures count', () => {
    session.set({ overlay: !session.shot.overlay });
  });
  /** @type {[string, string, number, number][]} */
  const ways = [
    ['left', '←', 0, -1],
    ['ahead', '↑', 1, 0],
    ['back', '↓', -1, 0],
    ['right', '→', 0, 1],
  ];
  const steps = ways.map(([way, arrow, ahead, right]) =>
    button(`Walk ${way}`, `Walk a step ${way}`, () => session.walk(ahead, right), {
      icon: new Text(arrow),
      kind: 'icon',
    }),
  );
  const legend = h(
    'p',
    { class: 'legend card' },
    h('i', { class: 'key counted' }),
    'Counted',
    h('i', { class: 'key blocked' }),
    'Blocked, or out of frame',
  );
  const top = h(
    'div',
    { class: 'top card row' },
    action('Leave', 'Go back to the view from above (Escape)', () => session.close(), 'quiet'),
    action('Next unit', "Look through another unit's eyes", () => session.nextUnit(), 'quiet'),
    action(
      'Add model',
      'Pick or drop a GLB, glTF or OBJ as a subject; nothing is uploaded',
      async () => session.addModel(await pickFiles()),
      'quiet',
    ),
  );
  const bottom = h(
    'div',
    { class: 'bottom card', role: 'group', 'aria-label': 'Camera' },
    h('div', { class: 'dials' }, ...dials.map(({ element }) => element)),
    h('div', { class: 'extras' }, overlay, h('div', { class: 'row' }, ...steps)),
    action('Shutter', 'Take the picture and score it (Space)', () => session.release(), 'shutter icon'),
  );
  const show = () => {
    for (const dial of dials) dial.show();
    overlay.ariaPressed = String(session.shot.overlay);
    legend.hidden = !session.shot.aside;
  };
  return { element: h('div', { class: 'camera' }, top, legend, bottom), show };
}
