// Memory and GPU objects over a long run of the playground. Run `scripts/build` first; prints one JSON object.
//   node bench/browser/steady.js [--frames 10000] [--link 'v=1&level=dungeon&resolution=128']
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { launch } from '../../tests/e2e/harness/browser.js';
import { serve } from '../../tests/e2e/harness/server.js';
import { watchGpu } from '../../tests/e2e/harness/watch.js';

const dist = resolve(fileURLToPath(new URL('../..', import.meta.url)), process.env.FOGLINE_DIST ?? 'dist');
const { values: args } = parseArgs({
  options: {
    frames: { type: 'string', default: '10000' },
    link: { type: 'string', default: 'v=1&level=dungeon&resolution=128&updateRate=0&quality=half&minimap=false' },
  },
});
/** Frames that go before the first reading, while pools and caches fill. */
const WARM_UP = 500;
const READINGS = 5;

const server = await serve(dist);
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 240, height: 160 } });
  const devtools = await page.context().newCDPSession(page);
  await page.addInitScript(watchGpu);
  await page.goto(`${server.url}#${args.link}&embed=1`);
  await page.evaluate(() => window.fogline.ready);

  const readings = [];
  for (let reading = 0; reading <= READINGS; reading++) {
    const until = WARM_UP + (Number(args.frames) * reading) / READINGS;
    await page.waitForFunction((until) => window.fogline.stats().frames >= until, until, { polling: 500, timeout: 0 });
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize } = await devtools.send('Runtime.getHeapUsage');
    const [{ frames, wasmBytes, gpuBytes }, calls] = await page.evaluate(() => [window.fogline.stats(), window.gpuCalls]);
    const gpuObjects = Object.entries(calls).reduce((sum, [name, count]) => sum + (name === 'submit' ? 0 : count), 0);
    readings.push({ frames, jsHeapBytes: usedSize, wasmBytes, gpuBytes, gpuObjects });
    console.error(JSON.stringify(readings.at(-1)));
  }
  const growth = Object.fromEntries(Object.entries(readings.at(-1)).map(([key, value]) => [key, value - readings[0][key]]));
  console.log(JSON.stringify({ browser: `Chromium ${browser.version()}`, link: args.link, readings, growth }, null, 2));
} finally {
  await browser.close();
  server.close();
}
