// Elevations and floors, through the installed package.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bakeDeck, bakeF, deckAt, installed } from './tools.js';

const { elevatedPoseOf, Game, poseOf, THREE } = installed;
const map = await bakeDeck();
const SETTINGS = { range: 20, resolution: 96, hysteresis: 0 };
const [ground, deck] = [5, 8].map((elevation) => (x) => ({ x, z: -30.5, elevation }));

function gameWith(...units) {
  const game = new Game(map, SETTINGS);
  game.setUnits(units.map((unit, index) => ({ id: index, team: Math.min(index, 1), ...unit })));
  game.settle();
  return game;
}

test('a point or a unit is at its elevation, and a y or a height is passed over', () => {
  assert.deepEqual([map.floors(deck(110)), map.floors(deck(120)), map.floors(deck(90))], [[5, 8], [5], []]);
  const passedOver = { x: 111, z: -30.5, y: 8, height: 8 };
  for (const exact of [false, true]) {
    const seen = [deck(111), ground(111), passedOver].map((to) => [deck(107), ground(107)].map((from) => map.canSee(from, to, { exact })));
    assert.deepEqual(seen, [[true, false], [false, true], [false, true]]);
  }
  const game = gameWith(deck(107), deck(111), ground(111), passedOver, { ...passedOver, elevation: null });
  assert.deepEqual(game.visibleUnits(0), [1]);
  for (const ask of ['canSee', 'unitCanSee', 'isExplored']) {
    assert.deepEqual([deck(111), ground(111), passedOver].map((at) => game[ask](0, at)), [true, false, false], ask);
  }
  game.moveUnit(0, { x: 108, y: 0, z: -30.5 });
  game.settle();
  assert.deepEqual(game.visibleUnits(0), [1]);
  game.moveUnit(0, ground(108));
  game.settle();
  assert.deepEqual(game.visibleUnits(0), [2, 3, 4]);
});

test('an elevation that is no number is refused by name', () => {
  const game = gameWith(deck(107));
  for (const elevation of [NaN, Infinity, 'roof']) {
    const at = { ...deck(107), elevation };
    assert.throws(() => game.setUnit({ id: 0, team: 0, ...at }), /elevation/);
    assert.throws(() => game.moveUnit(0, at), /elevation/);
    assert.throws(() => game.addSmoke({ ...at, radius: 1, height: 2, seconds: 1 }), /elevation|finite position/);
    assert.throws(() => game.setBlockers([{ id: 1, ...at, width: 1, depth: 1, height: 1 }]), /finite position/);
  }
});

test('blockers, smoke, events, ghosts and tiles know their floor', () => {
  const game = gameWith(deck(107), deck(111));
  const crate = { id: 1, ...deck(109), width: 0.5, depth: 0.5, height: 1.5, heading: 0, shape: 'box' };
  assert.deepEqual(game.takeEvents().find(({ unit }) => unit === 1), { kind: 'spotted', team: 0, unit: 1, ...deck(111), by: 0 });
  assert.deepEqual(game.visibleFloorTiles(0).filter(([column, row]) => column === 10 && row === 9), [[10, 9, 8]]);
  assert.ok(game.visibleTiles(0).some(([column, row]) => column === 10 && row === 9));

  game.setBlockers([{ ...crate, elevation: undefined, y: 8 }]);
  assert.ok(game.canSee(0, deck(111)));
  game.setBlockers([crate]);
  game.settle();
  assert.deepEqual([game.knownBlockers(0), game.ghosts(0).map(({ elevation }) => elevation)], [[crate], [8]]);
  game.setBlockers([]);
  game.addSmoke({ ...deck(109), radius: 0.5, height: 2, seconds: 1 });
  assert.ok(!game.canSee(0, deck(111)) && game.canSee(0, deck(108)));
});

test('a flyer sees over walls on a map of one storey, which has no lookup', async () => {
  const game = new Game(await bakeF());
  game.setUnits([{ id: 0, team: 0, x: 108, z: -35, elevation: 20 }, { id: 1, team: 1, x: 108, z: -28 }]);
  game.settle();
  assert.deepEqual(game.takeEvents().find(({ team }) => team === 0), { kind: 'spotted', team: 0, unit: 1, x: 108, z: -28, by: 0 });
  assert.equal(game.floorLookup, undefined);
});

test('the lookup and the frame follow an edit that builds a floor', () => {
  const game = gameWith(deck(107));
  const [lookup, frame] = [game.floorLookup, game.fogFrame(0)];
  assert.ok(lookup === game.floorLookup && lookup.data.length === 4 * lookup.width * lookup.height);
  for (const y of [11, 14, 17, 20]) game.addObject({ name: `deck at ${y}`, ...deckAt(104, y, -36) });
  game.settle();
  assert.deepEqual(game.floors(deck(110)), [5, 8, 11, 14, 17, 20]);
  assert.notEqual(game.floorLookup, lookup);
  const next = game.fogFrame(0, { into: frame });
  assert.ok(next.current.length > frame.current.length);
  assert.deepEqual(next.current, game.fog(0));
});

test('three.js: only an elevated pose has an elevation', () => {
  const hero = new THREE.Object3D().translateY(8);
  assert.deepEqual([poseOf(hero), elevatedPoseOf(hero).elevation], [{ x: 0, z: 0, heading: 90 }, 8]);
});
