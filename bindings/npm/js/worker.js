// Runs one bake, off a page's main thread.
import init from '../wasm/fogline.js';
import { bakeHere } from './wasm.js';

self.onmessage = async ({ data: { module, job } }) => {
  try {
    await init({ module_or_path: module });
    const baked = await bakeHere(job, { onProgress: (done) => self.postMessage(done) });
    self.postMessage(baked, { transfer: baked.files.map(({ bytes }) => bytes.buffer) });
  } catch (error) {
    self.postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};
