// The tour's steps: each is a state of the live scene that shows one idea.

/** @import { Scene, Value } from '../core/types.js' */

/** @typedef {{title: string, text: string, settings: Record<string, Value>, scene: Scene}} Step */

/** Nothing but raw sight, over ground that stays readable. */
const BARE = { memory: false, fogStrength: 0.92, minimap: false, sigma: 0, offset: 0, range: 36 };

/** @type {(x: number, z: number, heading?: number, team?: number) => object} */
const unit = (x, z, heading = 0, team = 0) => ({ team, x, z, heading });

/** @type {(camera: number[], ...units: object[]) => Scene} */
const stage = ([x, z, yaw, pitch, distance, floor], ...units) => ({
  camera: { x, z, yaw, pitch, distance, ...(floor !== undefined && { floor }) },
  onlyPlaced: true,
  placed: units.map((placed, index) => ({ id: index + 1, ...placed })),
});

const VALLEY = stage([131, 124, -90, 66, 84], unit(126.5, 119.5, 300));
/** @param {number} heading The inspector cuts this way. */
const ridge = (heading) => stage([82, 78, -90, 62, 112], unit(92.5, 77.5, heading));

/** So few directions that each one can be seen. */
const COARSE = { ...BARE, sampler: 'flat', directions: 48 };
const SLOPES = { ...BARE, directions: 72, range: 45, sigma: 0.3, inspector: true, aim: 'heading' };

/** @type {Step[]} */
export const STEPS = [
  {
    title: 'Plain circles',
    text: 'Most fog of war clears a disc around each unit. It is cheap, and it sees straight through houses and cliffs. Drag the unit in any step.',
    settings: { ...BARE, method: 'circle' },
    scene: VALLEY,
  },
  {
    title: 'A baked map',
    text: 'Cast rays once, ahead of time, and store how far each spot sees in each direction. Reading the nearest of 48 directions leaves stair steps.',
    settings: { ...COARSE, interpolate: false },
    scene: VALLEY,
  },
  {
    title: 'Interpolation',
    text: 'Blend the two directions on either side of a point, and the stair steps turn into slopes. The map is the same.',
    settings: COARSE,
    scene: VALLEY,
  },
  {
    title: 'Obstacle offset',
    text: 'Sight ends where it meets a wall or a cliff, which leaves its face in the dark. Drawing it a little farther lights the face, and never the ground behind.',
    settings: { ...COARSE, offset: 1.5 },
    scene: VALLEY,
  },
  {
    title: 'Blur',
    text: 'A Gaussian blur, measured in metres, softens what is left. It changes the look alone: what a unit can see stays the same.',
    settings: { ...COARSE, offset: 1.5, sigma: 1 },
    scene: VALLEY,
  },
  {
    title: 'A level ray on slopes',
    text: 'One level ray is enough on flat ground. Here it runs into the nearest rise at eye height, so the unit is blind to a hillside in plain view.',
    settings: { ...SLOPES, sampler: 'flat' },
    scene: ridge(160),
  },
  {
    title: 'The fan',
    text: 'Cast a fan of rays from low to high and keep the farthest hit. Sight now climbs the slope, but only as far as the last ray that hit.',
    settings: { ...SLOPES, sampler: 'fan', fanBisections: 0 },
    scene: ridge(205),
  },
  {
    title: 'Bisection',
    text: 'Halve the angle between the last ray that hit and the first that missed, again and again, and sight reaches the crest.',
    settings: { ...SLOPES, sampler: 'fan' },
    scene: ridge(205),
  },
  {
    title: 'Spans',
    text: 'One distance cannot say “hidden hollow, visible hill behind it”. Fogline stores spans of seen and hidden ground instead. Drag the unit to cut elsewhere.',
    settings: { ...SLOPES, directions: null },
    scene: ridge(160),
  },
  {
    title: 'Cones',
    text: 'The map holds every direction, so a cone costs nothing: cut it out when drawing, and keep a small radius all round. The preset Stealth game plays with them.',
    settings: { ...BARE, level: 'town', angle: 70, near: 3, sigma: 0.3, offset: 0.5 },
    scene: stage([84, 84, -90, 66, 84], unit(74.5, 86.5, 315), unit(94.5, 90.5, 270), unit(65.5, 66.5, 0)),
  },
  {
    title: 'Hidden enemies',
    text: 'Six enemies stand here. One dispatch on the GPU asks which are in sight, and the rest are neither drawn nor clickable. Drag your unit to find them.',
    settings: { ...BARE, level: 'town', sigma: 0.4, offset: 0.5 },
    scene: stage(
      [84, 88, -90, 66, 84],
      unit(76.5, 84.5, 320),
      ...[[86, 76], [73, 73], [94.5, 104], [65.5, 105], [58, 65.5], [106, 94]].map(([x, z]) => unit(x, z, 90, 1)),
    ),
  },
  {
    title: 'Projection',
    text: 'The fog is a flat texture. One draw finds each pixel’s place in the world from the depth buffer and looks the fog up there, so it drapes over cliffs and roofs from any angle.',
    settings: { ...BARE, sigma: 0.6, offset: 0.8, range: 50, minimap: true },
    scene: stage([138, 140, -60, 28, 95], unit(131.5, 146.5, 300), unit(146.5, 124.5, 300)),
  },
  {
    title: 'Storeys',
    text: 'Each floor has its own fog. From the balcony this unit sees onto the bridge and under it, but not the ground beneath its feet. The arrows at the right show the other storeys: drag the unit to any.',
    settings: { ...BARE, level: 'storeys', sigma: 0.2, offset: 0.5, range: 45, fogStrength: 0.88 },
    scene: stage(
      [47, 34, -96, 42, 52, 5.4],
      { ...unit(45.2, 38, 310), elevation: 5.4 },
      { ...unit(56, 24.5, 180, 1), elevation: 5.44 },
      unit(54, 27, 90, 1),
      unit(45, 38, 0, 1),
    ),
  },
];
