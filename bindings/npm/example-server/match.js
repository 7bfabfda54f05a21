// The match: two armies that march, and turn where they meet a wall. All of its state is in the game, so a save has it.
import { bake, Game } from 'fogline';
import { SIDE, WALLS } from './walls.js';

/** @import { FogMap, Unit } from 'fogline' */

export const TEAMS = [0, 1];
const UNITS = 500;
/** Metres a second, metres from a team's edge within which it starts, and a wall's height. */
const [SPEED, CAMP, WALL_HEIGHT] = [3, 35, 3];
/** Degrees by which a unit turns away from a wall. */
const TURN = 110;

export function bakeLevel() {
  const walls = new Float32Array(SIDE * SIDE);
  for (const { x, z, width, depth } of WALLS) {
    for (let row = z; row < z + depth; row++) walls.fill(WALL_HEIGHT, row * SIDE + x, row * SIDE + x + width);
  }
  return bake({ width: SIDE, depth: SIDE, walls }, { range: 12, cellSize: 2 });
}

/** @param {FogMap} map */
export function newMatch(map) {
  const game = new Game(map, { range: 10, resolution: 256 });
  /** @type {Unit[]} */
  const units = [];
  while (units.length < UNITS) {
    const [team, away, z] = [units.length % TEAMS.length, CAMP * Math.random(), SIDE * Math.random()];
    const x = team === 0 ? away : SIDE - away;
    if (map.ground({ x, z }) !== undefined) units.push({ id: units.length, team, x, z, heading: 360 * Math.random() });
  }
  game.setUnits(units);
  return game;
}

/** @type {(game: Game, map: FogMap, seconds: number) => void} */
export function march(game, map, seconds) {
  for (const { id, x, z, heading = 0 } of game.units()) {
    const angle = (heading * Math.PI) / 180;
    const next = { x: x + Math.cos(angle) * SPEED * seconds, z: z + Math.sin(angle) * SPEED * seconds };
    game.moveUnit(id, map.ground(next) === undefined ? { x, z, heading: (heading + TURN) % 360 } : { ...next, heading });
  }
}

/** Turns a team's units towards a point. @type {(game: Game, team: number, goal: {x: number, z: number}) => void} */
export function order(game, team, goal) {
  for (const { id, x, z } of game.units().filter((unit) => unit.team === team)) {
    game.moveUnit(id, { x, z, heading: (Math.atan2(goal.z - z, goal.x - x) * 180) / Math.PI });
  }
}
