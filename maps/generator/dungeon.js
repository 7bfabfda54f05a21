// Halls, cells and a cavern on a grid that is not square, with one vault that has no way in.

import { Grid, doorway, noise } from './tools.js';

const [WIDTH, DEPTH] = [112, 64];

const ROOMS = [
  [3, 25, 14, 14], [4, 4, 18, 13], [4, 47, 16, 13], [27, 4, 14, 11], [38, 21, 34, 22], [48, 3, 18, 11],
  [73, 4, 13, 11], [92, 4, 16, 20], [26, 52, 6, 8], [33, 52, 6, 8], [40, 52, 6, 8], [47, 52, 6, 8],
  [58, 49, 12, 11], [23, 20, 9, 7], [79, 20, 7, 6],
];
const CORRIDORS = [
  [17, 30, 21, 4], [9, 17, 3, 8], [9, 39, 3, 8], [22, 8, 5, 3], [41, 7, 7, 3], [54, 14, 3, 7], [66, 8, 7, 3],
  [86, 8, 6, 3], [72, 30, 14, 4], [98, 24, 3, 14], [20, 48, 38, 3], [54, 43, 3, 5], [70, 52, 12, 3],
  [26, 27, 3, 3], [33, 15, 3, 15], [26, 34, 3, 14],
];
/** @type {[number, number, number, 'x' | 'z'][]} */
const DOORS = [
  [37, 30, 4, 'z'], [72, 30, 4, 'z'], [54, 20, 3, 'x'], [54, 43, 3, 'x'], [9, 17, 3, 'x'], [9, 46, 3, 'x'],
  [26, 8, 3, 'z'], [91, 8, 3, 'z'], [98, 24, 3, 'x'], [26, 27, 3, 'x'],
  [28, 51, 2, 'x'], [35, 51, 2, 'x'], [42, 51, 2, 'x'], [49, 51, 2, 'x'],
];

/** @returns {import('./tools.js').DemoLevel} */
export function dungeon() {
  const cavern = (/** @type {number} */ x, /** @type {number} */ z) =>
    Math.hypot((x - 93) / 15, (z - 45) / 15) + 0.16 * noise(x / 4, z / 4) < 1 && noise(x / 2.6, z / 2.6) < 0.62;
  const walls = new Grid(WIDTH, DEPTH, (x, z) => (cavern(x, z) ? 0 : 1));
  for (const area of [...ROOMS, ...CORRIDORS, [83, 30, 3, 10]]) walls.fill(area, 0);
  for (let x = 42; x < 70; x += 6) for (const z of [25, 37]) walls.fill([x, z, 2, 2], 1);
  for (const x of [96, 103]) for (const z of [8, 13, 18]) walls.fill([x, z, 1, 1], 1);
  for (const x of [8, 13, 18]) walls.fill([x, 8, 1, 5], 1);
  const doors = DOORS.map(([x, z, width, along], index) => doorway(walls, x, z, width, along, index < 2));

  const rows = Array.from({ length: DEPTH }, (_, z) =>
    Array.from({ length: WIDTH }, (_, x) => (walls.at(x, z) ? '@' : '.')).join(''),
  );
  /** @type {import('./tools.js').Point[]} */
  const lamps = ROOMS.filter((room) => room[2] > 10).map(([x, z, width]) => [x + width / 2 + 3, z + 0.8]);
  lamps.push([46, 32], [64, 32], [46, 42], [92, 45]);
  return {
    files: { 'dungeon.map': `type octile\nheight ${DEPTH}\nwidth ${WIDTH}\nmap\n${rows.join('\n')}\n` },
    options: { wallHeight: 3, cellSize: 1 },
    site: { doors, roads: [], lamps },
  };
}
