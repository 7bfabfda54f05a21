// The three.js example, built with Vite from the packed tarball, in Chromium.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openBuilt, screenshotOf } from './page.js';

test('the example plays a match of 500 units under the fog, and takes orders', { timeout: 300_000 }, async (t) => {
  const { page, problems } = await openBuilt(t, '.');
  await page.waitForFunction(() => /^500 units .* ms a frame/.test(document.querySelector('#status').textContent));
  await page.mouse.click(400, 150);

  const { teams, walked, drawn, allowed, places } = await page.evaluate(() => {
    const { game, map, match, view, frame } = window.example;
    view.renderer.setAnimationLoop(null);
    const own = match.soldiers.filter(({ team }) => team === 0);
    const spread = (points) => Math.max(...points.map(({ x }) => x)) - Math.min(...points.map(({ x }) => x));
    const goals = own.map(({ goal }) => goal);
    const ways = () => own.map(({ x, z }, at) => Math.hypot(x - goals[at].x, z - goals[at].z));
    // A squad that has arrived wanders off and the fallen start again, so each soldier's nearest approach counts.
    const before = ways();
    let nearest = before;
    // The order is carried out without drawing, which is slow with no GPU.
    for (let step = 0; step < 600; step++) {
      match.play(0.05);
      nearest = ways().map((way, at) => Math.min(way, nearest[at]));
    }
    const obeyed = nearest.filter((way, at) => way < Math.max(1.5, before[at] - 100)).length / own.length;
    game.resetExplored();
    frame(0);
    game.settle();
    frame(0);
    view.army.visible = false;
    view.draw([]);

    const { width, texel } = game.layout;
    const fog = game.fog(0);
    const places = Array.from({ length: 400 }, (_, at) => {
      const [x, z] = [105 + 10 * (at % 20), 155 + 10 * Math.floor(at / 20)];
      const index = 2 * (Math.floor(z / texel) * width + Math.floor(x / texel));
      const pixel = view.camera.position.clone().set(x, map.ground({ x, z }), z).project(view.camera);
      return { sight: fog[index], explored: fog[index + 1], pixel: [pixel.x, pixel.y] };
    });
    view.army.visible = true;
    frame(0);
    const drawn = view.army.count;
    view.draw([]);
    const allowed = own.length + game.visibleUnits(0).length;
    return { teams: new Set(match.soldiers.map(({ team }) => team)).size, walked: [spread(goals), obeyed], drawn, allowed, places };
  });

  assert.deepEqual([problems, teams, drawn], [[], 3, allowed]);
  assert.ok(drawn < 500);
  assert.ok(walked[0] <= 60 && walked[1] > 0.5, `the goals' spread in metres, and the share that marched to them: ${walked}`);
  t.diagnostic(`${Math.round(100 * walked[1])}% of the army marched to its goals`);
  const greenAt = await screenshotOf(page);
  const median = (chosen) => {
    const greens = places.filter(chosen).map(({ pixel }) => greenAt(pixel)).sort((a, b) => a - b);
    assert.ok(greens.length > 10);
    return greens[greens.length >> 1];
  };
  const [lit, dark] = [median(({ sight }) => sight === 255), median(({ explored }) => explored === 0)];
  assert.ok(dark < lit - 65, `${[lit, dark]}`);
});
