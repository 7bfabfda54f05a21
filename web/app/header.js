// The buttons at the top: the tour, opening a level, the link, undo, reset and help.

import { saveZip } from '../level/zip.js';
import { button, copy, dialog, h, slot } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { pickFiles } from '../ui/picker.js';
import { History, listenForUndo } from './history.js';

/** @import { Page } from './types.js' */

const CONTROLS = [
  ['Move a unit or a box', 'Drag it', 'Shift + arrows'],
  ['Select', 'Click it, or Shift + drag a box', 'N for the next unit; Esc for none'],
  ['Send the selection, use a tool', 'Click the ground', 'Enter, at the centre of the view'],
  ['Open or shut a door', 'Click it', 'Enter, at the centre of the view'],
  ['Draw on a flat map', 'Drag, or click each end; right-drag or two fingers pan', 'Shift for no snapping; Esc stops'],
  ['Pan', 'Drag the ground, or the minimap', 'Arrows, or W A S D'],
  ['Orbit and tilt', 'Right-drag, or two fingers', 'Q E and R F'],
  ['Zoom', 'Wheel, or pinch', '+ and −'],
  ['Look at another storey', 'The arrows at the right, or select a unit there', 'Page Up and Page Down, or ] and ['],
  ['Move a unit to another storey', 'Show that storey, then drag it or send it there', 'Shift + Page Up and Page Down'],
  ['Undo and redo', 'The arrows at the top', 'Ctrl + Z and Ctrl + Shift + Z, anywhere'],
];

function showHelp() {
  const head = ['To', 'Mouse or touch', 'Keys, with the scene focused'].map((text) => h('th', { scope: 'col' }, text));
  const rows = CONTROLS.map(([what, ...ways]) =>
    h('tr', {}, h('th', { scope: 'row' }, what), ...ways.map((way) => h('td', {}, way))),
  );
  dialog(
    'Controls',
    h('table', {}, h('thead', {}, h('tr', {}, ...head)), h('tbody', {}, ...rows)),
    h('h3', {}, 'Your own level'),
    h(
      'p',
      {},
      'Drop a heightmap (PNG, RAW, R16, EXR, TIFF), a mesh (glTF, GLB, OBJ), a grid (.map, Tiled), a baked folder ' +
        'or a saved zip on the page. It is read and baked in this browser: nothing is uploaded.',
    ),
    h('p', { class: 'muted' }, "The baked map builds on Changhwi Park's FOV mapping."),
  );
}

/**
 * Copies a link to the present state, and says so if its level has to travel with it.
 * @param {Page} page
 */
async function copyLink(page) {
  const { address, notices } = page;
  const copied = await copy(address.href());
  if (address.page.local) {
    const save = button('Save zip', 'Save the level, its map and the settings', () => notices.guard(() => saveZip(page)), {
      kind: 'primary',
    });
    const message = 'This level is only in your browser, so its zip must go with the link.';
    notices.show('copied', copied ? `Link copied. ${message}` : message, { tone: 'warning', actions: [save] });
  } else if (copied) {
    notices.show('copied', 'Link copied.', { brief: true });
  }
}

/** @param {Page} page */
function undoButtons(page) {
  const history = new History(page);
  const guard = (/** @type {() => unknown} */ action) => page.notices.guard(action);
  const kind = 'quiet icon';
  const undo = button('Undo', 'Take back the last change (Ctrl+Z)', () => guard(() => history.undo()), { icon: icon('undo'), kind });
  const redo = button('Redo', 'Make it again (Ctrl+Shift+Z)', () => guard(() => history.redo()), { icon: icon('redo'), kind });
  const refresh = () => ([undo.disabled, redo.disabled] = [history.past.length === 0, history.future.length === 0]);
  history.addEventListener('change', refresh);
  refresh();
  listenForUndo(history, guard);
  return [undo, redo];
}

/** @param {Page} page */
export function createHeader(page) {
  const { api, address, notices, levels, tour } = page;
  const reset = async () => {
    await tour.leave();
    api.reset();
    address.update({});
  };
  /** @type {(label: string, help: string, name: Parameters<typeof icon>[0], run: () => unknown) => HTMLElement} */
  const action = (label, help, name, run) => button(label, help, () => notices.guard(run), { icon: icon(name), kind: 'quiet' });
  slot('actions').append(
    action('Tour', 'See how the fog is made, step by step', 'tour', () => tour.start()),
    action('Open level', 'Pick a heightmap, mesh, grid or saved zip; nothing is uploaded', 'open', async () => {
      await levels.offer(await pickFiles());
    }),
    action('Copy link', 'Copy a link to these settings, this camera and what you placed', 'link', () => copyLink(page)),
    ...undoButtons(page),
    action('Reset', 'Go back to the default settings and scene. Your own level stays, and Undo takes it back.', 'reset', reset),
    action('Help', 'List the mouse, touch and keyboard controls', 'help', showHelp),
  );

  const full = /** @type {HTMLAnchorElement} */ (slot('full'));
  const refresh = () => {
    document.body.classList.toggle('embed', Boolean(address.page.embed));
    if (address.page.embed) full.href = address.href({ embed: false });
  };
  for (const event of ['navigate', 'update']) address.addEventListener(event, refresh);
}
