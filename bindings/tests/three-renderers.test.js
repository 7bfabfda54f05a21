// The scenes of three-renderers/ in Chromium, under WebGLRenderer and both backends of WebGPURenderer.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openBuilt } from './page.js';
import { checkHouse, checkVillage } from './three/expected.js';
import { bindings, here, work } from './tools.js';

const RENDERERS = ['WebGLRenderer', 'WebGPURenderer on WebGPU', 'WebGPURenderer on WebGL2'];

/** Asserts that each record holds, and shows them all if one does not. */
const assertEach = (records, holds) => assert.ok(records.length > 0 && records.every(holds), JSON.stringify(records));

test('three.js renderers', { timeout: 900_000 }, async (t) => {
  for (const folder of ['three', 'three-renderers']) cpSync(here(folder), join(work, folder), { recursive: true });
  cpSync(join(bindings, '../shaders/fog/output'), join(work, 'three-renderers/shaders'), { recursive: true });
  const { page, problems } = await openBuilt(t, 'three-renderers', { webgpu: true });
  await page.waitForFunction(() => window.play);

  for (const renderer of RENDERERS) {
    const isClassic = renderer === RENDERERS[0];
    const play = (scene) => page.evaluate((names) => window.play(...names), [renderer, scene]);
    const check = (name, run) =>
      t.test(`${renderer} ${name}`, async (t) => {
        await run(t);
        assert.deepEqual(problems.splice(0), []);
      });

    await check("draws each look in mid-fade as the library's WGSL does, from a source with no shells", async (t) => {
      const looks = await play('compareLooks');
      t.diagnostic(`most difference in 255: ${looks.map(({ look, error }) => `${look} ${error}`).join(', ')}`);
      assertEach(looks, ({ error, change }) => error <= 2 && change > 20);
    });

    await check('stills the clouds when told to, or for reduced motion', async () => {
      const [moving, stilled] = await play('driftClouds');
      await page.emulateMedia({ reducedMotion: 'reduce' });
      const [reduced, restarted] = await play('driftClouds');
      await page.emulateMedia({ reducedMotion: 'no-preference' });
      assert.deepEqual([moving > 20, stilled, reduced, restarted > 20], [true, 0, 0, true]);
    });

    await check('fogs each kind of object where it is drawn', async () => {
      const kinds = ['array', 'instanced', 'batched', 'skinned', 'sprite', 'points', 'line'];
      assert.deepEqual(await play('showKinds'), Object.fromEntries(kinds.map((kind) => [kind, 'lit dim dark'])));
    });

    await check('draws just the seen among 500 instances', async () => {
      const walks = await play('hideCrowd');
      for (const { drawn, seen } of walks) assert.deepEqual(drawn, seen);
      assertEach(walks, ({ seen }) => seen.length > 100 && seen.length < 200);
    });

    await check('shows nothing through opaque unexplored ground', async (t) => {
      const leaks = await play('lookForLeaks');
      t.diagnostic(`most difference in 255: ${Math.max(...leaks.map(({ opaque }) => opaque))}`);
      // Blending rounds.
      assertEach(leaks, ({ opaque, thin }) => opaque <= 1 && thin > 50);
    });

    await check('draws a game in a worker as it does one on the page', async () => {
      const turns = await play('followWorker');
      assertEach(turns, ({ error }) => error === 0);
      assertEach(turns.toSpliced(3, 1), ({ change }) => change > 50);
      assert.deepEqual(turns.map(({ hasFloors }) => hasFloors), [false, false, false, true, true]);
    });

    await check('puts a material under the last fog that patched it', async () => {
      const [first, twice, second, back] = await play('patchAgain');
      assert.deepEqual([first, twice, back], Array(3).fill([255, 124, 0]));
      assertEach(second, (red) => red === second[0] && red < 70);
    });

    if (isClassic) {
      await check("keeps a material's own shader", async () => assert.deepEqual(await play('composeShaders'), Array(2).fill([188, 89, 0])));
      await check('says which materials it cannot patch', async () => {
        const [warning, error, ...more] = await play('misuse');
        assert.match(warning, /^Fogline cannot patch a ShaderMaterial.*"sky" is drawn with no fog/);
        assert.match(error, /^threw Fogline cannot patch a MeshNormalMaterial/);
        assert.deepEqual(more, []);
      });
      // three.test.js has its village and its house.
      continue;
    }
    await check("keeps a material's own nodes", async () => assert.deepEqual(await play('composeNodes'), Array(3).fill([188, 89, 0])));
    await check('lights a house or a tree whole', async () => checkVillage(await play('village')));
    await check('gives each surface the fog of its floor', async () => checkHouse(await play('house')));
  }

  await t.test('the entry for WebGL says what to import under WebGPURenderer', async () => {
    const said = await page.evaluate((renderer) => window.play(renderer, 'misuse'), RENDERERS[1]);
    assert.match(said.join(), /import FogOfWar from 'fogline\/three\/webgpu'/);
  });
});
