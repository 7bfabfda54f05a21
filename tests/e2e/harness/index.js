// End-to-end tests of the built site. FOGLINE_DIST names its folder; the default is dist/.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { executablePath, launch } from './browser.js';
import { serve } from './server.js';

export { faults } from './server.js';

export const root = fileURLToPath(new URL('../../..', import.meta.url));
export const dist = resolve(root, process.env.FOGLINE_DIST ?? 'dist');
/** The real levels, where this machine has them. */
export const sharedLevels = [join(root, '../shared/levels')].find(existsSync);

const absent =
  (!executablePath && 'no Chromium on PATH or in CHROMIUM') ||
  (!existsSync(join(dist, 'index.html')) && `no built site in ${dist}`);

const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

/**
 * Declares a test. `body` gets `{open, server, t}`, with a server of its own.
 * `open(fragment, options)` gives a page once `fogline.ready`. Options: `webgpu` (true), `ready` (true),
 * `init` (a function run before the page's scripts), `context` (to share storage), and Playwright's context options.
 * An uncaught error, a panic or a request to another origin fails the test.
 */
export function pageTest(name, body, options = {}) {
  test(name, { timeout: 300_000, skip: !process.env.CI && absent, ...options }, async (t) => {
    assert.ok(!absent, absent);
    const server = await serve(dist);
    const contexts = [];
    const problems = [];

    async function open(fragment = '', { webgpu = true, ready = true, init, context, ...rest } = {}) {
      if (!browsers.has(webgpu)) browsers.set(webgpu, launch({ webgpu }));
      if (!context) {
        context = await (await browsers.get(webgpu)).newContext({ viewport: { width: 800, height: 500 }, ...rest });
        context.setDefaultTimeout(Number(process.env.FOGLINE_TIMEOUT_MS ?? 120_000));
        context.on('request', (request) => {
          const url = request.url();
          if (/^(http|ws)/.test(url) && !url.startsWith(server.url)) problems.push(`Request outside the site: ${url}`);
        });
        contexts.push(context);
      }
      const page = await context.newPage();
      page.on('pageerror', (error) => problems.push(`Uncaught: ${error.stack ?? error}`));
      page.on('console', (message) => {
        if (process.env.FOGLINE_LOG) console.log(`[page] ${message.text()}`);
        if (/panicked at/.test(message.text())) problems.push(message.text());
      });
      if (init) await page.addInitScript(init);
      await page.goto(fragment.startsWith('http') ? fragment : `${server.url}#${fragment.replace(/^#/, '')}`);
      if (ready) await whenReady(page);
      return page;
    }

    try {
      await body({ open, server, t });
    } finally {
      for (const problem of problems) t.diagnostic(problem);
      await Promise.all(contexts.map((context) => context.close()));
      server.close();
    }
    assert.deepEqual(problems, []);
  });
}

/** Waits for the first frame with fog. */
export async function whenReady(page) {
  await page.waitForFunction(() => window.fogline, null, { polling: 50 });
  await page.evaluate(() => window.fogline.ready.then(() => {}));
}

/** The canvas as `{width, height, data}` in RGBA, without the interface over it. */
export async function pixels(page) {
  return PNG.sync.read(await page.screenshot({ style: 'body * { visibility: hidden !important } #view { visibility: visible !important }' }));
}

/** The share of pixels in which a channel differs by more than `tolerance`. */
export function changedShare(a, b, tolerance = 8) {
  let changed = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > tolerance)) changed += 1;
  }
  return changed / (a.width * a.height);
}

/** The `fogline` command in FOGLINE_BIN, or the one that the site's build made. */
export const command =
  process.env.FOGLINE_BIN ??
  ['debug', 'release'].map((profile) => join(root, 'target', profile, 'fogline')).find(existsSync) ??
  'fogline';

/** Runs that command, and gives its output. */
export function fogline(...args) {
  return execFileSync(command, args, { encoding: 'utf8', stdio: 'pipe' });
}

/** A folder that is removed after the test `t`. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), 'fogline-'));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
