// Hiding and finding in the installed npm package.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { here, installed } from './tools.js';

const { bake, Game, loadMap } = installed;

const options = { cellSize: 1, range: 20, directions: 90 };
const field = await bake({ width: 20, depth: 8, walls: new Float32Array(160) }, options);
const strip = (from, to) => [[from, 0], [to, 0], [to, 8], [from, 8]];
const crate = (x, height) => ({ id: 5, x, z: 4, width: 1, depth: 1, height });

/** A game, and whether unit 1 at (2, 4) spots unit 2 at (12, 4), when each has some more fields. */
function play(settings, map = field) {
  const game = new Game(map, { range: 20, resolution: 20, ...settings });
  const spots = (viewer, target) => {
    game.setUnits([{ id: 1, team: 0, x: 2, z: 4, ...viewer }, { id: 2, team: 1, x: 12, z: 4, ...target }]);
    game.settle();
    return game.isVisible(0, 2);
  };
  return { game, spots };
}

test('low cover hides a crouching unit, and an outline shows where', () => {
  const { game, spots } = play();
  game.setBlockers([crate(11, 0.9)]);
  assert.deepEqual([spots(), game.seenBy(2), game.takeEvents().find(({ unit }) => unit === 2).by], [true, [1], 1]);
  assert.deepEqual([spots({}, { targetHeight: 0.5 }), game.seenBy(2)], [false, []]);
  assert.deepEqual(game.takeEvents(), [{ kind: 'lost', team: 0, unit: 2, x: 12, z: 4 }]);
  const [standing, crouching] = [game.outline(1, { targetHeight: 1.5 }), game.outline(1, { targetHeight: 0.5 })];
  assert.deepEqual([standing.length, crouching.length, standing[0][0].length], [1, 2, 2]);
  assert.throws(() => game.outline(9), /no unit with the id 9/);
});

test('a body is a blocker or an object, and goes when it is left out', () => {
  const { game, spots } = play();
  game.setBlockers([crate(2, 3)]);
  assert.deepEqual([spots({ body: 5 }), spots(), spots({ body: 5 })], [true, false, true]);
  game.setUnit({ id: 1, team: 0, x: 2, z: 4 });
  assert.deepEqual(game.seenBy(2), []);
  game.setBlockers([]);
  game.addObject({ name: 'gate', positions: [3, 0, 0, 3, 0, 8, 3, 9, 4] });
  assert.deepEqual([spots({ body: 'gate' }, { body: 'other' }), spots({ body: null })], [true, false]);
});

test("a game's own objects under the same keys are passed over", () => {
  const body = { x: 1 };
  body.body = body;
  assert.ok(play().spots({ body, detect() {}, radar: { on: true }, jammer: null }, { targetHeight: null, cloaked: null }));
});

test('cloaks, detectors, radar, jammers and reveals', () => {
  const { game, spots } = play();
  const cloaked = { cloaked: true };
  assert.deepEqual([spots({ detect: 11 }, cloaked), spots({ detect: 9, radar: 11 }, cloaked), game.contacts(0)], [true, false, [{ x: 12, z: 4 }]]);
  assert.deepEqual([spots({ radar: 11 }, { ...cloaked, jammer: 1 }), game.contacts(0)], [false, []]);
  game.takeEvents();
  game.revealUnit(2, 0, 1);
  assert.deepEqual([spots({}, cloaked), game.takeEvents()], [true, [{ kind: 'spotted', team: 0, unit: 2, x: 12, z: 4 }]]);
});

test('a ghost has only the senses that were set', () => {
  const { game, spots } = play();
  spots({}, { radar: 3 });
  spots({ range: 1 }, { radar: 3 });
  assert.deepEqual(game.ghosts(0), [{ id: 2, team: 1, x: 12, z: 4, heading: 0, radius: 0, givesSight: true, hides: true, radar: 3 }]);
});

test('zones hide, and come back as they were given', () => {
  const { game, spots } = play();
  const forest = { id: 7, kind: 'forest', points: strip(5, 8) };
  const spotsIn = (...zones) => (game.setZones(zones), spots());
  assert.deepEqual([spotsIn(forest), spotsIn({ ...forest, depth: 1 }), spotsIn({ ...forest, depth: 1, height: 0.5 })], [true, false, true]);
  const ring = [...strip(11, 13), [11, 0]].map(([x, z]) => ({ x, z }));
  assert.equal(spotsIn({ id: 'ring', kind: 'brush', points: ring }), false);
  const zones = [{ id: '7', kind: 'brush', points: strip(11, 13.1), height: 2, depth: 4, elevation: 9 }, { ...forest, height: 8, depth: 4 }];
  assert.deepEqual([spotsIn(zones[0], forest), game.zones()], [true, zones]);
});

test('in darkness, a light or darkvision shows a unit', () => {
  const { game, spots } = play({ darkness: true });
  assert.deepEqual([spots(), spots({ darkvision: 11 })], [false, true]);
  const lights = [{ id: 'lamp', x: 12.1, z: 5, range: 2 }, { id: 0, x: 1, z: 1, range: 1, elevation: 0 }];
  game.setLights(lights);
  assert.deepEqual([spots(), game.lights()], [true, lights]);
});

test('high ground is not seen from below', async () => {
  const heights = Array.from({ length: 21 * 9 }, (_, index) => (index % 21) / 4);
  const slope = await bake({ width: 21, depth: 9, heights }, { ...options, size: [20, 8] });
  assert.deepEqual([0, 2, 3].map((highGround) => play({ highGround }, slope).spots()), [true, false, true]);
});

test('a refusal names its cause and changes nothing', () => {
  const { game, spots } = play();
  const [zone, light] = [{ id: 'a', kind: 'brush', points: strip(0, 1) }, { id: 'a', x: 1, z: 1, range: 1 }];
  game.setZones([zone]);
  game.setLights([light]);
  game.setBlockers([crate(2, 3)]);
  spots({ body: 5 });
  const state = () => [game.zones(), game.lights(), game.seenBy(2)];
  const before = state();
  const zones = (change) => () => game.setZones([{ ...zone, id: 'b', ...change }]);
  const units = (change) => () => game.setUnits([{ id: 1, team: 0, x: 2, z: 4 }, { id: 3, team: 0, x: 1, z: 1, ...change }]);
  for (const [call, message] of [
    [zones({ points: [[0, 0], [1, 1], [1, 0], [0, 1]] }), /zone b: its outline crosses itself/],
    [zones({ points: [[0, 0], [1, 1]] }), /zone b: it has 2 points/],
    [zones({ points: [[0, 0], [1, NaN], [1, 0]] }), /zone b: point 1: expected two numbers/],
    [zones({ kind: 'swamp' }), /kind: expected brush or forest, got "swamp"/],
    [zones({ height: Infinity }), /zone b: height/],
    [zones({ id: undefined }), /zone at index 0: id/],
    [() => game.setZones([zone, zone]), /zone a: another zone has that id/],
    [() => game.setZones(zone), /zones: expected a list/],
    [() => game.setLights([{ ...light, id: 'b', range: -1 }]), /light b has a range of -1/],
    [() => game.setLights([{ id: 4, x: 1, y: 1, range: 1 }]), /light 4: z/],
    [units({ radar: -1 }), /unit 3: .*radar/],
    [units({ detect: true }), /unit 3: detect/],
    [units({ cloaked: 'yes' }), /unit 3: cloaked/],
    [units({ body: '' }), /unit 3: body/],
    [() => game.revealUnit(2, 0), /seconds/],
  ]) {
    assert.throws(call, message);
    assert.deepEqual(state(), before);
  }
});

test("a game starts with the lights of its level's file", async () => {
  const hall = await loadMap((await bake({ files: [here('hall.dd2vtt')] }, options)).toZip());
  assert.deepEqual(new Game(hall).lights(), [{ id: 0, x: 9, z: 2, range: 5 }]);
});

test("a game starts with the zones of its level's file", async () => {
  const objects = [{ id: 1, type: 'brush', x: 176, y: 0, width: 32, height: 128 }];
  const tiled = { orientation: 'orthogonal', width: 20, height: 8, tilewidth: 16, tileheight: 16, tilesets: [], layers: [{ type: 'objectgroup', name: 'Things', objects }] };
  const map = await loadMap((await bake({ files: [tiled] }, options)).toZip());
  const { game, spots } = play({}, map);
  const zones = [{ id: 0, kind: 'brush', points: strip(11, 13), height: 2, depth: 4 }];
  assert.deepEqual([spots(), game.zones(), map.zones()], [false, zones, zones]);
});
