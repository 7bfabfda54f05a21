// Runs in a Web Worker: bakes off a page's main thread.
import init, { Bake, Files, Parts } from '../wasm/fogline.js';
import { bakeJobs } from './common/jobs.js';
import { serve } from './common/workers.js';

serve(async (module) => {
  await init({ module_or_path: module });
  return bakeJobs({ Bake, Files, Parts });
});
