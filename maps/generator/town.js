// A walled town: blocks of houses, courtyards behind doors, and a market square.

import { Grid, doorway, noise, random, smooth, terrainLevel } from './tools.js';

const SIZE = 160;
/** Where each row or column of blocks starts, and how wide it is. */
const BLOCKS = [[22, 17], [44, 19], [68, 24], [97, 19], [121, 17]];
/** What stands on each block: houses, a yard, a garden, the square or the church. */
const PLAN = ['hhghh', 'hychy', 'hhsyh', 'gyhhh', 'hhhyg'];

/** @returns {import('./tools.js').DemoLevel} */
export function town() {
  const ground = new Grid(SIZE + 1, SIZE + 1, (x, z) => {
    const outside = smooth(68, 82, Math.max(Math.abs(x - 80), Math.abs(z - 80)));
    return 2 + outside * (1.2 + 1.8 * noise(x / 17, z / 17, 2));
  });
  const walls = new Grid(SIZE, SIZE, () => 0);
  /** @type {import('./tools.js').Site} */
  const site = { doors: [], roads: [], lamps: [], paved: [16, 16, 144, 144] };
  const next = random(12);
  /** @type {(low: number, high: number) => number} */
  const between = (low, high) => low + Math.floor(next() * (high - low + 1));

  walls.outline([16, 16, 128, 128], 4.5);
  for (const x of [14, 141]) for (const z of [14, 141]) walls.fill([x, z, 5, 5], 10);
  for (const edge of [16, 143]) {
    site.doors.push(doorway(walls, 92, edge, 4, 'x', true), doorway(walls, edge, 64, 4, 'z', true));
    for (const post of [-4, 4]) {
      walls.fill([92 + post, edge - 1, 4, 4], 8);
      walls.fill([edge - 1, 64 + post, 4, 4], 8);
    }
  }
  site.roads.push([[94, 0], [94, 160]], [[0, 66], [160, 66]]);

  /** @type {(x: number, z: number, width: number, depth: number) => void} */
  const houses = (x, z, width, depth) => {
    const alley = next() < 0.7 ? 3 : 0;
    if (Math.max(width, depth) <= 12) {
      walls.fill([x, z, width, depth], between(45, 72) / 10);
    } else if (width > depth) {
      const cut = between(5, width - 5 - alley);
      houses(x, z, cut, depth);
      houses(x + cut + alley, z, width - cut - alley, depth);
    } else {
      const cut = between(5, depth - 5 - alley);
      houses(x, z, width, cut);
      houses(x, z + cut + alley, width, depth - cut - alley);
    }
  };

  BLOCKS.forEach(([z, depth], row) => {
    BLOCKS.forEach(([x, width], column) => {
      const kind = PLAN[row][column];
      if (row > 0 && column > 0) site.lamps.push([x - 0.7, z - 0.7]);
      if (kind === 'h') houses(x, z, width, depth);
      if (kind === 'y') {
        walls.outline([x, z, width, depth], 3);
        walls.fill([x + width - 9, z, 9, 6], 5.5);
        walls.fill([x + 6, z + depth - 7, 1, 1], 5);
        site.doors.push(doorway(walls, x, z + 8, 3, 'z'), doorway(walls, x + 10, z + depth - 1, 3, 'x'));
      }
      if (kind === 'g') {
        walls.outline([x, z, width, depth], 0.9);
        walls.fill([x + 7, z, 4, depth], 0);
        for (const dx of [3, width - 4]) {
          for (const dz of [3, depth >> 1, depth - 4]) walls.fill([x + dx, z + dz, 1, 1], between(50, 70) / 10);
        }
      }
      if (kind === 'c') {
        walls.fill([x + 7, z + 4, 16, 10], 9);
        walls.fill([x + 2, z + 6, 5, 5], 15);
      }
      if (kind === 's') {
        walls.fill([x + 11, z + 11, 2, 2], 4);
        for (const dx of [3, 20]) for (const dz of [3, 20]) walls.fill([x + dx, z + dz, 1, 1], 5.5);
      }
    });
  });

  for (let attempt = 0; attempt < 900; attempt++) {
    const [x, z] = [between(2, SIZE - 3), between(2, SIZE - 3)];
    const outside = Math.max(Math.abs(x - 80), Math.abs(z - 80)) > 69;
    const offRoad = Math.abs(x - 94) > 6 && Math.abs(z - 66) > 6;
    if (outside && offRoad && noise(x / 15, z / 15) > 0 && walls.isClear(x, z, 2)) {
      walls.fill([x, z, 1, 1], between(50, 75) / 10);
    }
  }
  return terrainLevel('town', ground, 16, walls, site);
}
