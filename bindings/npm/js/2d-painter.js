// Paints frames of fog into RGBA images with a texel for each of the fog's, in any of the four looks.
import { Clouds } from './2d-clouds.js';
import { Fade } from './2d-fade.js';
import { ACCENTS, Palette, saturate, smoothstep } from './2d-palette.js';

/** @import { FogFrame, Layout, Settings, TexelRect } from './types.js' */

const IN_SIGHT = 0xffff;
/** Times a second that each row of clouds is redrawn. They take 25 s to drift their own width, so more would not show. */
const CLOUD_RATE = 4;
/** Rows of clouds that are redrawn together. */
const CLOUD_BAND = 32;
/** Half the width of the outline's line, in texels. */
const HALF_LINE = 0.55;

/** The palette's accent for each density of cloud. */
const BILLOWS = Uint8Array.from({ length: 256 }, (_, density) => Math.round(Math.sqrt(smoothstep(0.25, 0.85, density / 255)) * (ACCENTS - 1)));
/** The outline's sharp edge of explored ground. */
const SHARPENED = Uint8Array.from({ length: 256 }, (_, explored) => Math.round(255 * smoothstep(0.45, 0.55, explored / 255)));

/** A cloud's soft edge has only this many levels, which its wisps hide, so that there are few colours to work out. */
const FRAYED_STEPS = 31;

/** A level of sight or explored ground for each `density << 8 | level`. Only the soft edge is frayed: 0 and 255 stay so. */
const frayingTable = () =>
  Uint8Array.from({ length: 1 << 16 }, (_, index) => {
    const [density, level] = [(index >> 8) / 255, (index & 255) / 255];
    const frayed = saturate(level + (0.5 - density) * 4 * level * (1 - level));
    return Math.round(255 * (Math.round(Math.sqrt(frayed) * FRAYED_STEPS) / FRAYED_STEPS) ** 2);
  });

export class Painter {
  /** To lay over the picture. */
  overlay;
  /** To blend by saturation under that, in the look `desaturate`. */
  grey;
  #settings;
  #palette;
  #fade;
  #clouds;
  #frayed;
  /** The next band of clouds, and how many are due. */
  #sweep = { band: 0, due: 0 };
  #isBlank = true;

  /**
   * @param {Readonly<Settings>} settings
   * @param {Layout} layout
   */
  constructor(settings, layout) {
    this.#settings = settings;
    this.#palette = new Palette(settings);
    this.#fade = new Fade(layout);
    this.#clouds = settings.look === 'cloud' ? new Clouds(layout) : undefined;
    this.#frayed = this.#clouds ? frayingTable() : new Uint8Array();
    this.overlay = new ImageData(layout.width, layout.height);
    this.grey = settings.look === 'desaturate' ? new ImageData(layout.width, layout.height) : undefined;
  }

  /**
   * Brings the images up to date, and gives the parts of them that were painted.
   * @param {FogFrame} frame
   * @param {number} seconds Since the last call.
   * @param {TexelRect} [view] The part that must be right at once.
   */
  paint(frame, seconds, view) {
    const { look, revealAll } = this.#settings;
    let rects = revealAll ? [] : this.#fade.update(frame, this.#isBlank ? undefined : view);
    if (this.#isBlank) {
      if (revealAll) this.#fade.states.fill(IN_SIGHT);
      rects = [{ x: 0, y: 0, width: this.overlay.width, height: this.overlay.height }];
      this.#clouds?.redraw(rects[0]);
      this.#isBlank = false;
    } else if (this.#clouds && !revealAll) {
      rects.push(...this.#drift(this.#clouds, seconds));
    } else if (look === 'outline') {
      // The line depends on the texels around it.
      rects = rects.map((rect) => this.#grown(rect));
    }
    const [overlay, grey] = [this.overlay, this.grey].map((image) => image && new Uint32Array(image.data.buffer));
    for (const { x, y, width, height } of rects) {
      for (let row = y; overlay && row < y + height; row++) {
        const first = row * this.overlay.width + x;
        if (this.#clouds) this.#paintClouds(overlay, first, first + width, this.#clouds.density);
        else if (look === 'outline') this.#paintOutline(overlay, row, x, x + width);
        else this.#paintPlain(overlay, first, first + width, grey);
      }
    }
    return rects;
  }

  /** @param {TexelRect} rect */
  #grown({ x, y, width, height }) {
    const [left, top] = [Math.max(x - 1, 0), Math.max(y - 1, 0)];
    return { x: left, y: top, width: Math.min(x + width + 1, this.overlay.width) - left, height: Math.min(y + height + 1, this.overlay.height) - top };
  }

  /**
   * Moves the clouds on in a few bands at a time, so that every frame costs the same. Gives those bands.
   * @param {Clouds} clouds
   * @param {number} seconds
   */
  #drift(clouds, seconds) {
    const [{ width, height }, sweep, redrawn] = [this.overlay, this.#sweep, /** @type {TexelRect[]} */ ([])];
    const bands = Math.ceil(height / CLOUD_BAND);
    clouds.advance(seconds);
    for (sweep.due = Math.min(sweep.due + seconds * CLOUD_RATE * bands, bands); sweep.due >= 1; sweep.due--) {
      const y = sweep.band * CLOUD_BAND;
      redrawn.push({ x: 0, y, width, height: Math.min(CLOUD_BAND, height - y) });
      sweep.band = (sweep.band + 1) % bands;
    }
    for (const band of redrawn) clouds.redraw(band);
    return redrawn;
  }

  /** @type {(texels: Uint32Array, first: number, end: number, greys?: Uint32Array) => void} */
  #paintPlain(texels, first, end, greys) {
    const { states } = this.#fade;
    const { overlay, grey } = this.#palette;
    for (let at = first; at < end; at++) texels[at] = overlay[states[at]] || this.#palette.learn(states[at]);
    if (greys) for (let at = first; at < end; at++) greys[at] = grey[states[at]];
  }

  /** @type {(texels: Uint32Array, first: number, end: number, density: Uint8Array) => void} */
  #paintClouds(texels, first, end, density) {
    const { states } = this.#fade;
    const { overlay } = this.#palette;
    const frayed = this.#frayed;
    for (let at = first; at < end; at++) {
      const row = density[at] << 8;
      const state = frayed[row | (states[at] & 255)] | (frayed[row | (states[at] >> 8)] << 8) | (BILLOWS[row >> 8] << 16);
      texels[at] = overlay[state] || this.#palette.learn(state);
    }
  }

  /** @type {(texels: Uint32Array, row: number, left: number, right: number) => void} */
  #paintOutline(texels, row, left, right) {
    const { states } = this.#fade;
    const { overlay } = this.#palette;
    const { width, height } = this.overlay;
    const up = row > 0 ? width : 0;
    const down = row + 1 < height ? width : 0;
    for (let column = left, at = row * width + left; column < right; column++, at++) {
      const across = (states[column + 1 < width ? at + 1 : at] & 255) - (states[column > 0 ? at - 1 : at] & 255);
      const along = (states[at + down] & 255) - (states[at - up] & 255);
      const sight = states[at] & 255;
      let state = SHARPENED[states[at] >> 8] << 8;
      if (across === 0 && along === 0) {
        state |= sight > 127 ? 255 : 0;
      } else {
        const slope = Math.sqrt(across * across + along * along) / 255;
        // Texels from the line where half is seen, negative in fog. A shader has many pixels for one texel; here
        // both edges are spread over a whole one, or they would show steps.
        const away = (sight / 255 - 0.5) / Math.max(slope / 2, 0.01);
        const line = saturate(HALF_LINE + 0.5 - Math.abs(away)) * smoothstep(0, 0.02, slope);
        state |= Math.round(255 * saturate(away + 0.5)) | (Math.round(line * (ACCENTS - 1)) << 16);
      }
      texels[at] = overlay[state] || this.#palette.learn(state);
    }
  }
}
