// Calls jobs in Web Workers. A host lends workers, and a worker's script serves a table of jobs.
import { messageOf } from './errors.js';

/** @typedef {Record<string, (...args: any[]) => unknown>} JobTable */

/**
 * Runs one job. Its arguments and its result are copied between the threads.
 * @template {JobTable} Jobs
 * @typedef {<J extends keyof Jobs>(job: J, ...args: Parameters<Jobs[J]>) => Promise<Awaited<ReturnType<Jobs[J]>>>} Call
 */

/**
 * Lends `use` a worker, and ends it afterwards, which is the only way to get its memory back.
 * `signal` ends the worker at once, and rejects its jobs.
 * @template {JobTable} Jobs
 * @typedef {<T>(use: (call: Call<Jobs>) => Promise<T>, signal?: AbortSignal) => Promise<T>} WithWorker
 */

/** The first call of every worker, which hands it the compiled wasm module. */
const LOAD = 'load';
/** A trap says only "unreachable"; its usual cause is an allocation that failed. */
const TRAPPED = 'The browser ran out of memory for this level. Try the fogline command.';

/**
 * Gives a function that fetches and compiles a wasm module once for all threads, or again after a failure.
 * @param {URL} url
 * @param {(cause: string) => string} explain Words the failure.
 */
export function compileOnce(url, explain) {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let compiled;
  async function compile() {
    try {
      const response = await fetch(url);
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      return await WebAssembly.compile(await response.arrayBuffer());
    } catch (cause) {
      compiled = undefined;
      throw new Error(explain(messageOf(cause)), { cause });
    }
  }
  return () => (compiled ??= compile());
}

/**
 * Matches a worker's answers to its calls. After `end`, every call rejects with the reason.
 * @param {Worker} worker
 */
function connect(worker) {
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: unknown) => void}>} */
  const waiting = new Map();
  let sent = 0;
  /** @type {{reason: unknown} | undefined} */
  let ended;

  /** @param {unknown} reason */
  const end = (reason) => {
    ended ??= { reason };
    worker.terminate();
    for (const { reject } of waiting.values()) reject(reason);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    end(new Error(`A worker stopped: ${event.message || 'its script could not be loaded'}.`));
  };
  worker.onmessage = ({ data: { id, result, error } }) => {
    if (error === undefined) waiting.get(id)?.resolve(result);
    else waiting.get(id)?.reject(new Error(error));
    waiting.delete(id);
  };

  /** @type {(job: PropertyKey, ...args: unknown[]) => Promise<any>} */
  const call = (job, ...args) =>
    new Promise((resolve, reject) => {
      if (ended) return reject(ended.reason);
      waiting.set((sent += 1), { resolve, reject });
      worker.postMessage({ id: sent, job, args });
    });
  return { call, end };
}

/**
 * @template {JobTable} Jobs
 * @param {() => Worker} spawn Starts a script that calls {@link serve}. Bundlers must see its `new Worker(new URL(…))`.
 * @param {() => Promise<WebAssembly.Module>} [compile] Absent for jobs that need no wasm.
 * @returns {WithWorker<Jobs>}
 */
export function workerHost(spawn, compile) {
  return async (use, signal) => {
    const module = await compile?.();
    signal?.throwIfAborted();
    const { call, end } = connect(spawn());
    const abort = () => end(signal?.reason);
    signal?.addEventListener('abort', abort);
    try {
      await call(LOAD, module);
      return await use(call);
    } finally {
      signal?.removeEventListener('abort', abort);
      end(new Error('The worker has ended.'));
    }
  };
}

/**
 * In a worker: answers its host's calls.
 * @param {(module: WebAssembly.Module) => Promise<JobTable>} load Starts the wasm module, and gives the jobs.
 */
export function serve(load) {
  /** @type {JobTable} */
  const jobs = { [LOAD]: async (module) => void Object.assign(jobs, await load(module)) };
  addEventListener('message', async ({ data: { id, job, args } }) => {
    try {
      postMessage({ id, result: await jobs[job](...args) });
    } catch (error) {
      postMessage({ id, error: error instanceof WebAssembly.RuntimeError ? TRAPPED : messageOf(error) });
    }
  });
}
