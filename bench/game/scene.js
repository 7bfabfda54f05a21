// What objects, lines, zones, lights and edits cost, through the npm package. `scripts/bench game` runs: node scene.js PACKAGE FOLDER
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { HILLS, mapOf } from './levels.js';
import { header, median, milliseconds, row, time } from './report.js';
import { randomFrom, spread } from './scenes.js';

const [entry, folder] = process.argv.slice(2);
const { Game, bake, loadMap } = await import(pathToFileURL(entry).href);
/** Seconds that make an update due, and the metres that a unit walks in them. */
const [UPDATE, STRIDE] = [0.05, 0.25];
const [UNITS, FELLED, LINES, TURNS] = [500, 1000, 10_000, 41];
const [ZONES, ZONE_RADIUS, LIGHTS, LIGHT_RANGE] = [200, 6, 100, 15];

/** @type {(work: string, text: (value: number) => string, values: number[], baseline: string, most: number) => void} */
function compare(work, text, [value, other], baseline, most) {
  row(work, text(value), `${baseline}: ${text(other)}`, `${(value / other).toFixed(2)}×`);
  if (value / other > most) console.error(`  missed: the target is ${most}×`);
}

/**
 * The median time of each piece of work. They take turns.
 * @param {((turn: number) => unknown)[]} works
 */
function race(...works) {
  const turns = Array.from({ length: TURNS }, (_, turn) => works.map((work) => time(() => work(turn))));
  return works.map((_, index) => median(turns.map((times) => times[index])));
}

/**
 * A game of three teams, and what walks them on for one update and takes the fog of one.
 * @param {any} map
 */
function match(map) {
  const [game, poses] = [new Game(map), spread(map, UNITS)];
  const play = (/** @type {number} */ turn) => {
    game.setUnits(poses.map(({ x, z }, id) => ({ id, team: id % 3, x: x + STRIDE * turn, z })));
    game.update(UPDATE);
    game.fog(0);
  };
  play(0);
  return { game, play };
}

/**
 * What plays a match at night, among hexagons of brush and forest and lights. One in five of each moves.
 * @param {any} map
 */
function night(map) {
  const [{ game, play }, places] = [match(map), spread(map, ZONES + LIGHTS, randomFrom(18))];
  game.setSettings({ darkness: true });
  const hexagon = Array.from({ length: 6 }, (_, corner) => [Math.cos, Math.sin].map((part) => ZONE_RADIUS * part((corner * Math.PI) / 3)));
  return (/** @type {number} */ turn) => {
    const now = places.map(({ x, z }, id) => ({ id, x: id % 5 ? x : x + STRIDE * turn, z }));
    game.setZones(now.slice(0, ZONES).map(({ id, x, z }) => ({ id, kind: id % 2 ? 'brush' : 'forest', points: hexagon.map(([dx, dz]) => [x + dx, z + dz]) })));
    game.setLights(now.slice(ZONES).map((light) => ({ ...light, range: LIGHT_RANGE })));
    play(turn);
  };
}

const HUT = new Float32Array([0, 0, 0, 2, 0, 0, 1, 3, 1, 2, 0, 0, 1, 0, 2, 1, 3, 1, 1, 0, 2, 0, 0, 0, 1, 3, 1]);
/** @type {(name: string, x: number, z: number) => object} */
const hut = (name, x, z) => ({ name, positions: HUT, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, z, 1] });

/**
 * What digs a crater and builds a hut, each time somewhere else, on a plain of `side` samples with `huts` on it.
 * @param {number} side
 * @param {number} huts
 */
async function builder(side, huts) {
  const objects = Array.from({ length: huts }, (_, index) => hut(`hut ${index}`, (index * 7.3) % side, (index / huts) * side));
  const level = { width: side, depth: side, heights: new Float32Array(side * side), objects };
  const game = new Game(await bake(level, { cellSize: 8, directions: 8 }));
  game.update(UPDATE);
  return (/** @type {number} */ turn) => {
    game.setTerrain({ column: 5 * turn, row: 100, width: 8, depth: 8, heights: new Float32Array(64).fill(-0.01 * turn) });
    game.addObject(hut(`new ${turn}`, 5 * turn, 120));
  };
}

/**
 * What moves a hut among four units, takes their fog and rebakes a tile, in a town that is only meshes.
 * @param {number} across Huts along each side, 8 m apart.
 * @param {number} earlier Huts that are moved beforehand.
 */
async function mover(across, earlier = 0) {
  const side = 8 * across;
  const ground = { name: 'ground', positions: new Float32Array([0, 0, 0, 0, 0, side, side, 0, side, 0, 0, 0, side, 0, side, side, 0, 0]) };
  const inPlot = (/** @type {number} */ plot, /** @type {number} */ x) => hut(`hut ${plot}`, 8 * (plot % across) + x, 8 * Math.floor(plot / across) + 1);
  const objects = [ground, ...Array.from({ length: across ** 2 }, (_, plot) => inPlot(plot, 1))];
  const game = new Game(await bake({ objects }, { cellSize: 2, range: 20, directions: 90 }), { range: 20, resolution: 2 * side });
  for (let edit = 0; edit < earlier; edit++) game.addObject(inPlot(edit % across ** 2, 1 + edit / earlier));
  game.rebake();
  game.setUnits([0, 1, 2, 3].map((id) => ({ id, team: 0, x: 54 + 8 * (id % 2), z: 54 + 8 * (id >> 1) })));
  return (/** @type {number} */ turn) => {
    game.addObject(hut('cart', 52 + STRIDE * turn, 59.5));
    game.update(UPDATE);
    game.fogFrame(0);
    game.rebake(1);
  };
}

/**
 * Level ground as large as the hills, with walls of 2 to 6 m at any angle. One in ten is a door, numbered from 0.
 * @param {number} count
 */
function floorPlan(count) {
  const random = randomFrom(17);
  const lines = Array.from({ length: count }, (_, index) => {
    const [x, z, angle, length] = [6 + (HILLS.size - 12) * random(), 6 + (HILLS.size - 12) * random(), 2 * Math.PI * random(), 2 + 4 * random()];
    return { kind: index % 10 ? 'wall' : 'door', points: [[x, z], [x + length * Math.cos(angle), z + length * Math.sin(angle)]] };
  });
  return bake({ width: HILLS.size, depth: HILLS.size, lines });
}

/**
 * The same ground, with only the lines that units at its first door could see.
 * @param {any} map
 */
function nearDoor(map) {
  const [lines, reach] = [map.lines(), 50];
  const [x, z] = lines[0].points[0];
  const near = lines.filter((/** @type {any} */ { points: [from] }) => Math.hypot(from[0] - x, from[1] - z) < reach);
  return bake({ width: HILLS.size, depth: HILLS.size, lines: near });
}

/**
 * What opens or shuts a door beside four units, and takes their fog.
 * @param {any} map
 */
function porter(map) {
  const game = new Game(map);
  const [{ id, points: [[x, z]] }] = game.doors();
  game.setUnits([0, 1, 2, 3].map((unit) => ({ id: unit, team: 0, x: x - 2 + 4 * (unit % 2), z: z - 2 + 4 * (unit >> 1) })));
  game.update(UPDATE);
  return (/** @type {number} */ turn) => {
    game.setDoor(id, turn % 2 === 0);
    game.update(UPDATE);
    game.fogFrame(0);
  };
}

/** @type {(path: string) => number} */
const bytesIn = (path) => readdirSync(path, { recursive: true }).map((name) => statSync(join(path, `${name}`))).reduce((sum, it) => sum + (it.isFile() ? it.size : 0), 0);

header('Work', 'Measured', 'Baseline', 'Ratio');
const names = ['village', 'hills'];
const bakes = names.map((name) => time(() => mapOf(name, join(folder, 'fresh'))));
const paths = names.map((name) => mapOf(name, join(folder, 'fresh')));
compare('`fogline bake` of fovmapping_hills with hills_village', milliseconds, bakes, 'the hills alone', 4);
compare('That map', (bytes) => `${(bytes / 2 ** 20).toFixed(2)} MiB`, paths.map(bytesIn), 'the hills alone', 6);

const [village, hills] = [await loadMap(paths[0]), await loadMap(paths[1])];
const [wooded, bare, cleared] = [village, hills, village].map(match);
compare(`An update of ${UNITS} units on it, with one team's fog`, milliseconds, race(wooded.play, bare.play), 'the hills alone', 2);
for (let tree = 0; tree < FELLED; tree++) cleared.game.removeObject(`tree_${tree}`);
cleared.game.rebake(1e6);
compare('The same after 1,000 trees are felled', milliseconds, race(cleared.play, wooded.play), 'before', 1.2);
const dark = race(night(hills), match(hills).play);
compare(`An update of ${UNITS} units in darkness, with ${ZONES} zones and ${LIGHTS} lights, a fifth of them moving`, milliseconds, dark, 'with none', 2);
const plan = await floorPlan(LINES);
compare(`An update of ${UNITS} units among 10,000 lines, with one team's fog`, milliseconds, race(match(plan).play, match(hills).play), 'the hills', 2);
compare('A door opened beside four units, and their fog, among 10,000 lines', milliseconds, race(porter(plan), porter(await nearDoor(plan))), 'among only those in range', 2);
const edits = race(await builder(2049, 50_000), await builder(257, 500));
compare('A crater and a hut, on 2049² samples with 50,000 objects', milliseconds, edits, 'on 257² with 500', 2);
const [large, small, worn] = race(await mover(128), await mover(16), await mover(16, FELLED));
compare('A hut moved, fog and one tile rebaked, on 1,024 m of meshes alone with 16,384 huts', milliseconds, [large, small], 'on 128 m with 256', 2);
compare('The same on 128 m, after 1,000 other edits', milliseconds, [worn, small], 'before', 1.2);
