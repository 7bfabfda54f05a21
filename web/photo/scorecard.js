// What the shutter gives: the picture, and a score for each subject in it.

import { button, dialog, download, h } from '../ui/dom.js';
import { focalLength } from './controls.js';
import { FIGURES } from './labels.js';

/** @import { Figures, Shot } from './types.js' */

/** Lightness in this range earns full marks. */
const WELL_LIT = [50, 80];
/** So does a subject that is this share of the frame's height. */
const LARGE = 0.4;
const MOST = 8;

/**
 * Up to 100 for a subject that is whole, well lit, sharp and large.
 * @param {Figures} figures
 */
function score({ relativeShare, lightness, focus, top, foot }) {
  const light = Math.min(1, lightness / WELL_LIT[0], 1 - (lightness - WELL_LIT[1]) / 40);
  const size = top && foot ? Math.min(1, Math.abs(top[1] - foot[1]) / 2 / LARGE) : 1;
  return Math.round(100 * relativeShare * light * focus * Math.sqrt(size));
}

/**
 * The picture with the table printed beneath it.
 * @param {ImageBitmap} picture
 * @param {string} caption
 * @param {string[][]} table
 */
async function print(picture, caption, table) {
  const width = Math.max(picture.width, 640);
  const [height, line] = [Math.round((picture.height * width) / picture.width), width / 36];
  const canvas = new OffscreenCanvas(width, Math.round(height + line * (table.length + 2.2)));
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.fillStyle = '#131926';
  pen.fillRect(0, 0, width, canvas.height);
  pen.drawImage(picture, 0, 0, width, height);
  pen.font = `${line * 0.62}px system-ui, sans-serif`;
  [[caption], ...table].forEach((cells, row) => {
    pen.fillStyle = ['#ffcf70', '#a3aec2'][row] ?? '#e9edf5';
    cells.forEach((cell, column) => {
      const [x, room] = column ? [0.2 + 0.13 * column, 0.12] : [0.03, row ? 0.28 : 0.94];
      pen.fillText(cell, x * width, height + line * (row + 1.3), room * width);
    });
  });
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/**
 * @param {Blob} blob
 * @param {Figures[]} subjects
 * @param {Shot} shot
 */
export async function showScorecard(blob, subjects, { fov, fNumber, focus }) {
  const seen = subjects
    .filter(({ share }) => share > 0)
    .sort((a, b) => score(b) - score(a))
    .slice(0, MOST);
  const total = seen.reduce((sum, figures) => sum + score(figures), 0);
  const head = ['Subject', ...FIGURES.map(([name]) => name), 'Points'];
  const rows = seen.map((figures) => [
    figures.name,
    ...FIGURES.map(([, , , text]) => text(figures)),
    String(score(figures)),
  ]);
  const lens = `${focalLength(fov).toFixed(0)} mm, f/${fNumber.toFixed(1)}, focused at ${focus.toFixed(1)} m`;

  const picture = await createImageBitmap(blob);
  const shown = h('canvas', {
    width: picture.width,
    height: picture.height,
    role: 'img',
    'aria-label': 'Your picture',
  });
  shown.getContext('2d')?.drawImage(picture, 0, 0);
  const table = h(
    'table',
    {},
    h('thead', {}, h('tr', {}, ...head.map((text) => h('th', { scope: 'col' }, text)))),
    h(
      'tbody',
      {},
      ...rows.map(([name, ...cells]) =>
        h('tr', {}, h('th', { scope: 'row' }, name), ...cells.map((cell) => h('td', {}, cell))),
      ),
    ),
  );
  const save = async () =>
    download('fogline-photo.png', await print(picture, `${total} points · ${lens}`, [head, ...rows]));
  dialog(
    `${total} points`,
    shown,
    rows.length ? table : h('p', {}, 'No subject is in this picture.'),
    h(
      'div',
      { class: 'row' },
      button('Save picture', 'Save the picture and its scorecard as a PNG', save, { kind: 'primary' }),
      h('span', { class: 'muted' }, `${lens}. Whole, well lit, sharp and large earns 100.`),
    ),
  ).classList.add('scorecard');
}
