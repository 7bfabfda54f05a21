// Builds flat-coloured triangle meshes from a few solids.

/** @import { Mesh } from './subjects.js' */
/** @typedef {number[]} Point */
/** @typedef {number | ((side: number, band: number) => number)} Paint An sRGB colour such as 0xff8800, or one by face. */

/** @type {(a: Point, b: Point, times?: number) => Point} */
const add = (a, b, times = 1) => a.map((value, axis) => value + b[axis] * times);
/** @type {(a: Point, b: Point) => Point} */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Point) => Point} */
const unit = (a) => a.map((value) => value / Math.hypot(...a));

export class Sculpture {
  /** @type {number[]} */
  #positions = [];
  /** @type {number[]} */
  #indices = [];
  /** @type {number[]} */
  #colors = [];

  /**
   * A convex polygon.
   * @param {Point[]} corners
   * @param {number} color
   */
  face(corners, color) {
    const first = this.#positions.length / 3;
    const linear = [16, 8, 0].map((shift) => (((color >> shift) & 255) / 255) ** 2.2);
    corners.forEach((corner, index) => {
      this.#positions.push(...corner);
      this.#colors.push(...linear);
      if (index >= 2) this.#indices.push(first, first + index - 1, first + index);
    });
  }

  /**
   * Joins rings of equally many points.
   * @param {Point[][]} rings
   * @param {Paint} paint
   */
  #skin(rings, paint) {
    rings.slice(1).forEach((ring, band) =>
      ring.forEach((point, side) => {
        const next = (side + 1) % ring.length;
        const color = typeof paint === 'number' ? paint : paint(side, band);
        this.face([rings[band][side], rings[band][next], ring[next], point], color);
      }),
    );
  }

  /**
   * Turns `[radius, distance]` pairs about an axis from `base`.
   * @param {Point} base
   * @param {number[][]} profile
   * @param {number} sides
   * @param {Paint} paint
   * @param {Point} [axis]
   */
  lathe(base, profile, sides, paint, axis = [0, 1, 0]) {
    const along = unit(axis);
    const u = unit(cross(along, Math.abs(along[2]) > 0.9 ? [1, 0, 0] : [0, 0, 1]));
    const v = cross(along, u);
    const ring = (/** @type {number[]} */ [radius, distance]) =>
      Array.from({ length: sides }, (_, side) => {
        const angle = ((side + 0.5) / sides) * 2 * Math.PI;
        return add(add(add(base, along, distance), u, radius * Math.cos(angle)), v, radius * Math.sin(angle));
      });
    this.#skin(profile.map(ring), paint);
  }

  /**
   * A tapered rod through `[x, y, z, radius]` joints.
   * @param {number[][]} joints
   * @param {number} color
   */
  limb(joints, color, sides = 5) {
    joints.slice(1).forEach((to, index) => {
      const [from, axis] = [joints[index], add(to.slice(0, 3), joints[index], -1)];
      const length = Math.hypot(...axis);
      const profile = [[0, -0.6 * from[3]], [from[3], 0], [to[3], length], [0, length + 0.6 * to[3]]];
      this.lathe(from.slice(0, 3), profile, sides, color, axis);
    });
  }

  /**
   * A box with no underside.
   * @param {Point} min
   * @param {Point} max
   * @param {number} color
   */
  box([x0, y0, z0], [x1, y1, z1], color) {
    const rings = [y0, y1].map((y) => [[x0, y, z0], [x1, y, z0], [x1, y, z1], [x0, y, z1]]);
    this.#skin(rings, color);
    this.face(rings[1], color);
  }

  /** @returns {Mesh} */
  mesh() {
    const [positions, colors] = [this.#positions, this.#colors].map((list) => Float32Array.from(list));
    return { positions, colors, indices: Uint32Array.from(this.#indices) };
  }
}

/**
 * `mesh` scaled, with its +X turned to `heading` radians, and its origin at `base`.
 * @param {Mesh} mesh
 * @param {Point} base
 * @param {number} heading
 * @param {number} scale
 * @returns {Mesh}
 */
export function placed(mesh, base, heading, scale) {
  const [cos, sin] = [Math.cos(heading) * scale, Math.sin(heading) * scale];
  const positions = new Float32Array(mesh.positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    const [x, y, z] = mesh.positions.subarray(at, at + 3);
    positions.set(add(base, [x * cos - z * sin, y * scale, x * sin + z * cos]), at);
  }
  return { ...mesh, positions };
}
