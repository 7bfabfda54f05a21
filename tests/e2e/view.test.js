// `fogline view` serves a page that opens the level.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { launch } from './harness/browser.js';
import { command, dist, pageTest, scratch, whenReady } from './harness/index.js';

pageTest('fogline view opens a level with its settings', async ({ t }) => {
  const folder = scratch(t);
  const [level, settings] = ['wall.map', 'settings.json'].map((name) => join(folder, name));
  writeFileSync(level, `type octile\nheight 20\nwidth 21\nmap\n${'..........@..........\n'.repeat(20)}`);
  writeFileSync(settings, JSON.stringify({ version: 1, sigma: 1.25, resolution: 64, fogColor: '#203040' }));
  const flags = ['--cell-size', '1', '--settings', settings, '--site', dist, '--port', '0'];
  const server = spawn(command, ['view', level, ...flags]);
  t.after(() => server.kill());
  const [address] = await once(createInterface(server.stdout), 'line');

  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
  page.setDefaultTimeout(120_000);
  await page.goto(address);
  await whenReady(page);
  const found = await page.evaluate(async () => {
    const { fogline } = window;
    fogline.setUnits([
      { id: 1, team: 0, x: 4, z: 10 },
      { id: 2, team: 1, x: 8, z: 12 },
      { id: 3, team: 1, x: 14, z: 10 },
    ]);
    await fogline.settle();
    const { sigma, fogColor } = fogline.getSettings();
    return { sigma, fogColor, seen: [...fogline.visibleUnits()], tiles: fogline.stats().tilesTotal };
  });
  assert.deepEqual(found, { sigma: 1.25, fogColor: '#203040', seen: [2], tiles: 4 });
});
