// A small level whose sight can be worked out by hand, and short ways to drive the page API.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fogline, scratch } from './index.js';

/** Small and still, so that a software adapter has little to draw. */
export const SMALL = { viewport: { width: 480, height: 320 } };
export const ARENA = 'v=1&map=arena/&resolution=256&patrol=false&embed=1';

/** Of 64 × 48 tiles: a wall at x = 30 from z = 10 to 38, and a sealed room around (48, 10). */
function isWall(x, z) {
  const room = Math.max(Math.abs(x - 48), Math.abs(z - 10)) === 4;
  return room || (x === 30 && z >= 10 && z < 38);
}

/** Bakes the arena with these options of the command's, and gives its folder. */
export function bakeArena(t, ...options) {
  const folder = scratch(t);
  const row = (_, z) => Array.from({ length: 64 }, (_, x) => (isWall(x, z) ? '@' : '.')).join('');
  const lines = ['type octile', 'height 48', 'width 64', 'map', ...Array.from({ length: 48 }, row)];
  writeFileSync(join(folder, 'arena.map'), lines.join('\n'));
  fogline('bake', join(folder, 'arena.map'), '-o', join(folder, 'map'), '--cell-size', '1', ...options);
  return join(folder, 'map');
}

/** Serves the arena and opens it. */
export function openArena({ open, server, t }, options = {}) {
  server.mount('arena/', bakeArena(t));
  return open(ARENA, { ...SMALL, ...options });
}

/** A scout west of the wall, an enemy in its sight, and one behind the wall. */
export const SCOUT = { id: 1, team: 0, x: 20, z: 24 };
export const SEEN = { id: 2, team: 1, x: 12, z: 18 };
export const HIDDEN = { id: 3, team: 1, x: 38, z: 24 };

export const call = (page, name, ...args) => page.evaluate(([name, args]) => window.fogline[name](...args), [name, args]);

/** Makes these calls, such as `{setUnits: [...]}`, in one task, and settles. Gives the visible units. */
export function arrange(page, calls = {}) {
  return page.evaluate(async (calls) => {
    for (const [name, argument] of Object.entries(calls)) window.fogline[name](argument);
    await window.fogline.settle();
    return window.fogline.visibleUnits();
  }, calls);
}

/** One channel of the fog at some points. */
export async function fogAt(page, channel, points) {
  return (await call(page, 'sampleFog', points)).map((sample) => sample[channel]);
}

/** Records events of these names in `window.heard`. */
export function listen(page, ...names) {
  return page.evaluate((names) => {
    window.heard = [];
    window.stopListening?.forEach((stop) => stop());
    window.stopListening = names.map((name) => window.fogline.on(name, (detail) => window.heard.push({ name, ...detail })));
  }, names);
}

export const heard = (page) => page.evaluate(() => window.heard);

/** Numbers from 0 to 1 that follow from `seed`. */
export function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** `count` points, uniform over the disc of `radius` around a unit. */
export function pointsAround({ x, z }, radius, count, random) {
  return Array.from({ length: count }, () => {
    const [distance, angle] = [radius * Math.sqrt(random()), 2 * Math.PI * random()];
    return [x + distance * Math.cos(angle), z + distance * Math.sin(angle)];
  });
}
