// Draws a level's art as one picture.

import { readLayout } from './layout.js';

/** @import { Files } from '../../common/jobs.js' */
/** @import { Art } from '../../core/types.js' */
/** @import { Brush, Layout } from './layout.js' */

const MAX_SIDE = 4096;
/** Tiles are enlarged by a whole factor towards this side, so that pixel art stays crisp under the GPU's filter. */
const CRISP_SIDE = 2048;
const MAX_ZOOM = 8;

/**
 * The picture's width and height in pixels.
 * @param {Layout} layout
 */
function sizeOf({ area: [minX, minZ, maxX, maxZ], pixelsPerMetre, brushes }) {
  const natural = [maxX - minX, maxZ - minZ].map((metres) => metres * pixelsPerMetre);
  const side = Math.max(...natural);
  const zoom = brushes.some(({ source }) => source) ? Math.min(MAX_ZOOM, Math.max(1, Math.floor(CRISP_SIDE / side))) : 1;
  return natural.map((pixels) => Math.max(1, Math.round(pixels * Math.min(zoom, MAX_SIDE / side))));
}

/**
 * Each brush's own pixels, so that no filter reaches the tile beside it in its image.
 * @param {Brush[]} brushes
 * @param {(ImageBitmap | undefined)[]} images
 */
function cutOut(brushes, images) {
  /** @type {Map<string, Promise<ImageBitmap | undefined>>} */
  const cuts = new Map();
  return Promise.all(brushes.map(({ image, source }) => {
    const [whole, key] = [images[image], `${image} ${source}`];
    if (!whole || !source) return whole;
    if (!cuts.has(key)) cuts.set(key, createImageBitmap(whole, ...source).catch(() => undefined));
    return cuts.get(key);
  }));
}

/**
 * A transform's corners moved to whole pixels, unless it is slanted. Tiles that meet then share an edge exactly.
 * @param {number[]} transform From the unit square to pixels, as a canvas takes it.
 */
function snapped(transform) {
  const [a, b, c, d, x, y] = transform;
  // The nudge keeps an edge that lies on half a pixel from rounding two ways for the two tiles at it.
  const round = (/** @type {number} */ value) => Math.round(value + 1 / 64);
  if (round(a) * round(b) !== 0 || round(c) * round(d) !== 0) return transform;
  const [left, top] = [round(x), round(y)];
  return [round(x + a) - left, round(y + b) - top, round(x + c) - left, round(y + d) - top, left, top];
}

/**
 * @param {Files} files The layout, then its images.
 * @returns {Promise<{art: Art, undecoded: string[]}>} With the names of the images that are left out.
 */
export async function compose(files) {
  const [bytes, ...encoded] = files.map(([, contents]) => /** @type {Uint8Array<ArrayBuffer>} */ (contents));
  const layout = await readLayout(bytes);
  const images = await Promise.all(encoded.map((image) => createImageBitmap(new Blob([image])).catch(() => undefined)));
  const { area, background, brushes, stamps } = layout;
  const cuts = await cutOut(brushes, images);

  const [width, height] = sizeOf(layout);
  const canvas = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!canvas) throw new Error('this browser gives no canvas to draw it on');
  if (background) {
    canvas.fillStyle = `rgb(${background.slice(0, 3).join(' ')} / ${background[3] / 255})`;
    canvas.fillRect(0, 0, width, height);
  }
  const [scaleX, scaleY] = [width / (area[2] - area[0]), height / (area[3] - area[1])];
  stamps.brush.forEach((brush, at) => {
    const cut = cuts[brush];
    if (!cut) return;
    const { axes, opacity, source } = brushes[brush];
    const corner = [stamps.x[at] - area[0], stamps.z[at] - area[1]];
    const [a, b, c, d, x, y] = snapped([...axes, ...corner].map((metres, index) => metres * (index % 2 ? scaleY : scaleX)));
    canvas.setTransform(a, b, c, d, x, y);
    canvas.globalAlpha = opacity;
    canvas.imageSmoothingEnabled = !source || Math.hypot(a, b) < cut.width;
    canvas.imageSmoothingQuality = source ? 'low' : 'high';
    canvas.drawImage(cut, 0, 0, 1, 1);
  });
  const undecoded = layout.images.filter((_, index) => !images[index]);
  return { art: { image: canvas.getImageData(0, 0, width, height), area }, undecoded };
}
