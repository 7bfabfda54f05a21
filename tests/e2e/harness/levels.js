// Levels of a visitor's own.
import assert from 'node:assert/strict';
import { settle } from './ui.js';

/** A field with a wall along x = 10, from z = 0 to 12. */
export function grid(width = 40, height = 20) {
  const rows = Array.from({ length: height }, (_, z) => '.'.repeat(10) + (z < 12 ? '@' : '.') + '.'.repeat(width - 11));
  return `type octile\nheight ${height}\nwidth ${width}\nmap\n${rows.join('\n')}\n`;
}

/** Options with which such a field bakes at once. */
export const COARSE = { cellSize: 1 };

export const load = (page, name, text, options) =>
  page.evaluate(([name, text, options]) => window.fogline.loadLevel([new File([text], name)], options), [name, text, options]);
export const level = (page) => page.evaluate(() => window.fogline.level());
export const baked = (page) =>
  page.waitForFunction(() => {
    const { tilesLoaded, tilesTotal } = window.fogline.stats();
    return window.fogline.level()?.source === 'local' && tilesLoaded === tilesTotal && document.getElementById('baking').hidden;
  });

export async function assertWallHides(page) {
  await page.evaluate(() =>
    window.fogline.setUnits([{ id: 1, team: 0, x: 5, z: 5 }, { id: 2, team: 1, x: 15, z: 5 }, { id: 3, team: 1, x: 5, z: 15 }]),
  );
  await settle(page);
  assert.deepEqual(await page.evaluate(() => window.fogline.visibleUnits()), [3]);
}

/** Starts a bake that takes minutes, and gives `{done}`. */
export async function startSlowBake(page) {
  const done = load(page, 'slow.map', grid(300, 300), { sampler: 'fan', directions: 1440 });
  await page.locator('#baking', { hasText: 'Baking' }).waitFor();
  return { done };
}
