import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ARENA, HIDDEN, SCOUT, SEEN, SMALL, arrange, bakeArena, call, fogAt, heard, listen } from './harness/arena.js';
import { faults, pageTest } from './harness/index.js';

const UNITS = [SCOUT, SEEN, HIDDEN];
const POINTS = [[12, 18], [38, 24], [48.5, 10.5]];
const idOf = (folder) => JSON.parse(readFileSync(join(folder, 'manifest.json'))).id;

function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, fault: faults.held(opened) };
}

pageTest('streaming', async ({ open, server, t }) => {
  const [arena, older] = [bakeArena(t), bakeArena(t, '--directions', '90')];
  const first = gate();
  server.mount('arena/', arena);
  server.fault(/tiles/, first.fault);
  const page = await open(ARENA, SMALL);
  const asked = (pattern) => server.requests.filter(({ path }) => pattern.test(path));
  const allArrived = () => page.waitForFunction(() => window.fogline.stats().tilesLoaded === 12);

  let copies = 0;
  /** Opens a map afresh, at an address of its own, and gives that. */
  async function reopen(units = UNITS, folder = arena) {
    const map = `copy${copies++}/`;
    server.mount(map, folder);
    await listen(page, 'error', 'recovered');
    await page.evaluate(([map, units]) => [window.fogline.setSettings({ map }), window.fogline.setUnits(units)], [map, units]);
    return map;
  }

  await t.test('the first frame comes before any tile, and shows nothing wrongly', async () => {
    await listen(page, 'progress');
    await call(page, 'setUnits', UNITS);
    await page.waitForFunction(() => window.fogline.visibleUnits().join() === '2');
    assert.deepEqual(await fogAt(page, 'sight', POINTS), [1, 0, 0]);
    const { tilesLoaded, viewers } = await call(page, 'stats');
    assert.deepEqual([tilesLoaded, viewers.waiting], [0, 3]);
    first.open();
    assert.deepEqual(await arrange(page), [2]);
    assert.equal((await call(page, 'stats')).viewers.baked, 3);
    await allArrived();
    assert.deepEqual((await heard(page)).map(({ loaded }) => loaded), Array.from({ length: 12 }, (_, index) => index + 1));
  });

  await t.test("the viewer's tile comes first, and settle waits for no other", async () => {
    const rest = gate();
    server.heal();
    server.fault(/tiles\/(?!3_2)/, rest.fault);
    await reopen([{ ...SCOUT, x: 56, z: 40 }]);
    await arrange(page);
    assert.equal((await call(page, 'stats')).tilesLoaded, 1);
    rest.open();
    await allArrived();
  });

  await t.test('the tile that a unit is heading for comes next', async () => {
    const all = gate();
    server.heal();
    server.fault(/tiles/, all.fault);
    const map = await reopen([{ ...SCOUT, x: 27, z: 42 }]);
    await page.waitForFunction((map) => window.fogline.level().name === map, map);
    const firstTwo = () => page.evaluate(() => [...window.fogline.tileOrder().slice(0, 2)]);
    assert.deepEqual(await firstTwo(), [9, 4]);
    const camera = { x: 40, z: 42, yaw: -90, pitch: 90, distance: 60 };
    await call(page, 'setScene', { ...(await call(page, 'getScene')), camera });
    await call(page, 'select', [SCOUT.id]);
    const { x, y } = await call(page, 'toScreen', 46, 42);
    await page.mouse.click(x, y);
    await page.waitForFunction(() => window.fogline.tileOrder().slice(0, 2).join() === '9,10');
    all.open();
  });

  const stale = () => ({ body: readFileSync(join(older, idOf(older), 'tiles/1_1.bin')) });
  const troubles = [
    ['missing', faults.missing, /HTTP 404/],
    ['cut short', faults.truncated, /cut short|damaged/],
    ['dropped halfway', faults.dropped, /cut short/],
    ['corrupt', faults.corrupt, /damaged|checksum/],
    ['from an older bake', stale, /another bake/],
    ['an HTML page', faults.html, /HTML page/],
  ];
  for (const [name, fault, cause] of troubles) {
    await t.test(`a tile that is ${name} is tried three times, named, and can be retried`, async () => {
      server.heal();
      server.fault(/tiles\/1_1/, fault);
      const map = await reopen();
      await assert.rejects(arrange(page), cause);
      assert.equal(asked(new RegExp(`${map}.*1_1`)).length, 3);
      assert.match(await page.getByRole('alert').innerText(), cause);
      assert.deepEqual(await fogAt(page, 'sight', POINTS), [1, 0, 0]);
      server.heal();
      await page.getByRole('button', { name: 'Retry' }).click();
      assert.deepEqual(await arrange(page), [2]);
      assert.equal((await call(page, 'stats')).viewers.baked, 3);
    });
  }

  await t.test('a slow tile, and one that fails twice, recover with no message', async () => {
    server.fault(/tiles\/1_1/, faults.corrupt, 2);
    server.fault(/tiles\/2_1/, faults.slow(1000));
    await reopen();
    assert.deepEqual([await arrange(page), await heard(page)], [[2], []]);
  });

  await t.test('a map that was baked again meanwhile is picked up by a retry', async () => {
    server.heal();
    server.fault(/tiles/, faults.missing);
    const map = await reopen();
    await assert.rejects(arrange(page), /404/);
    server.heal();
    server.mount(map, older);
    assert.deepEqual(await arrange(page, { retryTiles: null }), [2]);
    assert.equal((await call(page, 'level')).bakeOptions.directions, 90);
  });

  await t.test('tiles and a readback in flight do not reach the next level', async () => {
    const late = gate();
    server.fault(new RegExp(`copy${copies}/.*tiles`), late.fault);
    const map = await reopen();
    await page.waitForFunction((map) => window.fogline.level().name === map, map);
    server.mount('next/', older);
    const samples = await page.evaluate(async (units) => {
      const reading = window.fogline.sampleFog([[12, 18]]);
      window.fogline.setSettings({ map: 'next/' });
      window.fogline.setUnits(units);
      await window.fogline.settle();
      return reading;
    }, [{ ...SCOUT, x: 40 }, HIDDEN]);
    late.open();
    assert.equal(samples.length, 1);
    assert.deepEqual([await arrange(page), await heard(page)], [[3], []]);
    assert.deepEqual(await fogAt(page, 'explored', POINTS), [0, 1, 0]);
  });

  const newer = (body) => ({ body: JSON.stringify({ ...JSON.parse(body), version: 99 }) });
  await t.test('a map of a newer version, or a bad address, is refused and the open level stays', async () => {
    server.fault(/copy.*manifest/, newer);
    await reopen();
    await assert.rejects(arrange(page), /format version 99/);
    await assert.rejects(arrange(page, { setSettings: { map: 'javascript:alert(1)' } }), /must start with http/);
    assert.equal((await call(page, 'level')).name, 'next/');
    await arrange(page, { setSettings: { map: 'next/manifest.json' } });
  });

  await t.test('with no level, ready rejects with the message that the page shows', async () => {
    await page.close();
    const broken = await open('v=1&map=nowhere/', { ...SMALL, ready: false });
    const message = await broken.evaluate(() => window.fogline.ready.catch((error) => error.message));
    assert.match(message, /nowhere\/manifest.json.*404/);
    assert.ok((await broken.innerText('body')).includes(message));
  });
});
