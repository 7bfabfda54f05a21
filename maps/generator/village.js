// A village at a crossroads, with a pond, among rolling hills and woods. Every house and tree is a named object.

import { glb } from './glb.js';
import { MODELS } from './models.js';
import { Grid, distanceTo, mix, noise, random, smooth } from './tools.js';

/** @import { Instance } from './glb.js' */

const SIZE = 192;
const HEIGHT_SCALE = 64;
const WATER = 2;
const GREEN = { x: 96, z: 101, y: 5.5 };
/** Metres between trunks at least, which leaves room to walk through a wood. */
const TREE_SPACING = 4.1;

/** @type {import('./tools.js').Point[][]} */
const ROADS = [
  [[0, 112], [16, 114], [34, 118], [52, 114], [72, 106], [84, 101], [96, 102], [116, 102], [130, 98], [150, 88], [160, 80], [178, 74], [192, 76]],
  [[100, 0], [96, 18], [88, 36], [86, 52], [92, 70], [94, 84], [96, 102], [98, 114], [100, 128], [106, 150], [110, 170], [106, 192]],
];

/** Each as its model, x, z and heading. @type {[string, number, number, number][]} */
const BUILDINGS = [
  ['chapel', 108, 89, 0], ['tower', 115.5, 89, 0],
  ['house', 84.5, 92, 5], ['house', 107, 111, -4], ['house', 88, 112, -14], ['house', 125, 108.5, -16],
  ['cottage', 74, 97, -22], ['cottage', 76, 112, -22], ['cottage', 63, 102.5, -22], ['cottage', 86, 78, 80],
  ['cottage', 100.5, 75, 78], ['cottage', 107.5, 124, 78], ['cottage', 128, 90.5, -24], ['cottage', 142, 101, -27],
];

/** @type {(x: number, z: number) => number} */
function height(x, z) {
  /** @type {(hillX: number, hillZ: number, radius: number) => number} */
  const hill = (hillX, hillZ, radius) => 1 - smooth(0, radius, Math.hypot(x - hillX, z - hillZ));
  let y = 6 + 2.4 * noise(x / 38 + 21, z / 38 + 7, 2) + 0.35 * noise(x / 10, z / 10);
  y += 13 * hill(42, 52, 52) + 15 * hill(146, 36, 56) + 8 * hill(156, 144, 42) + 6 * hill(26, 166, 40);
  y = mix(y, GREEN.y, 1 - smooth(22, 48, Math.hypot((x - GREEN.x) * 0.75, z - GREEN.z)));
  const shore = distanceTo([[66, 134], [78, 137]], x, z) + 2.5 * noise(x / 9, z / 9 + 3);
  return Math.max(mix(y, WATER - 1.5, 1 - smooth(0, 19, shore)), WATER);
}

/** Pines in the woods, and oaks at their edges and in the fields. */
function trees() {
  /** @type {Omit<Instance, 'name'>[]} */
  const planted = [];
  const next = random(15);
  for (let attempt = 0; attempt < 14000; attempt++) {
    const [x, z] = [3 + next() * (SIZE - 6), 3 + next() * (SIZE - 6)];
    const fromGreen = Math.hypot((x - GREEN.x) * 0.8, z - GREEN.z);
    const wood = noise(x / 27 + 5, z / 27 + 31) - 1.2 * (1 - smooth(20, 36, fromGreen));
    const hasRoom =
      height(x, z) > WATER + 0.7 &&
      ROADS.every((road) => distanceTo(road, x, z) > 5) &&
      BUILDINGS.every(([, houseX, houseZ]) => Math.hypot(x - houseX, z - houseZ) > 8.5) &&
      planted.every(({ at }) => Math.hypot(x - at[0], z - at[2]) > TREE_SPACING);
    if (!hasRoom || (wood < 0.22 && next() > 0.006)) continue;
    const [model, scale] = [wood < 0.3 ? 'oak' : 'pine', Math.round(8.5 + next() * 4) / 10];
    planted.push({ model, at: [x, height(x, z), z], heading: 20 * Math.floor(next() * 3), scale });
  }
  return planted;
}

/** @returns {import('./tools.js').DemoLevel} */
export function village() {
  const buildings = BUILDINGS.map(([model, x, z, heading]) => ({ model, at: [x, height(x, z), z], heading, scale: 1 }));
  /** @type {Record<string, number>} */
  const counts = {};
  const named = [...buildings, ...trees()].map((it) => ({ ...it, name: `${it.model}_${(counts[it.model] = (counts[it.model] ?? 0) + 1)}` }));
  return {
    files: { 'village.png': new Grid(SIZE + 1, SIZE + 1, height).png(16, HEIGHT_SCALE), 'village.glb': glb(MODELS, named) },
    options: { size: `${SIZE}`, heightScale: HEIGHT_SCALE, cellSize: 1 },
    site: { doors: [], roads: ROADS, lamps: [], water: WATER },
  };
}
