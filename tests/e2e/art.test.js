import assert from 'node:assert/strict';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import jpeg from 'jpeg-js';
import { PNG } from 'pngjs';
import { call } from './harness/arena.js';
import { faults, fogline, pageTest, root, scratch, whenReady } from './harness/index.js';
import { COARSE, level } from './harness/levels.js';
import { LIGHT, notice, press, pressInPanel, saved, settle } from './harness/ui.js';

const [RED, GREEN, BLUE] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
const image = (width, height, colourAt) => ({ width, height, data: Buffer.from(Array.from({ length: width * height }, (_, at) => colourAt(at % width)).flat()) });

/** Two tiles of 4 × 4 pixels: a red one, and one that is green on the left and blue on the right. */
const TILES = PNG.sync.write(image(8, 4, (x) => (x < 4 ? RED : x < 6 ? GREEN : BLUE)));
const MIRRORED = 2 ** 31;
/** No layer's name says that it has the walls. */
const tiled = (width, ground) => JSON.stringify({
  type: 'map', orientation: 'orthogonal', width, height: 1, tilewidth: 4, tileheight: 4,
  tilesets: [{ firstgid: 1, name: 'tiles', image: 'tiles.png', imagewidth: 8, imageheight: 4, tilewidth: 4, tileheight: 4, columns: 2, tilecount: 2 }],
  layers: [['Grass', ground], ['Trees', [1]], ['Bushes', [0, 0, 0, 1]]].map(([name, tiles]) => (
    { type: 'tilelayer', name, width, height: 1, data: Array.from({ length: width }, (_, at) => tiles[at] ?? 0) })),
});

/** Keeps the last picture that the page was given. */
function watchArt() {
  let api;
  Object.defineProperty(window, 'fogline', {
    get: () => api,
    set(value) {
      const { showArt } = (api = value);
      api.showArt = (art) => showArt((window.shown = art));
    },
  });
}

/** The colours at those shares of the picture's width, or null if there is none. */
async function colours(page, shares) {
  await settle(page);
  return page.evaluate((shares) => {
    const { width, data } = window.shown?.image ?? {};
    return data ? shares.map((share) => [...data.subarray(4 * Math.floor(share * width)).subarray(0, 4)]) : null;
  }, shares);
}

const give = (page, files, options = COARSE) => page.evaluate(
  ([files, options]) => window.fogline.loadLevel(files.map(([name, bytes]) => new File([new Uint8Array(bytes)], name)), options),
  [Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]), options],
);

pageTest('art', async ({ open, server, t }) => {
  const folder = scratch(t);
  const page = await open(LIGHT, { reducedMotion: 'reduce', init: watchArt });
  const zip = join(folder, 'inn.zip');
  /** In each half of the first three squares of the tile map. */
  const halves = [1, 3, 5, 7, 9, 11].map((at) => at / 16);
  const tiles = [RED, RED, GREEN, BLUE, BLUE, GREEN];

  await t.test('a level with none asks for none', async () => {
    assert.equal(await colours(page, [0]), null);
    assert.deepEqual(server.requests.filter(({ path, status }) => status !== 200 || path.includes('/art/') && path.startsWith('maps')), []);
  });

  await t.test('a click picks the walls, and a missing image is dropped afterwards', async () => {
    await give(page, { 'inn.json': tiled(4, [1, 2, 2 + MIRRORED, 1]) });
    assert.equal(await colours(page, halves), null);
    await press(page, 'Trees');
    await page.waitForFunction(() => document.querySelector('[data-key=wallLayer] input').value === 'Trees');
    await settle(page);
    await give(page, { 'tiles.png': TILES });
    assert.deepEqual(await colours(page, halves), tiles);
    assert.equal((await level(page)).name, 'inn.json');
    assert.equal(await page.locator('[data-key=wallLayer] input').inputValue(), 'Trees');
  });

  await t.test('it is in the zip, and survives a reload', async () => {
    copyFileSync(await saved(page, () => pressInPanel(page, 'Take it with you', 'Save zip')), zip);
    await page.waitForURL(/local=/);
    await page.reload();
    await whenReady(page);
    assert.deepEqual(await colours(page, halves), tiles);
  });

  await t.test('tiles have no seams where the picture is scaled down', async () => {
    const width = 1100;
    await give(page, { 'long.json': tiled(width, Array(width).fill(1)), 'tiles.png': TILES }, { range: 6, cellSize: 4 });
    const row = await colours(page, Array.from({ length: 4096 }, (_, at) => at / 4096));
    assert.deepEqual([...new Set(row.map(String))], [String(RED)]);
  });

  await t.test('a zip of version 1 shows its art', async () => {
    await give(page, { 'old.zip': readFileSync(join(root, 'tests/fixtures/bundle-art-v1.zip')) });
    assert.deepEqual(await colours(page, halves), tiles);
  });

  await t.test('a JPEG is a picture, and a PNG becomes one with a click', async () => {
    await give(page, { 'hall 6x2.jpg': jpeg.encode(image(96, 32, () => BLUE)).data });
    assert.ok((await colours(page, [0.5]))[0][2] > 240);
    assert.equal((await level(page)).max[0], 6);
    await give(page, { 'hall 6x2.png': PNG.sync.write(image(96, 32, () => GREEN)) }, { cellSize: 4 });
    assert.equal(await colours(page, [0.5]), null);
    await press(page, 'Open it as a picture');
    await page.waitForFunction(() => window.fogline.level().max[0] === 6);
    assert.deepEqual(await colours(page, [0.5]), [GREEN]);
  });

  await t.test('a wall that is drawn on a picture is in its zip', async () => {
    const [picture, drawn] = [{ 'hall 6x2.jpg': jpeg.encode(image(96, 32, () => BLUE)).data }, join(folder, 'hall.zip')];
    await give(page, picture);
    await page.evaluate(() => window.fogline.setSettings({ tool: 'drawWall' }));
    await settle(page);
    for (const z of [0.05, 1.95]) await page.mouse.click(...Object.values(await call(page, 'toScreen', 5, z)));
    await page.keyboard.press('Escape');
    copyFileSync(await saved(page, () => pressInPanel(page, 'Take it with you', 'Save zip')), drawn);
    await give(page, { 'inn.zip': readFileSync(zip) });
    await give(page, { 'hall.zip': readFileSync(drawn) });
    assert.ok((await colours(page, [0.5]))[0][2] > 240);
    assert.deepEqual((await call(page, 'getLines')).map(({ points }) => points), [[[5, 0], [5, 2]]]);
  });

  await t.test('a map on a server shows its art, and opens without it', async () => {
    fogline('bake', zip, '-o', join(folder, 'map'));
    for (const prefix of ['whole/', 'broken/']) server.mount(prefix, join(folder, 'map'));
    server.fault(/^broken\/art\/.*png/, faults.missing);
    await page.evaluate(() => window.fogline.setSettings({ map: 'whole/' }));
    assert.deepEqual(await colours(page, halves), tiles);
    await page.evaluate(() => window.fogline.setSettings({ map: 'broken/' }));
    assert.equal(await colours(page, halves), null);
    await notice(page, /art is left out.*404/).waitFor();
    assert.equal((await level(page)).name, 'broken/');
  });
});
