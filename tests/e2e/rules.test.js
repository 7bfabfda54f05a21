import assert from 'node:assert/strict';
import { HIDDEN, SCOUT, SEEN, arrange, call, fogAt, heard, listen, openArena } from './harness/arena.js';
import { changedShare, pageTest, pixels } from './harness/index.js';

const camera = { x: 32, z: 24, yaw: -90, pitch: 70, distance: 70 };

pageTest('play', async (context) => {
  const { t } = context;
  const page = await openArena(context, { hasTouch: true });
  const begin = (units, settings = {}) => arrange(page, { setScene: { camera }, setUnits: units, setSettings: settings, resetExplored: null });
  const at = ({ x, z }, above = 0) => call(page, 'toScreen', x, z, above);
  const selected = async () => (await call(page, 'selection')).map(({ id }) => id);
  const unit = async (id) => (await call(page, 'getUnits')).find((unit) => unit.id === id);
  const pose = async () => (await call(page, 'getScene')).camera;
  const isNear = (a, b) => Math.hypot(a.x - b.x, a.z - b.z) < 1;
  const click = async (place, above) => page.mouse.click(...Object.values(await at(place, above)));
  const devtools = await page.context().newCDPSession(page);

  async function drag(from, to, button = 'left') {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down({ button });
    await page.mouse.move(to.x, to.y, { steps: 2 });
    await page.mouse.up({ button });
  }

  async function touch(from, to) {
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: from.map((point, id) => ({ ...point, id })) });
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: to.map((point, id) => ({ ...point, id })) });
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  await t.test('a hidden enemy changes no pixel, shadow and minimap included, and cannot be picked', async () => {
    await begin([SCOUT], { fogStrength: 0.2, unexploredStrength: 0.2 });
    const alone = await pixels(page);
    await begin([SCOUT, HIDDEN, { id: 4, team: 1, x: 61, z: 3, kind: 'tower' }]);
    assert.equal(changedShare(alone, await pixels(page), 0), 0);
    await click(HIDDEN, 1);
    await call(page, 'select', [3]);
    assert.deepEqual(await selected(), []);
    await drag(await at(HIDDEN, 1), await at({ x: 50, z: 30 }));
    assert.ok(isNear(await unit(3), HIDDEN));

    await begin([SCOUT, SEEN]);
    assert.ok(changedShare(alone, await pixels(page), 0) > 0);
    await click(SEEN, 1);
    assert.deepEqual(await selected(), [2]);
    await arrange(page, { setSettings: { range: 3 } });
    assert.deepEqual(await selected(), []);
  });

  await t.test('a tower shows over the walls that hide a soldier', async () => {
    const inRoom = { id: 4, team: 1, x: 48.5, z: 10.5 };
    assert.deepEqual(await begin([SCOUT, inRoom], { range: 40 }), []);
    assert.deepEqual(await begin([SCOUT, { ...inRoom, kind: 'tower' }]), [4]);
  });

  await t.test('a teleport leaves the origin and the skipped path unexplored', async () => {
    await begin([{ ...SCOUT, x: 10, z: 42 }], { range: 5 });
    await arrange(page, { setUnits: [{ ...SCOUT, x: 54, z: 42 }] });
    assert.deepEqual(await fogAt(page, 'explored', [[10, 42], [32, 42], [54, 42], [0.5, 0.5]]), [1, 0, 1, 0]);
  });

  await t.test('allies share sight, and switching the view mixes nothing', async () => {
    const units = [SCOUT, { ...HIDDEN, team: 2 }, { id: 4, team: 1, x: 42, z: 30 }, { id: 5, team: 1, x: 60, z: 44 }];
    const places = [[20, 24], [34, 18], [60, 44]];
    assert.deepEqual(await begin(units, { range: 9 }), []);
    assert.deepEqual(await arrange(page, { setSettings: { alliances: '0-2' } }), [3, 4]);
    assert.deepEqual(await fogAt(page, 'sight', places), [1, 1, 0]);
    assert.deepEqual(await arrange(page, { setSettings: { team: 1 } }), [3]);
    assert.deepEqual(await fogAt(page, 'explored', places), [0, 0, 1]);
    await arrange(page, { setSettings: { team: 0, alliances: '' } });
    assert.deepEqual(await fogAt(page, 'explored', places), [1, 0, 0]);
  });

  await t.test('a unit that is removed while a readback is in flight gives no other its answer', async () => {
    await begin([SCOUT], { range: 30 });
    const seen = await page.evaluate(async ([before, after]) => {
      const { fogline } = window;
      const nextFrame = () => new Promise((resolve) => { const stop = fogline.on('frame', () => resolve(stop())); });
      fogline.setSettings({ updateRate: 0 });
      fogline.setUnits(before);
      await nextFrame();
      fogline.setUnits(after);
      const seen = [];
      const stop = fogline.on('frame', () => seen.push(...fogline.visibleUnits()));
      await nextFrame();
      await fogline.settle();
      stop();
      return seen;
    }, [[SCOUT, SEEN], [SCOUT, { ...HIDDEN, id: SEEN.id }]]);
    assert.deepEqual(seen, []);
  });

  await t.test('a unit is dragged, and spots what it then sees', async () => {
    await begin([SCOUT, HIDDEN], { updateRate: 20 });
    await listen(page, 'spotted');
    await drag(await at(SCOUT), await at({ x: 40, z: 34 }));
    assert.ok(isNear(await unit(1), { x: 40, z: 34 }));
    await page.waitForFunction(() => window.heard.length);
    assert.deepEqual(await heard(page), [{ name: 'spotted', id: 3, team: 0, by: 1 }]);
  });

  await t.test('a box selects, and a click sends the selection', async () => {
    await begin([SCOUT, SEEN, { ...SCOUT, id: 9, x: 50 }]);
    await page.keyboard.down('Shift');
    await drag(await at({ x: 8, z: 12 }), await at({ x: 26, z: 30 }));
    await page.keyboard.up('Shift');
    assert.deepEqual(await selected(), [1]);
    await click({ x: 23, z: 28 });
    await page.waitForFunction(() => Math.hypot(window.fogline.getUnits()[0].x - 23, window.fogline.getUnits()[0].z - 28) < 0.5);
  });

  await t.test('smoke hides, a flare shows, and a wall is destroyed', async () => {
    await begin([SCOUT, SEEN, HIDDEN], { tool: 'smoke' });
    await click({ x: 16, z: 21 });
    assert.deepEqual(await arrange(page, { setSettings: { tool: 'breach' } }), []);
    await click({ x: 30.5, z: 24 }, 0);
    assert.deepEqual(await arrange(page), [3]);
    await begin([SCOUT, { ...HIDDEN, x: 48.5, z: 10.5 }], { tool: 'flare' });
    await click({ x: 48, z: 20 });
    assert.deepEqual(await arrange(page, { setSettings: { tool: 'select' } }), [3]);
  });

  await t.test('the mouse pans, orbits and zooms, and the minimap moves the camera', async () => {
    await begin([SCOUT]);
    await drag({ x: 400, y: 200 }, { x: 360, y: 200 });
    assert.ok((await pose()).x > 36);
    await drag({ x: 400, y: 200 }, { x: 350, y: 180 }, 'right');
    assert.deepEqual([Math.round((await pose()).yaw), Math.round((await pose()).pitch)], [-105, 64]);
    await page.mouse.wheel(0, -300);
    await page.waitForFunction(() => window.fogline.getScene().camera.distance < 60);
    await page.mouse.click(20, 200);
    const { x, z } = await pose();
    assert.ok(x < 10 && z > 38, `${x} ${z}`);
  });

  await t.test('fingers drag a unit, pan and pinch', async () => {
    await begin([SCOUT]);
    await touch([await at(SCOUT)], [await at({ x: 24, z: 34 })]);
    assert.ok(isNear(await unit(1), { x: 24, z: 34 }));
    await touch([{ x: 400, y: 150 }], [{ x: 400, y: 200 }]);
    assert.ok((await pose()).z < 20);
    await touch([{ x: 300, y: 150 }, { x: 360, y: 150 }], [{ x: 270, y: 150 }, { x: 390, y: 150 }]);
    assert.ok(Math.abs((await pose()).distance - 35) < 1);
  });

  await t.test('the keyboard selects, moves and turns a unit, and moves the camera', async () => {
    await begin([SCOUT]);
    await page.focus('#view');
    for (const key of ['n', 'Shift+ArrowRight', '.', 'e', 'ArrowUp']) await page.keyboard.press(key);
    const [{ x, heading }] = await call(page, 'selection');
    assert.deepEqual([x > 20.5, heading, (await pose()).yaw, (await pose()).z < 23], [true, 15, -85, true]);
  });

  await t.test('a door opens beside a unit that stands still', async () => {
    const units = [{ id: 1, team: 0, x: 41, z: 53.5 }, { id: 2, team: 1, x: 48, z: 53.5 }];
    const view = { camera: { x: 44.5, z: 53.5, yaw: 0, pitch: 45, distance: 40 } };
    assert.deepEqual(await arrange(page, { setSettings: { level: 'town' }, setScene: view, setUnits: units }), []);
    await click({ x: 44.3, z: 54.5 }, 2);
    await page.waitForFunction(() => window.fogline.visibleUnits().length);
    assert.deepEqual((await call(page, 'getScene')).doors, [4]);
  });
});
