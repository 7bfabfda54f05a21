// Starts workers and calls their jobs. Their wasm module is fetched when it is first needed.

/** @typedef {typeof import('./worker.js').jobs} Jobs */
/** @typedef {<J extends keyof Jobs>(job: J, ...args: Parameters<Jobs[J]>) => Promise<Awaited<ReturnType<Jobs[J]>>>} Call */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  try {
    const response = await fetch(new URL('../wasm/fogline-worker_bg.wasm', import.meta.url));
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    compiled = undefined;
    throw new Error(`The importer could not be loaded (${/** @type {Error} */ (cause).message}). Try again.`, { cause });
  }
}

/**
 * Lends `use` a worker, and ends it afterwards, which is the only way to get its memory back.
 * @template T
 * @param {(call: Call) => Promise<T>} use
 * @param {AbortSignal} [signal] Ends the worker at once, and rejects its jobs.
 * @returns {Promise<T>}
 */
export async function withWorker(use, signal) {
  const module = await (compiled ??= compile());
  signal?.throwIfAborted();
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: unknown) => void}>} */
  const waiting = new Map();
  let sent = 0;
  /** @type {unknown} */
  let ended;

  /** @param {unknown} reason */
  const end = (reason) => {
    ended = reason;
    worker.terminate();
    for (const { reject } of waiting.values()) reject(reason);
  };
  const abort = () => end(signal?.reason);
  signal?.addEventListener('abort', abort);
  worker.onerror = (event) => {
    event.preventDefault();
    end(new Error(`A worker stopped: ${event.message || 'its script could not be loaded'}.`));
  };
  worker.onmessage = ({ data: { id, result, error } }) => {
    if (error === undefined) waiting.get(id)?.resolve(result);
    else waiting.get(id)?.reject(new Error(error));
    waiting.delete(id);
  };

  /** @type {Call} */
  const call = (job, ...args) =>
    new Promise((resolve, reject) => {
      if (ended) return reject(ended);
      waiting.set((sent += 1), { resolve, reject });
      worker.postMessage({ id: sent, job, args });
    });

  try {
    await call('load', module);
    return await use(call);
  } finally {
    signal?.removeEventListener('abort', abort);
    end(new Error('The worker has ended.'));
  }
}

/**
 * Files as a worker takes them: each with its path in the folder that was picked.
 * @param {Iterable<File>} files
 * @returns {[string, Blob][]}
 */
export const withPaths = (files) => Array.from(files, (file) => [file.webkitRelativePath || file.name, file]);
