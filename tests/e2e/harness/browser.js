// Finds and starts Chromium with WebGPU on its software adapter.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const QUIET = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const WEBGPU = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
  // Otherwise each page has the software adapter compile shaders for its text and buttons too.
  '--disable-gpu-rasterization',
];
const WEBGL_ONLY = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];

/** The browser that CHROMIUM names, else the first on PATH. */
export const executablePath =
  process.env.CHROMIUM ||
  ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe']
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

/** With `webgpu` off there is no adapter, as for many Linux users. */
export function launch({ webgpu = true } = {}) {
  if (!executablePath) throw new Error('No Chromium on PATH: install it, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath, args: [...QUIET, ...(webgpu ? WEBGPU : WEBGL_ONLY)] });
}
