// Photo mode's own subjects, in metres. Each stands on y = 0 and shows its best side to +X.

import { Sculpture } from './sculpt.js';

const WHITE = 0xf1ece0;
const RED = 0xc8352b;
const IRON = 0x2c3138;
const SLATE = 0x4a5666;
const WOOD = 0x6b4a2e;
const PANE = 0x24384c;

/** @type {(count: number) => number[][]} Cosines and sines around a circle. */
const around = (count) =>
  Array.from({ length: count }, (_, index) => [Math.cos, Math.sin].map((of) => of((index / count) * 2 * Math.PI)));

export function lighthouse() {
  const model = new Sculpture();
  const rock = (/** @type {number} */ side) => [0x7d7a74, 0x8c8880, 0x6f6d69][side % 3];
  model.lathe([0, 0, -1], [[7, -0.6], [6.2, 0.7], [5.4, 1.2], [0, 1.2]], 11, rock);
  around(9).forEach(([x, z], index) => {
    const size = 0.9 + ((index * 7) % 5) * 0.22;
    model.lathe([6.6 * x, -0.4, 6.6 * z - 1], [[size, 0], [size * 0.9, size * 0.9], [0, size * 1.4]], 5, rock, [z / 3, 1, x / 4]);
  });

  const radius = (/** @type {number} */ y) => 2.5 - (y - 2.4) * 0.07;
  model.lathe([0, 0, 0], [[2.9, 1.2], [2.8, 2.4], [2.5, 2.4]], 20, 0xb9b2a4);
  const tower = [2.4, 5, 7.6, 10.2, 12.8, 15.4].map((y) => [radius(y), y]);
  model.lathe([0, 0, 0], tower, 20, (_, band) => (band % 2 ? RED : WHITE));
  for (const y of [5.8, 8.4, 11, 13.6]) model.box([radius(y) - 0.3, y, -0.28], [radius(y) + 0.04, y + 1, 0.28], PANE);
  model.box([2.3, 1.2, -0.55], [2.95, 3.4, 0.55], 0x27503f);

  model.lathe([0, 0, 0], [[radius(15.4), 15.4], [2.5, 16.1], [2.5, 16.3], [0, 16.3]], 20, (_, band) => (band ? IRON : WHITE));
  for (const [x, z] of around(20)) model.limb([[2.38 * x, 16.3, 2.38 * z, 0.05], [2.38 * x, 17.3, 2.38 * z, 0.05]], IRON, 3);
  model.lathe([0, 0, 0], [[2.32, 17.25], [2.46, 17.25], [2.39, 17.4], [2.32, 17.25]], 20, IRON);
  model.lathe([0, 0, 0], [[1.35, 16.3], [1.35, 17.1], [0, 17.1]], 10, RED);
  model.lathe([0, 0, 0], [[0.5, 17.1], [0.95, 17.7], [0.95, 18.3], [0.5, 18.9]], 10, 0xffe58a);
  for (const [x, z] of around(8)) model.limb([[1.28 * x, 17.1, 1.28 * z, 0.07], [1.28 * x, 18.9, 1.28 * z, 0.07]], IRON, 3);
  model.lathe([0, 0, 0], [[0, 18.9], [1.65, 18.9], [1.15, 19.7], [0.2, 20.3], [0.3, 20.6], [0.06, 20.9], [0, 22]], 10, RED);

  // The keeper's house.
  model.box([-1.8, 1.2, -6], [1.8, 3.8, -2.2], WHITE);
  model.face([[-1.8, 3.8, -6], [1.8, 3.8, -6], [0, 5.4, -6]], WHITE);
  for (const x of [-2.15, 2.15]) model.face([[x, 3.55, -6.3], [x, 3.55, -1.6], [0, 5.46, -1.6], [0, 5.46, -6.3]], SLATE);
  for (const z of [-5.3, -3.9]) model.box([1.7, 2.2, z], [1.85, 3.1, z + 0.7], PANE);
  model.box([-0.9, 4.4, -5.6], [-0.3, 6.1, -5], 0xa3563d);
  return model.mesh();
}

export function windmill() {
  const model = new Sculpture();
  const bands = [0x8f8a80, WOOD, WOOD, WOOD, 0xe6d9bd];
  model.lathe([0, 0, 0], [[3.1, -1], [2.9, 2.2], [3.7, 2.5], [3.7, 2.7], [2.7, 2.7], [1.8, 9]], 8, (_, band) => bands[band]);
  model.lathe([0, 0, 0], [[1.8, 9], [2.2, 9], [1.9, 10.3], [1, 11.3], [0, 11.7]], 8, 0x7a3b2a);
  model.box([2.5, -0.5, -0.5], [2.9, 1.8, 0.5], 0x27503f);
  model.box([1.9, 4.6, -0.3], [2.28, 5.5, 0.3], PANE);
  model.limb([[1.5, 9.7, 0, 0.3], [2.9, 9.7, 0, 0.3]], IRON);
  for (let sail = 0; sail < 4; sail++) {
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of(0.5 + (sail * Math.PI) / 2));
    /** @type {(out: number, aside: number, x?: number) => number[]} */
    const at = (out, aside, x = 2.8) => [x, 9.7 + out * cos - aside * sin, out * sin + aside * cos];
    model.limb([[...at(0, 0), 0.14], [...at(6.6, 0), 0.08]], WOOD, 4);
    model.face([at(1.5, 0, 2.72), at(6.5, 0, 2.72), at(6.5, 1.5, 2.72), at(1.5, 1.3, 2.72)], WHITE);
    for (let out = 1.5; out < 7; out++) model.limb([[...at(out, -0.3), 0.05], [...at(out, 1.55), 0.05]], WOOD, 3);
  }
  return model.mesh();
}

export function balloon() {
  const model = new Sculpture();
  const profile = [[0.9, 3], [2.3, 5], [3.9, 7.2], [4.7, 9], [4.9, 10.4], [4.5, 12], [3.4, 13.5], [1.8, 14.4], [0, 14.7]];
  const gores = [0xf2b52c, 0xe2572b, 0xf1ece0, 0x1f8a96];
  model.lathe([0, 0, 0], profile, 20, (side, band) => (band === 0 ? 0x27405e : gores[side % 4]));
  model.lathe([0, 0, 0], [[0, 0], [0.85, 0], [1, 1.1], [0, 1.1]], 4, 0xa9793f);
  for (const [x, z] of around(4)) model.limb([[0.7 * x, 1.1, 0.7 * z, 0.04], [0.9 * x, 3, 0.9 * z, 0.04]], IRON, 3);
  return model.mesh();
}

/** It stands side-on, with its head turned to +X. */
export function stag() {
  const model = new Sculpture();
  const [coat, dark, bone] = [0xa5662f, 0x5d3a20, 0xe9dcc0];
  model.limb([[0, 1.08, -0.5, 0.25], [0, 1.03, -0.05, 0.26], [0, 1.08, 0.38, 0.3]], coat, 7);
  model.limb([[0, 1.15, 0.45, 0.22], [0.03, 1.5, 0.66, 0.14], [0.06, 1.76, 0.72, 0.1]], 0x7f4c25, 6);
  model.limb([[0.05, 1.8, 0.72, 0.115], [0.3, 1.72, 0.86, 0.055]], coat, 6);
  model.limb([[0.31, 1.72, 0.865, 0.04], [0.34, 1.71, 0.88, 0.035]], IRON);
  model.limb([[0, 1.2, -0.66, 0.06], [0, 1.02, -0.76, 0.03]], bone);
  for (const side of [-1, 1]) {
    const [x, step] = [0.13 * side, 0.07 * side];
    model.limb([[x, 1, 0.38, 0.11], [x, 0.52, 0.4 + step, 0.048]], coat);
    model.limb([[x, 0.52, 0.4 + step, 0.042], [x, -0.1, 0.38 + 2 * step, 0.03]], dark);
    model.limb([[x, 1.02, -0.48, 0.16], [x, 0.72, -0.44 - step, 0.08], [x, 0.5, -0.62 - step, 0.045]], coat);
    model.limb([[x, 0.5, -0.62 - step, 0.042], [x, -0.1, -0.58 - 2 * step, 0.03]], dark);
    /** @type {(out: number, up: number, ahead: number, radius: number) => number[]} From the crown of the head. */
    const head = (out, up, ahead, radius) => {
      const [across, forward] = [out * side, ahead];
      return [0.05 + 0.87 * forward - 0.5 * across, 1.86 + up, 0.72 + 0.5 * forward + 0.87 * across, radius];
    };
    model.limb([head(0.08, -0.02, -0.02, 0.02), head(0.17, 0.02, -0.03, 0.042), head(0.26, 0.05, -0.04, 0.01)], coat, 4);
    model.limb([head(0.075, -0.03, 0.09, 0.018), head(0.08, -0.03, 0.1, 0.018)], IRON, 4);
    const beam = [head(0.04, 0, 0, 0.026), head(0.2, 0.2, -0.08, 0.022), head(0.36, 0.42, -0.1, 0.018), head(0.33, 0.72, -0.02, 0.008)];
    model.limb(beam, bone, 4);
    model.limb([beam[0], head(0.14, 0.17, 0.17, 0.007)], bone, 4);
    model.limb([beam[1], head(0.15, 0.44, 0.06, 0.007)], bone, 4);
    model.limb([beam[2], head(0.54, 0.6, -0.08, 0.007)], bone, 4);
  }
  return model.mesh();
}
