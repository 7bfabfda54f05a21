// The stealth game's controls and endings, on WebGL2, which measures no exposure. playground/tests plays it through.
import assert from 'node:assert/strict';
import { changedShare, pageTest, pixels } from './harness/index.js';
import { settle } from './harness/ui.js';

pageTest('the stealth game is crouched in, lost, restarted and won', async ({ open }) => {
  const page = await open('level=town&patrol=false&resolution=128&quality=half', {
    webgpu: false,
    hasTouch: true,
    viewport: { width: 390, height: 600 },
  });
  await page.evaluate(() => {
    window.fogline.applyPreset('stealth');
    window.fogline.setSettings({ patrol: false, resolution: 128 });
    window.fogline.on('stealth', (detail) => (window.stealth = detail));
  });
  await settle(page);
  const bar = page.getByRole('region', { name: 'Stealth game' });
  const crouch = (pressed) => bar.getByRole('button', { name: 'Crouch', pressed });
  const put = (x, z) => page.evaluate((place) => window.fogline.editSelection(place), { x, z });
  const intruder = () => page.evaluate(() => window.fogline.selection()[0]);
  const start = await intruder();

  await crouch(false).tap();
  assert.ok(await page.locator('#story').isHidden(), 'the welcome makes way');
  await crouch(true).waitFor();
  // In the stripes behind the sentry's wall.
  await put(81, 68.5);
  await settle(page);
  const calm = await pixels(page);
  assert.deepEqual(await page.evaluate(() => window.stealth.meters), []);

  await page.keyboard.press('c');
  await bar.getByText('Caught').waitFor();
  await settle(page);
  assert.ok(changedShare(calm, await pixels(page), 24) > 0.01, 'the cone turns red');

  await bar.getByRole('button', { name: 'Restart' }).tap();
  await bar.getByText('Reach the gold ring').waitFor();
  assert.deepEqual(await intruder(), start);
  await put(84.5, 68.3);
  await bar.getByText('You made it').waitFor();
});
