import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { changedShare, pageTest, pixels } from './harness/index.js';
import { LIGHT, choose, drop, notice, press, pressInPanel, saved, settings, settle } from './harness/ui.js';

const reducedMotion = 'reduce';

pageTest('the panel', async ({ open, server, t }) => {
  const page = await open(LIGHT, { reducedMotion });

  await t.test('a first visit is welcomed', async () => {
    await page.getByRole('link', { name: 'Take the tour' }).waitFor();
    assert.match(await page.locator('#story').innerText(), /Drag a unit/);
    await press(page, 'Not now');
    assert.ok(await page.locator('#story').isHidden());
  });

  await t.test('the first frame needs neither the fallback nor the importer', () => {
    assert.deepEqual(server.requests.filter(({ path, status }) => /webgl|worker_bg/.test(path) || status !== 200), []);
  });

  await t.test('four sliders stand on top, and every other setting is folded away', async () => {
    const keys = (selector) => page.locator(selector).evaluateAll((rows) => rows.map((row) => row.dataset.key));
    assert.deepEqual(await keys('.lil-controller:visible'), ['sigma', 'iterations', 'range', 'angle']);
    const folders = ['Presets', 'Level', 'Fog', 'Game', 'Compare and measure', 'Take it with you'];
    assert.deepEqual(await page.locator('#panel .lil-gui .lil-gui > .lil-title:visible').allInnerTexts(), folders);
    const shown = await keys('.lil-controller');
    const declared = await page.evaluate(() => [...window.fogline.fields(), ...window.fogline.bakeFields()]);
    assert.deepEqual(declared.map(({ key }) => key).filter((key) => !shown.includes(key)), ['tool']);
  });

  await t.test('every control has a label and an explanation', async () => {
    const bare = await page.locator('#ui :is(input, select, button:not(.lil-title), a, summary)').evaluateAll((controls) => {
      const linked = (control, attribute) => document.getElementById(control.getAttribute(attribute))?.textContent;
      const named = (control) => control.ariaLabel || linked(control, 'aria-labelledby') || control.textContent;
      const explained = (control) => control.title || linked(control, 'aria-describedby');
      return controls.filter((control) => !named(control) || !explained(control)).map((control) => control.parentNode.textContent);
    });
    assert.deepEqual(bare, []);
  });

  await t.test('a slider changes the picture and the address', async () => {
    await page.evaluate(() => window.fogline.setSettings({ memory: false }));
    await settle(page);
    const before = await pixels(page);
    await page.locator('[data-key=range] .lil-slider:visible').click({ position: { x: 2, y: 8 } });
    await settle(page);
    const { range } = await settings(page);
    assert.ok(range < 10, `range is ${range}`);
    assert.ok(changedShare(before, await pixels(page)) > 0.02);
    await page.waitForURL(new RegExp(`range=${range}`));
  });

  await t.test('the keyboard steps a slider, and types past its end', async () => {
    await page.getByRole('textbox', { name: 'Blur iterations' }).press('ArrowUp');
    await page.getByRole('textbox', { name: 'Sight range' }).fill('175.5');
    const { iterations, range } = await settings(page);
    assert.deepEqual([iterations, range], [3, 175.5]);
  });

  await t.test('the panel follows the API', async () => {
    await page.evaluate(() => window.fogline.setSettings({ sigma: 2.5, range: 20 }));
    assert.equal(await page.getByRole('textbox', { name: 'Blur sigma' }).inputValue(), '2.5');
  });

  await t.test('a tool is picked', async () => {
    await press(page, 'Smoke');
    assert.equal((await settings(page)).tool, 'smoke');
    await press(page, 'Select');
  });

  await t.test('saved settings load again, and those of a newer version are refused', async () => {
    const text = readFileSync(await saved(page, () => pressInPanel(page, 'Take it with you', 'Save settings')), 'utf8');
    assert.equal(JSON.parse(text).sigma, 2.5);
    await page.evaluate(() => window.fogline.setSettings({ sigma: 0 }));
    await drop(page, { 'newer.json': JSON.stringify({ version: 99, sigma: 1 }) });
    await notice(page, 'newer Fogline').waitFor();
    await drop(page, { 'SETTINGS.JSON': `\uFEFF${text.replaceAll('\n', '\r\n')}` });
    await notice(page, 'Loaded').waitFor();
    assert.equal((await settings(page)).sigma, 2.5);
  });

  await t.test('explored ground is saved and loaded', async () => {
    const standAt = (x, z) => page.evaluate(([x, z]) => window.fogline.setUnits([{ id: 1, team: 0, x, z }]), [x, z]);
    const explored = async () => (await page.evaluate(() => window.fogline.sampleFog([[6, 6]])))[0].explored;
    await page.evaluate(() => window.fogline.setSettings({ memory: true }));
    await standAt(6.5, 6.5);
    const file = await saved(page, () => pressInPanel(page, 'Memory', 'Save explored'));
    await standAt(55, 30);
    await settle(page);
    await press(page, 'Forget explored');
    await settle(page);
    assert.equal(await explored(), 0);
    await choose(page, file, () => press(page, 'Load explored'));
    await notice(page, 'explored').waitFor();
    await settle(page);
    assert.equal(await explored(), 1);
  });

  await t.test('errors, the inspector and timings show figures', async () => {
    await page.evaluate(() => {
      window.fogline.setSettings({ method: 'circle', errors: true, inspector: true });
      window.fogline.select([1]);
    });
    await page.mouse.move(420, 200);
    await page.locator('#errors tr', { hasText: /Wrongly shown\s*[1-9]\d*\.\d+%/ }).waitFor();
    await page.locator('#inspector .ground').waitFor();
    await page.locator('#status summary').click();
    assert.match(await page.locator('#status summary').innerText(), /WebGPU/);
    await page.locator('#status tr', { hasText: /whole frame\s*[\d.]+ ms/ }).waitFor();
    await page.evaluate(() => window.fogline.setSettings({ method: 'baked', errors: false, inspector: false }));
  });

  await t.test('the benchmark plots, stops and copies', async () => {
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await pressInPanel(page, 'Measure', 'Benchmark');
    await press(page, 'Run');
    await page.locator('dialog circle').first().waitFor();
    await press(page, 'Stop');
    await page.getByText('Stopped.').waitFor();
    await press(page, 'Copy results');
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /software adapter[^]*\| \w+ \| \d+ \| [\d.]+ \|/);
  });
});

pageTest('a phone fits the interface, and an embed drops it', async ({ open }) => {
  const page = await open(LIGHT, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, reducedMotion });
  const outside = () =>
    page.locator('#ui .card:visible, #actions .button, .lil-controller:visible').evaluateAll((parts) =>
      parts.map((part) => part.getBoundingClientRect()).filter(({ left, right }) => left < 0 || right > 360),
    );
  assert.deepEqual(await outside(), []);
  await page.getByRole('button', { name: 'Tune the fog' }).tap();
  await page.locator('[data-key=sigma] .lil-slider').tap();
  assert.deepEqual(await outside(), []);
  assert.ok((await settings(page)).sigma > 2);

  await page.evaluate((fragment) => (location.hash = fragment), `${LIGHT}&embed=true`);
  await page.locator('#panel').waitFor({ state: 'hidden' });
  assert.ok(await page.locator('#tools').isHidden());
  assert.match(await page.getByRole('link', { name: 'Open in full' }).getAttribute('href'), /^(?!.*embed).*level=dungeon/);
});
