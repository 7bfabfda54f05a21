// Whole-match saves and a server's messages, in npm, C and C#.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { bakeDeck, bakeF, compileC, compileCSharp, installed, run, work } from './tools.js';

writeFileSync(join(work, 'client.js'), "export * from 'fogline/client';");
const { Client } = await import(pathToFileURL(join(work, 'client.js')));
const { bake, Game } = installed;

const field = await bake({ width: 40, depth: 20, lines: [{ points: [[30, 0], [30, 20]], kind: 'door', id: 1 }] });

/** Team 0 has lost unit 2, and has it on radar. */
function played(map = field, { x, z } = { x: 0, z: 0 }) {
  const game = new Game(map, { range: 6, resolution: 80 });
  game.setUnits([{ id: 1, team: 0, x: x + 10, z: z + 1, radar: 30 }, { id: 2, team: 1, x: x + 14, z: z + 1, heading: 90 }]);
  game.settle();
  game.moveUnit(1, { x: x + 1, z: z + 1 });
  game.settle();
  return game;
}

test('a save has the whole match, with ids as they were given', () => {
  const [game, resumed] = [played(), new Game(field)];
  game.setLines([{ points: [[30, 0], [30, 20]], kind: 'door', id: '7' }]);
  game.setDoor('7', true);
  game.setZones([{ id: 'hedge', kind: 'brush', points: [[20, 4], [24, 4], [24, 8]] }]);
  game.setLights([{ id: 3, x: 1, z: 1, range: 2 }, { id: 'lamp', x: 5, z: 5, range: 2 }]);
  const [frame, settings] = [resumed.fogFrame(0), resumed.settings];
  resumed.load(game.save().buffer);
  assert.notEqual(resumed.settings, settings);
  const state = (it) => [it.settings, it.units(), it.ghosts(0), it.doors(0), it.doors(), it.zones(), it.lights(), it.takeEvents(), it.fog(0)];
  assert.deepEqual(state(resumed), state(game));
  assert.deepEqual([resumed.zones()[0].id, resumed.doors(0)[0].id, resumed.doors(0)[0].open, resumed.ghosts(0).length], ['hedge', '7', false, 1]);
  assert.deepEqual(resumed.fogFrame(0, { into: frame }).current, game.fog(0));
});

test('a save that is damaged, of another level or no bytes is refused, and changes nothing', async () => {
  const game = played();
  const saved = game.save();
  assert.throws(() => game.load(saved.subarray(0, 100)), /cut short/);
  assert.throws(() => game.load('match.bin'), /load: expected bytes/);
  const other = new Game(await bakeF());
  assert.throws(() => game.load(other.save()), /another level/);
  assert.deepEqual(game.save(), saved);
});

test("a client has its team's units, ghosts, contacts and fog", () => {
  const game = played();
  const client = new Client(game.snapshot(0));
  const [frame, settings] = [client.fogFrame(), client.settings];
  game.moveUnit(1, { x: 2, z: 3, heading: 45, elevation: 0.5 });
  game.settle();
  const delta = game.delta(0);
  client.apply(delta.buffer);
  assert.deepEqual(client.units(), [{ id: 1, team: 0, x: 2, z: 3, heading: 45, elevation: 0.5 }]);
  assert.deepEqual([client.ghosts(), client.contacts()], [[{ id: 2, team: 1, x: 14, z: 1, heading: 90 }], [{ x: 14, z: 1 }]]);
  assert.deepEqual([client.team, client.layout, client.settings, client.fog()], [0, game.layout, game.settings, game.fog(0)]);
  assert.equal(client.settings, settings);
  assert.deepEqual([1, 2].map((id) => client.isVisible(0, id)), [true, false]);
  assert.deepEqual([client.fogFrame(0, { into: frame }).blend, frame.current], [0, game.fog(0)]);
  client.update(1);
  assert.deepEqual([client.fogFrame(0, { into: frame }).blend, frame.changed], [1, []]);
  assert.throws(() => client.apply(delta), /ask the server for a snapshot/);
  assert.throws(() => client.apply(new Blob([delta])), /apply: expected bytes/);
  assert.throws(() => game.delta('spectator'), /team: expected 0 to 15/);
  client.free();
  assert.throws(() => client.units(), /freed/);
});

test('a client has the floors', async () => {
  const game = played(await bakeDeck(), { x: 100, z: -40 });
  const client = new Client(game.snapshot(0));
  assert.ok(client.floorLookup && client.floorLookup === client.floorLookup);
  assert.deepEqual([client.floorLookup, client.fog()], [game.floorLookup, game.fog(0)]);
});

test('C and C# load what npm saved, and then write the same messages', async () => {
  const map = await bakeF();
  const game = played(map, { x: 100, z: -40 });
  const [zip, saved] = ['f.zip', 'match.bin'].map((name) => join(work, name));
  writeFileSync(zip, map.toZip());
  writeFileSync(saved, game.save());
  assert.equal(run(compileC('saves'), zip, saved, 'from-c.bin'), '');
  assert.equal(run('mono', compileCSharp('Saves.cs'), zip, saved, 'from-csharp.bin'), '');
  for (const name of ['from-c.bin', 'from-csharp.bin']) assert.deepEqual(new Uint8Array(readFileSync(join(work, name))), game.snapshot(0));
});
