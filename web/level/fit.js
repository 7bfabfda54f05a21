// Says when sight range does not suit a level of one's own, and offers the cure.

import { button } from '../ui/dom.js';

/** A range of fewer cells or texels than this draws a blob, not sight. */
const TOO_FEW = 4;
/** The range that is offered instead, in cells or texels, and the camera's distance in ranges. */
const ENOUGH = 24;
const CAMERA_RANGES = 3;

/** @param {number} metres */
const rounded = (metres) => Number(metres.toPrecision(2));

/** @param {import('./levels.js').LevelPage} page */
export function watchFit({ api, levels, notices }) {
  /** The last that was said, so that a dismissed notice stays away. */
  let said = '';

  /** @param {number} range */
  const bakeFor = (range) => levels.reload({ ...levels.options, range: Math.ceil(range) });

  /** @param {number} range */
  async function widen(range) {
    api.setSettings({ range });
    const [scene, [unit]] = [api.getScene(), api.getUnits()];
    if (unit) api.setScene({ ...scene, camera: { x: unit.x, z: unit.z, yaw: -90, pitch: 52, distance: CAMERA_RANGES * range } });
    if (range > Number(api.level()?.bakeOptions.range)) await bakeFor(range);
  }

  function check() {
    const [level, { range, resolution }] = [api.level(), api.getSettings()];
    const side = level ? Math.max(level.max[0] - level.min[0], level.max[2] - level.min[2]) : 0;
    const [texel, cell] = [side / Number(resolution), level?.cellSize ?? 0];
    const [grain, metres] = [Math.max(texel, cell), Number(range)];
    const isTiny = level?.source !== 'demo' && metres > 0 && metres < TOO_FEW * grain;
    const message = isTiny
      ? `A sight range of ${metres} m is tiny on this level: a fog texel is ${rounded(texel)} m wide, and a map cell ${rounded(cell)} m.`
      : '';
    if (message === said) return;
    said = message;
    if (!isTiny) return notices.hide('fit');
    const wider = Math.min(rounded(ENOUGH * grain), api.fields().find(({ key }) => key === 'range')?.max ?? Infinity);
    const cure = button(`Set Sight range to ${wider} m`, 'Also bakes the map for that range', () => notices.guard(() => widen(wider)));
    notices.show('fit', message, { tone: 'warning', actions: wider > metres ? [cure] : [] });
  }

  api.on('level', check);
  api.on('change', ({ keys }) => keys.length > 0 && check());
  api.on('notice', ({ id, message, range }) => {
    if (id !== 'range' || !range) return;
    const cure = button(`Bake for ${Math.ceil(range)} m`, 'Bake this level again, in this browser', () => bakeFor(range));
    notices.show(id, message, { tone: 'warning', actions: [cure] });
  });
}
