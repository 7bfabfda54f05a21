// Where everything in the crypt and its graveyard lies, in metres.

import { distanceTo, hash, mix } from '../tools.js';

/** @import { Point } from '../tools.js' */
/** @typedef {{centre: Point, angle: number, outline: Point[], round?: boolean}} Shape */
/** @typedef {{kind: 'wall' | 'door' | 'window', points: [Point, Point], id?: string, open?: boolean}} Segment */

export const [WIDTH, DEPTH] = [40, 28];
const PASSAGE_WIDTH = 2.2;
/** A door reaches this far into the walls at its sides, so that rounding leaves no gap. */
const JAMB = 0.02;

/** @type {(centre: Point, angle: number, along: number, across: number) => Point} */
const offset = ([x, z], angle, along, across) => [
  x + along * Math.cos(angle) - across * Math.sin(angle),
  z + along * Math.sin(angle) + across * Math.cos(angle),
];

/** @type {(a: Point, b: Point, t: number) => Point} */
const between = (a, b, t) => [mix(a[0], b[0], t), mix(a[1], b[1], t)];

/** @type {(centre: Point, width: number, depth: number, degrees: number) => Shape} */
function box(centre, width, depth, degrees) {
  const angle = (degrees * Math.PI) / 180;
  const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]];
  return { centre, angle, outline: corners.map(([u, v]) => offset(centre, angle, (u * width) / 2, (v * depth) / 2)) };
}

/** @type {(centre: Point, sides: number, radius: (corner: number) => number) => Shape} */
function ring(centre, sides, radius) {
  const corner = (/** @type {number} */ at) => offset(centre, ((at + 0.5) * 2 * Math.PI) / sides, radius(at), 0);
  return { centre, angle: 0, round: true, outline: Array.from({ length: sides + 1 }, (_, at) => corner(at % sides)) };
}

/** @type {(outline: Point[], x: number, z: number) => boolean} */
export function isInside(outline, x, z) {
  let inside = false;
  for (let at = 1; at < outline.length; at++) {
    const [a, b] = [outline[at - 1], outline[at]];
    if (a[1] > z !== b[1] > z && x < mix(a[0], b[0], (z - a[1]) / (b[1] - a[1]))) inside = !inside;
  }
  return inside;
}

export const NAVE = box([20, 11], 16, 8, 0);
export const ROTUNDA = ring([34, 11], 28, () => 4.7);
const ROOMS = [NAVE, ROTUNDA, box([19.5, 3.3], 7.5, 3.6, 10), box([14, 21.6], 7, 5.2, 35), box([30, 22.6], 10, 5.4, -15)];

/** Each has a door across it, that share of the way along. @type {{id: string, ends: Point[], at: number, open?: boolean}[]} */
const PASSAGES = [
  { id: 'rotunda', ends: [[27, 11], [30.5, 11]], at: 0.45, open: true },
  { id: 'vestry', ends: [[18.6, 8], [19.2, 4]], at: 0.48 },
  { id: 'chapel', ends: [[17.6, 14], [14.8, 20.6]], at: 0.45 },
  { id: 'ossuary', ends: [[24, 14], [27, 22.4]], at: 0.45, open: true },
  { id: 'stair', ends: [[34.6, 14.4], [32.8, 21]], at: 0.48 },
];

/** @type {(ends: Point[]) => number} */
const heading = ([a, b]) => Math.atan2(b[1] - a[1], b[0] - a[0]);
/** @type {(ends: Point[]) => number} */
const length = ([a, b]) => Math.hypot(b[0] - a[0], b[1] - a[1]);

/** Rooms, then passages. */
export const FLOORS = [
  ...ROOMS,
  ...PASSAGES.map(({ ends }) => box(between(ends[0], ends[1], 0.5), length(ends), PASSAGE_WIDTH, (heading(ends) * 180) / Math.PI)),
];

export const PILLARS = [
  ...[14.8, 18, 21.2, 24.4].flatMap((x) => [9, 13].map((z) => /** @type {Point} */ ([x + 0.4, z]))),
  ...Array.from({ length: 6 }, (_, at) => offset(ROTUNDA.centre, ((at + 0.5) * Math.PI) / 3, 2.8, 0)),
].map((centre) => ring(centre, 12, () => 0.42));

/** x, z and radius. */
export const BOULDERS = [[4.2, 16.2, 1.3], [7.4, 20.2, 0.9], [3.4, 23.6, 1.6], [21.2, 24.2, 1.2], [28.4, 3, 1.1], [37.6, 25.4, 1]].map(
  ([x, z, radius], seed) => ring([x, z], 9, (corner) => radius * mix(0.78, 1.15, hash(seed, corner))),
);

/** Those on the terrace north-west of this line look down over it, and are hidden from below. @type {Point[]} */
export const LEDGE = [[0, 7.4], [4, 7], [7, 4.8], [8, 2]];
/** @type {Point[]} */
export const TERRACE = [...LEDGE, [8, 0], [0, 0], LEDGE[0]];
/** @type {Point[][]} */
export const PATHS = [
  [[-1, 12.6], [4, 11.6], [8, 11], [12, 11]],
  [[8.6, 11], [9.8, 6], [9.6, 1.4], [4.5, 1.4]],
  [[8.6, 11], [9.6, 17], [9, 23], [12, 26.8], [18, 26.4], [24, 26.6], [25.4, 23.8]],
];

/** Low things, which are only painted. */
export const TOMBS = [
  box(ROTUNDA.centre, 2.3, 1.1, 0), box([26.4, 8.6], 1, 2, 0), box([15, 23], 2.1, 1, 35), box([21.6, 3.6], 1, 2, 10),
  ...[-2.2, 0, 2.2].map((along) => box(offset([30.6, 22.6], -Math.PI / 12, along, 1.1), 0.95, 2, -15)),
];
export const GRAVES = [[1.6, 9.6], [3.4, 9.2], [5.2, 8.8], [6.4, 13.8], [2, 2.6], [2.2, 5], [4.4, 4.2], [1.6, 19.4], [6.6, 25], [20.6, 18.6], [22.4, 19.6], [13.4, 3.4], [32.4, 2.6], [34.4, 2.9], [36.4, 3.3]].map(
  ([x, z], seed) => box([x, z], 0.75, 1.6, mix(-14, 14, hash(seed, 7))),
);
/** x, z and range. */
export const LAMPS = [[13, 8, 6], [13, 14, 6], [27, 14, 6], [34, 7.4, 6], [16.8, 2.8, 4], [12, 20.4, 5], [29.4, 21, 6], [10.6, 9.2, 5]];

/** Gaps in outer walls: the nearest wall gives way to each. @type {(Omit<Segment, 'points'> & {at: Point, width: number})[]} */
const OPENINGS = [
  { kind: 'door', id: 'gate', at: [12, 11], width: 2.4, open: true },
  { kind: 'door', id: 'postern', at: [25.2, 24.2], width: 1.4 },
  { kind: 'door', id: 'garth', at: [27, 15], width: 1.2 },
  ...[[14.6, 7], [23, 7], [25.8, 7], [14, 15], [21, 15], [34, 6.3], [37.7, 8], [38.7, 11], [37.7, 14], [11.1, 19.6], [12.5, 23.7], [31, 25.2], [23.2, 3.9]].map(
    ([x, z]) => ({ kind: /** @type {const} */ ('window'), at: /** @type {Point} */ ([x, z]), width: 1.4 }),
  ),
];

/** @type {(outline: Point[]) => [Point, Point][]} */
export const edgesOf = (outline) => outline.slice(1).map((end, at) => [outline[at], end]);

/** @type {(edge: Point[], other: Point[]) => number[]} The share of the way along `edge` at which `other` crosses it, if it does. */
function crossing([a, b], [c, d]) {
  const cross = (/** @type {Point[]} */ ...[p, q, r, s]) => (q[0] - p[0]) * (s[1] - r[1]) - (q[1] - p[1]) * (s[0] - r[0]);
  const [t, u] = [cross(a, c, c, d), cross(a, c, a, b)].map((area) => area / cross(a, b, c, d));
  return t > 0 && t < 1 && u >= 0 && u <= 1 ? [t] : [];
}

/** @returns {Segment[]} The outline of all floors together. */
function outerWalls() {
  return FLOORS.flatMap((floor) => {
    const others = FLOORS.filter((other) => other !== floor).map(({ outline }) => outline);
    return edgesOf(floor.outline).flatMap(([a, b]) => {
      const cuts = [0, 1, ...others.flatMap(edgesOf).flatMap((other) => crossing([a, b], other))].sort((s, t) => s - t);
      return edgesOf(cuts.map((t) => between(a, b, t)))
        .filter(([from, to]) => !others.some((outline) => isInside(outline, ...between(from, to, 0.5))))
        .map((points) => ({ kind: /** @type {const} */ ('wall'), points }));
    });
  });
}

/** @returns {Segment[]} */
function segments() {
  const all = outerWalls();
  for (const { at, width, ...opening } of OPENINGS) {
    const wall = all.reduce((best, next) => (distanceTo(next.points, ...at) < distanceTo(best.points, ...at) ? next : best));
    const [[a, b], span] = [wall.points, length(wall.points)];
    const middle = ((at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1])) / span;
    const [from, to] = [-1, 1].map((side) => between(a, b, Math.min(1, Math.max(0, (middle + (side * width) / 2) / span))));
    /** @type {Segment[]} */
    const pieces = [{ kind: 'wall', points: [a, from] }, { ...opening, points: [from, to] }, { kind: 'wall', points: [to, b] }];
    all.splice(all.indexOf(wall), 1, ...pieces.filter(({ points }) => length(points) > 1e-6));
  }
  for (const { ends, at, ...door } of PASSAGES) {
    const [left, right] = [-1, 1].map((side) => offset(between(ends[0], ends[1], at), heading(ends), 0, side * (PASSAGE_WIDTH / 2 + JAMB)));
    all.push({ kind: 'door', points: [left, right], ...door });
  }
  return all;
}

export const SEGMENTS = segments();
