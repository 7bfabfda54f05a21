// Browsers and drivers that are not like Chromium on its software adapter.
import assert from 'node:assert/strict';
import { HIDDEN, SCOUT, SEEN, SMALL, arrange, call, fogAt, openArena } from './harness/arena.js';
import { changedShare, pageTest, pixels } from './harness/index.js';
import { LIGHT } from './harness/ui.js';

/** Compute pipelines fail to build while `window.broken` is set. */
function breakPipelines() {
  const { createComputePipeline } = GPUDevice.prototype;
  GPUDevice.prototype.createComputePipeline = function (descriptor) {
    const compute = window.broken ? { ...descriptor.compute, entryPoint: 'absent' } : descriptor.compute;
    return createComputePipeline.call(this, { ...descriptor, compute });
  };
}

/** Keeps the textures and buffers of a kilobyte or more that are made and not destroyed in `window.alive`. */
function trackMemory() {
  window.alive = new Set();
  for (const [kind, make] of [[GPUTexture, 'createTexture'], [GPUBuffer, 'createBuffer']]) {
    const [create, { destroy }] = [GPUDevice.prototype[make], kind.prototype];
    GPUDevice.prototype[make] = function (descriptor) {
      const made = create.call(this, descriptor);
      if ((made.size ?? made.width * made.height) >= 1024) window.alive.add(made);
      return made;
    };
    kind.prototype.destroy = function () {
      window.alive.delete(this);
      destroy.call(this);
    };
  }
}

const backend = async (page) => (await call(page, 'stats')).backend;

pageTest('a link can ask for WebGL2', async ({ open, server }) => {
  const page = await open(`${LIGHT}&backend=webgl2`, SMALL);
  await arrange(page, { setSettings: { sigma: 2 } });
  await page.waitForURL(/backend=webgl2.*sigma=2/);
  assert.deepEqual([await backend(page), server.requests.some(({ path }) => path.includes('webgpu'))], ['webgl2', false]);
});

pageTest('a pipeline that is not built at the start leads to WebGL2', async (context) => {
  const page = await openArena(context, { init: `window.broken = true; (${breakPipelines})()` });
  assert.deepEqual([await backend(page), await arrange(page, { setUnits: [SCOUT, SEEN, HIDDEN] })], ['webgl2', [2]]);
});

pageTest('one that is not built later takes the scene along', async (context) => {
  const page = await openArena(context, { init: breakPipelines });
  await arrange(page, { setSettings: { range: 15 }, setUnits: [{ ...SCOUT, x: 56, z: 40 }] });
  await arrange(page, { setUnits: [SCOUT, SEEN, HIDDEN] });
  await page.evaluate(() => ((window.broken = true), window.fogline.setSettings({ method: 'traced' })));
  await page.waitForFunction(() => window.fogline.stats().backend === 'webgl2');
  assert.deepEqual([await arrange(page), await fogAt(page, 'explored', [[56, 40]])], [[2], [1]]);
  const before = await pixels(page);
  await page.locator('#view').press('q');
  await arrange(page);
  assert.ok(changedShare(before, await pixels(page)) > 0.02, 'the new canvas draws, and takes input');
});

pageTest('textures and buffers that are replaced are destroyed', async ({ open }) => {
  const page = await open(LIGHT, { ...SMALL, init: trackMemory });
  const round = async () => {
    await page.setViewportSize({ width: 400, height: 300 });
    await arrange(page, { setSettings: { resolution: 200, compare: 'circle', stage: 'map' } });
    await arrange(page, { setSettings: { level: 'town', compare: 'off' } });
    await page.setViewportSize(SMALL.viewport);
    await arrange(page, { setSettings: { level: 'dungeon', resolution: 128 } });
    return page.evaluate(() => [...window.alive].map(({ label }) => label).sort());
  };
  assert.deepEqual(await round(), await round());
});
