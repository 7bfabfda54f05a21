// How the packed npm package fetches maps: retries and streaming, under Node and in Chromium.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { faults, serve } from '../../tests/e2e/harness/server.js';
import { openBuilt } from './page.js';
import { here, installed, work } from './tools.js';

const { bake, Game, loadMap } = installed;

// Five by five tiles of 16 m, with a wall along x = 70.
const [SIDE, TILES] = [80, 25];
const walls = Array.from({ length: SIDE * SIDE }, (_, index) => (index % SIDE === 70 ? 3 : 0));
const baked = await bake({ width: SIDE, depth: SIDE, walls }, { cellSize: 1, range: 12, directions: 64 });
/** A scout in the last tile, an enemy that it sees, and one behind the wall. */
const UNITS = [{ id: 1, team: 0, x: 74, z: 74 }, { id: 2, team: 1, x: 76, z: 70 }, { id: 3, team: 1, x: 68, z: 74 }];

function writeFolder(folder) {
  for (const { name, bytes } of baked.files()) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

const folder = writeFolder(join(work, 'streamed'));
const busy = () => ({ status: 503, body: 'Try later' });
const asked = (server, pattern) => server.requests.filter(({ path }) => pattern.test(path)).length;

async function serveMap(t) {
  const server = await serve(folder);
  t.after(server.close);
  return server;
}

/** Holds back the answers to `pattern`, and gives the function that lets them go. */
function hold(server, pattern) {
  let release;
  server.fault(pattern, faults.held(new Promise((resolve) => (release = resolve))));
  return release;
}

async function until(condition) {
  while (!condition()) await sleep(5);
}

function play(map) {
  const game = new Game(map, { range: 12, resolution: SIDE });
  game.setUnits(UNITS);
  game.settle();
  return game;
}

test('a busy server and a dropped connection are tried again, for every kind of file', async (t) => {
  const server = await serveMap(t);
  writeFileSync(join(folder, 'map.zip'), baked.toZip());
  server.mount('levels/', here(''));
  for (const pattern of [/manifest/, /level\./, /tiles\/1_1/, /map\.zip/, /f\.map/]) {
    server.fault(pattern, busy, 1);
    server.fault(pattern, faults.dropped, 1);
  }
  const progress = [];
  const [map, zipped, f] = await Promise.all([
    loadMap(server.url, { onProgress: (done) => progress.push(done) }),
    loadMap(`${server.url}map.zip`),
    bake({ files: [`${server.url}levels/f.map`] }, { cellSize: 1 }),
  ]);
  assert.deepEqual([map.files(), zipped.files(), f.bounds.max], [baked.files(), baked.files(), [24, 3, 18]]);
  assert.deepEqual(progress, Array.from({ length: TILES }, (_, index) => (index + 1) / TILES));
  assert.deepEqual([/manifest/, /level\./, /1_1/, /map\.zip/, /f\.map/, /2_2/].map((pattern) => asked(server, pattern)), [3, 3, 3, 3, 3, 1]);
});

test('a third failure is final, and so is a wrong answer where there is no cache', async (t) => {
  const server = await serveMap(t);
  server.fault(/tiles\/1_1/, busy);
  await assert.rejects(loadMap(server.url), /1_1.*HTTP 503/);
  assert.equal(asked(server, /1_1/), 3);
  server.heal();
  server.fault(/tiles\/3_3/, faults.html);
  const before = asked(server, /3_3/);
  await assert.rejects(loadMap(server.url), /3_3.*HTML page/);
  assert.equal(asked(server, /3_3/), before + 1);
  server.fault(/manifest/, (body) => ({ body: JSON.stringify({ ...JSON.parse(body), version: 99 }) }));
  await assert.rejects(loadMap(server.url), /format version 99/);
  await assert.rejects(loadMap(folder, { onProgress: 1 }), /onProgress must be a function/);
});

test("a folder's settings come with it, in UTF-8 or UTF-16", async () => {
  const saved = writeFolder(join(work, 'with settings'));
  for (const encoding of ['utf8', 'utf16le']) {
    writeFileSync(join(saved, 'settings.json'), '\uFEFF{"range": 7}', encoding);
    assert.equal(new Game(await loadMap(saved, { stream: true })).settings.range, 7);
  }
});

test('a streamed map plays before any tile, fetches under its viewers first, and ends as the whole map', { timeout: 60_000 }, async (t) => {
  const server = await serveMap(t);
  const releaseOwn = hold(server, /tiles\/4_4/);
  const releaseRest = hold(server, /tiles/);
  const map = await loadMap(server.url, { stream: true });
  const game = play(map);
  assert.deepEqual([map.tilesLoaded, map.tilesTotal, game.visibleUnits(0)], [0, TILES, [2]]);
  assert.deepEqual([map.canSee(UNITS[0], UNITS[1]), map.canSee(UNITS[0], UNITS[2])], [true, false]);
  for (const save of [() => map.files(), () => map.toZip()]) assert.throws(save, /0 of its 25 tiles: await map.complete/);

  // The requests for the rest of the map are stuck, so this tile comes only if it was asked for ahead of them.
  releaseOwn();
  await until(() => map.tilesLoaded === 1);
  releaseRest();
  await map.complete();
  game.settle();
  assert.deepEqual([map.files(), game.fog(0), asked(server, /tiles/)], [baked.files(), play(baked).fog(0), TILES]);
});

test('the rest of a streamed map comes by itself', { timeout: 60_000 }, async (t) => {
  const map = await loadMap((await serveMap(t)).url, { stream: true });
  await until(() => map.tilesLoaded === TILES);
  await map.complete();
});

test('a streamed tile that fails is reported, leaves live sight, and is fetched by the next complete()', { timeout: 60_000 }, async (t) => {
  const server = await serveMap(t);
  const warn = t.mock.method(console, 'warn', () => {});
  const errors = [];
  server.fault(/tiles\/4_4/, faults.corrupt);
  const map = await loadMap(server.url, { stream: true, onError: ({ message }) => errors.push(message) });
  await until(() => errors.length > 0 && map.tilesLoaded === TILES - 1);
  assert.match(errors[0], /4_4.*checksum/);
  assert.deepEqual([play(map).visibleUnits(0), warn.mock.callCount()], [[2], 0]);
  await assert.rejects(map.complete(), /4_4.*checksum/);

  const unheard = await loadMap(server.url, { stream: true });
  await until(() => warn.mock.callCount() > 0);
  assert.match(warn.mock.calls[0].arguments[0], /4_4.*live sight/);
  unheard.free();
  server.heal();
  await map.complete();
  assert.deepEqual(map.files(), baked.files());
});

test('a signal cancels a load and stops a stream, as free() does, and games go on', { timeout: 60_000 }, async (t) => {
  const server = await serveMap(t);
  const release = hold(server, /tiles/);
  await assert.rejects(loadMap(server.url, { signal: AbortSignal.timeout(200) }), { name: 'TimeoutError' });
  const stop = new AbortController();
  const [stopped, freed] = [await loadMap(server.url, { stream: true, signal: stop.signal }), await loadMap(server.url, { stream: true })];
  const games = [stopped, freed].map(play);
  const refusals = [assert.rejects(stopped.complete(), { name: 'AbortError' }), assert.rejects(freed.complete(), /freed/)];
  stop.abort();
  freed.free();
  await Promise.all(refusals);
  release();
  await loadMap(server.url);
  for (const game of games) game.settle();
  assert.deepEqual([stopped.tilesLoaded, ...games.map((game) => game.visibleUnits(0))], [0, [2], [2]]);
});

test('a bake can be cancelled halfway, and lets other work in', async () => {
  const stop = new AbortController();
  let reports = 0;
  const onProgress = () => (reports += 1) && setImmediate(() => stop.abort());
  await assert.rejects(bake({ width: SIDE, depth: SIDE, walls }, { cellSize: 1, onProgress, signal: stop.signal }), { name: 'AbortError' });
  assert.ok(reports <= 2, `${reports}`);
});

test('in a browser, a wrong answer is asked for again, and a bake in a worker takes flat maps and names a bad option', { timeout: 300_000 }, async (t) => {
  cpSync(here('bare'), join(work, 'bare'), { recursive: true });
  const { page, server, workers } = await openBuilt(t, 'bare');
  server.mount('map/', folder);
  server.fault(/tiles\/4_4/, faults.corrupt, 1);
  server.fault(/tiles\/4_4/, faults.missing, 1);
  await page.waitForFunction(() => window.installed);
  const seen = await page.evaluate(async (units) => {
    const map = await window.installed.loadMap('map/', { stream: true });
    const game = new window.installed.Game(map, { range: 12 });
    game.setUnits(units);
    game.settle();
    await map.complete();
    return [map.tilesLoaded, game.visibleUnits(0)];
  }, UNITS);
  assert.deepEqual([seen, asked(server, /4_4/), asked(server, /settings/), workers], [[TILES, [2]], 3, 1, []]);

  const doors = await page.evaluate(async (text) => {
    const lines = [{ points: [[1, 1], [1, 2]], kind: 'door', id: 'hatch' }];
    const levels = [{ width: 2.5, depth: 3, lines }, { files: [new File([text], 'hall.dd2vtt')], lines }, JSON.parse(text)];
    const maps = await Promise.all(levels.map((level) => window.installed.bake(level, { cellSize: 1 })));
    return maps.map((map) => new window.installed.Game(map).doors().map(({ id }) => id));
  }, readFileSync(here('hall.dd2vtt'), 'utf8'));
  assert.deepEqual(doors, [['hatch'], ['hatch', 0], [0]]);

  const refusal = page.evaluate(() => window.installed.bake({ width: 2, depth: 2, heights: [0, 0, 0, 0] }, { range: NaN }));
  await assert.rejects(refusal, /range.*NaN/);
});
