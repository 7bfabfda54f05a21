// The three.js layer in Chromium, on the F-shaped wall of three/.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openBuilt, pixelAt, screenshotOf } from './page.js';
import { checkHouse, checkVillage } from './three/expected.js';
import { bindings, here, work } from './tools.js';

test('three.js', { timeout: 300_000 }, async (t) => {
  cpSync(here('three'), join(work, 'three'), { recursive: true });
  cpSync(join(bindings, 'godot/fogline.gdshaderinc'), join(work, 'three/fogline.gdshaderinc'));
  const { page, problems, workers } = await openBuilt(t, 'three');

  /** Where a point of the ground, from the level's centre, is on screen. */
  const projected = (point) =>
    page.evaluate(([x, z]) => window.scene.camera.position.clone().set(120 + x, 5, z - 60).project(window.scene.camera).toArray(), point);
  const green = async (...points) => (await Promise.all(points.map(projected))).map(await screenshotOf(page));
  const shows = async (enemies) => {
    await page.waitForFunction((text) => document.querySelector('p').textContent.endsWith(text), `: ${enemies}`);
    await page.evaluate(() => window.scene.game.settle());
  };
  // East of the F, then west of it, then between its arms, which neither place sees.
  const places = [[8, 8], [-12, -2], [-3, -5]];

  await t.test('bakes in a worker, and its fog and enemies follow the pointer', async () => {
    await shows('1');
    const [lit, ...dark] = await green(...places);
    await page.mouse.move(...pixelAt(await projected([-14, -3])));
    await shows('3');
    const [remembered, nowLit, stillDark] = await green(...places);

    assert.equal(workers.length, 1);
    assert.ok(Math.abs(nowLit - lit) < 5 && remembered < lit - 40, `${[lit, nowLit, remembered]}`);
    assert.ok([...dark, stillDark].every((value) => value < remembered - 25), `${[dark, stillDark, remembered]}`);
    assert.deepEqual(await page.evaluate(() => window.scene.pawns.map(({ visible }) => visible)), [true, false, false, true]);
  });

  await t.test('fades in its shader, with no upload between updates', async () => {
    await page.evaluate(() => {
      const { game, renderer, pawns, step } = window.scene;
      renderer.setAnimationLoop(null);
      game.setSettings({ fade: 1, updateRate: 1 });
      game.settle();
      step(0);
      pawns[0].position.set(124, 5, -54);
      step(1);
    });
    const greens = [];
    for (const seconds of [0, 0.3, 0.3, 0.3]) {
      assert.equal(await page.evaluate((seconds) => window.scene.step(seconds), seconds), 0);
      greens.push(...(await green(places[0])));
    }
    assert.ok(greens.slice(1).every((value, at) => value > greens[at] + 8), `${greens}`);
  });

  await t.test('uploads only what changed, and every renderer ends up with the same fog', async () => {
    const walk = () =>
      page.evaluate(() => {
        const { game, pawns, step, differences } = window.scene;
        const uploaded = [0, 1, 2, 3, 4, 5].map(() => ((pawns[0].position.x += 0.7), step(1)));
        const { width, height } = game.layout;
        return { share: uploaded.at(-1) / (2 * width * height), differences: differences() };
      });
    await page.evaluate(() => window.scene.game.setSettings({ range: 5, resolution: 701 }));
    const alone = await walk();
    assert.ok(alone.share > 0 && alone.share < 0.2, `${alone.share}`);
    assert.deepEqual(alone.differences, [0]);

    await page.evaluate(() => window.scene.addMinimap());
    assert.deepEqual((await walk()).differences, [0, 0]);
  });

  for (const hasTerrain of [true, false]) {
    await t.test(`lights a house or a tree whole, and no more, ${hasTerrain ? 'on terrain' : 'in one mesh'}`, async () => {
      checkVillage(await page.evaluate((hasTerrain) => window.scene.visitVillage(hasTerrain), hasTerrain));
    });

    await t.test(`gives each surface the fog of its floor, ${hasTerrain ? 'once an edit builds it' : 'in one mesh'}`, async () => {
      const seen = await page.evaluate((hasTerrain) => window.scene.visitHouse(hasTerrain), hasTerrain);
      checkHouse(seen);
      assert.deepEqual(seen.godot, seen.three);
    });
  }
  assert.deepEqual(problems, []);
});
