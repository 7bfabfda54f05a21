// The benchmark's rows that need a browser. Run `scripts/build` first; prints one JSON object.
//   node bench/browser/run.js [--level fovmapping_hills.r16] [--repeats 3] [--only first-frame|bake]
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { launch } from '../../tests/e2e/harness/browser.js';
import { serve } from '../../tests/e2e/harness/server.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const dist = resolve(root, process.env.FOGLINE_DIST ?? 'dist');
const command = process.env.FOGLINE_BIN ?? join(root, 'target/release/fogline');
const { values: args } = parseArgs({
  options: {
    level: { type: 'string', default: join(root, '../shared/levels/heightmaps/fovmapping_hills.r16') },
    repeats: { type: 'string', default: '3' },
    only: { type: 'string' },
  },
});
/** 512² cells of 360 directions. */
const OPTIONS = { size: 500, heightScale: 160, cellSize: 0.9765625 };

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function open(browser, url, viewport) {
  const page = await browser.newPage({ viewport });
  await page.goto(url);
  await page.waitForFunction(() => window.fogline, null, { polling: 20 });
  return page;
}

/** Gzipped bytes of every answer that was sent before the first frame with fog, on the default page. */
async function firstFrame(browser) {
  const server = await serve(dist, { gzip: true });
  const page = await open(browser, server.url, { width: 1280, height: 720 });
  const readyAt = await page.evaluate(() => window.fogline.ready.then(Date.now));
  const fetched = server.requests.filter(({ at }) => at <= readyAt);
  await page.close();
  server.close();
  const sum = (pattern) => fetched.filter(({ path }) => pattern.test(path)).reduce((total, { bytes }) => total + bytes, 0);
  return { bytes: sum(/^/), target: 1.5 * 2 ** 20, requests: fetched.length, wasm: sum(/\.wasm$/), map: sum(/^maps\//) };
}

function bakeNatively() {
  const folder = mkdtempSync(join(tmpdir(), 'fogline-'));
  const flags = ['--size', OPTIONS.size, '--height-scale', OPTIONS.heightScale, '--cell-size', OPTIONS.cellSize].map(String);
  const began = performance.now();
  execFileSync(command, ['bake', args.level, '-o', join(folder, 'map'), ...flags], { stdio: 'pipe' });
  const seconds = (performance.now() - began) / 1000;
  rmSync(folder, { recursive: true });
  return seconds;
}

/** From the file to the stored map. The scene stands still, since a software adapter would draw on the same cores. */
async function bakeInBrowser(browser, server) {
  const still = '#v=1&level=dungeon&units=0&enemies=0&patrol=false&resolution=64';
  const page = await open(browser, server.url + still, { width: 320, height: 200 });
  const seconds = await page.evaluate(
    async ([name, options]) => {
      const file = new File([await (await fetch(`level/source/${encodeURIComponent(name)}`)).blob()], name);
      await window.fogline.settle();
      const began = performance.now();
      await window.fogline.loadLevel([file], options);
      return (performance.now() - began) / 1000;
    },
    [basename(args.level), OPTIONS],
  );
  await page.close();
  return seconds;
}

async function bake(browser) {
  if (!existsSync(args.level)) return { skipped: `${args.level} is absent` };
  const server = await serve(dist);
  server.mount('level/source/', dirname(args.level));
  const [native, workers] = [[], []];
  for (let repeat = 0; repeat < Number(args.repeats); repeat++) {
    native.push(bakeNatively());
    workers.push(await bakeInBrowser(browser, server));
  }
  server.close();
  const [nativeSeconds, browserSeconds] = [median(native), median(workers)];
  return { nativeSeconds, browserSeconds, timesSlower: browserSeconds / nativeSeconds, target: 3, cores: availableParallelism() };
}

const browser = await launch();
try {
  const results = { browser: `Chromium ${browser.version()}` };
  if (args.only !== 'bake') results.firstFrame = await firstFrame(browser);
  if (args.only !== 'first-frame') results.bake = await bake(browser);
  console.log(JSON.stringify(results, null, 2));
} finally {
  await browser.close();
}
