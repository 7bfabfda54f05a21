// Plays one scene through the installed npm package, and prints the milliseconds of each cost and the
// peak memory as JSON. It has a process to itself, so that the memory is its own.
//   node match.js PACKAGE MAP SCENE POSES
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { COSTS, FRAME, FRAMES_IN_COST, SCENES, WARM_UP, sizeOf } from './scenes.js';

const [entry, mapPath, name, posesPath] = process.argv.slice(2);
const { Game, loadMap } = await import(pathToFileURL(entry).href);
const { units, teams, moving = units, blockers = 0, settings = {} } = SCENES[name];
const poses = new Float32Array(new Uint8Array(readFileSync(posesPath)).buffer);

/** @type {(frame: number, index: number) => {x: number, z: number, heading: number}} */
function pose(frame, index) {
  const at = (frame * (units + blockers) + index) * 3;
  return { x: poses[at], z: poses[at + 1], heading: poses[at + 2] };
}

const game = new Game(await loadMap(mapPath), settings);
game.setUnits(Array.from({ length: units }, (_, id) => ({ id, team: id % teams, ...pose(0, id) })));
const boxes = Array.from({ length: blockers }, (_, id) => ({ id, ...sizeOf(id) }));
/** @type {Uint8Array | undefined} */
let into;

/** @param {number} frame */
function play(frame) {
  for (let id = 0; id < moving; id++) game.moveUnit(id, pose(frame, id));
  if (blockers > 0) game.setBlockers(boxes.map((box) => Object.assign(box, pose(frame, units + box.id))));
  game.update(FRAME);
  into = game.fog(0, { into });
  game.visibleUnits(0);
  game.takeEvents();
}

const costs = Array.from({ length: WARM_UP + COSTS }, (_, cost) => {
  const began = performance.now();
  for (let frame = 0; frame < FRAMES_IN_COST; frame++) play(cost * FRAMES_IN_COST + frame);
  return performance.now() - began;
});
console.log(JSON.stringify({ costs, peakBytes: process.resourceUsage().maxRSS * 1024 }));
