// The Phaser example, built with Vite from the packed tarball, in Chromium. The test steps its clock.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { openBuilt } from './page.js';
import { bindings, run, work } from './tools.js';

const example = join(bindings, 'npm/example-phaser');
const TILE = 16;
const middleOf = (column, row) => ({ x: (column + 0.5) * TILE, y: (row + 0.5) * TILE });

test('at most 25 lines of the example concern Fogline', () => {
  const code = ['main.js', 'actors.js'].flatMap((name) => readFileSync(join(example, name), 'utf8').split('\n')).filter((line) => !/^\s*(\/\/|\/?\*)/.test(line));
  const { length } = code.filter((line) => /fogline|\bmap\b[,) ]|pixels\.|this\.sight/.test(line));
  assert.ok(length > 10 && length <= 25, `${length} lines`);
});

test('the Phaser example', { timeout: 600_000 }, async (t) => {
  cpSync(example, join(work, 'phaser'), { recursive: true, filter: (path) => !/node_modules|dist/.test(path.slice(example.length)) });
  run('npm', 'install', '--prefix', 'phaser', '--omit=dev', '--prefer-offline', '--no-audit', '--no-fund');
  const { page, problems } = await openBuilt(t, 'phaser');
  await page.setViewportSize({ width: 480, height: 400 });
  await page.waitForFunction(() => window.example?.scene.scenes[0]?.sight && window.example.canvas.width === 480);
  await page.evaluate(() => {
    const game = window.example;
    game.loop.sleep();
    const [scene] = game.scene.scenes;
    let time = game.loop.now;
    // Frames are drawn only for screenshots, since that is slow with no GPU.
    const step = (frames) => Array.from({ length: frames }, () => game.headlessStep((time += 1000 / 60), 1000 / 60));
    Object.assign(window, { scene, step, draw: () => game.step(time, 0) });
  });
  const step = (frames) => page.evaluate((frames) => void window.step(frames), frames);
  const thief = () => page.evaluate(() => ({ x: window.scene.thief.x, y: window.scene.thief.y }));
  const put = (at) => page.evaluate(({ x, y }) => window.scene.thief.body.reset(x, y), at);
  const ending = () => page.evaluate(() => (document.querySelector('#ending').hidden ? '' : document.querySelector('h1').textContent));
  const hold = async (key, frames) => {
    await page.keyboard.down(key);
    await step(frames);
    await page.keyboard.up(key);
    await step(1);
  };
  /** Starts again, with each guard standing still at the start of its patrol. */
  const restart = async () => {
    await page.evaluate(() => {
      window.scene.scene.restart();
      window.step(1);
      for (const guard of window.scene.guards) Object.assign(guard, { patrol() {} }).copyPosition(guard.route[0]);
    });
  };
  /** Draws a frame, and gives the colour at a pixel of the map. */
  async function screenshot() {
    const { x, y, zoom } = await page.evaluate(() => {
      document.querySelector('#help').hidden = true;
      window.draw();
      const { worldView, zoom } = window.scene.cameras.main;
      return { x: worldView.x, y: worldView.y, zoom };
    });
    const { data, width } = PNG.sync.read(await page.screenshot());
    return (at) => [...data.subarray(4 * (Math.floor((at.y + 0.5 - y) * zoom) * width + Math.floor((at.x + 0.5 - x) * zoom))).subarray(0, 3)];
  }
  const setSettings = (settings) => page.evaluate((settings) => (window.scene.sight.setSettings(settings), window.scene.sight.settle()), settings);

  await t.test('guards patrol, and the thief walks by keys and by the pointer, but not through walls', async () => {
    const guards = () => page.evaluate(() => window.scene.guards.map(({ x, y }) => `${[x, y]}`));
    const [before, start] = [await guards(), await thief()];
    await hold('ArrowLeft', 90);
    assert.ok((await guards()).every((place, at) => place !== before[at]));
    const stopped = await thief();
    assert.ok(stopped.x > TILE && stopped.x < 1.5 * TILE && stopped.y === start.y, JSON.stringify(stopped));
    await page.evaluate(() => window.draw());
    await page.mouse.move(240, 90);
    await page.mouse.down();
    await step(20);
    await page.mouse.up();
    assert.ok((await thief()).y < start.y - 10);
  });

  await t.test("fog lines up with the map's walls, and what was seen is grey", async () => {
    await restart();
    await setSettings({ revealAll: true });
    await put(middleOf(9, 4));
    await step(2);
    const bare = await screenshot();
    await restart();
    await setSettings({ offset: 0, sigma: 0, memory: true, unexploredStrength: 1 });
    await put(middleOf(13, 4));
    await step(30);
    await put(middleOf(9, 4));
    await step(60);
    const fogged = await screenshot();
    const isClear = (at) => fogged(at).every((byte, channel) => Math.abs(byte - bare(at)[channel]) <= 3);
    // Two pixels to each side of the manor's west face, the garden's short wall and its north wall.
    const pairs = [[[173, 70], [178, 70]], [[130, 70], [125, 70]], [[152, 18], [152, 13]]];
    for (const pair of pairs) assert.deepEqual(pair.map(([x, y]) => isClear({ x, y })), [true, false], `${pair}`);
    assert.deepEqual(fogged(middleOf(6, 4)), [6, 8, 16]);
    const [[red, green, blue], floor] = [fogged(middleOf(13, 4)), bare(middleOf(13, 4))];
    assert.ok(floor[0] - floor[2] > 60 && Math.abs(red - green) < 8 && blue >= red && red > 45, `${[red, green, blue]} over ${floor}`);
  });

  await t.test('a guard is hidden until the door opens', async () => {
    await restart();
    await page.evaluate((at) => void window.scene.guards[1].copyPosition(at).setRotation(0), middleOf(14, 7));
    const isDrawn = async () => {
      const [red, green] = (await screenshot())({ x: middleOf(14, 7).x - 2, y: middleOf(14, 7).y - 5 });
      return [await page.evaluate(() => window.scene.guards[1].visible), red > 200 && green < 90];
    };
    await put(middleOf(9, 7));
    await step(20);
    assert.deepEqual(await isDrawn(), [false, false]);
    await hold('ArrowRight', 18);
    await step(40);
    assert.deepEqual(await isDrawn(), [true, true]);
  });

  await t.test('a bush hides the thief, and the open gets it caught', async () => {
    await restart();
    await page.evaluate((at) => void window.scene.guards[0].copyPosition(at).setRotation(0), middleOf(5, 13));
    await put(middleOf(8, 13));
    await step(120);
    assert.deepEqual([await ending(), await page.evaluate(() => window.scene.alarm)], ['', 0]);
    await hold('a', 16);
    await step(90);
    assert.equal(await ending(), 'Caught!');
    await hold('Space', 2);
    assert.deepEqual([await ending(), await thief()], ['', middleOf(3, 17)]);
  });

  await t.test('reaching the emerald wins', async () => {
    await restart();
    await put(middleOf(27, 8));
    await step(5);
    assert.equal(await ending(), '');
    await hold('ArrowUp', 110);
    assert.equal(await ending(), 'The emerald is yours!');
    const fogs = await page.evaluate(() => window.example.textures.getTextureKeys().filter((key) => key.startsWith('fogline')).length);
    assert.equal(fogs, 3, 'earlier games left no textures');
  });
  assert.deepEqual(problems, []);
});
