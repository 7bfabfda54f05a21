// Levels of terrain with objects, and edits to them by script, mouse and touch.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { arrange, call, fogAt } from './harness/arena.js';
import { changedShare, pageTest, pixels, whenReady } from './harness/index.js';
import { COARSE, grid, load } from './harness/levels.js';
import { LIGHT, choose, copyLink, notice, press, saved, settle } from './harness/ui.js';

const SIDE = 49;
/** A scout, an enemy behind the level's wall, and one in the open. */
const UNITS = [{ id: 1, team: 0, x: 10, z: 24 }, { id: 2, team: 1, x: 30, z: 24 }, { id: 3, team: 1, x: 10, z: 40 }];
const WALL = 'o wall\nv 20 -1 20\nv 20 -1 28\nv 20 5 28\nv 20 5 20\nf 1 2 3 4\n';
/** These stand between the scout and the enemy in the open. */
const SCREEN = { name: 'screen', positions: [6, -1, 32, 14, -1, 32, 14, 5, 32, 6, 5, 32], indices: [0, 1, 2, 0, 2, 3] };
const RIDGE = { column: 4, row: 31, width: 12, depth: 3, heights: Array(36).fill(6) };

/** Opens flat terrain with that wall on it, from two files. */
const loadField = (page) =>
  page.evaluate(
    ([side, wall]) => {
      const files = [new File([new Uint16Array(side * side)], 'field.r16'), new File([wall], 'wall.obj')];
      return window.fogline.loadLevel(files, { size: side - 1, heightScale: 10, cellSize: 1, range: 24, directions: 90 });
    },
    [SIDE, WALL],
  );
const edits = async (page) => (await call(page, 'getScene')).levelEdits ?? [];
const outdated = async (page) => (await call(page, 'stats')).tilesOutdated;

pageTest('a script edits terrain and objects', async ({ open, t }) => {
  const page = await open(`${LIGHT}&range=24`);
  await press(page, 'Not now');
  await loadField(page);

  await t.test('two files are one level, whose objects block sight until they go', async () => {
    assert.deepEqual(await arrange(page, { setUnits: UNITS }), [3]);
    assert.deepEqual(await arrange(page, { addObject: SCREEN }), []);
    // A quarter turn about its middle, and a metre to the east.
    for (const motion of [[-10, 0, -32], [0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 11, 0, 32, 1]]) {
      assert.equal(await call(page, 'moveObject', 'screen', motion), true);
    }
    assert.deepEqual([await call(page, 'removeObject', 'wall'), await call(page, 'removeObject', 'wall')], [true, false]);
    assert.deepEqual(await arrange(page), [2, 3]);
    assert.deepEqual(await fogAt(page, 'sight', [[30, 24], [12, 38]]), [1, 0]);
  });

  await t.test('a refusal names its cause and changes nothing', async () => {
    const before = await edits(page);
    for (const [cause, ...refused] of [
      [/addObject: expected the object's name/, 'addObject', { positions: SCREEN.positions }],
      [/addObject: positions\[1\] must be a finite number/, 'addObject', { name: 'a', positions: [0, NaN, 0] }],
      [/addObject: .*9 positions for each triangle, and got 12/, 'addObject', { ...SCREEN, indices: undefined }],
      [/addObject: .*uses vertex 7/, 'addObject', { ...SCREEN, indices: [0, 1, 7] }],
      [/moveObject: the motion must be an offset/, 'moveObject', 'screen', [1, 2]],
      [/setTerrain: .*leaves the terrain's 49 × 49/, 'setTerrain', { ...RIDGE, column: 45 }],
      [/setTerrain: .*was given 1 heights/, 'setTerrain', { ...RIDGE, heights: [1] }],
      [/rebake: tiles must be a whole number/, 'rebake', -1],
    ]) {
      await assert.rejects(call(page, ...refused), cause);
    }
    assert.deepEqual(await edits(page), before);
  });

  await t.test('rebake keeps to its budget, and workers mend the rest', async () => {
    const [all, left] = await page.evaluate((ridge) => {
      window.fogline.setTerrain({ ...ridge, heights: Float32Array.from(ridge.heights) });
      return [window.fogline.stats().tilesOutdated, window.fogline.rebake(2)];
    }, RIDGE);
    assert.ok(all > 2 && left === all - 2, `${all}, ${left}`);
    assert.deepEqual(await arrange(page), [2]);
    const { tilesOutdated, viewers } = await call(page, 'stats');
    assert.deepEqual([tilesOutdated, viewers.live], [0, 0]);
    assert.equal(await page.locator('.notice[data-id=mend]').count(), 0);
  });

  await t.test('the traced fog that errors are measured against has the edits too', async () => {
    await arrange(page, { setSettings: { errors: true } });
    const { wronglyShown, wronglyHidden } = await call(page, 'errorShares');
    assert.ok(wronglyShown + wronglyHidden < 0.03, `${wronglyShown}, ${wronglyHidden}`);
    await arrange(page, { setSettings: { errors: false } });
  });

  await t.test('a reload keeps the edits, and so does the zip for whoever gets the link', async () => {
    const [link, zip] = [await copyLink(page), await saved(page, () => press(page, 'Save zip'))];
    await page.reload();
    await whenReady(page);
    assert.deepEqual([await arrange(page), (await edits(page)).length], [[2], 4]);
    await page.close();

    const other = await open(link, { ready: false });
    const file = { name: 'field.zip', mimeType: 'application/zip', buffer: readFileSync(zip) };
    await choose(other, file, () => press(other, 'Choose the zip'));
    await whenReady(other);
    assert.deepEqual([await arrange(other), await edits(other), await outdated(other)], [[2], [], 0]);
    assert.deepEqual([await call(other, 'removeObject', 'wall'), await call(other, 'removeObject', 'screen')], [false, true]);
  });
});

pageTest('the tools build, fell and dig by touch on WebGL2, and are undone', async ({ open }) => {
  const village = 'v=1&level=village&resolution=128&patrol=false&quality=half&revealAll=true&camera=92,99,-90,70,60';
  const page = await open(village, { viewport: { width: 400, height: 560 }, webgpu: false, hasTouch: true });
  for (const name of ['Not now', 'Dismiss']) await press(page, name);
  async function use(tool, x, z, above) {
    await page.getByRole('button', { name: tool, exact: true }).tap();
    const spot = await call(page, 'toScreen', x, z, above);
    await page.touchscreen.tap(spot.x, spot.y);
    await settle(page);
  }
  await arrange(page, { setUnits: [{ id: 1, team: 0, x: 104, z: 102 }, { id: 2, team: 1, x: 84, z: 102 }] });
  const before = await pixels(page);

  await use('Build', 94, 102);
  assert.deepEqual(await arrange(page, { setSettings: { revealAll: false } }), []);
  await use('Fell', 94, 102, 4);
  assert.deepEqual(await arrange(page, { setSettings: { revealAll: true } }), [2]);
  await use('Fell', 84.5, 92, 6);
  await use('Dig', 97, 96);
  const made = await edits(page);
  assert.deepEqual(made.flatMap(Object.keys), ['build', 'removeObject', 'removeObject', 'dig']);
  assert.deepEqual([made[2].removeObject, await outdated(page)], ['house_1', 0]);
  assert.ok(changedShare(before, await pixels(page)) > 0.03);

  for (let step = 0; step < 6; step++) await press(page, 'Undo');
  await settle(page);
  assert.deepEqual(await edits(page), []);
  assert.ok(changedShare(before, await pixels(page)) < 0.005);

  await load(page, 'mine.map', grid(), COARSE);
  await arrange(page, { setScene: { camera: { x: 20, z: 10, yaw: -90, pitch: 70, distance: 30 }, onlyPlaced: true } });
  await assert.rejects(call(page, 'setTerrain', RIDGE), /setTerrain: the level has no terrain/);
  await use('Dig', 20, 12);
  await notice(page, 'no terrain to dig').waitFor();
});
