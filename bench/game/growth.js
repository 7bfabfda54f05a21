// Whether costs follow their input up to the limits: each piece of work at a quarter of its limit and at
// the whole, through the npm package. `scripts/bench game` runs: node growth.js PACKAGE FOLDER
import { pathToFileURL } from 'node:url';
import { mapOf } from './levels.js';
import { header, median, milliseconds, row, time } from './report.js';
import { randomFrom, spread } from './scenes.js';

const [entry, folder] = process.argv.slice(2);
const { Game, loadMap } = await import(pathToFileURL(entry).href);
const [hills, temple] = [await loadMap(mapOf('hills', folder)), await loadMap(mapOf('temple', folder))];
const [BLOCKERS, UNITS] = [4096, 16384];
/** Seconds that make an update due. */
const UPDATE = 0.05;

/**
 * A game that has had its first update.
 * @type {(map: any, count?: number, teams?: number, settings?: object) => any}
 */
function started(map, count = 100, teams = 3, settings = {}) {
  const game = new Game(map, settings);
  game.setUnits(spread(map, count).map((pose, id) => ({ id, team: id % teams, ...pose })));
  game.update(UPDATE);
  return game;
}

/** @type {(game: any, places: {x: number, z: number}[]) => void} */
const addSmoke = (game, places) => places.forEach(({ x, z }) => game.addSmoke({ x, z, radius: 2, height: 4, seconds: 1 }));

/**
 * The median time of changing things and updating.
 * @type {(game: any, change: (shift: number) => void) => number}
 */
const changing = (game, change) => median([0, 0.3, 0.6, 0.9, 1.2].map((shift) => time(() => (change(shift), game.update(UPDATE)))));

/** @type {{work: string, limit: number, map: any, game?: (count: number) => any, run: (game: any, places: any[]) => number}[]} */
const ROWS = [
  { work: 'Adding smoke clouds', limit: BLOCKERS, map: hills, run: (game, places) => time(() => addSmoke(game, places)) },
  {
    work: 'The update in which they clear',
    limit: BLOCKERS,
    map: hills,
    run: (game, places) => (addSmoke(game, places), game.update(UPDATE), time(() => game.update(2))),
  },
  {
    work: 'Moving every blocker, and an update',
    limit: BLOCKERS,
    map: hills,
    run: (game, places) =>
      changing(game, (shift) => game.setBlockers(places.map(({ x, z }, id) => ({ id, x: x + shift, z, width: 2, height: 3, depth: 1 })))),
  },
  {
    work: 'Moving every breach, and an update',
    limit: BLOCKERS,
    map: temple,
    run: (game, places) =>
      changing(game, (shift) => game.setBreaches(places.map(({ x, z }) => ({ minX: x + shift, minZ: z, maxX: x + shift + 2, maxZ: z + 2 })))),
  },
  {
    work: '`takeEvents` after units in 16 teams first meet',
    limit: UNITS,
    map: hills,
    game: (count) => started(hills, count, 16, { memory: false }),
    run: (game) => time(() => game.takeEvents()),
  },
];

header('Work', 'Limit', 'At a quarter of it', 'At the limit');
for (const { work, limit, map, game: make = () => started(map), run } of ROWS) {
  const measure = (/** @type {number} */ count) => {
    const game = make(count);
    const ms = run(game, spread(map, count, randomFrom(7)));
    game.free();
    return ms;
  };
  const [quarter, whole] = [limit / 4, limit].map((count) => median([measure(count), measure(count), measure(count)]));
  row(work, limit.toLocaleString('en'), milliseconds(quarter), milliseconds(whole));
}
