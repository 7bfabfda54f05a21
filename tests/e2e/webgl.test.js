import assert from 'node:assert/strict';
import { SMALL, arrange, call, fogAt, heard, listen, pointsAround, seeded } from './harness/arena.js';
import { changedShare, pageTest, pixels } from './harness/index.js';

const LINK = 'v=1&level=hills&resolution=512&patrol=false&quality=full&embed=1';

pageTest('with no WebGPU adapter, the page runs on WebGL2', async ({ open, server, t }) => {
  const webgpu = await open(LINK, SMALL);
  const fetchedByWebGpu = server.requests.map(({ path }) => path);
  const webgl = await open(LINK, { ...SMALL, webgpu: false });
  const both = (read) => Promise.all([webgpu, webgl].map(read));
  const random = seeded(3);
  const squad = (await call(webgpu, 'getUnits')).filter(({ team }) => team === 0).slice(0, 3);
  const points = squad.flatMap((unit) => pointsAround(unit, 40, 1500, random));
  const enemies = points.filter((_, index) => index % 15 === 0).map(([x, z], index) => ({ id: 1000 + index, team: 1, x, z, givesSight: false }));

  await t.test('each visitor downloads one build, and is told which is in use', async () => {
    assert.ok(!fetchedByWebGpu.some((path) => path.includes('webgl')));
    assert.equal(server.requests.filter(({ path }) => path.includes('webgpu_bg')).length, 1);
    const { backend, unavailable } = await call(webgl, 'stats');
    assert.deepEqual([backend, unavailable.length > 0], ['webgl2', true]);
    const told = webgl.locator('.notice', { hasText: /no WebGPU adapter.*WebGL2.*Unavailable/s });
    assert.ok(await told.isHidden(), 'an embed has none of what is unavailable');
    const full = await open('v=1&level=dungeon&resolution=64&patrol=false', { ...SMALL, webgpu: false });
    assert.match(await full.innerText('#notices'), /no WebGPU adapter.*WebGL2.*Unavailable/s);
    await full.close();
  });

  await t.test('sight, hidden units and the picture agree with WebGPU', async () => {
    const [shown, alsoShown] = await both((page) => arrange(page, { setUnits: [...squad, ...enemies], resetExplored: null }));
    const differing = enemies.filter(({ id }) => shown.includes(id) !== alsoShown.includes(id));
    assert.ok(shown.length > 30 && shown.length < 290 && differing.length <= 3, `${shown.length} ${differing.length}`);
    const [seen, alsoSeen] = await both((page) => fogAt(page, 'sight', points));
    const agreed = seen.filter((sight, index) => Math.abs(sight - alsoSeen[index]) < 0.5).length / points.length;
    const changed = changedShare(...(await both(pixels)), 24);
    t.diagnostic(`agreement ${agreed}, pixels that differ ${changed}`);
    assert.ok(agreed >= 0.99 && changed < 0.03);
  });

  await t.test('the split view and the errors work too', async () => {
    await arrange(webgl, { setUnits: squad.slice(0, 1), setSettings: { compare: 'circle', errors: true, stage: 'sight' } });
    const { wronglyShown, compare } = await call(webgl, 'errorShares');
    assert.ok(compare.wronglyShown > 5 * wronglyShown);
    await arrange(webgl, { setSettings: { compare: 'off', errors: false, stage: 'final' } });
  });

  await t.test('a lost context comes back with what was explored', async () => {
    const before = await fogAt(webgl, 'explored', points);
    await listen(webgl, 'error', 'recovered');
    await webgl.evaluate(() => {
      const extension = document.getElementById('view').getContext('webgl2').getExtension('WEBGL_lose_context');
      window.fogline.on('error', () => setTimeout(() => extension.restoreContext()));
      extension.loseContext();
    });
    await webgl.waitForFunction(() => window.heard.length === 2);
    await arrange(webgl);
    assert.deepEqual((await heard(webgl)).map(({ name }) => name), ['error', 'recovered']);
    assert.deepEqual(await fogAt(webgl, 'explored', points), before);
  });
});
