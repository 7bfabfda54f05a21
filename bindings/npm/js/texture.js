// One of a frame's images as a three.js texture, of which only the parts that change are uploaded.
import { Box2, DataTexture, LinearFilter, NearestFilter, REVISION, RGFormat, Vector2 } from 'three';

/** @import { WebGLRenderer } from 'three' */
/** @import { FogFrame } from './types.js' */

/** Before this release, three could not copy a part of a texture. */
const CAN_COPY_PARTS = Number.parseInt(REVISION) >= 165;
/** Beyond this share of the texels, one whole upload is cheaper than many parts. */
const WHOLE_SHARE = 0.5;

export const UNFILTERED = { magFilter: NearestFilter, minFilter: NearestFilter };

export class FogTexture {
  /** @type {DataTexture} */
  texture;
  /** @type {DataTexture} The same bytes. It is never drawn, so three copies from it straight out of memory. */
  #source;
  /** Renderers that have taken the last whole upload. */
  #copies = 0;

  /** @param {Partial<DataTexture>} [kind] How it differs from a filtered RG8 texture. */
  constructor(kind) {
    const make = () => Object.assign(new DataTexture(null, 1, 1, RGFormat), { magFilter: LinearFilter, minFilter: LinearFilter }, kind);
    [this.texture, this.#source] = [make(), make()];
    this.texture.onUpdate = () => this.#copies++;
  }

  /**
   * @param {Pick<FogFrame, 'width' | 'height' | 'changed'>} frame
   * @param {Uint8Array | Uint32Array | Float32Array} data One of its images.
   * @param {WebGLRenderer} [renderer] One that is known to draw the texture.
   */
  upload({ width, height, changed }, data, renderer) {
    if (changed.length === 0) return;
    const { image } = this.texture;
    // A texture's size is fixed on the GPU until it is disposed of.
    if (image.width !== width || image.height !== height) this.dispose();
    for (const texture of [this.texture, this.#source]) Object.assign(texture.image, { data, width, height });

    const texels = changed.reduce((sum, rect) => sum + rect.width * rect.height, 0);
    // A part reaches one renderer, and a whole upload reaches them all.
    if (renderer && CAN_COPY_PARTS && this.#copies === 1 && texels <= WHOLE_SHARE * width * height) {
      // Some releases bind the texture to the first unit, but write to whichever is active.
      renderer.state.activeTexture(renderer.getContext().TEXTURE0);
      for (const { x, y, ...size } of changed) {
        const part = new Box2(new Vector2(x, y), new Vector2(x + size.width, y + size.height));
        renderer.copyTextureToTexture(this.#source, this.texture, part, part.min);
      }
    } else {
      this.#copies = 0;
      this.texture.needsUpdate = true;
    }
  }

  dispose() {
    this.#copies = 0;
    this.texture.dispose();
  }
}
