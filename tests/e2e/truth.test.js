// What the page shows and says is so.
import assert from 'node:assert/strict';
import { ARENA, HIDDEN, SCOUT, arrange, bakeArena, call, fogAt } from './harness/arena.js';
import { changedShare, pageTest, pixels, whenReady } from './harness/index.js';
import { LIGHT, copyLink, notice, press, settings, settle } from './harness/ui.js';

const OVERHEAD = { x: 30, z: 24, yaw: -90, pitch: 89, distance: 70 };

async function clickAt(page, x, z) {
  const spot = await call(page, 'toScreen', x, z);
  await page.mouse.click(spot.x, spot.y);
  await settle(page);
}

/** Whether a unit of team 1, which is red, is drawn at a place. */
async function isDrawn(page, { x, z }) {
  const [{ data, width }, spot] = [await pixels(page), await call(page, 'toScreen', x, z)];
  const around = Array.from({ length: 441 }, (_, at) => 4 * ((Math.round(spot.y) - 10 + Math.floor(at / 21)) * width + Math.round(spot.x) - 10 + (at % 21)));
  return around.some((at) => data[at] > 1.6 * data[at + 1] && data[at] > 1.6 * data[at + 2] && data[at] > 50);
}

pageTest('the scene and the cards around it', async ({ open, server, t }) => {
  server.mount('arena/', bakeArena(t));
  const page = await open(ARENA.replace('&embed=1', '&minimap=false'), { viewport: { width: 800, height: 500 } });
  await press(page, 'Not now');
  await page.getByRole('button', { name: 'Tune the fog' }).click();
  const place = (...placed) => arrange(page, { setScene: { camera: OVERHEAD, onlyPlaced: true, placed } });

  await t.test('each half of a split view has its own enemies', async () => {
    await place(SCOUT, HIDDEN);
    for (const [method, compare, divider, drawn] of [
      ['baked', 'circle', 0.1, true],
      ['baked', 'circle', 0.9, false],
      ['circle', 'baked', 0.1, false],
      ['circle', 'baked', 0.9, true],
    ]) {
      await arrange(page, { setSettings: { method, compare, divider, ghosts: false } });
      assert.equal(await isDrawn(page, HIDDEN), drawn, `${method} | ${compare} at ${divider}`);
    }
  });

  await t.test('an enemy that its half hides cannot be picked', async () => {
    await arrange(page, { setSettings: { method: 'circle', compare: 'baked', divider: 0.1 } });
    await clickAt(page, HIDDEN.x, HIDDEN.z);
    assert.deepEqual(await call(page, 'selection'), []);
  });

  await t.test('explored ground outlasts a sampler, on either side', async () => {
    await arrange(page, { setSettings: { method: 'baked', compare: 'off', range: 8, divider: 0 }, resetExplored: null });
    await place({ ...SCOUT, x: 15, z: 12 });
    const before = await pixels(page);
    await arrange(page, { setSettings: { compare: 'flat' } });
    assert.ok(changedShare(before, await pixels(page)) < 0.005);
    await arrange(page, { setSettings: { compare: 'off', sampler: 'flat' } });
    assert.deepEqual(await fogAt(page, 'explored', [[20, 28]]), [1]);
    await arrange(page, { setSettings: { sampler: 'map' } });
  });

  await t.test('the range warning goes with the range', async () => {
    await arrange(page, { setSettings: { range: 90 } });
    await notice(page, 'beyond the 50 m').getByRole('button', { name: 'Bake for 90 m' }).waitFor();
    await arrange(page, { setSettings: { range: 30 } });
    assert.equal(await notice(page, 'beyond').count(), 0);
  });

  await t.test('the Enemy tool places no ally, and says that fog hides its work', async () => {
    await place(SCOUT);
    await arrange(page, { setSettings: { tool: 'enemy', alliances: '0-1', spectator: true } });
    await clickAt(page, 24, 30);
    await arrange(page, { setSettings: { spectator: false } });
    await clickAt(page, HIDDEN.x, HIDDEN.z);
    await notice(page, 'in the fog').waitFor();
    assert.deepEqual((await call(page, 'getUnits')).map(({ team }) => team), [0, 2, 2]);
  });

  await t.test('a link has no tool, and a hint goes with its tool', async () => {
    await press(page, 'Erase');
    await clickAt(page, 24, 18);
    await notice(page, 'to remove it').waitFor();
    assert.doesNotMatch(await copyLink(page), /tool=/);
    await press(page, 'Select');
    assert.equal(await notice(page, 'to remove it').count(), 0);
  });

  await t.test("the selected unit's heading follows it", async () => {
    await call(page, 'select', [1]);
    await page.locator('#view').press('.');
    assert.equal(await page.locator('[data-key=heading] input').inputValue(), '15');
  });

  await t.test('a new scene has no flares of the old', async () => {
    await press(page, 'Flare');
    await clickAt(page, HIDDEN.x, HIDDEN.z);
    assert.deepEqual(await fogAt(page, 'sight', [[HIDDEN.x, HIDDEN.z]]), [1]);
    await place(SCOUT);
    assert.deepEqual(await fogAt(page, 'sight', [[HIDDEN.x, HIDDEN.z]]), [0]);
  });

  await t.test('each stage has a legend', async () => {
    for (const [stage, words] of [['map', /0 m.*50 m/s], ['sight', /Hidden.*Seen/s], ['blurred', /Blurred/], ['depth', /Far.*Near/s]]) {
      await call(page, 'setSettings', { stage });
      assert.match(await page.innerText('#stage-legend'), words);
    }
  });
});

pageTest("a tour's link shows its step", async ({ open }) => {
  const page = await open('v=1&embed=true&level=town&angle=90&resolution=128&tour=6', { viewport: { width: 720, height: 440 } });
  await settle(page);
  const { level, angle, sampler } = await settings(page);
  assert.deepEqual([level, angle, sampler], ['hills', 360, 'flat']);
  await page.mouse.move(600, 120, { steps: 4 });
  assert.equal(Math.round((await call(page, 'inspect')).direction), 160);
  await page.reload();
  await whenReady(page);
  await page.evaluate(() => (location.hash = location.hash.replace('tour=6', 'tour=1')));
  await page.waitForFunction(() => window.fogline.getSettings().method === 'circle');
  await press(page, 'Leave');
  await page.waitForFunction(() => window.fogline.level().name === 'town' && window.fogline.getSettings().angle === 90);

  await page.evaluate(() => (location.hash += '&tour=1'));
  await page.locator('#story').waitFor();
  await call(page, 'applyPreset', 'tactics');
  await page.locator('#story').waitFor({ state: 'hidden' });
});

pageTest('the detection card counts guards in the fog, and any intruder', async ({ open }) => {
  const page = await open(`${LIGHT}&level=town&detection=true`);
  const far = Array.from({ length: 8 }, (_, id) => ({ id, team: 0, x: 20 + id, z: 20, range: 1 }));
  const units = [...far, { id: 8, team: 0, x: 72, z: 84, range: 1 }, { id: 9, team: 1, x: 78, z: 84, range: 10 }];
  assert.deepEqual(await arrange(page, { setUnits: units }), []);
  await page.getByText('Intruder spotted').waitFor();
  assert.equal(await page.locator('#meters div').count(), 0);
  await arrange(page, { setScene: { onlyPlaced: true, placed: far } });
  assert.match(await page.innerText('#detection'), /unseen.*Suspicion\s*0%/s);
});

pageTest('a photo from inside smoke earns nothing', async ({ open }) => {
  const page = await open('v=1&patrol=false&resolution=128&quality=half', { viewport: { width: 660, height: 440 } });
  await arrange(page, { setScene: { onlyPlaced: true, placed: [{ id: 1, team: 0, x: 130, z: 147 }], smoke: [[130, 147]] } });
  await press(page, 'Photo');
  await page.locator('.shutter').click();
  await page.getByRole('heading', { name: '0 points', exact: true }).waitFor();
});
