// A house of three storeys, with two flights of stairs along its north wall, windows and two balconies.
// Its ground floor is the terrain. A piece's name gives it its colours.

import { Model } from './models.js';
import { box, extrude, railing, stairs, wall } from './solids.js';

/** @import { Opening, Span } from './solids.js' */
/** @typedef {{name: string, model: Model, at: number[], heading?: number}} Piece Placed from the middle of the ground floor. */

/** Metres from one floor to the next. */
export const STOREY = 3.4;
/** Metres between the studs that the playground paints on plaster. Windows and doors lie between them. */
const BAY = 2.4;
export const [LENGTH, WIDTH] = [7 * BAY, 5 * BAY];
const WALL = 0.4;
const SLAB = 0.25;
/** From the middle to the inner faces of the walls. */
const [INNER_X, INNER_Z] = [LENGTH / 2 - WALL, WIDTH / 2 - WALL];

const [STEPS, TREAD] = [17, 0.3];
/** Where each flight begins, and the z of their open side. */
const FLIGHTS = [-6.2, 0.9];
const STAIR_EDGE = -3.8;
const [BALCONY_LENGTH, BALCONY_DEPTH] = [3 * BAY, 2.4];
const [EAVES, ROOF_RISE] = [0.6, 4];

/** @type {Record<string, Omit<Opening, 'x'>>} */
const OPENINGS = { w: { width: 1.4, bottom: 0.8, top: 2.4 }, D: { width: 1.7, bottom: 0, top: 2.6 } };

/** Each outer wall, with a letter for each bay of each storey, from left to right as seen from outside. */
const FACADES = [
  { side: 'south', heading: 0, bays: ['w.wDw.w', 'w.www.w', 'w.wDw.w'] },
  { side: 'west', heading: 90, bays: ['..w.w', '.w.w.', '.w.w.'] },
  { side: 'north', heading: 180, bays: ['.w.w...', '...w.w.', '.w.w.w.'] },
  { side: 'east', heading: 270, bays: ['w.D.w', 'w.D.w', '.www.'] },
];

/** @type {(bays: string) => Opening[]} */
const openingsOf = (bays) =>
  [...bays].flatMap((letter, bay) => (OPENINGS[letter] ? [{ x: (bay - (bays.length - 1) / 2) * BAY, ...OPENINGS[letter] }] : []));

/**
 * Turns a piece about the house's middle.
 * @type {(heading: number, piece: Piece) => Piece}
 */
function turned(heading, { at: [x, y, z], ...piece }) {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((heading * Math.PI) / 180));
  return { ...piece, at: [x * cos - z * sin, y, x * sin + z * cos], heading: (heading + (piece.heading ?? 0)) % 360 };
}

/**
 * A balcony on a wall that faces south, and whose outer face is at `z`.
 * @type {(y: number, z: number) => Piece[]}
 */
function balcony(y, z) {
  const [half, side] = [BALCONY_LENGTH / 2, railing(BALCONY_DEPTH - 0.1)];
  return [
    { name: 'timber_balcony', model: box(new Model(), [-half, half], [-SLAB, 0], [0, BALCONY_DEPTH]), at: [0, y, z] },
    { name: 'timber_railing', model: railing(BALCONY_LENGTH), at: [-half, y, z + BALCONY_DEPTH - 0.05] },
    ...[0.05 - half, half - 0.05].map((x) => ({ name: 'timber_railing', model: side, at: [x, y, z], heading: 90 })),
  ];
}

/**
 * The outer walls of a storey, with a balcony outside each door above the ground.
 * @type {(storey: number) => Piece[]}
 */
function facades(storey) {
  return FACADES.flatMap(({ side, heading, bays }) => {
    const [length, face] = heading % 180 === 0 ? [LENGTH, WIDTH / 2] : [2 * INNER_Z, LENGTH / 2];
    const [y, model] = [storey * STOREY, wall(length, STOREY, WALL, openingsOf(bays[storey]))];
    const outer = { name: `${storey === 0 ? 'ashlar' : 'plaster'}_${side}`, model, at: [0, y, face - WALL / 2] };
    return [outer, ...(storey > 0 && bays[storey].includes('D') ? balcony(y, face) : [])].map((piece) => turned(heading, piece));
  });
}

/**
 * The flight that leads up to a storey, and its floor around the stairwell.
 * @type {(storey: number) => Piece[]}
 */
function upstairs(storey) {
  const [y, foot, run] = [storey * STOREY, FLIGHTS[storey - 1], STEPS * TREAD];
  /** @type {[Span, Span][]} */
  const boards = [
    [[-INNER_X, INNER_X], [STAIR_EDGE, INNER_Z]],
    [[-INNER_X, foot], [-INNER_Z, STAIR_EDGE]],
    [[foot + run, INNER_X], [-INNER_Z, STAIR_EDGE]],
  ];
  return [
    { name: 'timber_stairs', model: stairs(STEPS, TREAD, STOREY / STEPS, [-INNER_Z, STAIR_EDGE]), at: [foot, y - STOREY, 0] },
    { name: 'timber_floor', model: boards.reduce((model, [x, z]) => box(model, x, [-SLAB, 0], z), new Model()), at: [0, y, 0] },
    { name: 'timber_railing', model: railing(run), at: [foot, y, STAIR_EDGE + 0.05] },
  ];
}

/**
 * A room in the south-west corner, with a table. Its door is in the north wall on the middle storey, and else in the east wall.
 * @type {(storey: number) => Piece[]}
 */
function room(storey) {
  const [y, height, thickness, cornerX, cornerZ] = [storey * STOREY, STOREY - SLAB, 0.24, -1.5 * BAY, -0.5 * BAY];
  const [length, depth] = [INNER_X + cornerX + thickness / 2, INNER_Z - cornerZ - thickness / 2];
  const [north, east] = storey === 1 ? [openingsOf('D'), []] : [[], openingsOf('D')];
  const table = box(box(new Model(), [-0.5, 0.5], [0.65, 0.75], [-1, 1]), [-0.15, 0.15], [0, 0.65], [-0.7, 0.7]);
  return [
    { name: 'plaster_partition', model: wall(length, height, thickness, north), at: [length / 2 - INNER_X, y, cornerZ] },
    { name: 'plaster_partition', model: wall(depth, height, thickness, east), at: [cornerX, y, INNER_Z - depth / 2], heading: 90 },
    { name: 'timber_table', model: table, at: [-6.6, y, 3] },
  ];
}

/** @returns {Piece[]} */
function roof() {
  const [half, y] = [WIDTH / 2 + EAVES, 3 * STOREY];
  const tiles = extrude(new Model(), [[-half, 0, 0.15], [0, 0, ROOF_RISE], [half, 0, 0.15]], [-LENGTH / 2 - 0.2, LENGTH / 2 + 0.2]);
  return [
    { name: 'plaster_roof', model: tiles, at: [0, y, 0], heading: 90 },
    { name: 'ashlar_chimney', model: box(new Model(), [-0.7, 0.7], [0, 3], [-0.5, 0.5]), at: [-4.8, y + 2, -1.5] },
  ];
}

/** @returns {Piece[]} */
export const tollhouse = () => [...[0, 1, 2].flatMap((storey) => [...facades(storey), ...room(storey)]), ...[1, 2].flatMap(upstairs), ...roof()];
