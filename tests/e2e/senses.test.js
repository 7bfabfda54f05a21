// Hiding and finding, through the page's API and its tools.
import assert from 'node:assert/strict';
import { SCOUT, SEEN, HIDDEN, arrange, bakeArena, call, fogAt, heard, listen } from './harness/arena.js';
import { changedShare, pageTest, pixels } from './harness/index.js';
import { press, settle } from './harness/ui.js';

const LINK = 'v=1&map=arena/&resolution=128&patrol=false&quality=half&ghosts=false&minimap=false&camera=22,22,-90,70,44';
const OPTIONS = { viewport: { width: 480, height: 520 }, init: () => localStorage.setItem('fogline.welcomed', 'true') };
const BRUSH = { id: 1, kind: 'brush', points: [[9, 15], [15, 15], [15, 21], [9, 21]] };
/** Under the enemy, and open ground beside the scout. */
const POINTS = [[SEEN.x, SEEN.z], [20, 28]];

for (const backend of ['webgpu', 'webgl2']) {
  pageTest(`units hide and are found on ${backend}`, async ({ open, server, t }) => {
    server.mount('arena/', bakeArena(t));
    const page = await open(`${LINK}&backend=${backend}`, OPTIONS);
    const sight = () => fogAt(page, 'sight', POINTS);

    await t.test('brush hides a unit and its ground, but for a reveal', async () => {
      assert.deepEqual(await arrange(page, { setUnits: [SCOUT, SEEN], setZones: [BRUSH] }), []);
      assert.deepEqual(await sight(), [0, 1]);
      assert.deepEqual([await call(page, 'seenBy', 1), await call(page, 'seenBy', 2)], [[2], []]);
      await assert.rejects(call(page, 'setZones', [{ ...BRUSH, kind: 'bog' }]), /zone 1.*brush or forest/);
      await assert.rejects(call(page, 'setZones', [{ ...BRUSH, points: [[0, 0], [1, 1]] }]), /2 points/);
      assert.deepEqual((await call(page, 'getScene')).zones, [BRUSH]);

      await listen(page, 'spotted', 'lost');
      await call(page, 'revealUnit', 2, 0, 0.05);
      await page.waitForFunction(() => window.heard.length === 2);
      assert.deepEqual(await arrange(page, { setZones: [] }), [2]);
      assert.deepEqual((await heard(page)).map(({ name, by }) => [name, by]), [['spotted', undefined], ['lost', undefined], ['spotted', 1]]);
    });

    await t.test('darkness leaves what a lamp or darkvision reaches', async () => {
      assert.deepEqual(await arrange(page, { setSettings: { darkness: true } }), []);
      assert.deepEqual(await sight(), [0, 0]);
      assert.deepEqual(await arrange(page, { setLights: [{ id: 1, x: 11, z: 18, range: 5 }] }), [2]);
      assert.deepEqual(await sight(), [1, 0]);
      assert.deepEqual(await arrange(page, { setLights: [], setUnits: [{ ...SCOUT, darkvision: 7 }, SEEN] }), []);
      assert.deepEqual(await sight(), [0, 1]);
      await call(page, 'setSettings', { darkness: false });
    });

    await t.test('a cloak needs a detector, and radar finds the unseen', async () => {
      const enemies = [{ ...SEEN, cloaked: true }, HIDDEN];
      assert.deepEqual(await arrange(page, { setUnits: [SCOUT, ...enemies] }), []);
      assert.deepEqual(await sight(), [1, 1]);
      assert.deepEqual(await arrange(page, { setUnits: [{ ...SCOUT, detect: 11, radar: 30 }, ...enemies] }), [2]);
      assert.deepEqual(await call(page, 'contacts', 0), [{ x: HIDDEN.x, z: HIDDEN.z }]);
    });

    await t.test('low cover hides a unit that crouches, and a body is seen', async () => {
      const [enemy, box] = [{ ...SEEN, x: 10, z: 24 }, { id: 7, x: 11, z: 24, width: 0.5, depth: 4, height: 1.1 }];
      assert.deepEqual(await arrange(page, { setBlockers: [box], setUnits: [SCOUT, { ...enemy, targetHeight: 1.7 }] }), [2]);
      assert.deepEqual(await arrange(page, { setUnits: [SCOUT, { ...enemy, targetHeight: 0.4 }] }), []);
      assert.deepEqual(await arrange(page, { setUnits: [SCOUT, { ...enemy, targetHeight: 0.4, body: 7 }] }), [2]);
      const [ring] = await call(page, 'outline', 1, { targetHeight: 0.4 });
      assert.ok(ring.some(([x, z]) => Math.abs(x - 30) < 0.2 && Math.abs(z - 24) < 14), 'the outline runs along the wall');
    });

    await t.test('the tools grow, light and erase, and a hidden unit leaves no trace', async () => {
      const click = async (x, z) => page.mouse.click(...Object.values(await call(page, 'toScreen', x, z)));
      await arrange(page, { setBlockers: [], setUnits: [SCOUT, SEEN] });
      // The notice about WebGL2 pushes the status over the ground that is dragged on.
      if (backend === 'webgl2') await press(page, 'Dismiss');
      await press(page, 'Cover');
      await page.mouse.move(...Object.values(await call(page, 'toScreen', 9, 15)));
      await page.mouse.down();
      await page.mouse.move(...Object.values(await call(page, 'toScreen', 15, 21)), { steps: 2 });
      await page.mouse.up();
      assert.deepEqual(await arrange(page), []);
      const picture = await pixels(page);
      await arrange(page, { setUnits: [SCOUT] });
      assert.equal(changedShare(picture, await pixels(page)), 0);

      await press(page, 'Forest');
      await click(22, 14);
      await press(page, 'Lamp');
      await click(25, 24);
      const placed = async () => [(await call(page, 'getZones')).map(({ kind }) => kind), (await call(page, 'getLights')).length];
      assert.deepEqual(await placed(), [['brush', 'forest'], 1]);
      await press(page, 'Erase');
      await click(25, 24);
      await click(12, 18);
      assert.deepEqual(await placed(), [['forest'], 0]);
      await press(page, 'Undo');
      await settle(page);
      assert.deepEqual(await placed(), [['brush', 'forest'], 0]);
    });
  });
}
