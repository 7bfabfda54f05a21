// A flat level: a Foundry scene, since that format has every kind of line, and the picture that it names.

import { paint } from './paint.js';
import { BOULDERS, DEPTH, LAMPS, LEDGE, PILLARS, SEGMENTS, WIDTH, edgesOf } from './plan.js';

/** @import { DemoLevel, Point } from '../tools.js' */

/** The scene's pixels in a square of one metre. */
const SQUARE = 100;
/** Foundry's codes. A wall that blocks sight by distance is its window. */
const SIGHT = { terrain: 10, wall: 20, door: 20, window: 30 };
const RIGHT_SIDE = 2;

/** @type {(points: Point[], keys: object) => object[]} */
const walls = (points, keys) => edgesOf(points).map((ends) => ({ c: ends.flat().map((metres) => Math.round(metres * SQUARE)), ...keys }));

/** @returns {DemoLevel} */
export function crypt() {
  const scene = {
    name: 'Crypt',
    width: WIDTH * SQUARE,
    height: DEPTH * SQUARE,
    padding: 0,
    grid: { type: 1, size: SQUARE, distance: 1, units: 'm' },
    background: { src: 'crypt.jpg' },
    walls: [
      ...SEGMENTS.flatMap(({ kind, points, id, open }) =>
        walls(points, {
          sight: SIGHT[kind],
          ...(kind === 'door' && { _id: id, door: 1, ds: Number(Boolean(open)) }),
          ...(kind === 'window' && { threshold: { sight: WIDTH } }),
        }),
      ),
      ...PILLARS.flatMap(({ outline }) => walls(outline, { sight: SIGHT.wall })),
      ...BOULDERS.flatMap(({ outline }) => walls(outline, { sight: SIGHT.terrain })),
      ...walls(LEDGE, { sight: SIGHT.wall, dir: RIGHT_SIDE }),
    ],
    lights: LAMPS.map(([x, z, range]) => ({ x: Math.round(x * SQUARE), y: Math.round(z * SQUARE), config: { dim: range, bright: range / 2 } })),
  };
  return { files: { 'crypt.json': `${JSON.stringify(scene)}\n`, 'crypt.jpg': paint() }, options: { cellSize: 1 } };
}
