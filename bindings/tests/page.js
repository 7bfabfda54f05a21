// Pages that use the installed package, built with Vite and opened in Chromium.
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { launch } from '../../tests/e2e/harness/browser.js';
import { serve } from '../../tests/e2e/harness/server.js';
import { run, work } from './tools.js';

/** `folder` is counted from the example's. */
export async function openBuilt(t, folder, { webgpu = false } = {}) {
  run('npm', 'run', 'build', '--', folder);
  const [server, browser] = [await serve(join(work, folder, 'dist')), await launch({ webgpu })];
  t.after(() => browser.close().then(server.close));
  const page = await browser.newPage({ viewport: { width: 800, height: 500 } });
  page.setDefaultTimeout(180_000);
  const [problems, workers] = [[], []];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('worker', (worker) => workers.push(worker.url()));
  await page.goto(server.url);
  return { page, problems, server, workers };
}

/** The pixel at a point that a camera has projected. */
export const pixelAt = ([x, y]) => [Math.round((1 + x) * 400), Math.round((1 - y) * 250)];

/** Gives the green of the page at such a point. */
export async function screenshotOf(page) {
  const { data, width } = PNG.sync.read(await page.screenshot());
  return (point) => data[4 * (pixelAt(point)[1] * width + pixelAt(point)[0]) + 1];
}
