// The low-polygon models of the village. Each stands on the origin, and reaches into the ground so that it does not
// float on a slope.

/** @typedef {[number, number, number]} Corner */

/** Metres that a model reaches below its origin. */
const FOUNDATION = 2;
/** Metres that a roof reaches beyond its walls. */
const EAVES = 0.35;
/** Metres that it lies above them, so that their tops do not show through it. */
const ROOF_LIFT = 0.05;

/** @type {(value: number) => number} To the centimetre. */
export const rounded = (value) => Math.round(value * 100) / 100 + 0;

export class Model {
  /** @type {Corner[]} */
  positions = [];
  /** @type {number[][]} */
  triangles = [];

  /** A convex polygon, anticlockwise seen from outside. @param {Corner[]} corners */
  face(corners) {
    const indices = corners.map((given) => {
      const corner = /** @type {Corner} */ (given.map(rounded));
      const known = this.positions.findIndex((other) => String(other) === String(corner));
      return known < 0 ? this.positions.push(corner) - 1 : known;
    });
    const distinct = [...new Set(indices)];
    for (let next = 2; next < distinct.length; next++) this.triangles.push([distinct[0], distinct[next - 1], distinct[next]]);
    return this;
  }

  /**
   * A surface of revolution about Y.
   * @param {number} sides
   * @param {[radius: number, y: number][]} outline From the bottom up.
   */
  lathe(sides, outline) {
    /** @type {(ring: number, side: number) => Corner} */
    const corner = (ring, side) => {
      const [[radius, y], angle] = [outline[ring], (2 * Math.PI * (side + 0.5)) / sides];
      return [radius * Math.cos(angle), y, radius * Math.sin(angle)];
    };
    for (let ring = 1; ring < outline.length; ring++) {
      for (let side = 0; side < sides; side++) {
        this.face([corner(ring - 1, side), corner(ring, side), corner(ring, side + 1), corner(ring - 1, side + 1)]);
      }
    }
    return this;
  }
}

/**
 * Four walls under a pitched roof, whose ridge runs along X.
 * @type {(length: number, width: number, height: number, rise: number) => Model}
 */
function gabled(length, width, height, rise) {
  const model = new Model();
  for (const sign of [1, -1]) {
    const [x, z, ridge] = [(sign * length) / 2, (sign * width) / 2, height + rise];
    const [end, edge, low] = [x + sign * EAVES, z + sign * EAVES, height - (2 * EAVES * rise) / width];
    model.face([[-x, -FOUNDATION, z], [x, -FOUNDATION, z], [x, height, z], [-x, height, z]]);
    model.face([[x, -FOUNDATION, z], [x, -FOUNDATION, -z], [x, height, -z], [x, ridge, 0], [x, height, z]]);
    const [bottom, top] = [low + ROOF_LIFT, ridge + ROOF_LIFT];
    model.face([[-end, bottom, edge], [end, bottom, edge], [end, top, 0], [-end, top, 0]]);
  }
  return model;
}

export const MODELS = {
  cottage: gabled(7.3, 4, 2.9, 2.1),
  house: gabled(7.3, 7.3, 5.5, 3.2),
  chapel: gabled(12, 6.5, 5, 3.6),
  tower: new Model().lathe(4, [[2.9, -FOUNDATION], [2.9, 11], [3.4, 11], [0, 17]]),
  pine: new Model()
    .lathe(3, [[0.3, -FOUNDATION], [0.26, 1.2]])
    .lathe(6, [[1.9, 0.8], [0, 4.6]])
    .lathe(5, [[1.45, 2.7], [0, 5.8]])
    .lathe(5, [[0.95, 4.5], [0, 7.2]]),
  oak: new Model().lathe(4, [[0.45, -FOUNDATION], [0.35, 2.6]]).lathe(6, [[0, 2.1], [2.4, 3], [2.7, 4.6], [1.6, 6], [0, 6.5]]),
};
