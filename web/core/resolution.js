// Sizes the picture from the canvas, the pixel ratio and the device's speed.

/** Shares of the full resolution, along one side. */
const STEPS = [1, 0.8, 0.64, 0.5, 0.4];
/** Pixels that a picture starts with at most, and frame times in ms beyond which it shrinks and grows. */
const BUDGETS = {
  hardware: { pixels: 4.2e6, slow: 45, fast: 18 },
  software: { pixels: 0.45e6, slow: 250, fast: 0 },
};
/** Frames in a row that are judged together. */
const RUN = 8;
/** Fast runs in a row before the picture grows. It doubles each time, so that the size comes to rest. */
const PATIENCE = 16;

export class Resolution {
  /** Drawn pixels for each device pixel, along one side. */
  scale = 1;
  #step = 0;
  /** @type {number[]} */
  #times = [];
  #fastRuns = 0;
  #patience = PATIENCE;
  #budget;

  /** @param {boolean} software */
  constructor(software) {
    this.#budget = software ? BUDGETS.software : BUDGETS.hardware;
  }

  /**
   * The picture's width and height; both 0 for a canvas that has no area.
   * @param {number} width In CSS pixels.
   * @param {number} height
   * @param {number} ratio Device pixels for each CSS pixel.
   * @param {string} quality
   * @param {boolean} [moving] A picture that stays is worth its time, so only a moving one is lowered.
   */
  size(width, height, ratio, quality, moving = true) {
    if (width < 1 || height < 1) return [0, 0];
    const affordable = Math.min(1, Math.sqrt(this.#budget.pixels / (width * height)) / ratio);
    this.scale = { full: 1, half: 0.5 }[quality] ?? affordable * STEPS[moving ? this.#step : 0];
    return [width, height].map((side) => Math.max(1, Math.round(side * ratio * this.scale)));
  }

  /** @param {number} ms The time that a frame of an animation took. */
  record(ms) {
    if (this.#times.push(ms) < RUN) return;
    const median = this.#times.sort((a, b) => a - b)[RUN / 2];
    this.interrupt();
    this.#fastRuns = median < this.#budget.fast ? this.#fastRuns + 1 : 0;
    if (median > this.#budget.slow) {
      const steps = median > this.#budget.slow * 2 ? 2 : 1;
      this.#step = Math.min(this.#step + steps, STEPS.length - 1);
    } else if (this.#step > 0 && this.#fastRuns >= this.#patience) {
      this.#step -= 1;
      this.#fastRuns = 0;
      this.#patience *= 2;
    }
  }

  /** The animation has stopped. */
  interrupt() {
    this.#times.length = 0;
  }
}
