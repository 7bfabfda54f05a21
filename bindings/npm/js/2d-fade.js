// The fade between a frame's two images, worked out only in the blocks where they differ.

/** @import { FogFrame, TexelRect } from './types.js' */

/** Texels on a block's side. */
const BLOCK = 32;
/** The whole of a blend, as a weight. */
const WHOLE = 256;
/** A block's flags: it must be blended again; its two images differ. */
const [STALE, FADING] = [1, 2];
/** Out of view, each row of blocks has its turn once in this many frames. */
const TURNS = 8;

/** Blends four bytes, two at a time with room between them for the products. @type {(from: number, to: number, weight: number) => number} */
function blended(from, to, weight) {
  const even = Math.imul(from & 0x00ff00ff, WHOLE - weight) + Math.imul(to & 0x00ff00ff, weight) + 0x00800080;
  const odd = Math.imul((from >>> 8) & 0x00ff00ff, WHOLE - weight) + Math.imul((to >>> 8) & 0x00ff00ff, weight) + 0x00800080;
  return ((even >>> 8) & 0x00ff00ff) | (odd & 0xff00ff00);
}

/** @param {Uint8Array | Uint16Array} array */
const viewOf = ({ buffer, byteOffset, byteLength }) => new DataView(buffer, byteOffset, byteLength);

/**
 * Adds `rect` to a list, as one with the last if it goes on from there to the right.
 * @type {(rects: TexelRect[], rect: TexelRect) => void}
 */
function append(rects, rect) {
  const last = rects.at(-1);
  if (!last || last.x + last.width !== rect.x || Math.floor(last.y / BLOCK) !== Math.floor(rect.y / BLOCK)) return void rects.push(rect);
  const [top, bottom] = [Math.min(last.y, rect.y), Math.max(last.y + last.height, rect.y + rect.height)];
  Object.assign(last, { y: top, width: last.width + rect.width, height: bottom - top });
}

export class Fade {
  /** The blend, as `explored << 8 | sight` for each texel. */
  states;
  #width;
  #height;
  #columns;
  #blocks;
  #weight = WHOLE;
  #turn = 0;

  /**
   * Its size may be less than the frames', whose other floors are then left out.
   * @param {{width: number, height: number}} size
   */
  constructor({ width, height }) {
    this.#width = width;
    this.#height = height;
    this.#columns = Math.ceil(width / BLOCK);
    this.states = new Uint16Array(width * height);
    this.#blocks = new Uint8Array(this.#columns * Math.ceil(height / BLOCK)).fill(STALE);
  }

  /**
   * Blends `frame`, and gives the parts of `states` that this changed.
   * @param {FogFrame} frame
   * @param {TexelRect} [view] What lies over a block's width outside it waits for its turn.
   */
  update(frame, view) {
    for (const rect of frame.changed) this.#outdate(rect);
    const weight = Math.round(frame.blend * WHOLE);
    const due = weight === this.#weight ? STALE : STALE | FADING;
    this.#weight = weight;
    this.#turn = (this.#turn + 1) % TURNS;
    const images = { previous: viewOf(frame.previous), current: viewOf(frame.current), states: viewOf(this.states), stride: frame.width };
    /** @type {TexelRect[]} */
    const changed = [];
    for (let block = 0; block < this.#blocks.length; block++) {
      if (!(this.#blocks[block] & due)) continue;
      const row = Math.floor(block / this.#columns);
      const [x, y] = [(block % this.#columns) * BLOCK, row * BLOCK];
      const isInView = !view || (x + 2 * BLOCK > view.x && x - BLOCK < view.x + view.width && y + 2 * BLOCK > view.y && y - BLOCK < view.y + view.height);
      this.#blocks[block] = isInView || row % TURNS === this.#turn ? this.#blend(images, x, y, changed) : STALE;
    }
    return changed;
  }

  /** @param {TexelRect} rect */
  #outdate({ x, y, width, height }) {
    const [right, bottom] = [Math.min(x + width, this.#width), Math.min(y + height, this.#height)];
    for (let row = Math.floor(y / BLOCK); row * BLOCK < bottom; row++) {
      for (let column = Math.floor(x / BLOCK); column * BLOCK < right; column++) this.#blocks[row * this.#columns + column] |= STALE;
    }
  }

  /**
   * Blends the block at (x, y), adds those of its rows that changed to `changed`, and gives its flags.
   * @type {(images: {previous: DataView, current: DataView, states: DataView, stride: number}, x: number, y: number, changed: TexelRect[]) => number}
   */
  #blend({ previous, current, states, stride }, x, y, changed) {
    const width = Math.min(BLOCK, this.#width - x);
    const bottom = Math.min(y + BLOCK, this.#height);
    const weight = this.#weight;
    let differs = 0;
    let first = bottom;
    let last = -1;
    for (let row = y; row < bottom; row++) {
      let changes = 0;
      let byte = 2 * (row * stride + x);
      let at = 2 * (row * this.#width + x);
      // Two texels at a time, and then any that is left over.
      for (const end = at + 2 * width - 2; at < end; at += 4, byte += 4) {
        const from = previous.getInt32(byte, true);
        const to = current.getInt32(byte, true);
        const pair = from === to ? to : blended(from, to, weight);
        differs |= from ^ to;
        changes |= pair ^ states.getInt32(at, true);
        states.setInt32(at, pair, true);
      }
      if (width % 2 === 1) {
        const [from, to] = [previous.getUint16(byte, true), current.getUint16(byte, true)];
        differs |= from ^ to;
        changes |= blended(from, to, weight) ^ states.getUint16(at, true);
        states.setUint16(at, blended(from, to, weight), true);
      }
      if (changes) first = Math.min(first, (last = row));
    }
    if (last >= first) append(changed, { x, y: first, width, height: last + 1 - first });
    return differs ? FADING : 0;
  }
}
