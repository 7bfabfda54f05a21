import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { changedShare, pageTest, pixels } from './harness/index.js';
import { LIGHT, copyLink, notice, press, settings, settle } from './harness/ui.js';

const state = (page) => page.evaluate(() => [window.fogline.getSettings(), window.fogline.getUnits(), window.fogline.getScene()]);
const sight = async (page, points) =>
  (await page.evaluate((points) => window.fogline.sampleFog(points), points)).map(({ sight }) => Math.round(sight));

pageTest('a copied link reopens the same state, with a 60° cone and its 3 m near radius', async ({ open }) => {
  const sender = await open(`${LIGHT}&memory=false`);
  await sender.evaluate(() => {
    const { fogline } = window;
    fogline.setScene({ camera: { x: 54, z: 31, yaw: 250, pitch: 60, distance: 50 } });
    fogline.setSettings({ angle: 60, near: 3, sigma: 0.25, fogColor: '#301010' });
    fogline.setUnits([{ id: 7, team: 0, x: 50.5, z: 31.5 }, { id: 8, team: 1, x: 58.25, z: 32, heading: 90, range: 5 }]);
    fogline.setBlockers([{ id: 1, x: 64, z: 31.5, width: 1, depth: 3, height: 3, heading: 10 }]);
  });
  await settle(sender);
  const recipient = await open(await copyLink(sender));
  await settle(recipient);

  assert.deepEqual(await state(recipient), await state(sender));
  assert.deepEqual(await recipient.evaluate(() => window.fogline.visibleUnits()), [8]);
  const [ahead, near, behind, blocked] = [[60, 31.5], [49, 31.5], [45, 31.5], [68, 31.5]];
  assert.deepEqual(await sight(recipient, [ahead, near, behind, blocked]), [1, 1, 0, 0]);
  assert.ok(changedShare(await pixels(sender), await pixels(recipient)) < 0.01);
});

pageTest('links', async ({ open, t }) => {
  const markup = encodeURIComponent('<img src=x onerror="window.injected=1">');
  const page = await open(`${LIGHT}&sigma=NaN&range=1e99&look=${markup}&${markup}=1&iterations=4&v=7`);

  await t.test('bad values fall back with a notice, and markup stays text', async () => {
    const text = await notice(page, 'newer version').innerText();
    for (const part of ['sigma “NaN”', 'range “1e99”', 'look “<img', 'is unknown']) assert.ok(text.includes(part), part);
    const { sigma, range, iterations } = await settings(page);
    assert.deepEqual([sigma, range, iterations], [0.6, 40, 4]);
    assert.equal(await page.locator('#side img').count(), 0);
  });

  await t.test('a scene that makes no sense is named', async () => {
    const scene = Buffer.from('{"placed":[{"id":"a"}]}').toString('base64url');
    await page.evaluate((fragment) => (location.hash = fragment), `${LIGHT}&scene=${scene}`);
    await notice(page, 'Part of the link was ignored').waitFor();
  });

  await t.test('a link of version 1, pasted into the open page, replaces its state', async () => {
    const fixture = readFileSync(new URL('../fixtures/link-v1.txt', import.meta.url), 'utf8').trim();
    await page.evaluate((fragment) => (location.hash = fragment), fixture);
    await page.waitForFunction(() => window.fogline.level().name === 'town');
    const [{ iterations, angle, patrol }, units, { camera }] = await state(page);
    assert.deepEqual([iterations, angle, patrol, camera.distance], [2, 60, true, 75.5]);
    assert.ok(units.some(({ x, z }) => x === 76.5 && z === 84.5));
  });

  await t.test('reset leaves a bare address', async () => {
    await press(page, 'Reset');
    await page.waitForURL(/#v=1$/);
  });
});
