// The drifting clouds of shaders/fog/output/material.wgsl, as a byte for each texel.
import { mix, smoothstep } from './2d-palette.js';

/** @import { Layout, TexelRect } from './types.js' */

/** Cloud sizes that the clouds drift in a second, and after which their pattern repeats. */
const [DRIFT_SPEED, DRIFT_PERIOD] = [0.04, 256];
/** Samples across one cloud, between which texels are interpolated. Its finest wisps then have nearly three. */
const SAMPLES_PER_CLOUD = 15;

/** @type {(column: number, row: number) => number} */
function hash(column, row) {
  const mixed = Math.imul(column & 255, 0x8da6b343) ^ Math.imul(row & 255, 0xd8163841);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 16) / 65535;
}

/** Value noise that repeats every 256 units. @type {(x: number, y: number) => number} */
function noise(x, y) {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = smoothstep(0, 1, x - column);
  const upper = mix(hash(column, row), hash(column + 1, row), across);
  return mix(upper, mix(hash(column, row + 1), hash(column + 1, row + 1), across), smoothstep(0, 1, y - row));
}

/** @type {(x: number, y: number, drift: number) => number} */
function cloudAt(x, y, drift) {
  const broad = noise(x + drift, y);
  const curled = noise((x + y) * 1.6 + broad + drift, (y - x) * 1.6 + broad - 2 * drift);
  return 0.52 * broad + 0.32 * curled + 0.16 * noise(x * 5.3 + curled + 4 * drift, y * 5.3 + curled + drift);
}

export class Clouds {
  /** Each texel's density, from 0 to 255. */
  density;
  #width;
  #cloudsPerTexel;
  /** Texels between samples. */
  #step;
  #drift = 0;

  /** @param {Layout} layout */
  constructor({ width, height, texel }) {
    this.density = new Uint8Array(width * height);
    this.#width = width;
    this.#cloudsPerTexel = texel / (1.2 * Math.sqrt(Math.max(width, height) * texel));
    this.#step = Math.max(1, Math.floor(1 / (this.#cloudsPerTexel * SAMPLES_PER_CLOUD)));
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.#drift = (this.#drift + seconds * DRIFT_SPEED) % DRIFT_PERIOD;
  }

  /**
   * Brings a part of `density` up to date.
   * @param {TexelRect} rect
   */
  redraw({ x: left, y: top, width, height }) {
    const [step, size, drift, density] = [this.#step, this.#cloudsPerTexel, this.#drift, this.density];
    const count = Math.ceil(width / step) + 1;
    const samplesOf = (/** @type {number} */ y) => new Float32Array(count).map((_, index) => 255 * cloudAt((left + index * step + 0.5) * size, (y + 0.5) * size, drift));
    let below = samplesOf(top);
    let above = below;
    for (let row = 0; row < height; row++) {
      if (row % step === 0) [above, below] = [below, samplesOf(top + row + step)];
      const down = (row % step) / step;
      let at = (top + row) * this.#width + left;
      const end = at + width;
      for (let sample = 0; at < end; sample++) {
        const first = mix(above[sample], below[sample], down);
        const slope = (mix(above[sample + 1], below[sample + 1], down) - first) / step;
        for (let across = 0; across < step && at < end; across++) density[at++] = first + slope * across + 0.5;
      }
    }
  }
}
