// The baseline S: the plain JavaScript sweep that a game would write for itself. Each unit casts a ray
// to every texel on the rim of its square. It has memory, and no blur, blockers or hidden units.
import { readFileSync } from 'node:fs';
import { HILLS } from './levels.js';
import { spread } from './scenes.js';

const SIDE = 1024;
const SAMPLES = 513;
const TEXEL = HILLS.size / SIDE;
const RADIUS = Math.ceil(40 / TEXEL);
const [EYE, TARGET] = [1.8, 1];
const [UNITS, TEAMS] = [500, 3];

/** The hills' height at each texel, so that a step of a ray is one load. */
function heightsAtTexels() {
  const file = readFileSync(HILLS.file);
  const sample = (/** @type {number} */ x, /** @type {number} */ z) => file.readUInt16LE(2 * (z * SAMPLES + x));
  return Float32Array.from({ length: SIDE * SIDE }, (_, index) => {
    const [x, z] = [index % SIDE, Math.floor(index / SIDE)].map((at) => ((at + 0.5) * (SAMPLES - 1)) / SIDE);
    const [column, row] = [Math.floor(x), Math.floor(z)];
    const [near, far] = [row, row + 1].map((at) => sample(column, at) * (column + 1 - x) + sample(column + 1, at) * (x - column));
    return ((near + (far - near) * (z - row)) * HILLS.heightScale) / 65535;
  });
}

/**
 * Marks what is seen from the texel (x, z) on the way to the texel (dx, dz) further on.
 * @type {(heights: Float32Array, sight: Uint8Array, x: number, z: number, dx: number, dz: number) => void}
 */
function cast(heights, sight, x, z, dx, dz) {
  const eye = heights[z * SIDE + x] + EYE;
  const [stepX, stepZ] = [dx / RADIUS, dz / RADIUS];
  const stride = Math.hypot(stepX, stepZ);
  let horizon = -Infinity;
  for (let step = 1; step * stride <= RADIUS; step++) {
    const column = Math.floor(x + 0.5 + stepX * step);
    const row = Math.floor(z + 0.5 + stepZ * step);
    if (column < 0 || row < 0 || column >= SIDE || row >= SIDE) return;
    const rise = heights[row * SIDE + column] - eye;
    if ((rise + TARGET) / step >= horizon) sight[row * SIDE + column] = 255;
    horizon = Math.max(horizon, rise / step);
  }
}

/** Gives a function that runs one update of 500 units in 3 teams on the hills. */
export function plainSweep() {
  const heights = heightsAtTexels();
  const teams = Array.from({ length: TEAMS }, () => ({ sight: new Uint8Array(SIDE * SIDE), explored: new Uint8Array(SIDE * SIDE) }));
  const units = spread({ bounds: { min: [0, 0, 0], max: [HILLS.size, 0, HILLS.size] }, ground: () => 0 }, UNITS);
  return () => {
    for (const { sight } of teams) sight.fill(0);
    units.forEach((unit, index) => {
      const [x, z, { sight }] = [Math.floor(unit.x / TEXEL), Math.floor(unit.z / TEXEL), teams[index % TEAMS]];
      for (let along = -RADIUS; along < RADIUS; along++) {
        cast(heights, sight, x, z, along, -RADIUS);
        cast(heights, sight, x, z, RADIUS, along);
        cast(heights, sight, x, z, -along, RADIUS);
        cast(heights, sight, x, z, -RADIUS, -along);
      }
    });
    for (const { sight, explored } of teams) {
      for (let index = 0; index < sight.length; index++) explored[index] |= sight[index];
    }
  };
}
