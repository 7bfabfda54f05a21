// What a server's messages and saves cost, through the npm package. `scripts/bench game` runs: node server.js PACKAGE_JS FOLDER
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { mapOf } from './levels.js';
import { header, median, milliseconds, row, time } from './report.js';
import { FRAME, FRAMES_IN_COST, posesOf, WARM_UP } from './scenes.js';

const [source, folder] = process.argv.slice(2);
const [{ Game, loadMap }, { Client }] = await Promise.all(['index.js', 'client.js'].map((name) => import(pathToFileURL(join(source, name)).href)));
const [UNITS, TEAMS] = [500, 2];
/** The target: mean bytes in a delta at `resolution` 256. */
const MOST_BYTES = 6000;

/** @param {number} bytes */
const kilobytes = (bytes) => `${(bytes / 1000).toPrecision(2 + Number(bytes >= 1e5))} kB`;

/** @type {(level: string, resolution: number) => Promise<void>} */
async function measure(level, resolution) {
  const map = await loadMap(mapOf(level, folder));
  const [game, poses] = [new Game(map, { resolution }), posesOf(map, { work: '', level, units: UNITS, teams: TEAMS })];
  const client = new Client(game.snapshot(0));
  const updates = [];
  for (let first = 0; first < poses.length; first += 3 * UNITS * FRAMES_IN_COST) {
    const pose = (/** @type {number} */ id) => poses.subarray(first + 3 * id);
    game.setUnits(Array.from({ length: UNITS }, (_, id) => ({ id, team: id % TEAMS, x: pose(id)[0], z: pose(id)[1], heading: pose(id)[2] })));
    game.update(FRAME * FRAMES_IN_COST);
    game.takeEvents();
    let delta = new Uint8Array();
    const write = time(() => (delta = game.delta(0)));
    updates.push({ write, bytes: delta.length, read: time(() => [client.apply(delta), client.fog()]) });
  }
  const timed = updates.slice(WARM_UP);
  const bytes = timed.reduce((sum, update) => sum + update.bytes, 0) / timed.length;
  const [saved, repeats] = [game.save(), Array.from({ length: 9 })];
  const times = [timed.map((it) => it.write), timed.map((it) => it.read)].map(median).map(milliseconds);
  const snapshot = kilobytes(game.snapshot(0).length);
  const saving = [() => game.save(), () => game.load(saved)].map((work) => milliseconds(median(repeats.map(() => time(work)))));
  row(`${level}, ${resolution}`, kilobytes(bytes), ...times, snapshot, kilobytes(saved.length), saving.join(' and '));
  if (resolution === 256 && bytes > MOST_BYTES) console.error(`  missed the target: ${kilobytes(MOST_BYTES)} a delta`);
}

header('Level, `resolution`', 'A delta', 'Writing it', 'Applying it, and `fog`', 'A snapshot', 'A save', '`save` and `load`');
for (const level of ['hills', 'village', 'temple']) await measure(level, 256);
await measure('hills', 1024);
