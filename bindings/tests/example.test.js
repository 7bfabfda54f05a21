// The three.js example, built with Vite from the packed tarball, in Chromium.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { launch } from '../../tests/e2e/harness/browser.js';
import { serve } from '../../tests/e2e/harness/server.js';
import { run, work } from './tools.js';

test('the example bakes in a worker, and its fog and enemies follow the pointer', { timeout: 300_000 }, async (t) => {
  run('npm', 'run', 'build');
  const [server, browser] = [await serve(join(work, 'dist')), await launch({ webgpu: false })];
  t.after(() => browser.close().then(server.close));
  const page = await browser.newPage({ viewport: { width: 800, height: 500 } });
  page.setDefaultTimeout(120_000);
  const [problems, workers] = [[], []];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('worker', (worker) => workers.push(worker.url()));
  await page.goto(server.url);

  /** Where a point of the ground, from the level's centre, is on screen. */
  const pixelOf = (x, z) =>
    page.evaluate(([x, z]) => {
      const at = window.example.camera.position.clone().set(120 + x, 5, z - 60).project(window.example.camera);
      return [Math.round((1 + at.x) * 400), Math.round((1 - at.y) * 250)];
    }, [x, z]);
  const green = async (...points) => {
    const { data, width } = PNG.sync.read(await page.screenshot());
    return (await Promise.all(points.map((point) => pixelOf(...point)))).map(([x, y]) => data[4 * (y * width + x) + 1]);
  };
  const shows = async (enemies) => {
    await page.waitForFunction((text) => document.querySelector('p').textContent.endsWith(text), `: ${enemies}`);
    await page.evaluate(() => window.example.game.settle());
  };

  // East of the F, then west of it, then between its arms, which neither place sees.
  const places = [[8, 8], [-12, -2], [-3, -5]];
  await shows('1');
  const [lit, ...dark] = await green(...places);
  await page.mouse.move(...(await pixelOf(-14, -3)));
  await shows('3');
  const [remembered, nowLit, stillDark] = await green(...places);

  assert.deepEqual(problems, []);
  assert.equal(workers.length, 1);
  assert.ok(Math.abs(nowLit - lit) < 5 && remembered < lit - 40, `${[lit, nowLit, remembered]}`);
  assert.ok([...dark, stillDark].every((value) => value < remembered - 25), `${[dark, stillDark, remembered]}`);
  assert.deepEqual(await page.evaluate(() => window.example.pawns.map(({ visible }) => visible)), [true, false, false, true]);
});
