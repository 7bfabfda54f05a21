// A tollhouse of three storeys, beside a bridge that carries a lane on a bank over a road. Every floor is baked.

import { glb } from './glb.js';
import { MODELS, Model } from './models.js';
import { extrude } from './solids.js';
import { LENGTH, STOREY, WIDTH, tollhouse } from './tollhouse.js';
import { Grid, distanceTo, mix, noise, random, smooth } from './tools.js';

/** @import { Section } from './solids.js' */
/** @import { Piece } from './tollhouse.js' */

const [EAST, SOUTH] = [80, 64];
const HEIGHT_SCALE = 16;
const WATER = 1;
/** The height of the road and of the house's ground floor. The bridge's deck is a storey higher. */
const LOW = 2;
const HOUSE = { x: 35, z: 39 };
const BRIDGE = { x: 53, z: 24, halfLength: 10, halfWidth: 2.6 };
/** Half its width, and the heights of its ends and its crown above the road. */
const ARCH = { half: 4.2, springing: 1.1, crown: 2.9, segments: 10 };
const PARAPET = { height: 0.7, thickness: 0.4 };
/** Metres between trunks at least. */
const TREE_SPACING = 4.4;

/** @type {import('./tools.js').Point[][]} */
const ROADS = [
  [[56, 0], [53, 12], [53, 40], [51, 52], [46, 64]],
  [[0, 22], [14, 24], [46, 24]],
  [[60, 24], [68, 24], [80, 21]],
  [[70, 24], [71, 34], [64, 42], [46, 40]],
];

/** @type {(x: number, z: number) => number} */
function height(x, z) {
  const fromMiddle = Math.hypot((x - 44) * 0.8, z - 34);
  const field = LOW + (0.9 + 0.9 * noise(x / 13 + 4, z / 13 + 9, 2)) * smooth(19, 32, fromMiddle);
  // The bank is steep beside the house and the bridge, and gentle at the level's ends.
  const foot = 7.5 + 9 * smooth(16, 27, Math.abs(x - 42));
  const bank = (1 - smooth(3.2, foot, Math.abs(z - BRIDGE.z))) * smooth(ARCH.half + 0.8, BRIDGE.halfLength - 1, Math.abs(x - BRIDGE.x));
  const shore = distanceTo([[13, 54], [20, 57]], x, z) + 1.5 * noise(x / 5, z / 5 + 3);
  return Math.max(mix(mix(field, LOW + STOREY, bank), WATER - 0.8, 1 - smooth(0, 10, shore)), WATER);
}

/** @returns {Piece[]} */
function bridge() {
  const { x, z, halfLength, halfWidth } = BRIDGE;
  // A little above the bank, so that the grass does not show through the deck.
  const [deck, sunk] = [STOREY + 0.04, -0.5];
  /** @type {(_: unknown, index: number) => Section} */
  const vault = (_, index) => {
    const angle = (Math.PI * index) / ARCH.segments;
    return [-ARCH.half * Math.cos(angle), mix(ARCH.springing, ARCH.crown, Math.sin(angle)), deck];
  };
  /** @type {(...ends: number[]) => Section[]} */
  const pier = (...ends) => ends.map((end) => [end, sunk, deck]);
  const sections = [...pier(-halfLength, -ARCH.half), ...Array.from({ length: ARCH.segments + 1 }, vault), ...pier(ARCH.half, halfLength)];
  const parapet = extrude(new Model(), [[-halfLength, 0, PARAPET.height], [halfLength, 0, PARAPET.height]], [0, PARAPET.thickness]);
  return [
    { name: 'ashlar_bridge', model: extrude(new Model(), sections, [-halfWidth, halfWidth]), at: [x, LOW, z] },
    ...[-halfWidth, halfWidth - PARAPET.thickness].map((side) => ({ name: 'ashlar_parapet', model: parapet, at: [x, LOW + deck, z + side] })),
  ];
}

/** Woods to the north and at the sides, which leave the view from the south open. @returns {(Piece & {scale: number})[]} */
function trees() {
  /** @type {(Piece & {scale: number})[]} */
  const planted = [];
  const next = random(16);
  for (let attempt = 0; attempt < 170; attempt++) {
    const [x, z] = [3 + next() * (EAST - 6), 3 + next() * (SOUTH - 6)];
    const hasRoom =
      height(x, z) > WATER + 0.6 &&
      (z < 17 || x < 21 || x > 61) &&
      ROADS.every((road) => distanceTo(road, x, z) > 4.5) &&
      planted.every(({ at }) => Math.hypot(x - at[0], z - at[2]) > TREE_SPACING);
    if (!hasRoom) continue;
    const name = z < 17 && next() < 0.8 ? 'pine' : 'oak';
    planted.push({ name, model: MODELS[name], at: [x, height(x, z), z], heading: 20 * (attempt % 3), scale: Math.round(8 + next() * 3) / 10 });
  }
  return planted;
}

/** @returns {import('./tools.js').DemoLevel} */
export function storeys() {
  const house = tollhouse().map(({ at: [x, y, z], ...piece }) => ({ ...piece, at: [HOUSE.x + x, LOW + y, HOUSE.z + z] }));
  /** @type {Map<Model, string>} Each model, under the name of its first piece. */
  const models = new Map();
  /** @type {Record<string, number>} */
  const counts = {};
  const instances = [...house, ...bridge(), ...trees()].map(({ name: kind, model, heading = 0, ...rest }) => {
    const name = `${kind}_${(counts[kind] = (counts[kind] ?? 0) + 1)}`;
    if (!models.has(model)) models.set(model, name);
    return { scale: 1, ...rest, name, heading, model: String(models.get(model)) };
  });
  const yard = [HOUSE.x - LENGTH / 2 - 1, HOUSE.z - WIDTH / 2 - 1, HOUSE.x + LENGTH / 2 + 4, HOUSE.z + WIDTH / 2 + 4];
  return {
    files: {
      'storeys.png': new Grid(EAST + 1, SOUTH + 1, height).png(16, HEIGHT_SCALE),
      'storeys.glb': glb(Object.fromEntries([...models].map(([model, name]) => [name, model])), instances),
    },
    options: { size: `${EAST}x${SOUTH}`, heightScale: HEIGHT_SCALE, cellSize: 1, floor: 'all' },
    site: { doors: [], roads: ROADS, lamps: [[49, 31], [57, 31], [47, 48.5]], water: WATER, paved: yard },
  };
}
