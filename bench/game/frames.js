// What a game pays for its fog, through the npm package and the C library, against the plain sweep.
// `scripts/bench game` builds both, and runs: node frames.js PACKAGE MATCH_PROGRAM FOLDER [SCENE...]
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { mapOf, root } from './levels.js';
import { header, median, milliseconds, row, time } from './report.js';
import { SCENES, WARM_UP, posesOf } from './scenes.js';
import { plainSweep } from './sweep.js';

const MOST_BYTES = 256 * 2 ** 20;
/** Times that the sweep, the package and the C library take turns. */
const TURNS = 3;

const [entry, program, folder, ...named] = process.argv.slice(2);
const { loadMap } = await import(pathToFileURL(entry).href);
const sweep = plainSweep();
sweep();

/** @type {(...command: (string | number)[]) => {cost: number, peakBytes: number}} */
function play(file, ...args) {
  const { costs, peakBytes } = JSON.parse(execFileSync(`${file}`, args.map(String), { encoding: 'utf8' }));
  return { cost: median(costs.slice(WARM_UP)), peakBytes };
}

header('Work', 'npm, under Node', 'Against S', 'Peak memory', 'C');
const sweeps = [];
for (const name of named.length > 0 ? named : Object.keys(SCENES)) {
  const scene = SCENES[name];
  const { units, teams, moving = units, blockers = 0, settings = {}, most = 0 } = scene;
  const [map, poses] = [mapOf(scene.level, folder), join(folder, 'poses.bin')];
  const loaded = await loadMap(map);
  writeFileSync(poses, posesOf(loaded, scene));
  loaded.free();

  const turns = Array.from({ length: TURNS }, () => ({
    sweep: median([time(sweep), time(sweep), time(sweep)]),
    npm: play(process.execPath, join(root, 'bench/game/match.js'), entry, map, name, poses),
    c: play(program, map, JSON.stringify(settings), poses, units, teams, moving, blockers),
  }));
  const [s, npm, c] = [turns.map((it) => it.sweep), turns.map((it) => it.npm.cost), turns.map((it) => it.c.cost)].map(median);
  const peak = Math.max(...turns.map((it) => it.npm.peakBytes));
  row(scene.work, milliseconds(npm), `S / ${Math.round(s / npm)}`, `${Math.round(peak / 2 ** 20)} MiB`, milliseconds(c));
  if (s / npm < most) console.error(`  missed: the target is S / ${most}`);
  if (name === 'fine' && peak > MOST_BYTES) console.error('  missed: the target is 256 MiB');
  sweeps.push(s);
}
console.log(`\nS is ${milliseconds(median(sweeps))}.`);
