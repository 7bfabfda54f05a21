// Levels of several parts and edits to them, in the installed npm package.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { here, installed } from './tools.js';

const { bake, bakeObject, Game, loadMap, objectOf, THREE } = installed;

const [width, depth] = [41, 11];
const flat = () => new Float32Array(width * depth).fill(2);
const options = { cellSize: 1, range: 12, directions: 90 };
/** An upright triangle that faces along X, 6 m wide and 9 m high. */
const screen = [0, 0, -3, 0, 0, 3, 0, 9, 0];
const moved = (x, y, z) => new THREE.Matrix4().makeTranslation(x, y, z);
const screenAt = (name, x) => ({ name, positions: screen, matrix: moved(x, 2, 5.5) });
const names = (game, viewpoint = 'spectator') => game.knownObjects(viewpoint).map(({ name }) => name).sort();

/** A game with a viewer at (x, z), and whether that sees each of some x on its row after an update. */
function play(map, x = 7, z = 5.5) {
  const game = new Game(map, { range: 12, resolution: 40 });
  game.setUnit({ id: 1, team: 0, x, z });
  const sees = (...targets) => (game.settle(), targets.map((x) => game.canSee(0, { x, z })));
  return { game, sees };
}

test('heights, walls and objects make one level, on whose terrain units stand', async () => {
  const objects = [screenAt('oak', 10)];
  for (const [across, along] of [[width, depth], [width - 1, depth - 1]]) {
    const walls = Array.from({ length: across * along }, (_, at) => (at === 5 * across + 4 ? 3 : 0));
    const map = await bake({ width, depth, heights: flat(), walls, objects }, options);
    assert.deepEqual(play(map).sees(2, 6, 9, 12), [false, true, true, false]);
    assert.deepEqual([map.ground({ x: 10, z: 5.5 }), map.bounds.max], [2, [40, 11, 10]]);
    const doubled = await bake({ width, depth, heights: flat(), walls }, { ...options, size: 80, cellSize: 4 });
    assert.deepEqual([7.5, 8.5, 9.5, 10.5].map((x) => doubled.ground({ x, z: 11 })), [2, undefined, undefined, 2]);
  }
  const obj = { name: 'a.obj', bytes: new TextEncoder().encode('o fir\nv 14 0 2\nv 14 0 8\nv 14 9 5\nf 1 2 3\n') };
  const { game, sees } = play(await bake({ files: [here('f.map'), obj], objects: [{ ...objects[0], matrix: moved(6, 0, 5) }] }, options), 8);
  assert.deepEqual([names(game), sees(5.5, 7, 13, 15)], [['fir', 'oak'], [false, true, true, false]]);
});

test('objects with the same arrays share one model in the map, whether baked or added', async () => {
  const { attributes, index } = new THREE.TorusKnotGeometry(0.3, 0.1).translate(0, 0.4, 0);
  const knots = (count) => Array.from({ length: count }, (_, at) => ({ name: `${at}`, positions: attributes.position.array, indices: index.array, matrix: moved(1 + at, 2, 5) }));
  const bytes = (map) => map.files().find(({ name }) => name.endsWith('level.bin')).bytes.length;
  const [one, many] = await Promise.all([1, 30].map((count) => bake({ width, depth, heights: flat(), objects: knots(count) }, options)));
  assert.ok(bytes(many) < bytes(one) + 500);
  const game = new Game(await bake({ width, depth, heights: flat() }, options));
  knots(30).forEach((knot) => game.addObject(knot));
  assert.equal(bytes(game.editedMap()), bytes(many));
});

test('what cannot go together is passed over with a warning', async (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const map = await bake({ width, depth, heights: flat(), positions: screen }, options);
  assert.deepEqual([map.bounds.max[1], warn.mock.callCount()], [2, 1]);
  assert.ok(map.notes.some(({ warning, text }) => warning && text.includes('`positions` is passed over')));
});

test('edits hold at the next update, a team knows those that it has seen, and a rebake equals a fresh bake', async () => {
  const { game, sees } = play(await bake({ width, depth, heights: flat(), objects: [screenAt('oak', 10), screenAt('far', 36)] }, options));
  assert.deepEqual([game.moveObject('oak', [4, 0, 0]), sees(12, 16)], [true, [true, false]]);
  assert.deepEqual(game.knownObjects(0).find(({ name }) => name === 'oak').matrix, moved(14, 2, 5.5).elements);
  assert.deepEqual([game.removeObject('oak'), game.removeObject('oak'), sees(16)], [true, false, [true]]);
  game.removeObject('far');
  game.addObject(screenAt('hut', 11));
  assert.deepEqual([sees(10, 12), names(game), names(game, 0), names(game, 1)], [[true, false], ['hut'], ['far', 'hut'], ['far', 'oak']]);

  game.setTerrain({ column: 4, row: 5, width: 1, depth: 2, heights: [8, 9] });
  assert.deepEqual(sees(2), [false]);
  assert.deepEqual([0, 1].map((team) => game.knownTerrain(team).heights[6 * width + 4]), [9, 2]);
  const outdated = game.rebake(0);
  assert.deepEqual([game.rebake(1), game.rebake(Infinity), sees(2)], [outdated - 1, 0, [false]]);
  const fresh = await bake({ ...game.knownTerrain('spectator'), objects: [screenAt('hut', 11)] }, options);
  assert.deepEqual(game.editedMap().files(), fresh.files());
  assert.equal(new Game(await loadMap(game.editedMap().toZip())).settings.resolution, 40);
});

test('bad parts and edits are refused by name, and change nothing', async () => {
  const { game, sees } = play(await bake({ width, depth, heights: flat(), objects: [screenAt('oak', 10)] }, options));
  const patch = { column: 0, row: 0, width: 1, depth: 1, heights: [0] };
  for (const [call, cause] of [
    [() => game.addObject({ positions: screen }), /name as a string/],
    [() => game.addObject({ name: 'oak' }), /"oak": positions/],
    [() => game.addObject({ name: 'oak', positions: screen, indices: [0, 1, 5] }), /"oak".*vertex 5/],
    [() => game.addObject({ name: 'oak', positions: screen.with(0, NaN) }), /"oak".*not a position/],
    [() => game.addObject({ name: 'oak', positions: screen, matrix: moved(1, 2, 3).transpose() }), /column by column/],
    [() => game.removeObject(7), /name as a string/],
    [() => game.moveObject('oak', { x: 1, z: 1 }), /an offset/],
    [() => game.moveObject('oak', [1, NaN, 1]), /not all numbers/],
    [() => game.setTerrain({ ...patch, column: -1 }), /column: expected a whole number/],
    [() => game.setTerrain({ ...patch, row: depth }), /leaves the terrain/],
    [() => game.setTerrain({ ...patch, width: 2 }), /given 1 heights/],
    [() => game.rebake(-1), /tiles/],
  ]) {
    assert.throws(call, cause);
  }
  assert.deepEqual([sees(9, 12), game.rebake(0)], [[true, false], 0]);
  await assert.rejects(bake({ width, depth, heights: flat(), walls: [1] }), /1 values do not fill/);
  await assert.rejects(bake({ objects: [{ name: 'elm', positions: [0, 0] }] }), /"elm".*threes/);
});

/** A slope of 40 × 10 m around (100, 0), with a grove of instances and a hut on it. */
function landscape() {
  const geometry = new THREE.PlaneGeometry(40, 10, 20, 4);
  const { position } = geometry.attributes;
  for (let at = 0; at < position.count; at++) position.setZ(at, position.getY(at) / 10 + position.getX(at) / 100);
  const terrain = Object.assign(new THREE.Mesh(geometry), { name: 'land' });
  terrain.rotation.x = -Math.PI / 2;
  const trees = Object.assign(new THREE.InstancedMesh(new THREE.BoxGeometry(1, 8, 1), undefined, 2), { name: 'trees' });
  [-3, 3].forEach((x, copy) => trees.setMatrixAt(copy, moved(x, 3, 0)));
  const hut = Object.assign(new THREE.Group(), { name: 'hut' }).add(new THREE.Mesh(new THREE.BoxGeometry(2, 6, 2)));
  hut.position.x = 8;
  const level = new THREE.Group().add(terrain, trees, hut);
  level.position.x = 100;
  return { level, terrain, hut };
}

test('three.js: a grid is the terrain exactly, and the rest are named objects', async () => {
  const { level, terrain, hut } = landscape();
  const map = await bakeObject(level, { terrain, ...options });
  const { game, sees } = play(map, 100, 0);
  const { width, depth, heights } = game.knownTerrain(0);
  assert.deepEqual([width, depth], [21, 5]);
  heights.forEach((height, at) => assert.ok(Math.abs(height - terrain.geometry.attributes.position.getZ(at)) < 1e-6));
  assert.ok(Math.abs(map.ground({ x: 103, z: 0 }) - 0.03) < 1e-5, 'units stand under a tree, not on it');
  assert.deepEqual([names(game), sees(95, 105)], [['hut', 'trees[0]', 'trees[1]'], [false, false]]);
  assert.deepEqual([game.removeObject('trees[1]'), sees(95, 105, 111)], [true, [false, true, false]]);
  hut.position.x = -8;
  game.addObject(objectOf(hut));
  assert.deepEqual([game.removeObject('trees'), sees(89, 95, 111)], [true, [false, true, true]]);
  assert.deepEqual(names(new Game(await bakeObject(level, options))), ['hut', 'land', 'trees[0]', 'trees[1]']);
});

test('three.js: any other terrain is sampled from above, and one that cannot be is refused', async () => {
  const { level, terrain } = landscape();
  level.rotation.y = 0.4;
  const map = await bakeObject(level, { terrain: 'land', ...options, cellSize: 4 });
  for (const [x, y] of [[-15, 3], [0, 0], [12, -4]]) {
    const point = terrain.localToWorld(new THREE.Vector3(x, y, y / 10 + x / 100));
    assert.ok(Math.abs(map.ground(point) - point.y) < 1e-3);
  }
  assert.equal(map.ground({ x: map.bounds.min[0] + 0.5, z: map.bounds.min[2] + 0.5 }), undefined);
  assert.match(map.notes.at(-1).text, /no regular grid/);
  await assert.rejects(bakeObject(level, { terrain: 'sea' }), /terrain: .*sea/);
  await assert.rejects(bakeObject(level, { terrain, scale: 2 }), /scale: /);
  await assert.rejects(bakeObject(level, { terrain: new THREE.Mesh(new THREE.PlaneGeometry()) }), /stands upright/);
});
