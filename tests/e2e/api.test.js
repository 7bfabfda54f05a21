import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HIDDEN, SCOUT, SEEN, SMALL, arrange, call, fogAt, heard, listen, openArena, pointsAround, seeded } from './harness/arena.js';
import { changedShare, fogline, pageTest, pixels, root, scratch, sharedLevels } from './harness/index.js';

const UNITS = [SCOUT, SEEN, HIDDEN];
const POINTS = [[12, 18], [38, 24], [62, 46]];

pageTest('the page API', async (context) => {
  const { t } = context;
  const page = await openArena(context, { ready: false });

  await t.test('calls made before it is ready take effect', async () => {
    assert.deepEqual(await arrange(page, { setUnits: UNITS, setSettings: { range: 30 } }), [2]);
    assert.equal((await call(page, 'getSettings')).range, 30);
    assert.deepEqual((await call(page, 'getUnits')).map(({ id, x, z }) => [id, x, z]), UNITS.map(({ id, x, z }) => [id, x, z]));
  });

  await t.test('sampleFog reads sight, blur and memory', async () => {
    await arrange(page, { resetExplored: null });
    assert.deepEqual(await fogAt(page, 'sight', POINTS), [1, 0, 0]);
    await arrange(page, { setUnits: [{ ...SCOUT, x: 40 }], setSettings: { range: 10, sigma: 2, iterations: 1 } });
    assert.deepEqual(await fogAt(page, 'sight', POINTS), [0, 1, 0]);
    assert.deepEqual(await fogAt(page, 'explored', POINTS), [1, 1, 0]);
    const [edge] = await fogAt(page, 'blurred', [[40, 34]]);
    assert.ok(edge > 0.3 && edge < 0.6, `${edge}`);
    await arrange(page, { resetExplored: null });
    assert.deepEqual(await fogAt(page, 'explored', POINTS), [0, 1, 0]);
    assert.deepEqual(await call(page, 'sampleFog', []), []);
    assert.deepEqual(await fogAt(page, 'sight', [[-500, 1e9]]), [0]);
  });

  await t.test('each method, a cone and a blocker decide what is seen', async () => {
    await arrange(page, { setUnits: UNITS, setSettings: { range: 30, sigma: 0.6 } });
    for (const [method, seen] of [['circle', [2, 3]], ['traced', [2]], ['live', [2]], ['baked', [2]]]) {
      assert.deepEqual(await arrange(page, { setSettings: { method } }), seen, method);
    }
    assert.deepEqual(await arrange(page, { setSettings: { angle: 90 } }), []);
    assert.deepEqual(await arrange(page, { setSettings: { near: 11 } }), [2]);
    const box = { id: 1, x: 16, z: 21, width: 3, depth: 3, height: 3 };
    assert.deepEqual(await arrange(page, { setSettings: { angle: 360, near: 0 }, setBlockers: [box] }), []);
    assert.deepEqual(await arrange(page, { setBlockers: [] }), [2]);
  });

  await t.test('settle does not wait out a long fade, hysteresis or update interval', async () => {
    await arrange(page, { setSettings: { fade: 5, hysteresis: 5, updateRate: 0.01 } });
    assert.deepEqual(await arrange(page, { setSettings: { range: 5 } }), []);
    assert.deepEqual(await arrange(page, { setSettings: { range: 30, fade: 0.15, hysteresis: 0.3, updateRate: 20 } }), [2]);
  });

  await t.test('bad arguments are refused by name and change nothing', async () => {
    const state = () => page.evaluate(() => [window.fogline.getSettings(), window.fogline.getScene()]);
    const before = await state();
    const refusals = [
      ['setSettings', { range: 20, sigma: 9 }, /sigma: expected a number from 0 to 8/],
      ['setSettings', { range: NaN }, /range must be a finite number/],
      ['setSettings', { colour: 1 }, /colour: there is no such option/],
      ['setSettings', { level: 'moon' }, /level: expected one of/],
      ['setSettings', null, /expected an object/],
      ['setUnits', [{ id: 1, team: 0, x: 1 }], /item 0 needs a finite number for z/],
      ['setUnits', [{ ...SCOUT, id: 1.5 }], /item 0 needs a whole number from 0 for id/],
      ['setUnits', [SCOUT, SCOUT], /two units have the id 1/],
      ['setUnits', [{ ...SCOUT, team: 99 }], /team/],
      ['setUnits', [{ ...SCOUT, range: -1 }], /range/],
      ['setBlockers', [{ id: 1, x: 1, z: 1, width: -1, depth: 1, height: 1 }], /width|size/],
      ['setScene', { doors: [7] }, /no door 7/],
      ['sampleFog', [[1]], /point 0/],
      ['applyPreset', 'none', /expected one of/],
    ];
    for (const [name, argument, message] of refusals) await assert.rejects(call(page, name, argument), message);
    assert.deepEqual(await state(), before);
    assert.deepEqual(await arrange(page), [2]);
  });

  await t.test('a range beyond the bake is served live, with a message', async () => {
    await listen(page, 'notice');
    const far = [{ id: 1, team: 0, x: 2, z: 44, range: 70 }, { id: 2, team: 1, x: 61, z: 44 }];
    assert.deepEqual(await arrange(page, { setUnits: far }), [2]);
    assert.match((await heard(page)).at(-1).message, /70 m is beyond the 50 m/);
  });

  await t.test('a split view draws each method on its own side', async () => {
    const camera = { x: 32, z: 24, yaw: -90, pitch: 90, distance: 70 };
    await arrange(page, { setScene: { camera }, setUnits: [SCOUT], setSettings: { memory: false, minimap: false } });
    const pictures = [];
    for (const settings of [{}, { compare: 'circle', divider: 0 }, { divider: 1 }, { compare: 'off', method: 'circle' }]) {
      await arrange(page, { setSettings: settings });
      pictures.push(await pixels(page));
    }
    const [baked, right, left, circle] = pictures;
    assert.ok(changedShare(baked, circle) > 0.02);
    assert.deepEqual([changedShare(left, baked), changedShare(right, circle)], [0, 0]);
  });

  await t.test('errors are coloured and counted', async () => {
    const orange = ({ data }) => data.filter((red, at) => at % 4 === 0 && red === 230 && data[at + 1] === 159).length;
    await arrange(page, { setSettings: { errors: true, compare: 'baked', divider: 1 } });
    const { wronglyShown, wronglyHidden, compare } = await call(page, 'errorShares');
    assert.ok(wronglyShown > 0.15 && wronglyShown < 0.4 && wronglyHidden === 0, `${wronglyShown} ${wronglyHidden}`);
    assert.ok(compare.wronglyShown + compare.wronglyHidden < 0.01);
    assert.ok(orange(await pixels(page)) > 2000);
    await arrange(page, { setSettings: { errors: false, compare: 'off', method: 'baked' } });
    assert.equal(orange(await pixels(page)), 0);
  });

  await t.test('each stage is a picture of its own', async () => {
    const pictures = [];
    for (const stage of ['map', 'sight', 'blurred', 'depth', 'final']) {
      await arrange(page, { setSettings: { stage } });
      const picture = await pixels(page);
      assert.ok(pictures.every((other) => changedShare(picture, other) > 0.01), stage);
      pictures.push(picture);
    }
  });

  await t.test('the inspector cuts towards the pointer', async () => {
    const plain = await pixels(page);
    const { x, y } = await call(page, 'toScreen', 40, 24);
    await page.mouse.move(x, y);
    await arrange(page, { select: [1], setSettings: { inspector: true } });
    const { id, source, spans, terrain } = await call(page, 'inspect');
    assert.deepEqual([id, source, spans.length], [1, 'baked', 1]);
    assert.ok(Math.abs(spans[0][1] - 10) < 0.3, `${spans}`);
    assert.equal(Math.max(...terrain.map(([, height]) => height)), 3);
    assert.ok(changedShare(plain, await pixels(page)) > 0.02);
  });

  await t.test('stats, a screenshot and the benchmark give figures', async () => {
    const stats = await call(page, 'stats');
    assert.deepEqual([stats.backend, stats.tilesLoaded, stats.tilesTotal], ['webgpu', 12, 12]);
    assert.ok(stats.gpuBytes > 1e6 && ['reveal', 'blur', 'project'].every((pass) => stats.passes[pass] >= 0), JSON.stringify(stats));
    assert.ok((await page.evaluate(async () => (await window.fogline.screenshot()).size)) > 20_000);
    const rows = await call(page, 'benchmark', { counts: [1, 8], methods: ['baked', 'circle'] });
    assert.deepEqual(rows.map(({ method, viewers }) => `${method} ${viewers}`), ['baked 1', 'baked 8', 'circle 1', 'circle 8']);
    assert.ok(rows.every(({ ms }) => ms > 0));
  });

  await t.test('units that are set during a level switch are for the new level', async () => {
    const units = [{ id: 7, team: 0, x: 94, z: 66 }, { id: 8, team: 1, x: 94, z: 72 }];
    assert.deepEqual(await arrange(page, { setSettings: { level: 'town', inspector: false }, setUnits: units }), [8]);
    assert.deepEqual([(await call(page, 'level')).name, (await call(page, 'getSettings')).map], ['town', '']);
  });
});

/** Holds the page's sight, for several single viewers, against `fogline query` on the same map. */
async function agreesWithQuery({ open, server, t }, file, size, options) {
  const [folder, random] = [scratch(t), seeded(7)];
  fogline('bake', file, '-o', join(folder, 'map'), '--size', String(size), ...options);
  server.mount('terrain/', join(folder, 'map'));
  const page = await open('v=1&map=terrain/&offset=0&resolution=2048&iterations=0&range=50&patrol=false&embed=1', SMALL);
  const teams = (await call(page, 'getUnits')).map(({ team }) => team);
  assert.ok(teams.includes(0) && teams.includes(1) && teams.length < 30, 'it starts with a squad and enemies');

  const [rows, seen] = [['from_x,from_z,to_x,to_z'], []];
  for (let viewer = 0; viewer < 5; viewer++) {
    const unit = { id: 1, team: 0, x: 50 + random() * (size - 100), z: 50 + random() * (size - 100) };
    const points = pointsAround(unit, 49.5, 1000, random);
    await arrange(page, { setUnits: [unit] });
    seen.push(...(await fogAt(page, 'sight', points)));
    rows.push(...points.map((point) => [unit.x, unit.z, ...point].join()));
  }
  writeFileSync(join(folder, 'pairs.csv'), rows.join('\n'));
  const answers = fogline('query', join(folder, 'map'), join(folder, 'pairs.csv')).trim().split('\n').slice(1);
  const visible = answers.map((row) => row.trim().endsWith('1'));
  const agreed = visible.filter((answer, index) => answer === seen[index] > 0.5).length / visible.length;
  t.diagnostic(`agreement ${agreed}, visible ${visible.filter(Boolean).length / visible.length}`);
  assert.ok(visible.includes(true) && visible.includes(false));
  assert.ok(agreed >= 0.99, `${agreed}`);

  await t.test('a second sampler is baked for the split view, and errs more', async () => {
    await arrange(page, { setSettings: { resolution: 256, compare: 'flat', errors: true } });
    const { compare, ...sweep } = await call(page, 'errorShares');
    const [few, many] = [sweep, compare].map(({ wronglyShown, wronglyHidden }) => wronglyShown + wronglyHidden);
    assert.ok(many > 1.5 * few, `${few} ${many}`);
  });
}

pageTest('a baked heightmap opens through #map=, and GPU sight agrees with the command', async (context) => {
  const real = sharedLevels && join(sharedLevels, 'heightmaps/fovmapping_hills.r16');
  if (real) return agreesWithQuery(context, real, 500, ['--height-scale', '160', '--cell-size', '2']);
  context.t.diagnostic('../shared/levels is absent, so the demo terrain stands in for the real one');
  await agreesWithQuery(context, join(root, 'maps/hills.png'), 256, ['--height-scale', '64', '--cell-size', '2']);
});
