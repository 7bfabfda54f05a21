// The server example, with two browsers on loopback.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { launch } from '../../tests/e2e/harness/browser.js';
import { bindings, work } from './tools.js';

const folder = join(work, 'server');
const [MOST_MEAN_BYTES, MESSAGES] = [6000, 20];

async function startServer(t, port) {
  const server = spawn('node', ['server.js'], { cwd: folder, env: { ...process.env, PORT: port } });
  t.after(() => server.kill('SIGKILL'));
  let errors = '';
  server.stderr.on('data', (text) => (errors += text));
  const [greeting] = await Promise.race([once(server.stdout, 'data'), once(server, 'close').then(() => Promise.reject(new Error(errors)))]);
  return { server, url: new URL(`${greeting}`.match(/http\S+/)[0]) };
}

/** A page, and the messages of each connection that it has made. */
async function joinAs(browser, url, team) {
  const page = await browser.newPage({ viewport: { width: 400, height: 460 } });
  page.setDefaultTimeout(120_000);
  const [connections, problems] = [[], []];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('websocket', (socket) => {
    const messages = [];
    socket.on('framereceived', ({ payload }) => messages.push(payload) === 1 && connections.push(messages));
  });
  await page.goto(`${url.origin}/?team=${team}`);
  const hasHeard = async (connection) => {
    while (!(connections[connection]?.length > MESSAGES)) await page.getByText(`Team ${team} sees`).waitFor().then(() => page.waitForTimeout(50));
  };
  return { page, connections, problems, hasHeard };
}

/** The mean green of the canvas's left and right eighths. */
async function sidesOf(page) {
  const { data, width, height } = PNG.sync.read(await page.locator('canvas').screenshot());
  const greens = (share) => Array.from({ length: height }, (_, y) => data[4 * (y * width + Math.round(share * width)) + 1]);
  return [1 / 8, 7 / 8].map((share) => greens(share).reduce((sum, green) => sum + green) / height);
}

test('the server example gives two browsers their own fog, and goes on after a restart', { timeout: 600_000 }, async (t) => {
  cpSync(join(bindings, 'npm/example-server'), folder, { recursive: true });
  const npm = (...args) => execFileSync('npm', args, { cwd: folder, stdio: 'pipe' });
  npm('install', '--prefer-offline', '--no-audit', '--no-fund', process.env.FOGLINE_TARBALL);
  npm('run', 'build');
  writeFileSync(join(folder, 'installed.js'), "export * from 'fogline/client';");
  const { Client } = await import(pathToFileURL(join(folder, 'installed.js')));
  const replay = ([snapshot, ...deltas]) => deltas.reduce((client, delta) => (client.apply(delta), client), new Client(snapshot));

  const browser = await launch({ webgpu: false });
  t.after(() => browser.close());
  const { server, url } = await startServer(t, 0);
  const players = [await joinAs(browser, url, 0), await joinAs(browser, url, 1)];
  for (const { hasHeard } of players) await hasHeard(0);
  server.kill('SIGTERM');
  await once(server, 'close');

  const before = [];
  for (const [team, { page, connections }] of players.entries()) {
    await page.getByText('The server is away').waitFor();
    const [client, sides, deltas] = [replay(connections[0]), await sidesOf(page), connections[0].slice(1)];
    const own = client.units().filter((unit) => unit.team === team);
    assert.ok(own.length === 250 && client.units().length < 500, `team ${team} is told of ${client.units().length} units`);
    assert.ok(sides[team] > sides[1 - team], `team ${team} has greens of ${sides}`);
    const mean = deltas.reduce((sum, delta) => sum + delta.length, 0) / deltas.length;
    t.diagnostic(`team ${team}: ${Math.round(mean)} bytes a delta`);
    assert.ok(mean <= MOST_MEAN_BYTES);
    before.push({ own, fog: client.fog() });
  }

  const again = await startServer(t, url.port);
  for (const [team, { connections, hasHeard, problems }] of players.entries()) {
    await hasHeard(1);
    const client = replay(connections[1]);
    const fog = client.fog();
    assert.ok(before[team].fog.every((byte, at) => at % 2 === 0 || fog[at] >= byte), 'all that was explored still is');
    assert.notDeepEqual(client.units().filter((unit) => unit.team === team), before[team].own);
    assert.deepEqual(problems, []);
  }
  again.server.kill('SIGKILL');
  await once(again.server, 'close');

  const cut = readFileSync(join(folder, 'match.bin')).subarray(0, 500);
  writeFileSync(join(folder, 'match.bin'), cut);
  await assert.rejects(startServer(t, 0), /the saved match is cut short/);
  assert.deepEqual(readFileSync(join(folder, 'match.bin')), cut);
});
