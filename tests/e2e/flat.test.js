// A flat level: its picture, its doors, drawing on it, and what a link and a zip keep of that.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { arrange, call } from './harness/arena.js';
import { pageTest, pixels, whenReady } from './harness/index.js';
import { load } from './harness/levels.js';
import { LIGHT, choose, copyLink, notice, press, saved, settings, settle } from './harness/ui.js';

const points = (...list) => list.map(([x, y]) => ({ x, y }));
/** Of 12 × 8 squares, and parted at x = 6 by a wall with a door from z = 3 to 4. */
const ROOMS = JSON.stringify({
  format: 0.3,
  resolution: { map_origin: { x: 0, y: 0 }, map_size: { x: 12, y: 8 }, pixels_per_grid: 16 },
  line_of_sight: [points([6, 0], [6, 3]), points([6, 4], [6, 8])],
  portals: [{ position: { x: 6, y: 3.5 }, bounds: points([6, 3], [6, 4]), closed: true }],
});
/** A scout, an enemy behind the door, and one in the scout's room. */
const UNITS = [{ id: 1, team: 0, x: 2, z: 3.5 }, { id: 2, team: 1, x: 10, z: 3.5 }, { id: 3, team: 1, x: 2, z: 7 }];
const [PAPER, SHUT_DOOR] = [[240, 224, 200], [255, 148, 32]];

const showPaper = (page) =>
  page.evaluate((color) => {
    const image = new ImageData(new Uint8ClampedArray([...color, 255]), 1, 1);
    window.fogline.showArt({ image, area: [0, 0, 12, 8] });
  }, PAPER);

async function onScreen(page, x, z) {
  const at = await call(page, 'toScreen', x, z);
  return [at.x, at.y];
}

async function isColor(page, [x, z], color, tolerance) {
  await settle(page);
  const [{ data, width }, [column, row]] = [await pixels(page), (await onScreen(page, x, z)).map(Math.floor)];
  return color.every((value, channel) => Math.abs(data[4 * (row * width + column) + channel] - value) <= tolerance);
}

async function drag(page, from, to) {
  await page.mouse.move(...(await onScreen(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, ...to)), { steps: 2 });
  await page.mouse.up();
}

pageTest('a flat level shows its picture, and its lines are opened, drawn and kept', async ({ open, t }) => {
  const page = await open(LIGHT.replace('half', 'full'), { viewport: { width: 600, height: 560 }, hasTouch: true });
  await press(page, 'Not now');
  await load(page, 'rooms.uvtt', ROOMS, { cellSize: 1 });
  await page.addStyleTag({ content: '#side { display: none }' });
  await showPaper(page);
  const lines = () => call(page, 'getLines');
  const tap = async (x, z) => page.touchscreen.tap(...(await onScreen(page, x, z)));

  await t.test('it opens from above, whole, in its own colours, under an overlay that can be hidden', async () => {
    assert.deepEqual(await arrange(page, { setUnits: UNITS }), [3]);
    const [[left, top], [right, alsoTop], [, bottom]] = await Promise.all([[0, 0], [12, 0], [12, 8]].map((at) => onScreen(page, ...at)));
    const tools = await page.locator('#legend').boundingBox();
    assert.ok(left >= 0 && right <= 600 && right - left > 400 && Math.abs(top - alsoTop) < 0.1 && bottom <= tools.y);
    assert.ok(await isColor(page, [4, 2], PAPER, 1));
    assert.ok(!(await isColor(page, [8, 6], PAPER, 100)));
    await call(page, 'setSettings', { revealAll: true });
    assert.ok(await isColor(page, [6, 3.5], SHUT_DOOR, 50));
    await page.getByLabel('Overlay', { exact: true }).uncheck();
    assert.ok(await isColor(page, [6, 3.5], PAPER, 1));
    await call(page, 'setSettings', { revealAll: false, overlay: true });
  });

  await t.test('a click opens a door, undo shuts it, and so does a script', async () => {
    await page.mouse.move(...(await onScreen(page, 5.9, 3.5)));
    assert.equal(await page.locator('#view').evaluate((view) => view.style.cursor), 'pointer');
    await page.mouse.click(...(await onScreen(page, 5.9, 3.5)));
    assert.deepEqual(await arrange(page), [2, 3]);
    await press(page, 'Undo');
    assert.deepEqual(await arrange(page), [3]);
    await call(page, 'setDoor', 0, true);
    assert.deepEqual(await call(page, 'doors'), [{ kind: 'door', id: '0', open: true, points: [[6, 3], [6, 4]] }]);
    await tap(6.2, 3.5);
    assert.deepEqual(await arrange(page), [3]);
    assert.equal((await call(page, 'getScene')).levelEdits, undefined);
  });

  await t.test('bad doors and lines are refused with their cause', async () => {
    const before = await lines();
    await assert.rejects(call(page, 'setDoor', 'attic', true), /setDoor: .*attic/);
    await assert.rejects(call(page, 'setLines', [{ points: [[0, 0], [1, NaN]] }]), /line 0: points\[1\]\[1\] must be a finite number/);
    await assert.rejects(call(page, 'setLines', [{ points: [[0, 0], [1, 1]], kind: 'moat' }]), /line 0: "moat" is no kind of line/);
    assert.deepEqual(await lines(), before);
  });

  await t.test('taps draw a run of walls that snaps, a drag puts a window in it, and Erase takes that out', async () => {
    await press(page, 'Draw wall');
    for (const at of [[0.1, 5.4], [4.1, 5.6], [5.9, 5.4]]) await tap(...at);
    await page.keyboard.press('Escape');
    assert.deepEqual((await lines()).slice(3).map((line) => line.points), [[[0, 5.5], [4, 5.5]], [[4, 5.5], [6, 5.5]]]);
    assert.deepEqual(await arrange(page), []);
    await press(page, 'Draw window');
    await drag(page, [1.1, 5.6], [2.9, 5.4]);
    assert.deepEqual((await lines()).at(-1), { kind: 'window', points: [[1, 5.5], [3, 5.5]] });
    assert.deepEqual(await arrange(page), [3]);
    await page.keyboard.press('Escape');
    assert.equal((await settings(page)).tool, 'select');
    await press(page, 'Erase');
    await tap(2, 5.6);
    assert.deepEqual((await lines()).map((line) => line.kind), ['wall', 'wall', 'door', 'wall', 'wall', 'wall']);
    await press(page, 'Undo');
    await settle(page);
    assert.equal((await lines()).at(-1).kind, 'window');
  });

  await t.test('a link and a zip keep the lines and the doors', async () => {
    await call(page, 'setDoor', '0', true);
    await page.addStyleTag({ content: '#side { display: flex }' });
    const [edited, link] = [await lines(), await copyLink(page)];
    assert.ok(link.length < 800, link);
    const zip = await saved(page, () => notice(page, 'its zip must go').getByRole('button', { name: 'Save zip' }).click());
    await page.reload();
    await whenReady(page);
    assert.deepEqual([await arrange(page), await lines()], [[2, 3], edited]);

    const other = await open(LIGHT, { webgpu: false });
    await choose(other, { name: 'rooms.zip', mimeType: 'application/zip', buffer: readFileSync(zip) }, () => press(other, 'Open level'));
    await other.locator('#legend', { hasText: 'Window' }).waitFor();
    assert.deepEqual([await arrange(other, { setUnits: UNITS }), await call(other, 'getLines')], [[2, 3], edited]);
    await showPaper(other);
    assert.ok(await isColor(other, [4, 2], PAPER, 1));
  });
});
