// A valley with a hamlet and a lake, between two ridges and a mesa with a ruined fort.

import { Grid, distanceTo, mix, noise, random, smooth, terrainLevel } from './tools.js';

const SIZE = 256;
const WATER = 2;
const HAMLET = 6;
const MESA = 23;

/** @type {import('./tools.js').Point[][]} */
const ROADS = [
  [[150, 255], [146, 215], [136, 185], [131, 160], [130, 140], [124, 118], [117, 92], [122, 62], [112, 30]],
  [[130, 146], [158, 148], [186, 153], [212, 146], [222, 128], [214, 108], [196, 98], [178, 97]],
  [[130, 146], [108, 148], [84, 152], [58, 160], [34, 178], [0, 186]],
];

/** Houses as x, z, width, depth, height. */
const HOUSES = [
  [115, 134, 9, 6, 5.5], [136, 133, 6, 8, 6], [138, 153, 10, 6, 5.5], [118, 153, 6, 7, 5], [147, 137, 4, 4, 11],
];

/** @type {(x: number, z: number) => number} */
function height(x, z) {
  const [wx, wz] = [x + 7 * noise(x / 30, z / 30, 2), z + 7 * noise(x / 30 + 40, z / 30, 2)];
  const crag = 1 - Math.abs(noise(x / 21 + 9, z / 21, 3));
  /** @type {(line: import('./tools.js').Point[], reach: number) => number} */
  const ridge = (line, reach) => Math.max(0, 1 - Math.hypot(distanceTo(line, wx, wz), 2) / reach) ** 1.5;
  let y = 7 + 2.6 * noise(x / 42 + 3, z / 42, 2) + 0.7 * noise(x / 11, z / 11, 2);

 
  const ranges = [
    13 * ridge([[100, 132], [92, 106], [96, 78]], 19),
    30 * ridge([[54, 130], [50, 96], [64, 52]], 32),
    44 * ridge([[0, 44], [40, 16], [84, 8]], 48),
    42 * ridge([[156, 12], [204, 22], [256, 44]], 46),
    13 * ridge([[164, 180], [186, 192], [218, 186]], 21),
    22 * ridge([[196, 246], [250, 222]], 36),
    17 * ridge([[10, 230], [56, 248]], 34),
  ];
  y += Math.hypot(...ranges) * (0.72 + 0.36 * crag);
  y = mix(y, WATER - 2, 1 - smooth(0, 30, distanceTo([[84, 186], [104, 190]], wx, wz)));
  y = mix(y, HAMLET, 1 - smooth(24, 38, Math.hypot(x - 133, (z - 146) * 1.15)));

  // The mesa is a cliff all round, but for a ramp to the east.
  const rim = distanceTo([[164, 100], [186, 94]], x, z) + 3.2 * noise(x / 11, z / 11, 2);
  const ramp = smooth(192, 212, x) * smooth(84, 104, z);
  const top = 1 - mix(smooth(23, 27.5, rim), smooth(14, 66, rim), ramp);
  y = mix(y + 2.5 * (1 - smooth(25, 36, rim)), MESA, top);
  return Math.max(y, WATER);
}

/** @returns {import('./tools.js').DemoLevel} */
export function hills() {
  const ground = new Grid(SIZE + 1, SIZE + 1, height);
  const walls = new Grid(SIZE, SIZE, () => 0);
  for (const house of HOUSES) walls.fill(house, house[4]);

  walls.outline([160, 87, 24, 20], 3.5);
  walls.fill([183, 94, 1, 6], 0);
  walls.fill([167, 106, 7, 1], 0);
  walls.fill([160, 95, 1, 5], 0);
  for (const [x, z] of [[158, 85], [182, 85], [158, 105], [182, 105]]) walls.fill([x, z, 4, 4], 8);

  // A lone wall tile on a terrain is drawn as a pine.
  const next = random(7);
  for (let attempt = 0; attempt < 9000; attempt++) {
    const [x, z] = [3 + Math.floor(next() * (SIZE - 6)), 3 + Math.floor(next() * (SIZE - 6))];
    const y = ground.at(x, z);
    const slope = Math.hypot(ground.at(x + 1, z) - y, ground.at(x, z + 1) - y);
    const grove = noise(x / 24 + 11, z / 24 + 2) > 0.42 || next() < 0.012;
    const wild = Math.hypot(x - 133, z - 146) > 22 && Math.hypot(x - 172, z - 97) > 19;
    const offRoad = ROADS.every((road) => distanceTo(road, x, z) > 4.5);
    if (grove && wild && offRoad && slope < 0.5 && y > WATER + 0.8 && y < 26 && walls.isClear(x, z, 3)) {
      walls.fill([x, z, 1, 1], 5 + Math.floor(next() * 30) / 10);
    }
  }
  /** @type {import('./tools.js').Point[]} */
  const lamps = [[126.5, 142.5], [135.5, 150.5]];
  return terrainLevel('hills', ground, 64, walls, { doors: [], roads: ROADS, lamps, water: WATER });
}
