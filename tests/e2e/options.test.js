// Changing, storing and saving a level of one's own.
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { call } from './harness/arena.js';
import { fogline, pageTest, scratch } from './harness/index.js';
import { COARSE, baked, grid, level, load, startSlowBake } from './harness/levels.js';
import { LIGHT, choose, drop, notice, press, pressInPanel, saved, settle } from './harness/ui.js';

const box = (page, name) => page.getByRole('textbox', { name });
const fixture = (path) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url));

/** The names of the stored levels, after storing `record` if there is one. */
const stored = (page, record) =>
  page.evaluate(async (record) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('fogline', 1));
    const levels = database.transaction('levels', 'readwrite').objectStore('levels');
    if (record) levels.put({ ...record, manifest: new Uint8Array(record.manifest), level: new Uint8Array(record.level) });
    return (await done(levels.getAll())).map(({ name }) => name).sort();
  }, record);

async function setTileSize(page, size) {
  await box(page, 'Tile size').fill(String(size));
  await page.waitForFunction((width) => window.fogline.level().max[0] === width, 40 * size);
  await settle(page);
}

pageTest('a level has one record, whatever its options', async ({ open, t }) => {
  const page = await open(LIGHT);
  await load(page, 'first.map', grid(20), COARSE);
  await load(page, 'mine.map', grid(), COARSE);
  const firstLink = page.url();

  await t.test('edits evict no other level, and its own zip keeps its options', async () => {
    for (const size of [0.5, 0.75, 1.25, 1.5, 2]) await setTileSize(page, size);
    const zip = join(scratch(t), 'mine.zip');
    copyFileSync(await saved(page, () => pressInPanel(page, 'Take it with you', 'Save zip')), zip);
    await choose(page, zip, () => press(page, 'Open level'));
    await page.waitForFunction(() => window.fogline.level().name === 'mine.zip');
    await settle(page);
    assert.deepEqual([await stored(page), await box(page, 'Tile size').inputValue()], [['first.map', 'mine.zip'], '2']);
  });

  await t.test('a link to an earlier bake still opens that', async () => {
    await page.goto(firstLink);
    await page.waitForFunction(() => window.fogline.level().max[0] === 40);
  });

  await t.test('a number is not baked while it is half typed', async () => {
    await settle(page);
    await box(page, 'Tile size').clear();
    await page.keyboard.type('0.');
    await page.keyboard.press('Escape');
    assert.equal(await box(page, 'Tile size').inputValue(), '1');
    await box(page, 'Tile size').clear();
    await page.keyboard.type('2');
    await page.waitForTimeout(1000);
    assert.deepEqual([(await level(page)).max[0], await page.locator('#baking').isHidden()], [40, true]);
    await page.keyboard.type('.5');
    await page.keyboard.press('Enter');
    await page.waitForFunction(() => window.fogline.level().max[0] === 100);
  });

  await t.test('a record of version 1 opens', async () => {
    const manifest = fixture('map-v1/manifest.json');
    const { id, options } = JSON.parse(manifest);
    const bake = { id, bakeOptions: options, manifest: [...manifest], level: [...fixture(`map-v1/${id}/level.bin`)], tiles: [] };
    await settle(page);
    await stored(page, { ...JSON.parse(fixture('stored-level-v1.json')), ...bake, savedAt: Date.now() });
    await pressInPanel(page, 'Your level', 'Reopen the last');
    await page.waitForFunction(() => window.fogline.level().name === 'stored.map');
    await notice(page, 'Assumed walls 3 m high; “Wall height” changes that.').waitFor();
  });
});

pageTest('during a bake', async ({ open, t }) => {
  const page = await open(LIGHT);
  await startSlowBake(page);
  const tiles = async () => (await call(page, 'stats')).tilesLoaded;

  await t.test('a refused file changes nothing', async () => {
    await drop(page, { 'notes.txt': 'to do' });
    await notice(page, 'notes.txt').waitFor();
    await page.waitForFunction((before) => window.fogline.stats().tilesLoaded > before, await tiles());
  });

  await t.test('a save is shown to wait, and one Cancel ends it', async () => {
    await pressInPanel(page, 'Take it with you', 'Save zip');
    await page.locator('#baking', { hasText: 'Baking, then saving the zip' }).waitFor();
    await press(page, 'Cancel');
    await notice(page, 'nothing was saved').waitFor();
    assert.ok(await page.locator('#baking').isHidden());
  });

  await t.test('a save that waits takes the options that are set meanwhile', async () => {
    const zip = await saved(page, async () => {
      await press(page, 'Save zip');
      await box(page, 'Tile size').fill('0.01');
      await page.waitForFunction(() => window.fogline.level().max[0] === 3);
      await page.locator('[data-key=cellSize] input').evaluate((input) => {
        input.value = '1';
        input.dispatchEvent(new Event('input'));
      });
    });
    assert.deepEqual(JSON.parse(fogline('info', zip, '--json')).max, [3, 3, 3]);
  });
});

pageTest("notes are in the page's terms, with their cures", async ({ open, t }) => {
  const page = await open(LIGHT);
  const quad = (y, side) => `v 0 ${y} 0\nv 0 ${y} ${side}\nv ${side} ${y} ${side}\nv ${side} ${y} 0\nf -4 -3 -2 -1\n`;

  await t.test('a roofed flat has room for its few units', async () => {
    await load(page, 'flat.obj', quad(0, 12) + quad(3, 12), COARSE);
    assert.doesNotMatch(await notice(page, 'set “Floor” to lowest').innerText(), /--/);
    await press(page, 'Set Floor to lowest');
    await notice(page, 'set “Floor” to lowest').waitFor({ state: 'hidden' });
    await baked(page);
    const units = await call(page, 'getUnits');
    const gaps = units.flatMap((a, index) => units.slice(0, index).map((b) => Math.hypot(a.x - b.x, a.z - b.z)));
    assert.ok(units.length > 1 && units.length < 8 && Math.min(...gaps) > 1, `${gaps}`);
  });

  await t.test('a refused file can be given the option that it lacks', async () => {
    await drop(page, { 'odd.r8': 'a'.repeat(35) });
    await press(page, 'Set its options');
    await page.locator('dialog').getByRole('textbox', { name: 'Samples' }).fill('7x5');
    await press(page, 'Open');
    await page.waitForFunction(() => window.fogline.level().name === 'odd.r8');
  });

  await t.test('on a vast level units are in view, and a tiny range is pointed out', async () => {
    await load(page, 'vast.r8', 'abcd'.repeat(16), { size: 30_000, heightScale: 500, cellSize: 500, rawSize: 8 });
    for (const { x, z } of (await call(page, 'getUnits')).filter(({ team }) => team === 0)) {
      const spot = await call(page, 'toScreen', x, z);
      assert.ok(spot.x > 0 && spot.x < 800 && spot.y > 0 && spot.y < 500);
    }
    await call(page, 'setSettings', { resolution: 256 });
    await notice(page, 'is tiny on this level').getByRole('button', { name: /Set Sight range/ }).click();
    await page.waitForFunction(() => window.fogline.level().bakeOptions.range === 2000);
    assert.ok(await notice(page, 'is tiny').isHidden());
  });
});
