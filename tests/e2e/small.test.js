// Phones and embeds.
import assert from 'node:assert/strict';
import { call } from './harness/arena.js';
import { pageTest } from './harness/index.js';
import { LIGHT, settle } from './harness/ui.js';

/** Whether nothing covers the level at a point of the window. */
const isClear = (page, { x, y }) => page.evaluate(([x, y]) => document.elementFromPoint(x, y)?.id === 'view', [x, y]);

/** Cards and buttons that reach out of the window, or whose text is cut. */
const cut = (page) =>
  page.locator('#story:visible, #hint:visible, #tools .button:visible, #actions .button:visible').evaluateAll((parts) =>
    parts
      .filter((part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || part.scrollHeight > part.clientHeight + 1;
      })
      .map((part) => part.textContent),
  );

for (const [width, height] of [[375, 553], [390, 750], [844, 340]]) {
  pageTest(`at ${width} × ${height} the level stays in view`, async ({ open }) => {
    const page = await open(LIGHT, { viewport: { width, height }, hasTouch: true, isMobile: true, webgpu: false });
    const middle = async () => {
      await settle(page);
      const box = await page.locator('#view').boundingBox();
      return { x: box.width / 2, y: box.height / 2 };
    };
    const assertRoom = async (when) => {
      const { x, y } = await middle();
      for (const down of [-30, 0, 30]) assert.ok(await isClear(page, { x, y: y + down }), when);
      assert.deepEqual(await cut(page), [], when);
    };
    await assertRoom('at first');
    await page.getByRole('button', { name: 'Not now' }).tap();
    await assertRoom('with the tools');
    await page.getByRole('button', { name: 'Dismiss' }).tap();
    await page.getByRole('button', { name: 'Tune the fog' }).tap();
    await page.locator('[data-key=sigma] .lil-slider').tap();
    await assertRoom('while tuning');

    await page.getByRole('button', { name: 'Tour' }).tap();
    await page.getByRole('heading', { name: 'Plain circles' }).waitFor();
    await assertRoom('on the tour');
    await page.getByText('Loading map tiles').waitFor({ state: 'hidden' });
    const [{ x, z }] = await call(page, 'getUnits');
    for (const across of [-36, 0, 36]) assert.ok(await isClear(page, await call(page, 'toScreen', x + across, z)), 'the disc');
  });
}

pageTest('an embed takes the wheel only after a click', async ({ open }) => {
  const page = await open(`${LIGHT}&embed=true`);
  const zoom = async () => {
    await page.mouse.wheel(0, 200);
    await settle(page);
    return Boolean((await call(page, 'getScene')).camera);
  };
  await page.mouse.move(400, 400);
  assert.equal(await zoom(), false);
  await page.mouse.click(400, 400);
  assert.equal(await zoom(), true);
});
