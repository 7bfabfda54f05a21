// The looks of shaders/fog/output/material.wgsl as colours to lay over a picture.
//
// There, fog keeps a share of the ground's light and adds its own, in linear light. A canvas blends sRGB bytes, where
// the same strengths would be much darker. So each colour here is the straight line in sRGB that fits that curve.

/** @import { Settings } from './types.js' */

/** @typedef {{kept: number, added: number[]}} Veil Takes a colour in linear light to `kept * colour + added`. */

/** Steps of a cloud's brightness, or of the cover of the outline's line. */
export const ACCENTS = 64;
/** The greys of the ground, in sRGB from 0 to 1, between which the line is fitted. */
const [DARK_GROUND, LIGHT_GROUND] = [0.2, 0.8];
const CLOUD_GLOW = [0.085, 0.095, 0.12];
const LINE_STRENGTH = 0.85;

/** @type {(value: number) => number} */
export const saturate = (value) => Math.min(Math.max(value, 0), 1);
/** @type {(from: number, to: number, share: number) => number} */
export const mix = (from, to, share) => from + (to - from) * share;
/** @type {(from: number, to: number, value: number) => number} */
export function smoothstep(from, to, value) {
  const share = saturate((value - from) / (to - from));
  return share * share * (3 - 2 * share);
}

/** @type {(value: number) => number} */
const toLinear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
/** @type {(light: number) => number} */
const toSrgb = (light) => (light <= 0.0031308 ? light * 12.92 : 1.055 * Math.min(light, 1) ** (1 / 2.4) - 0.055);
/** @type {(color: string) => number[]} */
const linearOf = (color) => [-6, -4, -2].map((at) => toLinear(Number.parseInt(color.slice(at).slice(0, 2), 16) / 255));

/** @type {(color: number[], strength: number) => Veil} */
const veilOf = (color, strength) => ({ kept: 1 - strength, added: color.map((light) => light * strength) });
/** @type {(from: Veil, to: Veil, share: number) => Veil} */
const mixVeils = (from, to, share) => ({ kept: mix(from.kept, to.kept, share), added: from.added.map((light, at) => mix(light, to.added[at], share)) });

const texelBytes = new Uint8ClampedArray(4);
const texelWord = new Uint32Array(texelBytes.buffer);

/**
 * A texel of `ImageData`. It is never 0, which marks a colour that is yet to be worked out.
 * @param {number[]} color sRGB, from 0 to 1.
 * @param {number} alpha
 */
function texelOf(color, alpha) {
  texelBytes.set([...color, alpha].map((share) => share * 255));
  if (texelWord[0] === 0) texelBytes[0] = 1;
  return texelWord[0];
}

/** @param {Veil} veil */
function overlayOf({ kept, added }) {
  const [dark, light] = [DARK_GROUND, LIGHT_GROUND].map((ground) => added.map((own) => toSrgb(kept * toLinear(ground) + own)));
  const middleGround = (DARK_GROUND + LIGHT_GROUND) / 2;
  const middle = added.map((own) => toSrgb(kept * toLinear(middleGround) + own));
  const slope = (light[1] - dark[1]) / (LIGHT_GROUND - DARK_GROUND);
  // The overlay's own colour cannot be darker than black or lighter than white.
  const through = Math.min(slope, Math.min(...middle) / middleGround, (1 - Math.max(...middle)) / (1 - middleGround));
  const alpha = saturate(1 - through);
  return texelOf(middle.map((value) => (alpha > 0 ? (value - through * middleGround) / alpha : 0)), alpha);
}

/** The colour of each state of fog, worked out when it is first drawn. A state is `accent << 16 | explored << 8 | sight`. */
export class Palette {
  #settings;
  #colors;
  /** The overlay's texel for each state, or 0. */
  overlay;
  /** The same for the grey that drains colour, in the look `desaturate`. */
  grey;

  /** @param {Readonly<Settings>} settings */
  constructor(settings) {
    const { look, unexploredColor, fogColor, sightColor } = (this.#settings = settings);
    this.#colors = [unexploredColor, fogColor, sightColor].map(linearOf);
    this.overlay = new Uint32Array((look === 'cloud' || look === 'outline' ? ACCENTS : 1) << 16);
    this.grey = new Uint32Array(look === 'desaturate' ? 1 << 16 : 0);
  }

  /**
   * Fills in a state's texels, and gives the overlay's.
   * @param {number} state
   */
  learn(state) {
    const { look, unexploredStrength, fogStrength, sightStrength } = this.#settings;
    const [unexploredColor, fogColor, sightColor] = this.#colors;
    const [sight, explored, accent] = [(state & 255) / 255, ((state >> 8) & 255) / 255, (state >> 16) / (ACCENTS - 1)];
    let [unexplored, dimmed] = [veilOf(unexploredColor, unexploredStrength), veilOf(fogColor, fogStrength)];
    if (look === 'desaturate') {
      dimmed = veilOf(fogColor, fogStrength ** 2);
    } else if (look === 'cloud') {
      // Steps are finest where the cloud is darkest, as the eye's are.
      const billow = accent ** 2;
      unexplored = veilOf(unexploredColor.map((light, at) => light + CLOUD_GLOW[at] * billow), unexploredStrength);
      dimmed = veilOf(fogColor.map((light, at) => light + CLOUD_GLOW[at] * billow * 0.7), fogStrength * (0.8 + 0.2 * billow));
    }
    const unseen = mixVeils(unexplored, dimmed, explored);
    const veil = mixVeils(unseen, veilOf(sightColor, sightStrength), sight);
    if (look === 'desaturate') {
      // Of the ground's light that is kept, the share that comes through fog is drained.
      const drained = veil.kept > 0 ? ((1 - sight) * unseen.kept) / veil.kept : 1;
      this.grey[state] = texelOf([0.5, 0.5, 0.5], drained * saturate(2 * fogStrength));
    }
    return (this.overlay[state] = overlayOf(look === 'outline' ? mixVeils(veil, veilOf(sightColor, 1), accent * LINE_STRENGTH) : veil));
  }
}
