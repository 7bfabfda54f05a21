import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { HIDDEN, SCOUT, SEEN, SMALL, arrange, call, fogAt, heard, listen, openArena } from './harness/arena.js';
import { changedShare, pageTest, pixels } from './harness/index.js';
import { watchGpu } from './harness/watch.js';

const UNITS = [SCOUT, SEEN, HIDDEN];

pageTest('the page survives', async (context) => {
  const { t } = context;
  const page = await openArena(context, { init: watchGpu, deviceScaleFactor: 1.25 });
  const calls = () => page.evaluate(() => window.gpuCalls);
  const canvas = () => page.evaluate(() => [document.getElementById('view').width, document.getElementById('view').height]);
  const frames = async (count) => {
    const until = (await call(page, 'stats')).frames + count;
    await page.waitForFunction((until) => window.fogline.stats().frames >= until, until, { polling: 50 });
  };
  const hide = (hidden) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);

  await t.test('the picture follows the pixel ratio and the quality', async () => {
    await arrange(page, { setSettings: { quality: 'full' } });
    assert.deepEqual(await canvas(), [600, 400]);
    await arrange(page, { setSettings: { quality: 'half' } });
    assert.deepEqual(await canvas(), [300, 200]);
  });

  await t.test('a still scene submits nothing', async () => {
    const before = await calls();
    await sleep(500);
    assert.deepEqual(await calls(), before);
  });

  await t.test('steady frames create no GPU objects', async () => {
    // A pipeline is made when it is first drawn with, and a patrol may leave the first ghost at any time.
    await arrange(page, { setSettings: { range: 1 } });
    await call(page, 'setSettings', { range: 40, patrol: true });
    await frames(20);
    const { submit, ...before } = await calls();
    await frames(20);
    const { submit: later, ...after } = await calls();
    assert.ok(later >= submit + 20);
    assert.deepEqual(after, before);
  });

  await t.test('a hidden tab does no work, but answers a script', async () => {
    await hide(true);
    const before = await calls();
    await sleep(500);
    assert.deepEqual(await calls(), before);
    await arrange(page);
    await hide(false);
    await frames(2);
  });

  await t.test('reduced motion stills the patrols', async () => {
    await listen(page, 'notice');
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.waitForFunction(() => window.heard.length);
    await arrange(page, { setSettings: { look: 'cloud' } });
    const before = await calls();
    await sleep(500);
    assert.deepEqual(await calls(), before);
  });

  await t.test('a canvas of no size still answers, and draws again afterwards', async () => {
    await arrange(page, { setUnits: UNITS, setSettings: { look: 'darken' }, resetExplored: null });
    const before = await pixels(page);
    await page.evaluate(() => (document.getElementById('view').style.display = 'none'));
    assert.deepEqual(await arrange(page, { setSettings: { range: 5 } }), []);
    await page.evaluate(() => (document.getElementById('view').style.display = ''));
    assert.deepEqual(await arrange(page, { setSettings: { range: 40 } }), [2]);
    assert.equal(changedShare(before, await pixels(page)), 0);
  });

  await t.test('after a lost device, settings, units and explored ground come back', async () => {
    await arrange(page, { setUnits: [{ ...SCOUT, x: 56, z: 40 }], setSettings: { range: 12, sigma: 1.5 }, resetExplored: null });
    await arrange(page, { setUnits: UNITS });
    const before = await pixels(page);
    await listen(page, 'error', 'recovered');
    const [{ explored }] = await page.evaluate(() => {
      window.devices[0].destroy();
      return window.fogline.sampleFog([[56, 40]]);
    });
    assert.deepEqual([explored, await arrange(page)], [1, [2]]);
    assert.deepEqual((await heard(page)).map(({ name, kind }) => `${name} ${kind}`), ['error device-lost', 'recovered device-lost']);
    assert.deepEqual(await fogAt(page, 'explored', [[56, 40], [12, 18], [38, 24]]), [1, 1, 0]);
    assert.equal(changedShare(before, await pixels(page)), 0);
  });

  await t.test('when no new device can be had, the page says so', async () => {
    await page.evaluate(() => {
      navigator.gpu.requestAdapter = async () => null;
      window.devices.at(-1).destroy();
    });
    await page.waitForFunction(() => window.heard.length === 3);
    await assert.rejects(arrange(page), /device was lost.*Reload/s);
    assert.match(await page.innerText('#cover'), /device was lost/);
  });
});

const LACKS = [
  ['no WebGPU', () => delete Navigator.prototype.gpu, /has no WebGPU, and WebGL2 does not work.*Use a current/],
  ['no adapter', () => (navigator.gpu.requestAdapter = async () => null), /no WebGPU adapter, and WebGL2 does not work/],
];

pageTest('a browser that cannot draw is told what to do', async ({ open }) => {
  for (const [name, remove, advice] of LACKS) {
    const init = `(${remove})(); HTMLCanvasElement.prototype.getContext = () => null;`;
    const page = await open('', { ...SMALL, ready: false, init });
    const message = await page.evaluate(() => window.fogline.ready.catch((error) => error.message));
    assert.match(message, advice, name);
    assert.ok((await page.innerText('body')).includes(message), name);
  }
});
