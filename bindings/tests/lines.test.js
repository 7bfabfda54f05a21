// Lines, doors and flat maps in the installed npm package.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { deckAt, here, installed } from './tools.js';

const { bake, Game, loadMap } = installed;

const options = { cellSize: 1, range: 12, directions: 90 };
/** A line along x = 4. */
const across = (from, to, more) => ({ points: [[4, from], [4, to]], ...more });
const hall = (id) => [across(0, 3), across(3, 5, { kind: 'door', id }), across(5, 8)];
const onGround = (lines, more) => bake({ width: 12, depth: 8, lines }, { ...options, ...more });
const states = (doors) => doors.map(({ id, open }) => [id, open]);

/** A game with a viewer at (x, 4), and whether that sees each of some x on its row after an update. */
function play(map, x = 7) {
  const game = new Game(map, { range: 12, resolution: 48 });
  game.setUnit({ id: 1, team: 0, x, z: 4 });
  return { game, sees: (...targets) => (game.settle(), targets.map((x) => game.canSee(0, { x, z: 4 }))) };
}

test('lines alone stand on ground that is measured in metres', async () => {
  const map = await bake({ width: 11.5, depth: 8.25, lines: hall() }, options);
  assert.deepEqual([map.bounds.min, map.bounds.max, map.notes], [[0, 0, 0], [11.5, 3, 8.25], []]);
  assert.deepEqual(play(map).sees(3.99, 4.01, 11.4, 11.6), [false, true, true, false]);
  assert.deepEqual(play(await onGround([])).sees(1), [true]);

  const moved = await onGround(hall(), { origin: [-2, 5, 0] });
  assert.deepEqual([moved.ground({ x: -1, z: 4 }), play(moved).sees(3.9, 4.1)], [5, [false, true]]);
  const warnings = (await onGround([across(0, 128)], { tileSize: 2 })).notes.map(({ text }) => text).join();
  assert.match(warnings, /--tile-size has no effect.*1 of 1 lines reach outside/);
});

test('lines go with heights, walls, objects and files', async () => {
  const [width, depth, lines] = [13, 9, hall('gate')];
  const [level, objects] = [new Float32Array(width * depth), [{ name: 'deck', ...deckAt(0, 6, 0) }]];
  const grid = { name: 'field.map', bytes: `type octile\nheight 8\nwidth 12\nmap\n${'............\n'.repeat(8)}` };
  for (const parts of [{ heights: level.map(() => 2) }, { walls: level }, { heights: level, walls: level, objects }, { objects }, { files: [grid] }]) {
    const baked = await bake({ width, depth, ...parts, lines }, options);
    const { game, sees } = play(await loadMap(baked.toZip()));
    assert.deepEqual([sees(3, 5), baked.canSee({ x: 7, z: 4 }, { x: 3, z: 4 })], [[false, true], false], Object.keys(parts).join());
    game.setDoor('gate', true);
    assert.deepEqual(sees(3), [true]);
  }
});

test('each kind and key of a line does what it says', async () => {
  const seesPast = async (lines, more, [from, to] = [7, 1]) => play(await onGround(lines, more), from).sees(to)[0];
  const second = { points: [[3, 0], [3, 8]], kind: 'terrain' };
  for (const [expected, keys, more, way] of [
    [false, {}],
    [true, {}, { wallHeight: 1 }],
    [false, { height: 2 }, { wallHeight: 1 }],
    [true, { bottom: 2 }],
    [true, { kind: 'door', open: true }],
    [true, { kind: 'window' }],
    [false, { kind: 'window', sill: 1.7 }],
    [false, { kind: 'window', lintel: 1.2 }],
    [true, { kind: 'oneWay' }],
    [false, { kind: 'oneWay' }, {}, [1, 7]],
    [true, { kind: 'door', oneWay: true }],
    [true, { kind: 'terrain' }],
  ]) {
    assert.equal(await seesPast([across(0, 8, keys)], more, way), expected, JSON.stringify([keys, more, way]));
  }
  assert.equal(await seesPast([across(0, 8, { kind: 'terrain' }), second]), false);
  const pillar = await onGround([{ points: [{ x: 1, z: 1 }, Float32Array.of(5, 1), [5, 5], [1, 5]], solid: true }]);
  assert.deepEqual([pillar.ground({ x: 3, z: 3 }), pillar.ground({ x: 6, z: 3 })], [undefined, 0]);
});

test('a door opens with no rebake, and a team knows it as it last saw it', async () => {
  const { game, sees } = play(await onGround(hall(7)));
  assert.deepEqual(sees(1), [false]);
  game.setDoor(7, true);
  assert.deepEqual([states(game.doors()), game.rebake(0), sees(1)], [[[7, true]], 0, [true]]);
  assert.deepEqual([0, 1].map((team) => states(game.doors(team))), [[[7, true]], [[7, false]]]);
  assert.deepEqual(states(new Game(await loadMap(game.editedMap().toZip())).doors()), [[7, true]]);
  game.setDoor('7', false);
  assert.deepEqual(sees(1), [false]);
});

test('lines and their ids come back as they were given, and can be replaced', async () => {
  const ids = [7, '8', 'gate', -1.5, '01', undefined];
  const map = await onGround(ids.map((id, at) => across(at + 0.1, at + 1.1, { kind: 'door', id })));
  const { game, sees } = play(map);
  for (const doors of [map.lines(), game.doors(), game.doors(1), game.editedMap().lines()]) {
    assert.deepEqual(doors.map(({ id }) => id), ids.with(-1, 0));
  }
  const defaults = { open: false, solid: false, oneWay: false, bottom: 0, height: 3, sill: 0.9, lintel: 2.2 };
  assert.deepEqual(game.lines()[0], { kind: 'door', id: 7, points: [[4, 0.1], [4, 1.1]], ...defaults });

  game.setLines([...game.lines(), { points: [[9, 0], [9, 8]] }]);
  assert.deepEqual([sees(1, 8, 10), game.rebake(0), game.doors()], [[false, true, false], 0, map.lines()]);
  game.setLines([]);
  assert.deepEqual([sees(1, 10), game.doors(1), map.lines().length], [[true, true], [], ids.length]);
});

test('a bad line is refused by its index, and changes nothing', async () => {
  const { game, sees } = play(await onGround(hall('gate')));
  for (const [line, cause] of [
    [null, /expected {points/],
    [[[0, 0], [1, 1]], /expected {points/],
    [{ points: [[0, 0]] }, /at least 2 points/],
    [{ points: [0, 0, 1, 1] }, /point 0: expected two numbers/],
    [{ points: [[0, 0], [1, NaN]] }, /point 1: .*\[1,NaN\]/],
    [{ points: [[0, 0, 0], [1, 0, 1]] }, /point 0: .*\[x, z\]/],
    [{ points: [{ x: 0, y: 0 }, { x: 1, y: 1 }] }, /point 0: .*"y"/],
    [across(0, 1e30), /not within/],
    [across(0, 1e300), /point 1/],
    [across(0, 1, { kind: 'hedge' }), /hedge.*window/],
    [across(0, 1, { id: {} }), /id: expected a string or a number/],
    [across(0, 1, { open: 'yes' }), /open: expected true or false/],
    [across(0, 1, { height: '3' }), /height: expected a number/],
    [across(0, 1, { bottom: 4 }), /height above its bottom/],
  ]) {
    const isNamed = ({ message }) => /line 1\b/.test(message) && cause.test(message);
    await assert.rejects(onGround([across(0, 1), line]), isNamed);
    assert.throws(() => game.setLines([across(0, 1), line]), isNamed);
  }
  assert.throws(() => game.setDoor('gaet', true), /gaet/);
  assert.throws(() => game.setDoor(undefined, true), /setDoor: id/);
  assert.throws(() => game.doors(16), /team/);
  await assert.rejects(bake({ width: 12, lines: [] }), /width and depth.*12 and undefined/);
  await assert.rejects(bake({ width: 0, depth: 8, lines: [] }), /0 × 8/);
  await assert.rejects(onGround(across(0, 1)), /lines: expected a list/);
  assert.deepEqual([sees(1), game.lines().length], [[false], 3]);
});

test('a Universal VTT map comes by path, as bytes or parsed, with its door and its light', async () => {
  const bytes = readFileSync(here('hall.dd2vtt'));
  const json = JSON.parse(bytes);
  const sources = [here('hall.dd2vtt'), { name: 'hall.uvtt', bytes }, { name: 'hall.dd2vtt', json }, json, { default: json }];
  for (const level of [...sources.map((source) => ({ files: [source] })), json]) {
    const map = await bake(level, options);
    const { game, sees } = play(map);
    assert.deepEqual([sees(1), map.lights()], [[false], [{ id: 0, x: 9, z: 2, range: 5 }]]);
    game.setDoor(game.doors()[0].id, true);
    assert.deepEqual(sees(1), [true]);
  }
  await assert.rejects(bake({ files: [{ hello: 1 }] }), /files\[0\]/);
  await assert.rejects(bake({ files: [bytes] }), /files\[0\]: expected a path/);
});

/** 12 × 8 squares, with 1 in the column from x = 3 to 4. */
const squares = Array.from({ length: 96 }, (_, at) => Number(at % 12 === 3));

async function assertHasTheWall(...levels) {
  for (const level of levels) assert.deepEqual(play(await bake(level, options)).sees(1, 5, 11.5), [false, true, true]);
}

test("parsed Tiled JSON comes bare, from Phaser's cache, or with a tileset by name", async () => {
  const layer = (name, data) => ({ type: 'tilelayer', name, width: 12, height: 8, data });
  const tileset = { name: 'tiles', tilecount: 2, tiles: [{ id: 0, properties: [{ name: 'collides', type: 'bool', value: true }] }] };
  const tiled = (set, data = squares) => ({
    type: 'map', orientation: 'orthogonal', width: 12, height: 8, tilewidth: 16, tileheight: 16,
    layers: [layer('World', data), layer('Above', squares.map(() => 2))],
    tilesets: [{ firstgid: 1, ...set }],
  });
  const cached = { format: 1, data: tiled(tileset, Uint32Array.from(squares)) };
  const external = [tiled({ source: '../tiles.tsj' }), { name: 'tiles.tsj', json: tileset }];
  await assertHasTheWall(tiled(tileset), cached, { files: [cached] }, { files: external });
});

test('parsed Foundry and LDtk JSON', async () => {
  const scene = { name: 'Hall', width: 1200, height: 800, padding: 0, grid: { size: 100 }, walls: [{ c: [400, 0, 400, 800], sight: 20 }] };
  const layer = { __identifier: 'Collisions', __type: 'IntGrid', __cWid: 12, __cHei: 8, __gridSize: 16, layerDefUid: 1, intGridCsv: squares };
  const project = {
    jsonVersion: '1.5.3',
    defaultGridSize: 16,
    defs: { layers: [{ uid: 1, identifier: 'Collisions', intGridValues: [{ value: 1, identifier: 'walls' }] }], tilesets: [] },
    levels: [{ identifier: 'Hall', pxWid: 192, pxHei: 128, layerInstances: [layer] }],
  };
  await assertHasTheWall(scene, { files: [scene] }, project, { files: [project] });
});
