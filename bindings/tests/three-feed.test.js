// Fog with no Game, and what the three.js layer refuses, in Node.
import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { bakeDeck, bakeF, bindings, here, installed, run, work } from './tools.js';

const { FogOfWar, Game, THREE } = installed;
writeFileSync(join(work, 'feed.js'), "export * from 'fogline/feed';");
const { FogFeed, FogSender } = await import(pathToFileURL(join(work, 'feed.js')));

const LAYOUT = { width: 2, height: 1, x: 0, z: 0, texel: 1 };
const posted = (snapshot) => structuredClone(snapshot, { transfer: [snapshot.buffer] });

/** Stops the clock, and gives a function that moves it on by seconds. */
function stopClock(t) {
  let now = 0;
  t.mock.method(performance, 'now', () => now);
  return (seconds) => (now += 1000 * seconds);
}

/** A renderer that copies only what each frame says has changed. */
function readerOf(feed) {
  let [frame, copy] = [];
  return () => {
    frame = feed.fogFrame(0, { into: frame });
    if (copy?.length !== frame.current.length) copy = new Uint8Array(frame.current.length);
    for (const { x, y, width, height } of frame.changed) {
      for (let row = y; row < y + height; row++) {
        const first = 2 * (row * frame.width + x);
        copy.set(frame.current.subarray(first, first + 2 * width), first);
      }
    }
    return copy;
  };
}

test("snapshots carry only what changed, and readers at any pace end up with the game's fog", async () => {
  const game = new Game(await bakeDeck(), { range: 2, resolution: 512, sigma: 0.1 });
  const [sender, feed] = [new FogSender(game), new FogFeed()];
  const readers = [1, 3, 7].map((pace) => ({ pace, read: readerOf(feed) }));
  const sizes = [];
  for (let step = 0; step <= 21; step++) {
    game.setUnit({ id: 0, team: 0, x: 101 + step, z: -30 });
    if (step === 10) game.setSettings({ resolution: 400, look: 'cloud' });
    game.update(0.05);
    const snapshot = sender.snapshot();
    sizes.push(snapshot.buffer.byteLength);
    feed.set(posted(snapshot));
    assert.deepEqual(feed.fogFrame().previous, game.fogFrame(0).previous);
    for (const { pace, read } of readers) if (step % pace === 0) assert.deepEqual(read(), game.fog(0));
  }
  assert.deepEqual([feed.layout, feed.settings, feed.floorLookup], [game.layout, game.settings, game.floorLookup]);
  assert.deepEqual({ ...feed.shellFrame(), blend: 0 }, { ...game.shellFrame(0), blend: 0 });
  assert.ok(sizes[5] > 0 && sizes[5] < sizes[0] / 5, `${sizes}`);
  const idle = sender.snapshot();
  assert.deepEqual([idle.buffer.byteLength, idle.settings, idle.floorLookup], [0, undefined, undefined]);
});

test('a feed fades on between snapshots, and refuses one that is out of turn', async (t) => {
  const advance = stopClock(t);
  const game = new Game(await bakeF(), { fade: 1, resolution: 32 });
  const sender = new FogSender(game);
  const feed = new FogFeed(sender.snapshot());
  game.setUnit({ id: 0, team: 0, x: 118, z: -28 });
  game.update(0.05);
  feed.set(sender.snapshot());
  const { blend } = game.fogFrame(0);
  advance(0.5);
  // The game has paused.
  feed.set(sender.snapshot());
  assert.equal(feed.fogFrame().blend, blend + 0.5);

  const [lost, late] = [sender.snapshot(), sender.snapshot()];
  assert.throws(() => feed.set(late), /does not follow.*whole: true/);
  assert.throws(() => new FogFeed(lost), /does not follow/);
  const whole = sender.snapshot({ whole: true });
  feed.set(posted(whole));
  assert.throws(() => feed.set(whole), /transferred away/);
  assert.deepEqual(feed.fogFrame().current, game.fog(0));
});

test("plain bytes fade in from what was shown, under a game's default look", async (t) => {
  const advance = stopClock(t);
  const feed = new FogFeed({ bytes: new Uint8Array(4), layout: LAYOUT });
  const game = new Game(await bakeF(), { resolution: 32 });
  assert.deepEqual({ ...game.settings, ...feed.settings }, game.settings);
  feed.set({ bytes: Uint8Array.of(200, 200, 0, 0).buffer, settings: { fade: 1 } });
  advance(0.25);
  feed.set({ bytes: Uint8Array.of(0, 200, 0, 0) });
  advance(0.5);
  const fog = new FogOfWar(feed);
  assert.deepEqual([[...fog.previousTexture.image.data], [...fog.texture.image.data], fog.blend], [[50, 50, 0, 0], [0, 200, 0, 0], 0.5]);

  feed.set(structuredClone({ frame: game.fogFrame(0), layout: game.layout }));
  fog.update();
  assert.deepEqual(fog.texture.image.data, game.fog(0));
});

test('what is no fog, source, material or crowd is refused by name', async () => {
  const feed = new FogFeed({ bytes: Uint8Array.of(1, 2, 3, 4), layout: LAYOUT });
  const [fog, crowd] = [new FogOfWar(new Game(await bakeF(), { resolution: 32 })), new THREE.InstancedMesh(undefined, undefined, 3)];
  for (const [call, message] of [
    [() => feed.set(new Uint8Array(4)), /expected a FogSender's snapshot/],
    [() => feed.set({ bytes: new Uint8Array(4), layout: { ...LAYOUT, width: 3 } }), /expected 6 bytes/],
    [() => feed.set({ bytes: [0, 0, 0, 0] }), /Uint8Array/],
    [() => new FogFeed({ bytes: new Uint8Array(4) }), /layout: expected/],
    [() => new FogOfWar({ bytes: new Uint8Array(4) }), /FogFeed/],
    [() => new FogOfWar(new FogFeed({ bytes: new Uint8Array(4), layout: LAYOUT, settings: { look: 'plaid' } })), /look: .*plaid/],
    [() => fog.patch(undefined), /expected a three.js material or object/],
    [() => fog.hideInstances(crowd, [1, 2]), /each of 3 instances, got 2/],
    [() => fog.hideInstances(new THREE.Mesh(), [1]), /InstancedMesh/],
    [() => new FogOfWar(feed).hideInstances(crowd, [1, 2, 3]), /no isVisible/],
  ]) {
    assert.throws(call, message);
  }
  assert.deepEqual([feed.layout, [...feed.fogFrame().current]], [LAYOUT, [1, 2, 3, 4]]);
});

test('the types take a game, a feed or a stand-in, under either renderer', () => {
  cpSync(here('three-usage.ts'), join(work, 'three-usage.ts'));
  const flags = '--noEmit --strict --skipLibCheck --module nodenext --target es2022'.split(' ');
  assert.equal(run(join(bindings, '../node_modules/.bin/tsc'), ...flags, 'three-usage.ts'), '');
});
