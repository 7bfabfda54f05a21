// Reading a game back, changing one thing at a time, and answering its updates: in npm, C and C#.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { bakeDeck, bakeF, compileC, compileCSharp, installed, run, work } from './tools.js';

const { Game } = installed;

const [f, deck] = [await bakeF(), await bakeDeck()];
writeFileSync(join(work, 'saved.zip'), f.toZip({ resolution: 48, range: 15 }));
writeFileSync(join(work, 'deck.zip'), deck.toZip());

const at = (x, z) => ({ x: 100 + x, z: z - 40 });
const ids = (units) => units.map(({ id }) => id);

/** Unit 1 is between the F's arms. It sees unit 2, and the middle arm hides unit 3. */
async function play() {
  const game = await Game.open(join(work, 'saved.zip'));
  game.setUnits([{ id: 1, team: 0, ...at(8, 5.5), heading: 30 }, { id: 2, team: 1, ...at(20, 5.5), radar: 4 }, { id: 3, team: 2, ...at(8, 12) }]);
  game.settle();
  return game;
}

test('units, bodies, viewers and teams are read back', async () => {
  const game = await play();
  assert.deepEqual([ids(game.units()), ids(game.shownUnits(0)), ids(game.shownUnits('spectator'))], [[1, 2, 3], [1, 2], [1, 2, 3]]);
  assert.deepEqual([game.unit(2).radar, game.unit(2).x, game.unit(9), game.viewer(9)], [4, 120, undefined, undefined]);
  const { range, heading, eyeHeight } = game.viewer(1);
  assert.deepEqual([range, heading, eyeHeight], [15, 30, Math.fround(1.8)]);

  game.setBody(1, 5);
  game.setBody(2, 'hut');
  game.setUnits(game.units());
  assert.deepEqual([1, 2, 3].map((id) => game.body(id)), [5, 'hut', undefined]);
  game.setBody(1, null);
  assert.equal(game.body(1), undefined);
  assert.throws(() => game.setBody(1, {}), /unit 1: body/);
  assert.throws(() => game.setBody(9, 5), /no unit with the id 9/);

  game.setAllied(0, 2);
  assert.deepEqual([game.teamsOf(0), game.teamsOf('spectator'), game.viewpoint], [0b101, 0xffff, 0]);
  game.setViewpoint('spectator');
  assert.equal(game.viewpoint, 'spectator');
  assert.throws(() => game.setViewpoint(16), /0 to 15/);
  game.clearUnits();
  assert.deepEqual(game.units(), []);
});

test('blockers, smoke, breaches and flares come and go one at a time', async () => {
  const game = await play();
  const sees = (x, z) => game.unitCanSee(1, at(x, z));
  game.setBlocker({ id: 5, ...at(12, 5.5), width: 1, depth: 3, height: 3 });
  assert.deepEqual([sees(20, 5.5), game.removeBlocker(5), game.removeBlocker(5), sees(20, 5.5)], [false, true, false, true]);
  const smoke = game.addSmoke({ ...at(12, 5.5), radius: 1, height: 3, seconds: 9 });
  assert.deepEqual([sees(20, 5.5), game.removeBlocker(smoke), sees(20, 5.5), sees(8, 12)], [false, true, true, false]);
  game.addBreach({ minX: 107, minZ: -32, maxX: 109, maxZ: -31 });
  assert.ok(sees(8, 12));
  assert.throws(() => game.addBreach(), /not a rectangle/);
  game.addFlare({ team: 3, ...at(1, 5), radius: 2, seconds: 3 });
  game.update(1);
  assert.deepEqual(game.flares(), [{ team: 3, ...at(1, 5), radius: 2, remaining: 2 }]);
});

test("a team's own sight and memory lie on the layout, which follows another map", async () => {
  const game = await play();
  assert.deepEqual([game.texelAt(at(20.2, 5.7)), game.texelAt(at(-1, 5))], [[40, 11], undefined]);
  const [seen, hidden] = [11 * 48 + 40, 24 * 48 + 16];
  for (const bytes of [game.teamSight(0), game.explored(0)]) assert.deepEqual([bytes.length, bytes[seen], bytes[hidden]], [48 * 36, 255, 0]);
  assert.equal(game.explored(7), undefined);

  game.setSight(deck);
  game.settle();
  assert.deepEqual([game.visibleUnits(0), game.texelAt(at(8.2, 8.2))], [[2, 3], [16, 16]]);
  assert.notDeepEqual(game.texelAt({ ...at(8.2, 8.2), elevation: 8 }), [16, 16]);
});

test('a host answers an update itself', async () => {
  const game = await play();
  assert.deepEqual([game.isSettled(), game.advance(0)], [true, false]);
  game.requestSettle();
  assert.deepEqual([game.isSettled(), game.advance(0.25)], [false, true]);
  const { ticket, seconds, view } = game.beginUpdate();
  assert.deepEqual([seconds, view, game.viewers().map(({ team }) => team)], [0.25, 1, [0, 1, 2]]);
  // The opposite of what the level would say.
  const answers = game.probes().map(({ z }) => Number(z === at(8, 12).z));
  assert.deepEqual([game.finishUpdate(ticket, [...answers, 0]), game.finishUpdate(ticket, answers)], [false, true]);
  assert.deepEqual([game.isSettled(), game.visibleUnits(0)], [true, [3]]);

  const all = new Uint8Array(48 * 36).fill(255);
  assert.deepEqual([game.mirrorExplored(0, { ...game.layout, x: 0 }, all), game.isExplored(0, at(1, 5))], [false, false]);
  assert.deepEqual([game.mirrorExplored(0, game.layout, all), game.isExplored(0, at(1, 5))], [true, true]);
});

test('C has the same calls, in the axes of each engine', () => {
  assert.match(run(compileC('calls'), 'saved.zip', 'deck.zip'), /axes 5/);
});

test('C# has the same calls', () => {
  assert.equal(run('mono', compileCSharp('Calls.cs'), 'saved.zip', 'deck.zip'), '');
});
