import assert from 'node:assert/strict';
import { STEPS } from '../../web/ui/steps.js';
import { changedShare, pageTest, pixels } from './harness/index.js';
import { LIGHT, settle } from './harness/ui.js';

pageTest('each step of the tour is a link that changes the picture', async ({ open }) => {
  const page = await open(LIGHT, { viewport: { width: 480, height: 400 } });
  let before = await pixels(page);
  await page.getByRole('link', { name: 'Take the tour' }).click();
  for (const [index, { title }] of STEPS.entries()) {
    await page.getByRole('heading', { name: title, exact: true }).waitFor();
    await settle(page);
    assert.match(page.url(), new RegExp(`tour=${index + 1}&`));
    assert.deepEqual(await page.locator('.notice:is(.error, .warning)').allInnerTexts(), [], title);
    const now = await pixels(page);
    assert.ok(changedShare(before, now) > 0.001, title);
    before = now;

    if (title === 'Hidden enemies') {
      const { length } = await page.evaluate(() => window.fogline.visibleUnits());
      assert.ok(length > 0 && length < 6, `${length} of 6 are seen`);
    }
    await page.getByRole('link', { name: /^(Next|Finish)$/ }).click();
  }
  await page.locator('#story').waitFor({ state: 'hidden' });
});
