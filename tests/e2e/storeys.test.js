import assert from 'node:assert/strict';
import { arrange, call, fogAt, heard, listen } from './harness/arena.js';
import { changedShare, pageTest, pixels } from './harness/index.js';
import { baked, load } from './harness/levels.js';
import { press, settle } from './harness/ui.js';

const LINK = 'v=1&level=storeys&resolution=192&sigma=0&patrol=false&quality=half&camera=38,40,-90,70,44';
const OPTIONS = { viewport: { width: 480, height: 520 }, init: () => localStorage.setItem('fogline.welcomed', 'true') };
/** The house's floors, and a spot that is open on each. */
const FLOORS = [2, 5.4, 8.8];
const HALL = { x: 38, z: 41 };

const shown = async (page) => (await call(page, 'storeys')).shown;
const elevations = async (page) => (await call(page, 'getUnits')).map(({ elevation }) => elevation);

async function assertFloorsDiffer(page) {
  const enemies = FLOORS.map((elevation, index) => ({ id: 10 + index, team: 1, x: 41, z: 41, elevation }));
  const seen = await arrange(page, { setUnits: [{ id: 1, team: 0, ...HALL, elevation: 5.4 }, ...enemies], resetExplored: null });
  assert.deepEqual(seen, [11]);
  const points = [[41, 41], ...FLOORS.map((elevation) => [41, 41, elevation])];
  for (const channel of ['sight', 'explored']) assert.deepEqual(await fogAt(page, channel, points), [0, 0, 1, 0], channel);
}

pageTest('each storey has its own fog, and the view and the tools follow', async ({ open, t }) => {
  const page = await open(LINK, OPTIONS);
  const pointAt = async (x, z, elevation, above = 0) => {
    const at = await call(page, 'toScreen', x, z, above, elevation);
    await page.mouse.move(at.x, at.y, { steps: 2 });
  };

  await t.test('units, events, blockers and sampled points take an elevation', async () => {
    await listen(page, 'spotted');
    await assertFloorsDiffer(page);
    assert.deepEqual((await heard(page)).at(-1), { name: 'spotted', id: 11, team: 0, elevation: 5.4, by: 1 });
    const box = { id: 1, x: 39.5, z: 41, width: 1, depth: 3, height: 2.5 };
    assert.deepEqual(await arrange(page, { setBlockers: [{ ...box, elevation: 5.4 }] }), []);
    assert.deepEqual(await arrange(page, { setBlockers: [box] }), [11]);
    await arrange(page, { setBlockers: [] });
  });

  await t.test('a bad elevation is refused by name, and changes nothing', async () => {
    const before = await call(page, 'getScene');
    for (const elevation of [NaN, '5', 1e300, 1e12]) {
      await assert.rejects(call(page, 'setUnits', [{ id: 1, team: 0, ...HALL, elevation }]), /elevation/);
    }
    await assert.rejects(call(page, 'setBlockers', [{ id: 1, ...HALL, width: 1, depth: 1, height: 1, elevation: {} }]), /elevation/);
    await assert.rejects(call(page, 'sampleFog', [[1, 1, Infinity]]), /point 0.*elevation/);
    await assert.rejects(call(page, 'setScene', { smoke: [[1, 2, 3, 4]] }), /\[x, z, elevation\]/);
    await assert.rejects(call(page, 'setScene', { version: 4 }), /version 4/);
    assert.deepEqual(await call(page, 'getScene'), before);
  });

  await t.test('the view cuts above the selected unit, and buttons and keys move the cut', async () => {
    await arrange(page, { setUnits: [{ id: 1, team: 0, ...HALL, elevation: 5.4 }] });
    assert.deepEqual(await call(page, 'storeys'), { elevations: FLOORS, shown: null });
    const whole = await pixels(page);
    await arrange(page, { select: [1] });
    assert.equal(await shown(page), 5.4);
    assert.ok(changedShare(whole, await pixels(page)) > 0.03);
    await press(page, 'Storey down');
    assert.equal(await page.innerText('#storeys output'), '1/3');
    await page.locator('#view').press('PageUp');
    await page.locator('#view').press('Shift+PageUp');
    await settle(page);
    assert.deepEqual([await shown(page), await elevations(page)], [8.8, [8.8]]);
  });

  await t.test('a unit is dragged to another floor, and undo and links keep its elevation', async () => {
    await pointAt(HALL.x, HALL.z, 8.8, 1);
    await page.mouse.down();
    await pointAt(45, 39, 5.4, 1);
    await page.mouse.up();
    await settle(page);
    assert.deepEqual([await shown(page), await elevations(page)], [5.4, [5.4]]);
    await page.waitForURL(/camera=[^&]*,5\.4&/);
    await press(page, 'Undo');
    await settle(page);
    assert.deepEqual([await shown(page), await elevations(page)], [8.8, [8.8]]);
    await page.reload();
    await page.waitForFunction(() => window.fogline);
    await settle(page);
    assert.deepEqual([await shown(page), await elevations(page)], [8.8, [8.8]]);
  });
});

/** Two decks, 3 m apart. */
const DECKS = [0, 3].map((y) => `v 0 ${y} 0\nv 0 ${y} 16\nv 16 ${y} 16\nv 16 ${y} 0\nf -4 -3 -2 -1\n`).join('');

pageTest('on WebGL2 too, and a dropped level offers its floors in one click', async ({ open }) => {
  const page = await open(LINK, { ...OPTIONS, webgpu: false });
  await assertFloorsDiffer(page);

  await load(page, 'decks.obj', DECKS, { cellSize: 2 });
  assert.ok(await page.locator('#storeys').isHidden());
  await press(page, 'Use every floor');
  await page.locator('#storeys').waitFor();
  await baked(page);
  assert.deepEqual((await call(page, 'storeys')).elevations, [0, 3]);
  await arrange(page, { setUnits: [{ id: 1, team: 0, x: 8, z: 8, elevation: 3 }], resetExplored: null });
  assert.deepEqual(await fogAt(page, 'sight', [[10, 8], [10, 8, 3]]), [0, 1]);
});
