// Rings with holes as plain polygons: each hole is joined by a bridge to the nearest edge on its right.

/** @typedef {[x: number, z: number][]} Ring */

/** Above 0 for a ring that turns from +X towards +Z. @param {Ring} ring */
function doubledArea(ring) {
  return ring.reduce((sum, [x, z], index) => {
    const [nextX, nextZ] = ring[(index + 1) % ring.length];
    return sum + x * nextZ - nextX * z;
  }, 0);
}

/** The same ring, from its point of greatest x. @param {Ring} ring */
function fromRightmost(ring) {
  const first = ring.reduce((best, [x], index) => (x > ring[best][0] ? index : best), 0);
  return [...ring.slice(first), ...ring.slice(0, first)];
}

/**
 * Where a ray towards +X first leaves the polygons: on the edge that ends at the point `index`.
 * @param {Ring[]} polygons
 * @param {Ring[number]} start
 */
function firstExit(polygons, [startX, z]) {
  let exit;
  for (const polygon of polygons) {
    for (let index = 0; index < polygon.length; index++) {
      const [[fromX, fromZ], [toX, toZ]] = [polygon.at(index - 1) ?? polygon[0], polygon[index]];
      // The inside is left through edges that run towards +Z.
      if (!(fromZ <= z && z < toZ)) continue;
      const x = fromX + ((z - fromZ) / (toZ - fromZ)) * (toX - fromX);
      if (x >= startX && (!exit || x < exit.x)) exit = { polygon, index, x };
    }
  }
  return exit;
}

/**
 * Joins each hole to the ring around it.
 * @param {Ring[]} rings Outer ones turn from +X towards +Z, and holes the other way.
 */
export function withoutHoles(rings) {
  const polygons = rings.filter((ring) => doubledArea(ring) > 0).map((ring) => [...ring]);
  const holes = rings.filter((ring) => doubledArea(ring) < 0).map(fromRightmost);
  // From right to left, so that no bridge crosses a hole that is yet to be joined.
  for (const hole of holes.sort((a, b) => b[0][0] - a[0][0])) {
    const exit = firstExit(polygons, hole[0]);
    exit?.polygon.splice(exit.index, 0, [exit.x, hole[0][1]], ...hole, hole[0], [exit.x, hole[0][1]]);
  }
  return polygons;
}
