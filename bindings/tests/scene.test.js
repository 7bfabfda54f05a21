// One scene in the town, with the playground's map and settings, by every route.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dist, pageTest } from '../../tests/e2e/harness/index.js';
import { built, compileC, compileCSharp, installed, run, work } from './tools.js';

const cart = { id: 1, x: 96, z: 58, heading: 25, width: 5, height: 3, depth: 1.5 };
const guards = [
  { id: 2, team: 0, x: 40, z: 66.5, heading: 10, range: 30, angle: 100 },
  ...[[8.4, 30.3], [8.4, 120.3], [152.4, 100.3], [59.6, 152.3], [110.4, 8.3], [42.4, 119.3]].map(([x, z], at) => ({ id: 3 + at, team: 0, x, z })),
];
const scouts = [[94.3, 110], [93.6, 66.2]].map(([x, z]) => ({ id: 1, team: 0, x, z }));
const enemies = Array.from({ length: 144 }, (_, at) => ({ id: 10 + at, team: 1, x: 30.3 + 8 * (at % 12), z: 34.4 + 8 * Math.floor(at / 12) }));

/** For the native programs: lines that set a unit, set the blocker, or settle, each with seven numbers. */
function script() {
  const line = ({ id, team, x, z, heading = 0, range = -1, angle = 360 }) => ['u', id, team, x, z, heading, range, angle];
  const steps = scouts.flatMap((scout) => [line(scout), ['s', ...Array(7).fill(0)]]);
  return [['b', ...Object.values(cart)], ...[...guards, ...enemies].map(line), ...steps].map((words) => words.join(' ')).join('\n');
}

pageTest("Rust, Node, C and C# see the playground's units, and its fog within 2%", async ({ open, t }) => {
  // As a bare map, so that the demo's own doors are not part of the scene.
  const page = await open('map=maps/town&resolution=256&sigma=1.2&iterations=3&range=35&offset=0.75');
  const settings = await page.evaluate(() => window.fogline.settingsJson());
  const map = join(dist, 'maps/town');

  const game = new installed.Game(await installed.loadMap(map), settings);
  game.setBlockers([cart]);
  for (const scout of scouts) {
    game.setUnits([scout, ...guards, ...enemies]);
    game.settle();
  }
  const [seen, fog] = [game.visibleUnits(0), game.fog(0)];
  assert.ok(seen.length > 8 && seen.length < 60, `${seen.length} enemies are seen`);

  writeFileSync(join(work, 'settings.json'), settings);
  writeFileSync(join(work, 'scene.txt'), script());
  const programs = { Rust: [join(built, 'examples/scene')], C: [compileC('scene')], 'C#': ['mono', compileCSharp('Scene.cs')] };
  for (const [name, program] of Object.entries(programs)) {
    const ids = run(...program, map, 'settings.json', 'scene.txt', `${name}.fog`);
    assert.deepEqual(ids.trim().split(' ').map(Number), seen, name);
    assert.ok(readFileSync(join(work, `${name}.fog`)).equals(fog), `${name}'s fog differs from Node's`);
  }

  const { width, height, x, z, texel } = game.layout;
  const texels = Array.from({ length: Math.floor((width * height) / 7) }, (_, at) => 7 * at);
  const points = texels.map((at) => [x + ((at % width) + 0.5) * texel, z + (Math.floor(at / width) + 0.5) * texel]);
  const shown = await page.evaluate(async ({ cart, scouts, others, points }) => {
    const { fogline } = window;
    fogline.setBlockers([cart]);
    fogline.setUnits([]);
    await fogline.settle();
    fogline.resetExplored();
    for (const scout of scouts) {
      fogline.setUnits([scout, ...others]);
      await fogline.settle();
    }
    return { seen: fogline.visibleUnits(), samples: await fogline.sampleFog(points) };
  }, { cart, scouts, others: [...guards, ...enemies], points });
  assert.deepEqual([...shown.seen].sort((a, b) => a - b), seen);

  // The page samples explored ground before the blur.
  const ours = {
    blurred: texels.map((at) => fog[2 * at] / 255),
    explored: points.map(([x, z]) => Number(game.isExplored(0, { x, z }))),
  };
  Object.entries(ours).forEach(([key, values]) => {
    const pairs = values.map((value, index) => [value, shown.samples[index][key]]);
    const lit = pairs.filter(([ours, theirs]) => ours + theirs > 0);
    const total = lit.reduce((sum, [ours, theirs]) => sum + Math.abs(ours - theirs), 0);
    const percent = (count) => `${((100 * total) / count).toFixed(2)}%`;
    t.diagnostic(`${key}: mean difference ${percent(pairs.length)}; ${percent(lit.length)} where either is lit`);
    assert.ok(lit.length > pairs.length / 10, 'too little is lit for a mean to tell');
    assert.ok(total / pairs.length < 0.02);
  });
});
