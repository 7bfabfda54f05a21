// The crypt's picture, a pixel at a time.

import jpeg from 'jpeg-js';
import { distanceTo, hash, mix, noise, smooth } from '../tools.js';
import { BOULDERS, DEPTH, FLOORS, GRAVES, LAMPS, LEDGE, NAVE, PATHS, PILLARS, ROTUNDA, SEGMENTS, TERRACE, TOMBS, WIDTH, isInside } from './plan.js';

/** @import { Point } from '../tools.js' */
/** @import { Shape } from './plan.js' */
/** @typedef {number[]} Colour Red, green and blue, from 0 to 255. */

const PIXELS_PER_METRE = 40;
const QUALITY = 72;
/** Metres from a wall's line to its face. */
const HALF_WALL = 0.24;
/** Metres from a shape within which it may change a pixel. */
const REACH = 1;

/** @type {(a: Colour, b: Colour, t: number) => Colour} */
const blend = (a, b, t) => a.map((value, channel) => mix(value, b[channel], t));
/** @type {(colour: Colour, factor: number) => Colour} */
const shade = (colour, factor) => colour.map((value) => value * factor);
/** @type {(distance: number) => number} How much of a pixel a shape covers, from the distance outside its edge. */
const cover = (distance) => smooth(0.6 / PIXELS_PER_METRE, -0.6 / PIXELS_PER_METRE, distance);
/** @type {(shape: Shape, x: number, z: number) => number} Negative inside. */
const signedDistance = ({ outline }, x, z) => distanceTo(outline, x, z) * (isInside(outline, x, z) ? -1 : 1);

/** @type {(shape: {centre: Point, angle: number}, x: number, z: number) => Point} */
function local({ centre, angle }, x, z) {
  const [dx, dz, cos, sin] = [x - centre[0], z - centre[1], Math.cos(angle), Math.sin(angle)];
  return [dx * cos + dz * sin, dz * cos - dx * sin];
}

/** Stones of one size in staggered rows. @type {(colour: Colour, u: number, v: number, length: number, width: number) => Colour} */
function stones(colour, u, v, length, width) {
  const row = Math.floor(v / width);
  const along = u / length + (row % 2) / 2;
  const column = Math.floor(along);
  const edge = Math.min((0.5 - Math.abs(along - column - 0.5)) * length, (0.5 - Math.abs(v / width - row - 0.5)) * width);
  const tinted = blend(colour, [colour[0] * 0.9, colour[1] * 0.97, colour[2] * 1.04], hash(row, column));
  return shade(tinted, mix(0.88, 1.1, hash(column, row)) * mix(0.58, 1, smooth(0.005, 0.05, edge)));
}

/** @type {(floor: Shape, x: number, z: number) => Colour} */
function paving(floor, x, z) {
  const [u, v] = local(floor, x, z);
  let colour = stones(floor === NAVE ? [176, 164, 144] : [156, 150, 140], u, v, 1, 2 / 3);
  if (floor === ROTUNDA) {
    const course = Math.floor(Math.hypot(u, v) / 0.7);
    const count = 4 * course + 4;
    colour = stones(course % 3 === 2 ? [112, 136, 150] : [186, 176, 158], (Math.atan2(v, u) / (2 * Math.PI)) * count, Math.hypot(u, v), 1, 0.7);
  } else if (floor === NAVE) {
    const beyond = Math.max(Math.abs(v) - 0.9, Math.abs(u) - 7.2);
    const isTrim = Math.abs(beyond + 0.16) < 0.04 || Math.abs(Math.abs(v) + Math.abs(((u + 24) % 1.6) - 0.8) - 0.36) < 0.035;
    colour = blend(colour, isTrim ? [206, 164, 84] : [138, 42, 46], cover(beyond));
  }
  const moss = smooth(0.55, 1.1, noise(x / 1.7, z / 1.7, 4));
  return shade(blend(colour, [92, 116, 72], moss * 0.55), 1 + 0.05 * noise(x * 1.3, z * 1.3, 3));
}

/** @type {(x: number, z: number) => Colour} */
function yard(x, z) {
  const grass = shade(blend([70, 106, 62], [112, 134, 72], smooth(-0.8, 1, noise(x / 3.5, z / 3.5, 4))), 1 + 0.06 * noise(x * 7, z * 7, 2));
  const path = Math.min(...PATHS.map((line) => distanceTo(line, x, z))) + 0.16 * noise(x * 1.8, z * 1.8, 3);
  const ground = blend(grass, shade([156, 136, 104], 1 + 0.07 * noise(x * 6, z * 6, 2)), smooth(0.85, 0.55, path));
  const ledge = distanceTo(LEDGE, x, z);
  const isAbove = isInside(TERRACE, x, z);
  const lit = shade(ground, isAbove ? mix(1, 1.13, smooth(8, 6, x)) : mix(0.5, 1, smooth(0, 0.9, ledge)));
  return blend(lit, stones([150, 146, 132], x - z, 0.25, 0.7, 0.5), cover(ledge - 0.16));
}

/** @typedef {(distance: number, x: number, z: number) => Colour} Surface */
/** @typedef {{distance: (x: number, z: number) => number, shadow: number, surface: Surface}} Thing */

/** @type {(shapes: Shape[], shadow: number, surface: (shape: Shape) => Surface) => Thing[]} */
const things = (shapes, shadow, surface) =>
  shapes.map((shape) => ({ distance: (x, z) => signedDistance(shape, x, z), shadow, surface: surface(shape) }));

/** A slab with a rim and a cross. @type {(colour: Colour) => (shape: Shape) => Surface} */
const slab = (colour) => (shape) => (distance, x, z) => {
  const [width, depth] = local(shape, ...shape.outline[2]);
  const [across, along] = width < depth ? local(shape, x, z) : local(shape, x, z).reverse();
  const isCross = distance < -0.22 && (Math.abs(across) < 0.04 || Math.abs(along + 0.25) < 0.04);
  const isGroove = Math.abs(distance + 0.12) < 0.02 || distance > -0.03;
  return shade(colour, (isCross || isGroove ? 0.66 : 1) * (1 + 0.07 * noise(x * 3, z * 3, 3)));
};

/** Lit from the north-west. @type {(colour: Colour, roughness: number) => (shape: Shape) => Surface} */
const dome = (colour, roughness) => ({ centre }) => (distance, x, z) => {
  const [dx, dz] = [x - centre[0], z - centre[1]];
  const slope = (-(dx + dz) / (Math.hypot(dx, dz) + 0.05)) * smooth(-0.2 - 2 * roughness, -0.05, distance);
  return shade(colour, (1 + 0.17 * slope + roughness * 0.5 * noise(x * 2.2, z * 2.2, 4)) * mix(1, 0.6, smooth(-0.07, 0, distance)));
};

/** @type {(segment: (typeof SEGMENTS)[number]) => Thing} A door is only its sill, since the page draws it open or shut. */
function masonry({ kind, points }) {
  const frame = { centre: points[0], angle: Math.atan2(points[1][1] - points[0][1], points[1][0] - points[0][0]) };
  /** @type {Surface} */
  const surface = (distance, x, z) => {
    const [u, v] = local(frame, x, z);
    if (kind === 'wall') return shade(stones([104, 102, 108], u, v, 0.6, HALF_WALL), 1 + 0.08 * noise(x * 4, z * 4, 2));
    if (kind === 'window' && Math.abs(v) < 0.07) return [140, 196, 226];
    return shade(kind === 'door' ? [150, 120, 84] : [190, 186, 176], distance > -0.04 ? 0.7 : 1);
  };
  return { distance: (x, z) => distanceTo(points, x, z) - HALF_WALL, shadow: kind === 'wall' ? 0.75 : 0, surface };
}

/** In the order in which they are painted. @type {Thing[]} */
const THINGS = [
  ...things(GRAVES, 0.18, slab([148, 152, 146])),
  ...things(TOMBS, 0.35, slab([206, 200, 186])),
  ...LAMPS.map(([u, v]) => ({
    distance: (/** @type {number} */ x, /** @type {number} */ z) => Math.hypot(x - u, z - v) - 0.24,
    shadow: 0.12,
    surface: (/** @type {number} */ distance) => (distance > -0.07 ? [48, 40, 36] : blend([236, 110, 30], [255, 244, 170], smooth(-0.07, -0.2, distance))),
  })),
  ...things(BOULDERS, 0.6, dome([138, 136, 130], 0.26)),
  ...things(PILLARS, 0.45, dome([196, 190, 178], 0.04)),
  ...[...SEGMENTS.filter(({ kind }) => kind !== 'wall'), ...SEGMENTS.filter(({ kind }) => kind === 'wall')].map(masonry),
];

/** @type {(x: number, z: number, near: Thing[]) => Colour} */
function colourAt(x, z, near) {
  const floor = FLOORS.find(({ outline }) => isInside(outline, x, z));
  let colour = floor ? paving(floor, x, z) : yard(x, z);
  for (const [u, v, range] of LAMPS) {
    const glow = smooth(range * 0.6, 0, Math.hypot(x - u, z - v)) ** 2;
    const isOnItsSide = glow > 0 && Boolean(floor) === FLOORS.some(({ outline }) => isInside(outline, u, v));
    if (isOnItsSide) colour = colour.map((value, channel) => value + glow * [84, 50, 0][channel]);
  }
  const distances = near.map(({ distance }) => distance(x, z));
  colour = shade(colour, Math.min(1, ...near.map(({ shadow }, at) => (shadow ? mix(0.55, 1, smooth(-0.1, shadow, distances[at])) : 1))));
  near.forEach(({ surface }, at) => {
    if (cover(distances[at]) > 0) colour = blend(colour, surface(distances[at], x, z), cover(distances[at]));
  });
  return colour;
}

/** The picture, as a JPEG. */
export function paint() {
  const [width, height] = [WIDTH * PIXELS_PER_METRE, DEPTH * PIXELS_PER_METRE];
  const data = new Uint8ClampedArray(width * height * 4);
  for (let square = 0; square < WIDTH * DEPTH; square++) {
    const [left, top] = [square % WIDTH, Math.floor(square / WIDTH)];
    const near = THINGS.filter(({ distance }) => distance(left + 0.5, top + 0.5) < REACH + Math.SQRT1_2);
    for (let row = top * PIXELS_PER_METRE; row < (top + 1) * PIXELS_PER_METRE; row++) {
      for (let column = left * PIXELS_PER_METRE; column < (left + 1) * PIXELS_PER_METRE; column++) {
        data.set(colourAt((column + 0.5) / PIXELS_PER_METRE, (row + 0.5) / PIXELS_PER_METRE, near), (row * width + column) * 4);
      }
    }
  }
  return jpeg.encode({ width, height, data }, QUALITY).data;
}
