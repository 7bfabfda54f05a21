// Turns a terrain's triangles into a grid of heights.

/** The share of a sample's spacing by which a vertex may miss it, against rounding. */
const SLACK = 0.01;
/** The share of a triangle by which a sample may lie outside it, so that none falls through a seam. */
const EDGE = 1e-4;
/** Samples across a typical triangle of a terrain that is no grid. */
const SAMPLES_IN_TRIANGLE = 4;
/** Samples on the longer side of such a terrain. */
const [FEWEST_SAMPLES, MOST_SAMPLES] = [129, 1025];

/** @typedef {{min: number, extent: number, count: number}} Axis `count` samples, from `min` to `min + extent`. */

/** @type {(axis: Axis, coordinate: number) => number} */
const along = ({ min, extent, count }, coordinate) => ((coordinate - min) / extent) * (count - 1);

/**
 * The range of the vertices along an axis, with a sample for each line that they are on.
 * @param {ArrayLike<number>} positions
 * @param {number} offset 0 for X, and 2 for Z.
 * @returns {Axis & {isEven: boolean}}
 */
function axisOf(positions, offset) {
  const sorted = Float64Array.from({ length: positions.length / 3 }, (_, at) => positions[3 * at + offset]).sort();
  const gaps = sorted.subarray(1).map((coordinate, at) => coordinate - sorted[at]);
  const widest = gaps.reduce((a, b) => Math.max(a, b), 0);
  const axis = { min: sorted[0], extent: sorted[gaps.length] - sorted[0], count: 1 + gaps.filter((gap) => gap > widest / 2).length };
  const isOnLine = (/** @type {number} */ place) => Math.abs(place - Math.round(place)) < SLACK;
  return { ...axis, isEven: sorted.every((coordinate) => isOnLine(along(axis, coordinate))) };
}

/**
 * The height of the vertex at each sample, or the highest of those there.
 * @type {(positions: ArrayLike<number>, x: Axis, z: Axis) => Float32Array}
 */
function heightsOfVertices(positions, x, z) {
  const heights = new Float32Array(x.count * z.count).fill(NaN);
  for (let at = 0; at < positions.length; at += 3) {
    const sample = Math.round(along(z, positions[at + 2])) * x.count + Math.round(along(x, positions[at]));
    if (!(heights[sample] >= positions[at + 1])) heights[sample] = positions[at + 1];
  }
  return heights;
}

/**
 * The top surface at each sample, and NaN where there is none.
 * @type {(positions: ArrayLike<number>, indices: ArrayLike<number>, x: Axis, z: Axis) => Float32Array}
 */
function heightsOfTriangles(positions, indices, x, z) {
  const heights = new Float32Array(x.count * z.count).fill(NaN);
  const corner = (/** @type {number} */ at) => [along(x, positions[3 * indices[at]]), positions[3 * indices[at] + 1], along(z, positions[3 * indices[at] + 2])];
  for (let at = 0; at < indices.length; at += 3) {
    const [[ax, ay, az], [bx, by, bz], [cx, cy, cz]] = [corner(at), corner(at + 1), corner(at + 2)];
    const area = (bx - ax) * (cz - az) - (cx - ax) * (bz - az);
    for (let row = Math.ceil(Math.min(az, bz, cz) - SLACK); row <= Math.max(az, bz, cz) + SLACK; row++) {
      for (let column = Math.ceil(Math.min(ax, bx, cx) - SLACK); column <= Math.max(ax, bx, cx) + SLACK; column++) {
        const b = ((column - ax) * (cz - az) - (cx - ax) * (row - az)) / area;
        const c = ((bx - ax) * (row - az) - (column - ax) * (bz - az)) / area;
        const [sample, height] = [row * x.count + column, ay + b * (by - ay) + c * (cy - ay)];
        if (Math.min(b, c, 1 - b - c) >= -EDGE && !(heights[sample] >= height)) heights[sample] = height;
      }
    }
  }
  return heights;
}

/**
 * A mesh whose vertices are a regular grid along X and Z gives exactly those. Any other is sampled from above.
 * @param {{positions: ArrayLike<number>, indices: ArrayLike<number>}} triangles In the world.
 */
export function heightfieldOf({ positions, indices }) {
  const [x, z] = [axisOf(positions, 0), axisOf(positions, 2)];
  const longer = Math.max(x.extent, z.extent);
  if (!(Math.min(x.extent, z.extent) > 1e-6 * longer)) {
    throw new Error('terrain: it covers no ground. A PlaneGeometry stands upright until it is turned by rotateX(-Math.PI / 2)');
  }
  const vertices = x.isEven && z.isEven && x.count * z.count <= positions.length / 3 ? heightsOfVertices(positions, x, z) : undefined;
  const isExact = vertices !== undefined && !vertices.some(Number.isNaN);
  if (!isExact) {
    const fine = Math.sqrt((2 * x.extent * z.extent) / (indices.length / 3)) / SAMPLES_IN_TRIANGLE;
    const spacing = Math.min(Math.max(fine, longer / (MOST_SAMPLES - 1)), longer / (FEWEST_SAMPLES - 1));
    for (const axis of [x, z]) axis.count = 1 + Math.max(1, Math.round(axis.extent / spacing));
  }
  const heights = isExact ? vertices : heightsOfTriangles(positions, indices, x, z);
  return { width: x.count, depth: z.count, heights, isExact, size: [x.extent, z.extent], origin: [x.min, 0, z.min] };
}
