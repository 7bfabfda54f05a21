// Noise, shapes and file writers that the level generators share.

import { Buffer } from 'node:buffer';
import { deflateSync } from 'node:zlib';

/** @typedef {[number, number]} Point */
/** @typedef {{x: number, z: number, width: number, heading: number, open: boolean}} Door */
/** @typedef {{doors: Door[], roads: Point[][], lamps: Point[], water?: number, paved?: number[]}} Site */
/** @typedef {{files: Record<string, Uint8Array | string>, options: object, site?: Site}} DemoLevel */

/** Height of a white pixel in a wall mask, so that one grey level is 0.1 m. */
export const WALL_HEIGHT = 25.5;

/** @type {(a: number, b: number, t: number) => number} */
export const mix = (a, b, t) => a + (b - a) * t;

/** @type {(from: number, to: number, value: number) => number} */
export function smooth(from, to, value) {
  const t = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return t * t * (3 - 2 * t);
}

/** @type {(x: number, z: number) => number} A repeatable number in [0, 1) for two integers. */
export function hash(x, z) {
  let h = Math.imul(x, 0x27d4eb2d) ^ Math.imul(z + 0x9e37, 0x165667b1);
  h = Math.imul(h ^ (h >>> 15), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return ((h ^ (h >>> 16)) >>> 0) / 2 ** 32;
}

/** @type {(seed: number) => () => number} */
export function random(seed) {
  let count = 0;
  return () => hash(seed, count++);
}

/** @type {(x: number, z: number, octaves?: number) => number} Value noise, about -1 to 1. */
export function noise(x, z, octaves = 1) {
  const [i, j] = [Math.floor(x), Math.floor(z)];
  const [u, v] = [smooth(0, 1, x - i), smooth(0, 1, z - j)];
  const value = mix(mix(hash(i, j), hash(i + 1, j), u), mix(hash(i, j + 1), hash(i + 1, j + 1), u), v);
  const finer = octaves > 1 ? noise(1.6 * x + 1.2 * z + 17, 1.6 * z - 1.2 * x + 5, octaves - 1) : 0;
  return value * 2 - 1 + finer * 0.48;
}

/** @type {(line: Point[], x: number, z: number) => number} Distance to a polyline. */
export function distanceTo(line, x, z) {
  let nearest = Infinity;
  for (let i = 1; i < line.length; i++) {
    const [ax, az] = line[i - 1];
    const [dx, dz] = [line[i][0] - ax, line[i][1] - az];
    const t = Math.min(1, Math.max(0, ((x - ax) * dx + (z - az) * dz) / (dx * dx + dz * dz)));
    nearest = Math.min(nearest, Math.hypot(x - ax - t * dx, z - az - t * dz));
  }
  return nearest;
}

/** A rectangle of numbers: heights of samples, or of wall tiles. */
export class Grid {
  /** @param {number} width @param {number} depth @param {(x: number, z: number) => number} value */
  constructor(width, depth, value) {
    this.width = width;
    this.depth = depth;
    this.values = Float64Array.from({ length: width * depth }, (_, i) => value(i % width, Math.floor(i / width)));
  }

  /** @param {number} x @param {number} z */
  at(x, z) {
    return this.values[z * this.width + x];
  }

  /** @param {number[]} rectangle x, z, width, depth @param {number} value */
  fill([x, z, width, depth], value) {
    for (let row = z; row < z + depth; row++) {
      this.values.fill(value, row * this.width + x, row * this.width + x + width);
    }
  }

  /** @param {number[]} rectangle x, z, width, depth @param {number} value */
  outline([x, z, width, depth], value) {
    this.fill([x, z, width, depth], value);
    this.fill([x + 1, z + 1, width - 2, depth - 2], 0);
  }

  /** Whether everything within `reach` of a tile is 0. @param {number} x @param {number} z @param {number} reach */
  isClear(x, z, reach) {
    for (let row = z - reach; row <= z + reach; row++) {
      for (let column = x - reach; column <= x + reach; column++) {
        if (column < 0 || column >= this.width || this.at(column, row) !== 0) return false;
      }
    }
    return true;
  }

  /** A grey PNG in which white is `scale`. @param {8 | 16} bits @param {number} scale */
  png(bits, scale) {
    const size = bits / 8;
    const stride = 1 + this.width * size;
    const rows = Buffer.alloc(stride * this.depth);
    this.values.forEach((value, i) => {
      const at = Math.floor(i / this.width) * stride + 1 + (i % this.width) * size;
      // Twelve bits of height are plenty, and compress far better than sixteen.
      const step = bits === 16 ? 16 : 1;
      rows.writeUIntBE(Math.round(((value / scale) * (2 ** bits - 1)) / step) * step, at, size);
    });
    const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, bits, 0, 0, 0, 0]);
    header.writeUInt32BE(this.width, 0);
    header.writeUInt32BE(this.depth, 4);
    const signature = Buffer.from('89504e470d0a1a0a', 'hex');
    const data = deflateSync(rows, { level: 9 });
    return Buffer.concat([signature, chunk('IHDR', header), chunk('IDAT', data), chunk('IEND', Buffer.alloc(0))]);
  }
}

/** @type {(kind: string, data: Uint8Array) => Uint8Array} */
function chunk(kind, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(kind), data, Buffer.alloc(4)]);
  let crc = -1;
  for (const byte of bytes.subarray(4, -4)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  bytes.writeUInt32BE(data.length, 0);
  bytes.writeInt32BE(~crc, bytes.length - 4);
  return bytes;
}

/**
 * Cuts a doorway whose first tile is (x, z), and returns the door that fills it.
 * @type {(walls: Grid, x: number, z: number, width: number, along: 'x' | 'z', open?: boolean) => Door}
 */
export function doorway(walls, x, z, width, along, open = false) {
  const [across, down] = along === 'x' ? [width, 1] : [1, width];
  walls.fill([x, z, across, down], 0);
  return { x: x + across / 2, z: z + down / 2, width, heading: along === 'x' ? 0 : 90, open };
}

/**
 * A heightmap with a wall mask over it, one metre a sample.
 * @type {(name: string, ground: Grid, heightScale: number, walls: Grid, site: Site) => DemoLevel}
 */
export function terrainLevel(name, ground, heightScale, walls, site) {
  const wallMask = `${name}-walls.png`;
  return {
    files: { [`${name}.png`]: ground.png(16, heightScale), [wallMask]: walls.png(8, WALL_HEIGHT) },
    options: { size: `${walls.width}`, heightScale, wallMask, wallHeight: WALL_HEIGHT, cellSize: 1 },
    site,
  };
}
