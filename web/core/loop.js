// Decides when the app runs a frame: never behind another on the GPU, and not in a hidden tab.
import { messageOf } from '../common/errors.js';
import { Pacing, QUICK_MS } from './pacing.js';
import { Resolution } from './resolution.js';

/** @import { Emitter } from './events.js' */
/** @import { App } from './wasm.js' */

/** What `App.frame` reports. */
const DREW = 1;
const ACTIVE = 2;
/** A still scene is looked at this often, for timers such as a flare's; nothing is drawn. */
const IDLE_MS = 100;
const WAITING_MS = 15;
/** Frames with no longer gap between them than this are one motion. */
const GAP_MS = 300;
/** A longer frame slows the game down, rather than letting units jump. */
const LONGEST_STEP = 0.5;

export class Loop {
  /** While above 0, time stands still and frames only bring the picture up to date. */
  settling = 0;
  /** While above 0, something else has the GPU. */
  suspended = 0;
  frames = 0;
  quality = 'auto';
  /** Called on every turn, before the frame. @type {Set<() => void>} */
  turns = new Set();
  /** @type {Set<{check: () => unknown, resolve: (value: any) => void, reject: (error: unknown) => void}>} */
  #waiters = new Set();
  /** @type {{cancel: () => void, idle: boolean} | null} */
  #next = null;
  #last = performance.now();
  #animating = false;
  /** Frames of the present motion, and when the GPU was last at work on one. */
  #run = 0;
  #busyAt = 0;
  #crashed = false;
  #pacing = new Pacing();
  #size = { width: 0, height: 0 };
  #app;
  #events;

  /**
   * @param {App} app
   * @param {{canvas: HTMLCanvasElement, info: {software: boolean}}} backend
   * @param {Emitter} events
   */
  constructor(app, backend, events) {
    this.#app = app;
    this.#events = events;
    this.resolution = new Resolution(backend.info.software);
    const measure = () => {
      this.#size = { width: backend.canvas.clientWidth, height: backend.canvas.clientHeight };
      this.wake();
    };
    const observer = new ResizeObserver(measure);
    observer.observe(backend.canvas);
    events.on('backend', () => observer.observe(backend.canvas));
    this.measure = measure;
    measure();
    document.addEventListener('visibilitychange', () => {
      this.#last = performance.now();
      this.#reschedule();
    });
  }

  /** Whether the tab is hidden and no script is waiting for an answer. */
  get resting() {
    return document.hidden && !this.#waiters.size;
  }

  /** Asks for a turn soon. */
  wake() {
    if (this.#next && !this.#next.idle) return;
    this.#reschedule();
  }

  /**
   * Runs turns until `check` gives something other than undefined, or throws, or the page fails.
   * @template T
   * @param {() => T | undefined} check
   * @returns {Promise<T>}
   */
  until(check) {
    return new Promise((resolve, reject) => {
      this.#waiters.add({ check, resolve, reject });
      this.#reschedule();
    });
  }

  /**
   * Runs turns until `promise` is settled. WebGL2 finishes readbacks only when it is polled.
   * @template T
   * @param {Promise<T>} promise
   * @param {() => boolean} [abandoned] Gives up with null once this holds.
   */
  async during(promise, abandoned) {
    let done = false;
    const finish = () => {
      done = true;
      this.#reschedule();
    };
    promise.then(finish, finish);
    await this.until(() => done || abandoned?.() || undefined);
    return abandoned?.() ? null : promise;
  }

  #reschedule(idle = false) {
    this.#next?.cancel();
    this.#next = null;
    if (this.resting) return;
    const turn = () => this.#turn();
    const hurried = this.#waiters.size > 0 && (this.settling > 0 || this.suspended > 0 || !this.#animating);
    if (hurried || idle || document.hidden) {
      const timer = setTimeout(turn, idle ? (this.#waiters.size ? WAITING_MS : IDLE_MS) : 1);
      this.#next = { cancel: () => clearTimeout(timer), idle };
    } else {
      const request = requestAnimationFrame(turn);
      this.#next = { cancel: () => cancelAnimationFrame(request), idle };
    }
  }

  #turn() {
    this.#next = null;
    if (this.resting) return;
    let active = false;
    try {
      active = !this.#crashed && this.#frame();
    } catch (error) {
      this.#crashed = true;
      console.error(error);
      const message = `Fogline stopped on an internal error (${messageOf(error)}). Reload the page.`;
      this.#events.fail({ kind: 'internal', message, fatal: true, retry: false });
    }
    this.#answerWaiters();
    if (!this.#next && !this.#crashed) this.#reschedule(!active && !this.settling);
  }

  /** @returns {boolean} Whether the next turn should come at once. */
  #frame() {
    const app = this.#app;
    for (const turn of this.turns) turn();
    const [inFlight, now] = [app.poll(), performance.now()];
    if (inFlight || this.#animating) this.#busyAt = now;
    if (this.settling || now - this.#busyAt > GAP_MS) {
      this.#run = 0;
      this.resolution.interrupt();
    }
    const { width, height } = this.#size;
    const [columns, rows] = this.resolution.size(width, height, devicePixelRatio, this.quality, this.#run > 1);
    app.resize(columns, rows, columns / Math.max(width, 1));
    const gpu = { inFlight, frameMs: app.frameMs(), lag: app.reportLag() };
    if (this.suspended || !this.#pacing.allows(now, gpu)) return true;

    const dt = Math.min((now - this.#last) / 1000, LONGEST_STEP);
    this.#last = now;
    const report = app.frame(dt, this.settling > 0);
    if (report) this.#pacing.submitted(now);
    if (report & DREW) {
      if (this.#run > 2) this.resolution.record(this.#pictureMs(this.#pacing.cost(gpu)));
      this.#run += 1;
      this.#busyAt = now;
      this.frames += 1;
      this.#events.emit('frame', { dt });
    }
    this.#animating = Boolean(report & ACTIVE);
    this.flushEvents();
    return report !== 0;
  }

  /**
   * A frame's time without its sight update, which a smaller picture would not shorten.
   * @param {number} ms
   */
  #pictureMs(ms) {
    if (ms < QUICK_MS || !this.#animating) return ms;
    /** @type {[string, number][]} */
    const passes = Object.entries(JSON.parse(this.#app.stats()).passes);
    return passes.reduce((left, [name, time]) => (/project|cpuFrame/.test(name) ? left : left - time), ms);
  }

  /** Passes on what the app has to tell. */
  flushEvents() {
    const events = this.#app.takeEvents();
    for (const [event, detail] of events ? JSON.parse(events) : []) this.#events.emit(event, detail);
  }

  #answerWaiters() {
    for (const waiter of [...this.#waiters]) {
      try {
        const { fatal } = this.#events;
        if (fatal) throw new Error(fatal.message);
        const value = waiter.check();
        if (value === undefined) continue;
        waiter.resolve(value);
      } catch (error) {
        waiter.reject(error);
      }
      this.#waiters.delete(waiter);
    }
  }
}
