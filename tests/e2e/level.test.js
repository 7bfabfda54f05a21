import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { faults, fogline, pageTest, scratch, whenReady } from './harness/index.js';
import { assertWallHides, baked, grid, level, load, startSlowBake } from './harness/levels.js';
import { LIGHT, choose, copyLink, drop, notice, press, pressInPanel, saved, settings, settle } from './harness/ui.js';

pageTest("a level of one's own", async ({ open, server, t }) => {
  const folder = scratch(t);
  const name = '<img src=x onerror=alert(1)>.MAP';
  const page = await open(LIGHT, { reducedMotion: 'reduce' });
  const zip = join(folder, 'level.zip');
  let link;

  await t.test('a refusal names the file, as text, and keeps the open level', async () => {
    await assert.rejects(load(page, name, 'not a map'), /<img src=x/);
    await notice(page, '<img src=x').waitFor();
    await assert.rejects(load(page, 'a.map', grid(), { cellSize: NaN }), /cell.?size/i);
    assert.equal((await level(page)).name, 'dungeon');
  });

  await t.test('a drop is baked, and nothing is uploaded', async () => {
    await drop(page, { [name]: grid() });
    await baked(page);
    await assertWallHides(page);
    assert.ok((await page.evaluate(() => window.fogline.stats())).viewers.baked > 0);
    assert.ok(server.requests.every(({ method }) => method === 'GET'));
  });

  await t.test('the panel sets its size', async () => {
    await page.getByRole('textbox', { name: 'Tile size' }).fill('2');
    await page.waitForFunction(() => window.fogline.level().max[0] === 80);
    await page.getByRole('textbox', { name: 'Tile size' }).fill('1');
    await page.waitForFunction(() => window.fogline.level().max[0] === 40);
    await baked(page);
  });

  await t.test('its link says that the zip must go with it, and the command opens that', async () => {
    await page.evaluate(() => window.fogline.setSettings({ sigma: 1.25 }));
    await assertWallHides(page);
    link = await copyLink(page);
    const save = notice(page, 'its zip must go with the link').getByRole('button', { name: 'Save zip' });
    copyFileSync(await saved(page, () => save.click()), zip);
    assert.deepEqual(JSON.parse(fogline('info', zip, '--json')).max, [40, 3, 20]);
  });

  await t.test('it survives a reload', async () => {
    await page.waitForURL(link);
    await page.reload();
    await whenReady(page);
    await settle(page);
    assert.equal((await level(page)).name, name);
    assert.deepEqual(await page.evaluate(() => window.fogline.visibleUnits()), [3]);
  });

  await t.test("the link's recipient is asked for the zip", async () => {
    const recipient = await open(link, { ready: false });
    await recipient.locator('#cover', { hasText: name }).waitFor();
    await choose(recipient, zip, () => press(recipient, 'Choose the zip'));
    await whenReady(recipient);
    await settle(recipient);
    assert.deepEqual(await recipient.evaluate(() => window.fogline.visibleUnits()), [3]);
    await recipient.close();
  });

  await t.test('the zip brings its settings', async () => {
    await page.evaluate(() => window.fogline.setSettings({ level: 'dungeon', sigma: 0 }));
    await page.waitForURL((url) => !url.hash.includes('local='));
    await choose(page, zip, () => press(page, 'Open level'));
    await baked(page);
    assert.equal((await settings(page)).sigma, 1.25);
  });

  await t.test('the command bakes the same bytes, and its folder opens', async () => {
    writeFileSync(join(folder, 'a.map'), grid());
    fogline('bake', join(folder, 'a.map'), '-o', join(folder, 'baked'));
    const files = await page.evaluate(async () => (await window.fogline.mapFiles()).map(([path, bytes]) => [path, [...bytes]]));
    assert.ok(files.length > 2);
    for (const [path, bytes] of files) assert.ok(readFileSync(join(folder, 'baked', path)).equals(Buffer.from(bytes)), path);
    await choose(page, join(folder, 'baked'), () => pressInPanel(page, 'Your level', 'Pick a folder'));
    await page.waitForFunction(() => window.fogline.level().name === 'baked');
    await assertWallHides(page);
  });

  await t.test('textures are exported with their error, and previewed', async () => {
    await pressInPanel(page, 'Take it with you', 'Export textures');
    await page.locator('.report', { hasText: '%' }).waitFor();
    assert.ok(readFileSync(await saved(page, () => press(page, 'Save'))).includes('.png'));
    await press(page, 'Preview');
    assert.equal((await settings(page)).classic, true);
    await assertWallHides(page);
  });

  await t.test("markup in a node's name stays text", async () => {
    const obj = 'o <b>floor</b>\nv 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\no <i>tree</i>\nv 1 1 1\nf 1 2 5\n';
    await load(page, 'room.obj', obj, { ignore: '<i>tree</i>', cellSize: 1 });
    await notice(page, '<i>tree</i>').waitFor();
    assert.equal(await page.locator('#side :is(b, i:not(.key), img)').count(), 0);
  });
});

pageTest('a bake survives', async ({ open, server, t }) => {
  const page = await open(LIGHT);

  await t.test('an importer that does not arrive', async () => {
    server.fault(/worker_bg/, faults.html, 1);
    await assert.rejects(load(page, 'a.map', grid()), /importer could not be loaded/);
  });

  await t.test('being cancelled: the level stays, under live sight', async () => {
    const { done } = await startSlowBake(page);
    await page.locator('#baking').getByRole('button', { name: 'Cancel' }).click();
    await done;
    await notice(page, 'cancelled').waitFor();
    await assertWallHides(page);
    const { tilesLoaded, tilesTotal } = await page.evaluate(() => window.fogline.stats());
    assert.ok(tilesLoaded < tilesTotal);
  });

  await t.test('a switch of level', async () => {
    const { done } = await startSlowBake(page);
    await page.evaluate(() => window.fogline.setSettings({ level: 'dungeon' }));
    await done;
    await settle(page);
    assert.equal((await level(page)).name, 'dungeon');
    assert.equal(await page.locator('.notice.error').count(), 0);
  });

  await t.test('storage that is full or denied', async () => {
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('No room', 'QuotaExceededError');
      };
    });
    await load(page, 'a.map', grid());
    await notice(page, 'storage is full').waitFor();
    await page.evaluate(() => {
      indexedDB.open = () => {
        throw new DOMException('Access denied', 'SecurityError');
      };
    });
    await load(page, 'b.map', grid(30));
    await notice(page, 'denies storage').waitFor();
    await assertWallHides(page);
  });
});
