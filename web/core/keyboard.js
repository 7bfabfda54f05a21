// The camera, the units and the tools, by keyboard on the focused canvas.

import { isPen } from './pointer.js';

/** @import { App } from './wasm.js' */

const HELP =
  'The level. Arrow keys pan, Q and E orbit, R and F tilt, plus and minus zoom. N selects the next unit, ' +
  'Shift with an arrow moves the selection, comma and full stop turn it, Escape clears it. ' +
  'Page Up and Page Down show another storey, and with Shift move the selection there. ' +
  'Enter uses the tool at the centre of the view.';
/** Steps of one key press: a share of the view, degrees, and a factor. */
const PAN = 0.08;
const TURN = 5;
const ZOOM = 1.12;

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyW: [0, 1],
  KeyS: [0, -1],
};

/** @type {Record<string, (app: App, shift: boolean) => void>} */
const ACTIONS = {
  q: (app) => app.orbit(-TURN, 0),
  e: (app) => app.orbit(TURN, 0),
  r: (app) => app.orbit(0, TURN),
  f: (app) => app.orbit(0, -TURN),
  '+': (app) => app.zoom(1 / ZOOM, 0, 0),
  '=': (app) => app.zoom(1 / ZOOM, 0, 0),
  '-': (app) => app.zoom(ZOOM, 0, 0),
  ',': (app) => app.turnSelection(-3 * TURN),
  '.': (app) => app.turnSelection(3 * TURN),
  n: (app, backwards) => app.selectNext(backwards),
  pageup: (app, shift) => (shift ? app.liftSelection(true) : app.stepStorey(true)),
  pagedown: (app, shift) => (shift ? app.liftSelection(false) : app.stepStorey(false)),
  ']': (app) => app.stepStorey(true),
  '[': (app) => app.stepStorey(false),
  enter: (app) => app.click(0, 0, 0.05, false),
  escape: (app) => app.select('[]'),
};

/**
 * @param {HTMLCanvasElement} canvas
 * @param {App} app
 * @param {{enabled: () => boolean, tool: () => string, putToolDown: () => void, acted: () => void}} host
 */
export function listenToKeys(canvas, app, host) {
  canvas.tabIndex = 0;
  canvas.setAttribute('role', 'application');
  canvas.setAttribute('aria-label', HELP);
  // A pen is stopped wherever the focus is, since that stays on its button until the first click.
  addEventListener('keydown', (event) => {
    const isElsewhere = event.target instanceof Element && event.target.closest('dialog, input');
    if (event.key !== 'Escape' || isElsewhere || !canvas.isConnected || !host.enabled() || !isPen(host.tool())) return;
    if (!app.stopDrawing()) host.putToolDown();
    host.acted();
  });
  canvas.addEventListener('keydown', (event) => {
    if (!host.enabled() || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = ACTIONS[event.key.toLowerCase()];
    const direction = DIRECTIONS[event.code] ?? DIRECTIONS[event.key];
    if (action) action(app, event.shiftKey);
    else if (!direction) return;
    else if (event.shiftKey) app.nudgeSelection(...direction);
    else app.pan(direction[0] * PAN, direction[1] * PAN, 0, 0);
    event.preventDefault();
    host.acted();
  });
}
