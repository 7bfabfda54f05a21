// Closed solids for levels that can be walked into. Each lies along X, so that a heading turns it.

import { Model } from './models.js';

/** @typedef {[from: number, to: number]} Span */
/** @typedef {[x: number, bottom: number, top: number]} Section Two with one x make a step. */
/** @typedef {{x: number, width: number, bottom: number, top: number}} Opening */

/** Metres between a railing's posts, at most, and the side of its posts and rail. */
const POST_SPACING = 1.3;
const POST = 0.1;
const RAILING_HEIGHT = 0.9;

/**
 * Adds the solid between the sections, from west to east, and between two values of z.
 * @type {(model: Model, sections: Section[], across: Span) => Model}
 */
export function extrude(model, sections, [north, south]) {
  /** @type {(from: number[], to: number[]) => Model} A face whose outside is on the left of the way, seen from the south. */
  const band = ([x, y], [nextX, nextY]) => model.face([[x, y, north], [x, y, south], [nextX, nextY, south], [nextX, nextY, north]]);
  sections.slice(1).forEach(([x, bottom, top], index) => {
    const [lastX, lastBottom, lastTop] = sections[index];
    band([lastX, lastTop], [x, top]);
    band([x, bottom], [lastX, lastBottom]);
    if (x === lastX) return;
    model.face([[lastX, lastBottom, south], [x, bottom, south], [x, top, south], [lastX, lastTop, south]]);
    model.face([[lastX, lastTop, north], [x, top, north], [x, bottom, north], [lastX, lastBottom, north]]);
  });
  const [[west, ...westSide], [east, ...eastSide]] = [sections[0], sections[sections.length - 1]];
  band([west, westSide[0]], [west, westSide[1]]);
  return band([east, eastSide[1]], [east, eastSide[0]]);
}

/** @type {(model: Model, x: Span, y: Span, z: Span) => Model} */
export const box = (model, [west, east], y, z) => extrude(model, [[west, ...y], [east, ...y]], z);

/**
 * A wall that is centred on the origin. Its openings go from west to east.
 * @type {(length: number, height: number, thickness: number, openings?: Opening[]) => Model}
 */
export function wall(length, height, thickness, openings = []) {
  const model = new Model();
  /** @type {(x: Span, y: Span) => unknown} */
  const piece = (x, y) => y[1] > y[0] && box(model, x, y, [-thickness / 2, thickness / 2]);
  let west = -length / 2;
  for (const { x, width, bottom, top } of openings) {
    piece([west, x - width / 2], [0, height]);
    west = x + width / 2;
    piece([x - width / 2, west], [0, bottom]);
    piece([x - width / 2, west], [top, height]);
  }
  piece([west, length / 2], [0, height]);
  return model;
}

/**
 * A flight that rises from the origin towards +X.
 * @type {(steps: number, tread: number, rise: number, across: Span) => Model}
 */
export function stairs(steps, tread, rise, across) {
  /** @type {(_: unknown, step: number) => Section[]} */
  const ends = (_, step) => [step, step + 1].map((edge) => [edge * tread, 0, (step + 1) * rise]);
  return extrude(new Model(), Array.from({ length: steps }, ends).flat(), across);
}

/**
 * Posts and a rail, from the origin towards +X.
 * @type {(length: number) => Model}
 */
export function railing(length) {
  const [model, gaps] = [new Model(), Math.ceil(length / POST_SPACING)];
  /** @type {Span} */
  const across = [-POST / 2, POST / 2];
  for (let post = 0; post <= gaps; post++) {
    const x = ((length - POST) * post) / gaps;
    box(model, [x, x + POST], [0, RAILING_HEIGHT - POST], across);
  }
  return box(model, [0, length], [RAILING_HEIGHT - POST, RAILING_HEIGHT], across);
}
