// Picks WebGPU or WebGL2, loads that build alone, gets a new device when one is lost, and falls back
// to WebGL2 when WebGPU cannot build a pipeline.
import { messageOf } from '../common/errors.js';
import { sleep } from '../common/download.js';

/** @import { Emitter } from './events.js' */
/** @import { Failure } from './types.js' */
/** @import { App, Connection, Module } from './wasm.js' */
/** @typedef {{backend: 'webgpu' | 'webgl2', adapter: string, software: boolean}} Adapter */
/** @typedef {Pick<Failure, 'kind' | 'message'>} Lack */

const MODULES = { webgpu: 'wasm/fogline-webgpu.js', webgl2: 'wasm/fogline-webgl.js' };
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|softpipe|software|basic render/i;
/** Pauses before each attempt at a new device, in ms. A driver that resets needs a few seconds. */
const RECONNECT_PAUSES = [0, 500, 1500, 4000];
/** So many losses within a minute mean that the page itself brings the device down. */
const LOSSES = 6;
/** How a browser words a pipeline that it cannot build, or a part of one. */
const UNBUILT = /pipeline|shader|bind ?group ?layout/i;
const ADVICE =
  'Use a current Chrome, Edge, Safari or Firefox, and turn on hardware acceleration in its settings.';

/** What the WebGL2 build does not do. */
export const UNAVAILABLE = ['exposure (photo mode, and how fast stealth meters fill)', 'GPU timings of each pass'];

/** @returns {Promise<Adapter | Lack>} */
async function findWebGpu() {
  if (!navigator.gpu) {
    const message = isSecureContext ? 'This browser has no WebGPU' : 'WebGPU needs HTTPS or localhost';
    return { kind: 'no-webgpu', message };
  }
  const found = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' }).catch(() => null);
  if (!found) return { kind: 'no-adapter', message: 'This browser offers no WebGPU adapter' };
  const { vendor, architecture, description, isFallbackAdapter } = found.info ?? {};
  const adapter = description || [vendor, architecture].filter(Boolean).join(' ') || 'unnamed adapter';
  return { backend: 'webgpu', adapter, software: Boolean(isFallbackAdapter) || SOFTWARE.test(adapter) };
}

/** @returns {Adapter | null} */
function findWebGl() {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) return null;
  let adapter = String(gl.getParameter(gl.RENDERER));
  // Only browsers that mask the plain name still want the extension to be used.
  const names = /webkit/i.test(adapter) && gl.getExtension('WEBGL_debug_renderer_info');
  if (names) adapter = String(gl.getParameter(names.UNMASKED_RENDERER_WEBGL));
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return { backend: 'webgl2', adapter, software: SOFTWARE.test(adapter) };
}

/**
 * @param {Adapter['backend']} backend
 * @returns {Promise<[Module, WebAssembly.Memory]>}
 */
async function load(backend) {
  const module = await import(new URL(MODULES[backend], document.baseURI).href);
  return [module, (await module.default()).memory];
}

export class Backend {
  /** @type {Adapter} */
  info = { backend: 'webgpu', adapter: 'none', software: false };
  /** Counts devices, so that work begun on a lost one can be told apart. */
  generation = 0;
  connected = false;
  /** @type {{app: App, module: Module, memory: WebAssembly.Memory} | undefined} */
  #wasm;
  /** @type {number[]} */
  #losses = [];
  /** Fills the app of another build, before it takes over. @type {(from: App, to: App) => void} */
  handOver = () => {};
  /** Calls the app of the build that is in use. */
  #app = /** @type {App} */ (
    new Proxy({}, { get: (_, name) => Reflect.get(Object(this.#wasm?.app), name)?.bind(this.#wasm?.app) })
  );
  #events;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Emitter} events
   */
  constructor(canvas, events) {
    /** A fallback replaces it, since a canvas keeps the first kind of context that it gives. */
    this.canvas = canvas;
    this.#events = events;
    this.#watchContext();
  }

  #watchContext() {
    this.canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // Without this the browser never restores the context.
      this.#onLost('the WebGL context was lost');
    });
    this.canvas.addEventListener('webglcontextrestored', () => this.#reconnect());
  }

  get wasmBytes() {
    return this.#wasm?.memory.buffer.byteLength ?? 0;
  }

  /**
   * Gives the app even where no device can be had, so that settings and links still work.
   * @param {Adapter['backend']} [wanted]
   */
  async start(wanted) {
    /** @type {Adapter | Lack} */
    let found = wanted === 'webgl2' ? { kind: 'no-webgpu', message: 'The link turns WebGPU off' } : await findWebGpu();
    if ('backend' in found) {
      const refusal = await this.#open(found);
      if (!refusal) return this.#app;
      found = { kind: 'no-adapter', message: `WebGPU gave no device (${refusal})` };
    }
    const fallback = findWebGl();
    const refusal = fallback ? await this.#open(fallback) : 'it is missing or turned off';
    if (!this.#wasm) await this.#load('webgpu');
    this.#report(found, refusal);
    return this.#app;
  }

  /**
   * @param {Lack} lack Why there is no WebGPU.
   * @param {string} [refusal] Why there is no WebGL2 either.
   */
  #report({ kind, message: why }, refusal) {
    if (refusal) {
      const message = `${why}, and WebGL2 does not work either: ${refusal}. ${ADVICE}`;
      this.#events.fail({ kind, message, fatal: true, retry: false });
    } else {
      this.#events.notice('backend', `${why}, so the page draws with WebGL2. Unavailable: ${UNAVAILABLE.join('; ')}.`);
    }
  }

  /** @param {string} cause */
  async #fallBack(cause) {
    console.warn(cause);
    this.#disconnect();
    const info = findWebGl();
    const refusal = info ? await this.#switchTo(info).catch(messageOf) : 'it is missing or turned off';
    this.#report({ kind: 'no-adapter', message: 'WebGPU could not build a pipeline on this device' }, refusal);
  }

  /** @param {Adapter} info */
  async #switchTo(info) {
    const [module, memory] = await load(info.backend);
    const app = new module.App();
    this.handOver(this.#app, app);
    const canvas = /** @type {HTMLCanvasElement} */ (this.canvas.cloneNode());
    this.canvas.replaceWith(canvas);
    [this.#wasm, this.info, this.canvas] = [{ module, memory, app }, info, canvas];
    this.#watchContext();
    this.#events.emit('backend', { backend: info.backend });
    return this.#connect();
  }

  #disconnect() {
    this.connected = false;
    this.generation += 1;
    this.#app.detach();
  }

  /** @param {Adapter['backend']} backend */
  async #load(backend) {
    const [module, memory] = await load(backend);
    this.#wasm = { module, memory, app: new module.App() };
  }

  /**
   * @param {Adapter} info
   * @returns {Promise<string | undefined>} Why there is no device.
   */
  async #open(info) {
    this.info = info;
    await this.#load(info.backend);
    return this.#connect();
  }

  /** @returns {Promise<string | undefined>} Why there is no device. */
  async #connect() {
    const generation = ++this.generation;
    /** @param {string} cause */
    const onLost = (cause) => generation === this.generation && this.#onLost(cause);
    /** @param {string} cause */
    const onError = (cause) => {
      if (generation !== this.generation || !this.connected) return;
      if (this.info.backend === 'webgpu' && UNBUILT.test(cause)) return void this.#fallBack(cause);
      reportError(new Error(cause));
      this.#events.notice('gpu', `The GPU refused a command: ${cause.slice(0, 300)}`);
    };
    /** Both can be called while the app is running, and must not enter it again. */
    const later = (/** @type {(cause: string) => void} */ call) => (/** @type {string} */ cause) =>
      void setTimeout(call, 0, cause);
    try {
      const { connect } = /** @type {{module: Module}} */ (this.#wasm).module;
      /** @type {Connection} */
      const connection = await connect(this.canvas, this.info.software, later(onLost), later(onError));
      this.#app.attach(connection);
      this.connected = true;
    } catch (error) {
      return messageOf(error);
    }
  }

  /** @param {string} cause */
  #onLost(cause) {
    if (!this.connected) return;
    this.#disconnect();
    const now = performance.now();
    this.#losses = [...this.#losses.filter((then) => now - then < 60_000), now];
    if (this.#losses.length >= LOSSES) return this.#giveUp('it keeps being lost');
    const message = `The graphics device was lost (${cause || 'no reason given'}). Getting a new one…`;
    this.#events.fail({ kind: 'device-lost', message, fatal: false, retry: false });
    if (this.info.backend === 'webgpu') return void this.#reconnect();
    const { generation } = this;
    setTimeout(() => generation === this.generation && this.#giveUp('the browser did not restore it'), 10_000);
  }

  async #reconnect() {
    let refusal;
    for (const pause of RECONNECT_PAUSES) {
      await sleep(pause);
      refusal = await this.#connect();
      if (!refusal) return this.#events.recover('device-lost');
    }
    this.#giveUp(refusal);
  }

  /** @param {string} [cause] */
  #giveUp(cause) {
    const message = `The graphics device was lost, and no new one could be had: ${cause}. Reload the page.`;
    this.#events.fail({ kind: 'device-lost', message, fatal: true, retry: false });
  }
}
