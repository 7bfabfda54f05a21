// The packed npm package, installed outside the checkout, under Node.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { faults, serve } from '../../tests/e2e/harness/server.js';
import { bakeF, bindings, here, installed, run, work } from './tools.js';

const { bake, bakeObject, FogOfWar, Game, loadMap, poseOf, THREE } = installed;
/** A point of the F, from its corner. */
const at = (x, z) => ({ x: 100 + x, z: z - 40 });
const answers = (map, options) =>
  [at(20, 5.5), at(18, 10), at(8, 12), at(2, 5.5), at(14, 0.7)].map((to) => map.canSee(at(8, 5.5), to, options));
const F = [true, true, false, false, false];
const tiles = readFileSync(here('f.map'), 'utf8').split('map\n')[1].replace(/\s/g, '');

test('bakes the F from a file, from bytes, and from arrays', async () => {
  const [origin, heights] = [[100, 5, -40], [...tiles].map((tile) => (tile === '@' ? 3 : 0))];
  const progress = [];
  const maps = [
    await bakeF(),
    await bake({ files: [new File([readFileSync(here('f.map'))], 'F.MAP')] }, { origin, cellSize: 1 }),
    await bake({ width: 24, depth: 18, walls: heights }, { origin, onProgress: (done) => progress.push(done) }),
    await bake({ width: 24, depth: 18, heights }, { origin, cellSize: 0.5 }),
  ];
  for (const map of maps) assert.deepEqual([answers(map), answers(map, { exact: true })], [F, F]);
  assert.deepEqual(maps[0].bounds, { min: origin, max: [124, 8, -22] });
  assert.deepEqual([maps[0].ground(at(8, 5)), maps[0].ground(at(4.5, 5)), progress.at(-1)], [5, undefined, 1]);
  assert.ok(maps[3].notes.some(({ option }) => option === 'size'));
});

test('loads a map from its zip, its folder and a URL, with its settings', async (t) => {
  const baked = await bakeF();
  const [zip, folder] = [baked.toZip({ range: 12 }), join(work, 'a map #1')];
  writeFileSync(`${folder}.ZIP`, zip);
  for (const { name, bytes } of baked.files()) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  const server = await serve(folder);
  t.after(server.close);
  server.fault(/settings/, faults.html);
  for (const source of [zip, `${folder}.ZIP`, folder, join(folder, 'manifest.json'), server.url, baked.files()]) {
    assert.deepEqual(answers(await loadMap(source)), F);
  }
  assert.equal(new Game(await loadMap(zip)).settings.range, 12);
  assert.equal(new Game(await loadMap(zip), '\uFEFF{"range": 7, "level": "town"}').settings.range, 7);

  server.fault(/tiles/, faults.corrupt, 1);
  await assert.rejects(loadMap(server.url), /tiles.*checksum/);
  // Requests of the refused load may still be on their way, and would use up a fault of the same server.
  const other = await serve(folder);
  t.after(other.close);
  other.fault(/tiles/, faults.missing, 1);
  await assert.rejects(loadMap(other.url), /tiles.*404/);
});

test('plays by the rules', async () => {
  const game = new Game(await bakeF(), { resolution: 48, updateRate: 10, hysteresis: 0 });
  const entity = { id: 2, team: 1, ...at(20, 5), radius: 0.25, game: { owner: game } };
  game.setUnits([{ id: 1, team: 0, ...at(8, 5) }, entity, { id: 3, team: 2, ...at(8, 12), givesSight: false }]);
  assert.deepEqual([game.update(0), game.update(0.01)], [true, false]);
  assert.deepEqual([game.visibleUnits(0), game.visibleUnits(2), game.visibleUnits('spectator')], [[2], [], [1, 2, 3]]);
  assert.deepEqual(game.takeEvents().filter(({ team }) => team === 0), [{ kind: 'spotted', team: 0, unit: 2, ...at(20, 5), by: 1 }]);
  assert.deepEqual([game.relevantUnits(0), game.relevantUnits(0, { distance: 6 })], [[1, 2], [1, 2, 3]]);
  assert.deepEqual([game.cover(1, 2), game.cover(1, 3), game.unitCanSee(1, at(20, 5))], [0, 1, true]);
  assert.deepEqual(game.visibleTiles(1).filter(([column]) => column === 5), [3, 4, 5, 6, 7].map((row) => [5, row]));
  assert.deepEqual(game.layout, { width: 48, height: 36, x: 100, z: -40, texel: 0.5 });
  const fog = game.fog(0);
  assert.deepEqual([fog[2 * (10 * 48 + 40)], fog[2 * (30 * 48 + 16)], fog.length], [255, 0, 2 * 48 * 36]);
  assert.equal(game.fog(0, { faded: true, into: fog }), fog);

  const box = { id: 5, ...at(12, 5), width: 1, depth: 3, height: 3, heading: 0, shape: 'box' };
  const breach = { minX: 107, minZ: -32, maxX: 109, maxZ: -31 };
  game.setBlockers([box]);
  game.setBreaches([breach]);
  const smoke = game.addSmoke({ ...at(2, 16), radius: 1, height: 3, seconds: 5 });
  game.settle();
  assert.deepEqual([game.visibleUnits(0), game.knownBlockers(0), game.knownBreaches(0)], [[3], [box], [breach]]);
  assert.deepEqual(game.ghosts(0), [{ id: 2, team: 1, ...at(20, 5), heading: 0, radius: 0.25, givesSight: true, hides: true }]);
  game.announceChanges();
  assert.deepEqual(game.knownBlockers(0).map(({ id }) => id), [5, smoke]);

  game.addFlare({ team: 0, ...at(1, 5), radius: 2, seconds: 1 });
  game.setAllied(0, 1);
  game.moveUnit(2, at(22, 16));
  assert.deepEqual([game.removeUnit(3), game.removeUnit(3)], [true, false]);
  game.settle();
  assert.ok(game.canSee(0, at(1, 5)) && game.canSee(0, at(6, 14)) && game.isVisible(0, 2));
  const saved = game.saveExplored();
  game.resetExplored();
  assert.ok(!game.isExplored(0, at(1, 5)));
  game.loadExplored(saved);
  game.setSettings({ resolution: 96 });
  assert.ok(game.isExplored(0, at(1, 5)) && game.settings.updateRate === 10);
});

test('a frame of fog is kept up to date in place, and blends to the faded fog', async () => {
  const map = await bakeF();
  const [game, other] = [0, 1].map(() => new Game(map, { resolution: 300, range: 3, sigma: 0.1 }));
  game.setUnits([{ id: 1, team: 0, ...at(8, 5) }, { id: 2, team: 1, ...at(20, 14) }]);
  const frame = game.fogFrame(0);
  assert.deepEqual(frame.changed, [{ x: 0, y: 0, width: 300, height: 225 }]);
  for (let step = 0; step < 40; step++) {
    const team = step < 30 ? 0 : 1;
    game.moveUnit(1, at(8 + step / 4, 5));
    const updated = game.update(1 / 60);
    assert.equal(game.fogFrame(team, { into: frame }), frame);
    if (step < 30) assert.equal(frame.changed.length > 0, updated);
    assert.deepEqual(frame.current, game.fog(team));
    const mixed = (at) => frame.previous[at] + (frame.current[at] - frame.previous[at]) * frame.blend;
    assert.ok(game.fog(team, { faded: true }).every((byte, at) => Math.abs(byte - mixed(at)) <= 1));
  }
  assert.ok(other.fogFrame(1, { into: frame }).current.every((byte) => byte === 0));
  game.setSettings({ resolution: 24 });
  assert.deepEqual(game.fogFrame(0, { into: frame }).current, game.fog(0));
});

test('a team can do without explored ground', async () => {
  const game = new Game(await bakeF(), { resolution: 48 });
  game.setRemembers(1, false);
  game.setUnits([{ id: 1, team: 0, ...at(8, 5) }, { id: 2, team: 1, ...at(20, 5) }]);
  game.settle();
  assert.deepEqual([0, 1].map((team) => [game.remembers(team), game.isExplored(team, at(14, 5))]), [[true, true], [false, false]]);
  assert.deepEqual(game.visibleUnits(1), [1]);
  assert.throws(() => game.setRemembers(16, false), /team/);
});

test('refuses bad input by name, and goes on', async () => {
  const flat = { width: 2, depth: 2, heights: [0, 0, 0, 0] };
  await assert.rejects(bake({}), /files, heights, walls and positions/);
  await assert.rejects(bake({ ...flat, width: 3 }), /3/);
  await assert.rejects(bake(flat, { rnage: 5 }), /rnage/);
  await assert.rejects(bake(flat, { range: NaN }), /range/);
  await assert.rejects(bake({ files: ['nowhere.png'] }), /nowhere\.png/);
  await assert.rejects(bake(flat, { signal: AbortSignal.abort() }), { name: 'AbortError' });
  await assert.rejects(loadMap(new Uint8Array(9)), /not a map/);
  const map = await bakeF();
  assert.throws(() => new Game(map, { sigma: 99 }), /sigma/);
  const game = new Game(map, { resolution: 16 });
  map.free();
  assert.throws(() => new Game(map), /freed/);
  const unit = { id: 1, team: 0, ...at(8, 5) };
  for (const [key, value] of [['id', 1.5], ['team', 16], ['x', undefined], ['z', 'far'], ['range', NaN]]) {
    assert.throws(() => game.setUnit({ ...unit, [key]: value }), new RegExp(`${key}: expected`));
  }
  const box = { id: 1, ...at(8, 5), width: 1, depth: 1, height: 1 };
  for (const [key, value] of [['id', -1], ['x', '3'], ['width', undefined], ['heading', Infinity], ['shape', 'ball']]) {
    assert.throws(() => game.setBlockers([{ ...box, [key]: value }]), new RegExp(key === 'id' || key === 'shape' ? `${key}: expected` : 'blocker 1'));
  }
  assert.throws(() => game.visibleUnits(undefined), /team/);
  assert.throws(() => game.moveUnit(9, at(1, 1)), /no unit with the id 9/);
  assert.throws(() => game.loadExplored(new Uint8Array(3)), /explored/);
  game.setUnit(unit);
  assert.ok(game.canSee(0, at(20, 5)));
});

test('warns of a mistyped setting, and keeps one that is undefined', async (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const map = await bakeF();
  const game = new Game(map, { range: 12, rnage: 5 });
  game.setSettings({ range: undefined, Sigma: 2 });
  map.toZip({ fade_time: 1 });
  game.setSettings(game.settings);
  game.setSettings('{"near": 2}');
  assert.deepEqual([game.settings.range, game.settings.near], [12, 2]);
  assert.deepEqual(warn.mock.calls.map((call) => call.arguments[0].match(/"(\w+)"/)[1]), ['rnage', 'Sigma', 'fade_time']);
});

test('takes any array or buffer, and says what a call lacks', async () => {
  const map = await bakeF();
  const game = new Game(map, { resolution: 24 });
  game.setUnit({ id: 1, team: 0, ...at(8, 5) });
  game.settle();
  const [fog, into] = [game.fog(0), new Array(2 * 24 * 18)];
  assert.deepEqual([game.fog(0, { into }), game.fog(0, { into: [] })], [[...fog], fog]);
  assert.deepEqual(game.fogFrame(0, { into: { ...game.fogFrame(0), current: into } }).current, fog);
  const saved = game.saveExplored();
  game.resetExplored();
  game.loadExplored(saved.slice().buffer);
  assert.ok(game.isExplored(0, at(12, 5)));

  const flat = { x: 108, y: -35 };
  const calls = [() => game.canSee(0, flat), () => game.moveUnit(1, flat), () => game.isExplored(0), () => map.ground(flat)];
  calls.push(() => game.setUnit({ id: 2, team: 0, ...flat }), () => game.setUnits([{ id: 2, team: 0, ...flat }]));
  for (const call of calls) assert.throws(call, /expected a point with x and z/);
  assert.throws(() => game.update(), /seconds/);
  assert.throws(() => game.loadExplored('save'), /expected bytes/);
  const materials = [new THREE.MeshBasicMaterial(), new THREE.MeshStandardMaterial()];
  assert.ok(new FogOfWar(game).patch(materials).every((material) => material.customProgramCacheKey().startsWith('fogline')));
  game.free();
  game.free();
  assert.throws(() => game.update(0), /has been freed/);
});

test('three.js: glass and characters are no walls, unless they are kept', async (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const [brick, glass] = [new THREE.MeshBasicMaterial(), new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.2 })];
  const pane = () => new THREE.BoxGeometry(0.2, 3, 8).translate(0, 1.5, 0);
  const seesPast = async (wall) => {
    const level = new THREE.Group().add(new THREE.Mesh(new THREE.PlaneGeometry(8, 8).rotateX(-Math.PI / 2)), wall);
    const game = new Game(await bakeObject(level, { cellSize: 1, range: 8 }), { range: 8 });
    game.setUnit({ id: 1, team: 0, x: -2, z: 0 });
    return game.canSee(0, { x: 2, z: 0 });
  };
  const hero = new THREE.SkinnedMesh(pane(), brick);
  for (const [wall, seen] of [
    [new THREE.Mesh(pane(), [glass, glass, brick, brick, brick, brick]), true],
    [new THREE.Mesh(pane(), [brick, brick, glass, glass, glass, glass]), false],
    [new THREE.Mesh(pane(), new THREE.MeshPhysicalMaterial({ transmission: 1 })), true],
    [Object.assign(hero, { name: 'Hero' }), true],
    [Object.assign(new THREE.Mesh(pane(), glass), { userData: { fogline: true } }), false],
  ]) {
    assert.equal(await seesPast(wall), seen);
  }
  assert.equal(warn.mock.callCount(), 4);
  assert.match(warn.mock.calls[3].arguments[0], /"Hero"/);
});

test('three.js: an F of nested, mirrored and instanced meshes keeps its place, and an object its heading', async () => {
  const level = new THREE.Group();
  level.position.set(124, 5, -40);
  level.scale.x = -1;
  const walls = [...tiles].flatMap((tile, index) => (tile === '@' ? [[23.5 - (index % 24), 1.5, Math.floor(index / 24) + 0.5]] : []));
  const blocks = new THREE.InstancedMesh(new THREE.BoxGeometry(1, 3, 1), undefined, walls.length);
  walls.forEach((place, index) => blocks.setMatrixAt(index, new THREE.Matrix4().makeTranslation(...place)));
  const bush = new THREE.Mesh(new THREE.BoxGeometry(1, 9, 9).translate(10, 0, 5));
  bush.userData.fogline = false;
  level.add(new THREE.Mesh(new THREE.PlaneGeometry(24, 18).rotateX(-Math.PI / 2).translate(12, 0, 9).toNonIndexed()), blocks, bush);
  const map = await bakeObject(level, { cellSize: 1, range: 16, floor: 'lowest' });
  assert.deepEqual(answers(map), F);

  const game = new Game(map, { angle: 40, resolution: 48 });
  for (const guard of [new THREE.Mesh(), new THREE.PerspectiveCamera()]) {
    guard.position.set(118, 5, -28);
    guard.lookAt(121, 5, -26);
    game.setUnit({ id: 1, team: 0, ...poseOf(guard) });
    assert.deepEqual([at(21, 14), at(21, 10), at(15, 14), at(15, 10)].map((to) => game.canSee(0, to)), [true, false, false, false]);
  }
  const fog = new FogOfWar(game);
  game.setSettings({ resolution: 24 });
  fog.update();
  assert.deepEqual([fog.texture.image.width, fog.texture.image.data.length], [24, 2 * 24 * 18]);
});

test('its types check a TypeScript program, and name every setting', async () => {
  writeFileSync(join(work, 'usage.ts'), readFileSync(here('usage.ts')));
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022'];
  assert.equal(run(join(bindings, '../node_modules/.bin/tsc'), ...flags, 'usage.ts'), '');
  const types = readFileSync(join(work, 'node_modules/fogline/types/types.d.ts'), 'utf8');
  const named = types.match(/type Settings = {([^}]*)}/)[1].match(/\w+(?=:)/g);
  assert.deepEqual(new Set([...named, 'version']), new Set(Object.keys(new Game(await bakeF()).settings)));
});
