// The changed parts of images, packed into one buffer on one thread and laid into copies on another.

/** @import { FogFrame, TexelRect } from './types.js' */

/** @typedef {Pick<FogFrame, 'width' | 'height' | 'changed'>} Changes */
/** @typedef {Changes & {start: number, end: number}} PackedImages The bytes of the buffer that hold those parts, image by image. */

/**
 * Where each row of the changed parts starts and ends in an image's bytes.
 * @param {Changes} changes
 * @param {number} texelBytes
 */
function* rowsOf({ width, changed }, texelBytes) {
  for (const rect of changed) {
    for (let y = rect.y; y < rect.y + rect.height; y++) yield [(y * width + rect.x) * texelBytes, (y * width + rect.x + rect.width) * texelBytes];
  }
}

/** @param {(Changes & {images: ArrayBufferView[]})[]} groups Each has images of one size, which change together. */
export function packChanges(groups) {
  /** @type {Uint8Array[]} */
  const rows = [];
  let end = 0;
  const packed = groups.map(({ width, height, changed, images }) => {
    const start = end;
    for (const { buffer, byteOffset, byteLength } of images) {
      for (const [first, last] of rowsOf({ width, height, changed }, byteLength / (width * height))) {
        rows.push(new Uint8Array(buffer, byteOffset + first, last - first));
        end += last - first;
      }
    }
    return { width, height, changed, start, end };
  });
  const bytes = new Uint8Array(end);
  let written = 0;
  for (const row of rows) {
    bytes.set(row, written);
    written += row.length;
  }
  return { buffer: bytes.buffer, packed };
}

/** The changes that are remembered. A reader that is further behind takes the whole image. */
const KEPT_CHANGES = 4;

/** Images of one size, and where they have changed for each of their readers. */
export class FedImages {
  /** @type {Uint8Array[]} */
  images;
  #texelBytes;
  #size = { width: 1, height: 1 };
  #revision = 0;
  /** @type {TexelRect[][]} The latest revisions' changes, oldest first. */
  #changes = [];
  /** @type {WeakMap<Changes, number>} */
  #revisionsRead = new WeakMap();

  /**
   * @param {number} count
   * @param {number} texelBytes
   */
  constructor(count, texelBytes) {
    this.images = Array.from({ length: count }, () => new Uint8Array(texelBytes));
    this.#texelBytes = texelBytes;
  }

  /**
   * @param {PackedImages} packed
   * @param {ArrayBuffer} buffer
   */
  unpack(packed, buffer) {
    const { width, height, changed } = packed;
    if (width !== this.#size.width || height !== this.#size.height) {
      this.replace(packed, this.images.map(() => new Uint8Array(width * height * this.#texelBytes)));
    } else if (changed.length > 0) {
      this.#revision++;
      this.#changes = [...this.#changes, changed].slice(-KEPT_CHANGES);
    }
    let read = packed.start;
    for (const image of this.images) {
      for (const [first, last] of rowsOf(packed, this.#texelBytes)) {
        image.set(new Uint8Array(buffer, read, last - first), first);
        read += last - first;
      }
    }
  }

  /**
   * @param {{width: number, height: number}} size
   * @param {ArrayLike<number>[]} images They are copied.
   */
  replace({ width, height }, images) {
    [this.#size, this.images, this.#changes] = [{ width, height }, images.map((image) => new Uint8Array(image)), []];
    this.#revision++;
  }

  /**
   * The size, and what has changed since an earlier answer.
   * @template {object} T
   * @param {Changes | undefined} last
   * @param {T} rest The answer's other properties.
   * @returns {Changes & T}
   */
  since(last, rest) {
    const behind = this.#revision - ((last && this.#revisionsRead.get(last)) ?? -Infinity);
    const changed = behind > this.#changes.length ? [{ x: 0, y: 0, ...this.#size }] : this.#changes.slice(this.#changes.length - behind).flat();
    const answer = { ...this.#size, changed, ...rest };
    this.#revisionsRead.set(answer, this.#revision);
    return answer;
  }
}
