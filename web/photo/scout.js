// Finds places for subjects that a photographer can see, on any level.

import { core } from '../core/fogline.js';
import * as models from './models.js';
import { placed } from './sculpt.js';

/** @import { Mesh } from './subjects.js' */
/** @typedef {{name: string, mesh: Mesh}} Prop */
/** @typedef {{base: number[], heading: number, distance: number, scale: number, score: number}} Place */

/**
 * What is looked for. Lengths are metres beside a unit whose eye is 1.8 m up.
 * @typedef {object} Wish
 * @property {number} height
 * @property {number} radius
 * @property {number} distance Nearer than this, it is made smaller to look the same.
 * @property {number} heading Radians.
 * @property {number} [insistence] How much the heading matters.
 * @property {boolean} [shore] It belongs by the water.
 */

/** @type {(x: number, z: number) => Float32Array | undefined} The height, and 1 for water. */
const groundAt = (x, z) => core.app().photoGround(x, z);
/** @type {(from: number[], to: number[]) => number} The share of the way that is clear. */
export const clearShare = (from, to) => core.app().photoRay(Float32Array.of(...from, ...to));

/** @param {number} unit */
export function standpoint(unit) {
  const [x, y, z, eyeHeight] = /** @type {Float32Array} */ (core.app().photoEye(unit));
  return { eye: [x, y, z], stature: eyeHeight / 1.8 };
}

/**
 * The flattest, clearest place about where `wish` wants it.
 * @param {number} unit
 * @param {Wish} wish
 * @returns {Place | undefined}
 */
function findPlace(unit, wish) {
  const { eye, stature } = standpoint(unit);
  /** @type {Place | undefined} */
  let best;
  for (const nearness of [1.4, 1.2, 1, 0.85, 0.7, 0.5, 0.35, 0.22, 0.12]) {
    const [distance, scale] = [wish.distance * nearness * stature, Math.min(1, nearness * 1.2) * stature];
    for (let step = -36; step < 36; step++) {
      const turn = (step * Math.PI) / 36;
      const heading = wish.heading + turn;
      const [cos, sin, radius] = [Math.cos(heading), Math.sin(heading), wish.radius * scale];
      const [x, z] = [eye[0] + cos * distance, eye[2] + sin * distance];
      const footing = [
        [0, 0],
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ].map(([u, v]) => groundAt(x + u * radius, z + v * radius));
      const samples = footing.filter((ground) => ground !== undefined);
      if (samples.length < footing.length) continue;
      const heights = samples.map(([y]) => y);
      const wet = samples.filter(([, water]) => water).length;
      const probes = [
        [0, 0.1],
        [0, 0.4],
        [0, 0.8],
        [-1, 0.3],
        [1, 0.3],
      ];
      const seen = probes.filter(([aside, up]) => {
        const point = [x - sin * aside * radius, heights[0] + up * wish.height * scale, z + cos * aside * radius];
        return clearShare(eye, point) === 1;
      }).length;
      const score =
        seen -
        (4 * (Math.max(...heights) - Math.min(...heights))) / radius -
        2 * Math.abs(Math.log(nearness)) -
        (wish.insistence ?? 0.1) * Math.abs(turn) +
        (wish.shore ? 2.5 * Math.min(wet, 1) : -2 * wet);
      const base = [x, Math.min(...heights), z];
      if (seen > 0 && !(best && best.score >= score)) best = { base, heading, distance, scale, score };
    }
  }
  return best;
}

const LIGHTHOUSE = { height: 22, radius: 6, distance: 52, heading: 0, insistence: 0, shore: true };

/**
 * The one of `units` that has the best place for a lighthouse in view.
 * @param {number[]} units
 */
export function bestPlaced(units) {
  const scores = units.slice(0, 8).map((unit) => findPlace(unit, LIGHTHOUSE)?.score ?? -Infinity);
  return units[scores.indexOf(Math.max(...scores))];
}

/** @type {(mesh: Mesh, place: Place) => Mesh} Facing the photographer, a little askew. */
const facing = (mesh, { base, heading, scale }) => placed(mesh, base, heading + Math.PI + 0.3, scale);

/**
 * Sets out the subjects around a unit.
 * @param {number} unit
 * @returns {{props: Prop[], aim: number[]}} `aim` is the middle of the first.
 */
export function setOut(unit) {
  const { eye, stature } = standpoint(unit);
  const main = findPlace(unit, LIGHTHOUSE);
  const { heading, scale, distance } = main ?? { heading: 0, scale: stature, distance: 52 * stature };
  const props = main ? [{ name: 'Lighthouse', mesh: facing(models.lighthouse(), main) }] : [];

  const deer = findPlace(unit, { height: 2.4, radius: 0.8, distance: 15, heading: heading - 0.3, insistence: 6 });
  if (deer) props.push({ name: 'Stag', mesh: facing(models.stag(), deer) });
  const mill = findPlace(unit, { height: 14, radius: 3, distance: 60, heading: heading + 1.2, insistence: 1.5 });
  const apart = (/** @type {Place} */ a, /** @type {Place} */ b) =>
    Math.hypot(...a.base.map((value, axis) => value - b.base[axis]));
  if (mill && (!main || apart(main, mill) > 16 * scale))
    props.push({ name: 'Windmill', mesh: facing(models.windmill(), mill) });

  const [far, drift] = [distance * 2, heading + 0.4];
  const sky = [eye[0] + far * Math.cos(drift), eye[1] + far * 0.14, eye[2] + far * Math.sin(drift)];
  for (let tries = 0; tries < 12 && clearShare(eye, sky) < 1; tries++) sky[1] += far * 0.05;
  props.push({ name: 'Balloon', mesh: placed(models.balloon(), sky, 0, scale) });
  return { props, aim: main ? main.base.with(1, main.base[1] + 6 * scale) : sky };
}

/**
 * Stands a visitor's model in front of a unit, 4 m across its longest side.
 * @param {Mesh} mesh
 * @param {number} unit
 * @param {number} heading Radians.
 * @returns {{mesh: Mesh, aim: number[]}}
 */
export function standBefore(mesh, unit, heading) {
  const [min, max] = [Infinity, -Infinity].map((start) => [start, start, start]);
  for (const index of mesh.indices) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], mesh.positions[3 * index + axis]);
      max[axis] = Math.max(max[axis], mesh.positions[3 * index + axis]);
    }
  }
  const size = Math.max(...max.map((value, axis) => value - min[axis]));
  if (!(size > 0)) throw new Error('the model has no surface');
  const place = findPlace(unit, { height: 4, radius: 2, distance: 12, heading, insistence: 6 });
  if (!place) throw new Error('there is no open ground near this unit: try another');
  const foot = min.map((value, axis) => (axis === 1 ? value : (value + max[axis]) / 2));
  const positions = mesh.positions.map((value, at) => ((value - foot[at % 3]) * 4) / size);
  // glTF models face +Z.
  const stood = placed({ ...mesh, positions }, place.base, place.heading + Math.PI / 2 + 0.5, place.scale);
  return { mesh: stood, aim: place.base.with(1, place.base[1] + (2 * place.scale * (max[1] - min[1])) / size) };
}
