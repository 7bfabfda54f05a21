// Nothing that a visitor has set up is lost.
import assert from 'node:assert/strict';
import { SCOUT, SEEN, arrange, call, fogAt } from './harness/arena.js';
import { pageTest, whenReady } from './harness/index.js';
import { COARSE, grid, level, load } from './harness/levels.js';
import { LIGHT, drop, notice, press, settings, settle } from './harness/ui.js';

const CAMERA = { x: 20, z: 10, yaw: -60, pitch: 50, distance: 40 };
/** The level that is shown, the other settings, and the scene. */
const state = async (page) => [(await level(page)).name, { ...(await settings(page)), level: null }, await call(page, 'getScene')];
const after = async (page, name) => {
  await press(page, name);
  await settle(page);
  return state(page);
};

pageTest('undo and redo', async ({ open, t }) => {
  const page = await open(LIGHT);
  await press(page, 'Not now');
  const start = await state(page);

  await t.test('a drag of a slider and a click of a tool are one step each, and the camera is none', async () => {
    assert.ok(await page.getByRole('button', { name: 'Undo' }).isDisabled());
    const { x, y, width } = await page.locator('[data-key=sigma] .lil-slider').boundingBox();
    await page.mouse.move(x + 2, y + 8);
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + 8, { steps: 5 });
    await page.mouse.up();
    await press(page, 'Unit');
    const spot = await call(page, 'toScreen', 50, 31);
    await page.mouse.click(spot.x, spot.y);
    await page.mouse.wheel(0, 100);
    await press(page, 'Select');
    const [, tuned, placed] = await state(page);
    assert.ok(tuned.sigma > 3 && placed.placed.length === 1 && placed.camera);

    assert.deepEqual((await after(page, 'Undo')).slice(1), [tuned, { camera: placed.camera }]);
    await page.keyboard.press('Control+z');
    await settle(page);
    assert.deepEqual((await state(page))[1], start[1]);
    assert.ok(await page.getByRole('button', { name: 'Undo' }).isDisabled());
    await page.keyboard.press('Control+Shift+z');
    assert.deepEqual((await after(page, 'Redo')).slice(1), [tuned, placed]);
  });

  await t.test('a preset on another level is taken back whole', async () => {
    const before = await state(page);
    await arrange(page, { applyPreset: 'tactics', setSettings: { resolution: 64 } });
    assert.deepEqual(await after(page, 'Undo'), before);
  });
});

/** A level of one's own that is tuned, peopled and explored in one corner. */
async function openMine(open) {
  const page = await open(LIGHT);
  await load(page, 'mine.map', grid(), COARSE);
  await arrange(page, { setSettings: { sigma: 1.5, range: 6 }, setUnits: [{ ...SCOUT, x: 35, z: 10 }], resetExplored: null });
  await arrange(page, { setScene: { camera: CAMERA, onlyPlaced: true, placed: [{ ...SCOUT, x: 5, z: 5 }, { ...SEEN, x: 7, z: 5 }] } });
  const mine = await state(page);
  const assertRestored = async () => {
    await settle(page);
    assert.deepEqual([await state(page), await fogAt(page, 'explored', [[35, 10], [20, 10]])], [mine, [1, 0]]);
  };
  return { page, mine, assertRestored };
}

pageTest("one's own level", async ({ open, t }) => {
  const { page, mine, assertRestored } = await openMine(open);

  await t.test("Reset keeps one's own level, and can be undone", async () => {
    const [name, { sigma }, scene] = await after(page, 'Reset');
    assert.deepEqual([name, sigma, scene], ['mine.map', 0.6, {}]);
    await press(page, 'Undo');
    await assertRestored();
  });

  await t.test('a flare is a step', async () => {
    await press(page, 'Flare');
    const spot = await call(page, 'toScreen', 20, 12);
    await page.mouse.click(spot.x, spot.y);
    await press(page, 'Select');
    assert.deepEqual(await fogAt(page, 'sight', [[20, 12]]), [1]);
    assert.deepEqual([await after(page, 'Undo'), await fogAt(page, 'sight', [[20, 12]])], [mine, [0]]);
    await arrange(page, { resetExplored: null, setUnits: [{ ...SCOUT, x: 35, z: 10 }] });
    await arrange(page, { setScene: mine[2] });
  });

  await t.test('undoing another size brings explored ground back', async () => {
    await page.getByRole('textbox', { name: 'Tile size' }).fill('1.5');
    await page.waitForFunction(() => window.fogline.level().max[0] === 60);
    await settle(page);
    await press(page, 'Undo');
    await assertRestored();
  });

  await t.test('a change of Wall height keeps units and camera, and can be undone', async () => {
    await page.getByRole('textbox', { name: 'Wall height' }).fill('5');
    await page.waitForFunction(() => window.fogline.level().max[1] === 5);
    await assertRestored();
    await press(page, 'Undo');
    await assertRestored();
    assert.equal((await level(page)).max[1], 3);
  });

  await t.test('an option outlasts a reload that overtakes it, and the same file dropped again', async () => {
    const box = page.getByRole('textbox', { name: 'Wall height' });
    await box.fill('7');
    await Promise.all([page.waitForEvent('load'), box.evaluate((input) => (input.blur(), location.reload()))]);
    await whenReady(page);
    await page.waitForFunction(() => window.fogline.level().max[1] === 7);
    await settle(page);
    await drop(page, { 'mine.map': grid() });
    await notice(page, 'Assumed tiles').waitFor();
    await settle(page);
    assert.deepEqual([(await level(page)).max[1], await call(page, 'getScene')], [7, mine[2]]);
  });

  await t.test('a reload just after a change keeps it', async () => {
    await page.evaluate(() => window.fogline.setSettings({ sigma: 2 }));
    await page.waitForURL(/sigma=2/);
    const reloaded = page.waitForEvent('load');
    await page.evaluate(() => (window.fogline.setSettings({ sigma: 3 }), location.reload()));
    await reloaded;
    await whenReady(page);
    assert.equal((await settings(page)).sigma, 3);
  });
});

pageTest('the tour', async ({ open, t }) => {
  const { page, mine, assertRestored } = await openMine(open);
  const startTour = async () => {
    await press(page, 'Tour');
    await page.waitForFunction(() => window.fogline.level().name === 'hills');
    await settle(page);
  };

  await t.test('the tour gives back what was there', async () => {
    for (const leave of [() => press(page, 'Leave'), () => page.getByRole('link', { name: 'Finish' }).click()]) {
      await press(page, 'Tour');
      await page.getByRole('link', { name: /^13\./ }).click();
      await page.waitForFunction(() => window.fogline.level().name === 'storeys');
      await leave();
      await page.locator('#story').waitFor({ state: 'hidden' });
      await assertRestored();
    }
  });

  await t.test("Reset in the tour is a reset of one's own level", async () => {
    await startTour();
    await press(page, 'Reset');
    await page.waitForFunction(() => window.fogline.level().name === 'mine.map' && window.fogline.getSettings().sigma === 0.6);
    await settle(page);
    await press(page, 'Undo');
    await assertRestored();
  });

  await t.test("a level that is opened in the tour gets one's own settings", async () => {
    await startTour();
    await drop(page, { 'other.map': grid(30) });
    await page.waitForFunction(() => window.fogline.level().name === 'other.map');
    assert.deepEqual((await state(page))[1], mine[1]);
  });
});

pageTest('settings as people write them', async ({ open, t }) => {
  const page = await open(`${LIGHT}&sigma=2`);
  const tuned = async () => (({ sigma, range }) => [sigma, range])(await settings(page));

  await t.test("some game's JSON, or a stray comma, changes nothing and is named", async () => {
    await drop(page, { 'rifle.json': '{"name":"rifle","range":12}' });
    await notice(page, 'no setting is called “name”').waitFor();
    await drop(page, { 'mine.json': '{"version": 1, "range": 12,}' });
    await notice(page, 'mine.json: the settings are not valid JSON').waitFor();
    await drop(page, { 'x.json': '{"sgima": 1,}' });
    await notice(page, 'x.json: the settings are not valid JSON').waitFor();
    assert.deepEqual(await tuned(), [2, 40]);
  });

  await t.test('a few typed keys change only themselves, and a mistyped one is named', async () => {
    await drop(page, { 'settings.json': '{"range": 12, "sgima": 1}' });
    await notice(page, '“sgima”').waitFor();
    assert.deepEqual(await tuned(), [2, 12]);
  });

  await t.test('a decimal comma', async () => {
    await page.getByRole('textbox', { name: 'Blur sigma' }).clear();
    await page.keyboard.type('1,5');
    assert.deepEqual(await tuned(), [1.5, 12]);
  });

  await t.test('settings and explored ground come with their level', async () => {
    await load(page, 'mine.map', grid(), COARSE);
    await arrange(page, { setUnits: [{ ...SCOUT, x: 35, z: 10 }] });
    await page.evaluate(async (map) => {
      const { fogline } = window;
      const files = [new File([await fogline.saveExplored()], 'explored.fog'), new File(['{"range": 1}'], 'settings.json')];
      fogline.setSettings({ level: 'dungeon' });
      await fogline.settle();
      await fogline.loadLevel([...files, new File([map], 'mine.map')], { cellSize: 1 });
    }, grid());
    await settle(page);
    assert.deepEqual([(await level(page)).name, await tuned(), await fogAt(page, 'explored', [[38, 18]])], ['mine.map', [1.5, 1], [1]]);
  });

  await t.test('what is passed over or refused beside a level is named', async () => {
    await drop(page, { 'a.map': grid(30), 'tuning.json': '{"sigma": 1, "rnage": 3}' });
    await notice(page, /tuning.json.*“rnage”/).waitFor();
    await drop(page, { 'b.map': grid(20), 'explored.fog': 'junk' });
    await notice(page, /explored.fog.*other files were loaded/).waitFor();
  });
});
