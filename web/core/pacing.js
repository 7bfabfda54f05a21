// Decides whether another frame may be submitted, from what the browser says of the GPU's work.

/** A device this quick may work on two frames at once; waiting for each would halve its rate. */
export const QUICK_MS = 25;
/** The shortest time between two frames of a display. */
const REFRESH_MS = 8;

/**
 * Most browsers say at once when work is finished. Firefox says so on a timer, whose period is `lag`, so a frame
 * seems to take that long on any GPU. There, several frames are spread over each period: more while the GPU keeps
 * up, and half as many when it does not.
 */
export class Pacing {
  /** Frames in one period. */
  #window = 1;
  #inFlight = 0;
  #submittedAt = -Infinity;

  /**
   * @param {number} now
   * @param {{inFlight: number, frameMs: number, lag: number}} gpu Unfinished submissions, and the time from the
   *   start of the latest finished frame until it was reported.
   */
  allows(now, { inFlight, frameMs, lag }) {
    if (!lag) return inFlight <= (frameMs < QUICK_MS ? 1 : 0);
    if (inFlight < this.#inFlight) {
      const keepsUp = frameMs <= lag / this.#window + QUICK_MS;
      this.#window = keepsUp ? Math.min(this.#window + 1, lag / REFRESH_MS) : Math.max(1, this.#window / 2);
    }
    this.#inFlight = inFlight;
    const isDue = now - this.#submittedAt >= lag / this.#window - REFRESH_MS;
    return inFlight === 0 || (isDue && inFlight < this.#window);
  }

  /** @param {number} now */
  submitted(now) {
    this.#submittedAt = now;
    this.#inFlight += 1;
  }

  /**
   * The least that a frame can have cost, given that it may have waited a frame's time to be reported.
   * @param {{frameMs: number, lag: number}} gpu
   */
  cost({ frameMs, lag }) {
    return Math.max(0, frameMs - lag / this.#window);
  }
}
