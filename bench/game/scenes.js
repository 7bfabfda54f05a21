// The matches that are timed, and where their units and blockers stand on each frame.

export const FRAME = 1 / 60;
/** At the default rate of 20 a second, one frame in three has a sight update. */
export const FRAMES_IN_COST = 3;
/** Costs that go untimed, while map tiles are decoded and the compiler warms up, and those that are timed. */
export const WARM_UP = 30;
export const COSTS = 60;
/** Metres a second. */
const SPEED = 5;

/**
 * @typedef {object} Scene
 * @property {string} work
 * @property {string} level
 * @property {number} units
 * @property {number} teams
 * @property {number} [moving] Units that walk; by default, all.
 * @property {number} [blockers] Boxes, which all move.
 * @property {object} [settings]
 * @property {number} [most] The target: the cost is at most S over this.
 */

/** @type {Record<string, Scene>} */
export const SCENES = {
  hills: { work: '500 units in 3 teams, fovmapping_hills', level: 'hills', units: 500, teams: 3, most: 20 },
  twelve: { work: '12 units in one team', level: 'hills', units: 12, teams: 1, most: 80 },
  one: { work: 'One of the 500 moves', level: 'hills', units: 500, teams: 3, moving: 1, most: 60 },
  none: { work: 'None of them moves', level: 'hills', units: 500, teams: 3, moving: 0, most: 200 },
  temple: { work: '500 units, wc3_losttemple_512', level: 'temple', units: 500, teams: 3, most: 10 },
  town: { work: '500 units and 100 moving blockers, the town', level: 'town', units: 500, teams: 3, blockers: 100, most: 10 },
  room: { work: 'One unit in a 10 m room with a pillar', level: 'room', units: 1, teams: 1, most: 50 },
  crowd: { work: '5,000 units, fovmapping_hills', level: 'hills', units: 5000, teams: 3, most: 2 },
  fine: { work: '16 teams of 12 at `resolution` 4096', level: 'hills', units: 192, teams: 16, settings: { resolution: 4096 }, most: 5 },
};

/** @typedef {{x: number, z: number, heading: number}} Pose */
/** @typedef {{bounds: {min: number[], max: number[]}, ground: (at: {x: number, z: number}) => number | undefined}} Ground */

/**
 * Numbers from 0 up to 1, the same on every run (Park and Miller's generator).
 * @param {number} seed
 */
export function randomFrom(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/**
 * Poses spread evenly over a map's ground.
 * @param {Ground} map
 * @param {number} count
 * @returns {Pose[]}
 */
export function spread(map, count, random = randomFrom(2026)) {
  const { min, max } = map.bounds;
  const poses = [];
  while (poses.length < count) {
    const [x, z] = [0, 2].map((axis) => min[axis] + random() * (max[axis] - min[axis]));
    if (map.ground({ x, z }) !== undefined) poses.push({ x, z, heading: 360 * random() });
  }
  return poses;
}

/**
 * The next pose of one who walks straight on, and turns where the ground ends.
 * @param {Ground} map
 * @param {Pose} pose
 * @returns {Pose}
 */
function stepped(map, { x, z, heading }) {
  for (let tries = 0; tries < 8; tries++, heading = (heading + 137.5) % 360) {
    const radians = (heading * Math.PI) / 180;
    const next = { x: x + SPEED * FRAME * Math.cos(radians), z: z + SPEED * FRAME * Math.sin(radians), heading };
    if (map.ground(next) !== undefined) return next;
  }
  return { x, z, heading };
}

/**
 * For each frame, the x, z and heading of every unit and then of every blocker.
 * @param {Ground} map
 * @param {Scene} scene
 */
export function posesOf(map, { units, moving = units, blockers = 0 }) {
  let poses = spread(map, units + blockers);
  const frames = (WARM_UP + COSTS) * FRAMES_IN_COST;
  const numbers = new Float32Array(frames * poses.length * 3);
  for (let frame = 0; frame < frames; frame++) {
    poses = poses.map((pose, index) => (index < moving || index >= units ? stepped(map, pose) : pose));
    poses.forEach(({ x, z, heading }, index) => numbers.set([x, z, heading], (frame * poses.length + index) * 3));
  }
  return numbers;
}

/**
 * A blocker's width, height and depth. Some are under the eye, and most are over it.
 * @param {number} index
 */
export const sizeOf = (index) => ({ width: 1 + (index % 3), height: 1.5 + (index % 4) / 2, depth: 2 });
