// Fog as a canvas, with its place in a 2D game's world.
import { Painter } from './2d-painter.js';
import { MapPixels } from './2d-pixels.js';
import { refusal } from './lines.js';

/** @import { Affine } from './2d-pixels.js' */
/** @import { FloorLookup, FogFrame, Layout, Settings, TexelRect, Viewpoint } from './types.js' */

/**
 * A `Game`, or anything else that gives fog as it does.
 * @typedef {object} FogSource
 * @property {Readonly<Settings>} settings
 * @property {Layout} layout
 * @property {(viewpoint: any, options: {into?: FogFrame}) => FogFrame} fogFrame
 * @property {Readonly<FloorLookup>} [floorLookup]
 */

/** @typedef {{x: number, y: number, width: number, height: number}} Box An upright rectangle. */
/** @typedef {HTMLCanvasElement | OffscreenCanvas} Canvas */

const LOOK_KEYS = /** @type {const} */ ([
  'look', 'revealAll', 'fogColor', 'fogStrength', 'unexploredColor', 'unexploredStrength', 'sightColor', 'sightStrength',
]);

/** @returns {Canvas} */
function usualCanvas() {
  if (globalThis.document) return document.createElement('canvas');
  if (globalThis.OffscreenCanvas) return new OffscreenCanvas(1, 1);
  throw new Error('FogCanvas needs a page or a worker to make a canvas in. Elsewhere, game.fog() gives the fog as bytes');
}

/** Kept in memory, where a part of it is cheap to write. @param {Canvas} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { willReadFrequently: true }));

/**
 * The part of the fog's texels that is the ground's.
 * @param {FogSource} source
 */
function groundOf({ layout, floorLookup }) {
  if (!floorLookup) return layout;
  const [width, height] = [floorLookup.maxX - layout.x, floorLookup.maxZ - layout.z].map((metres) => Math.round(metres / layout.texel));
  return { ...layout, width: Math.min(width, layout.width), height: Math.min(height, layout.height) };
}

/**
 * What `move` makes of a box: the upright box around that, and where its first corner goes.
 * @param {Box} box
 * @param {(x: number, y: number) => {x: number, y: number}} move
 */
function moved({ x, y, width, height }, move) {
  const corners = [move(x, y), move(x + width, y), move(x, y + height), move(x + width, y + height)];
  const [xs, ys] = [corners.map((corner) => corner.x), corners.map((corner) => corner.y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { box: { x: left, y: top, width: Math.max(...xs) - left, height: Math.max(...ys) - top }, corner: corners[0] };
}

/** The texels under a box of pixels. @type {(view: Box, layout: Layout, pixels: MapPixels) => TexelRect} */
function texelsUnder(view, layout, pixels) {
  return moved(view, (x, y) => {
    const place = pixels.poseOf({ x, y });
    return { x: (place.x - layout.x) / layout.texel, y: (place.z - layout.z) / layout.texel };
  }).box;
}

/**
 * The upright box in pixels around the fog, and the size of a canvas for it. If the map is turned, mirrored or
 * isometric, `slant` takes texels to that canvas; otherwise they are the same.
 * @param {Layout} layout
 * @param {MapPixels} pixels
 */
function placeOf({ x, z, width, height, texel }, pixels) {
  const { box, corner } = moved({ x, y: z, width: width * texel, height: height * texel }, (...place) => pixels.pixelOf(place));
  const [a, b, c, d] = pixels.matrix.map((number) => number * texel);
  if (a > 0 && d > 0 && b === 0 && c === 0) return { box, size: { width, height } };
  const size = { width: Math.ceil(box.width / Math.hypot(a, c)), height: Math.ceil(box.height / Math.hypot(b, d)) };
  const [across, down] = [size.width / box.width, size.height / box.height];
  /** @type {Affine} */
  const slant = [a * across, b * down, c * across, d * down, (corner.x - box.x) * across, (corner.y - box.y) * down];
  return { box, size, slant };
}

/** A viewpoint's fog as a canvas, to stretch over the rectangle `x`, `y`, `width`, `height` of the game's world. */
export class FogCanvas {
  /** The fog, to draw over the picture with smoothing on. Its size follows the setting `resolution`. */
  canvas;
  /** @type {Canvas | undefined} Only in the look `desaturate`: draw it before `canvas`, with the blend mode `saturation`. */
  greyCanvas;
  /** @type {Viewpoint} Whose fog it shows. It may be changed at any time. */
  viewpoint;
  /** @type {Box | undefined} The part of the world that is on screen. Fog far from it is redrawn less often, which is much cheaper. */
  view;
  x = 0;
  y = 0;
  width = 0;
  height = 0;

  #source;
  #pixels;
  #createCanvas;
  /** @type {FogFrame | undefined} */
  #frame;
  /** @type {{key: string, layout: Layout, painter: Painter, slant?: Affine, texels?: Canvas} | undefined} `texels` is the upright fog, where there is a `slant`. */
  #drawing;
  #updated = performance.now();

  /**
   * @param {FogSource} source
   * @param {MapPixels} pixels
   * @param {{viewpoint?: Viewpoint, createCanvas?: () => Canvas}} [options] By default team 0, and an element, or in a worker an `OffscreenCanvas`.
   */
  constructor(source, pixels, { viewpoint = 0, createCanvas = usualCanvas } = {}) {
    if (typeof source?.fogFrame !== 'function') throw refusal('FogCanvas: source', 'a Game, or anything with its settings, layout and fogFrame', source);
    if (!(pixels instanceof MapPixels)) throw refusal('FogCanvas: pixels', 'new MapPixels(map)', pixels);
    this.#source = source;
    this.#pixels = pixels;
    this.#createCanvas = createCanvas;
    this.viewpoint = viewpoint;
    this.canvas = createCanvas();
    this.update(0);
  }

  /**
   * Redraws what has changed. Call it on every frame, after the game's `update`.
   * @param {number} [seconds] How long clouds drift; 0 holds them still. By default, the time since the last call.
   * @returns {boolean} Whether the canvases changed, so that textures of them must be uploaded again.
   */
  update(seconds = (performance.now() - this.#updated) / 1000) {
    if (!(Number.isFinite(seconds) && seconds >= 0)) throw refusal('FogCanvas: update', 'the seconds since the last call', seconds);
    this.#updated = performance.now();
    this.#frame = this.#source.fogFrame(this.viewpoint, { into: this.#frame });
    const { layout, painter, slant, texels } = this.#drawingNow();
    const rects = painter.paint(this.#frame, seconds, this.view && texelsUnder(this.view, layout, this.#pixels));
    if (rects.length === 0) return false;
    for (const [canvas, image] of /** @type {const} */ ([[this.canvas, painter.overlay], [this.greyCanvas, painter.grey]])) {
      if (!canvas || !image) continue;
      if (slant && texels) drawSlanted(canvas, image, texels, slant);
      else putParts(canvas, image, rects);
    }
    return true;
  }

  /**
   * Draws the fog, in any look, on a 2D context whose transform is that of the game's world.
   * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
   */
  draw(context) {
    context.save();
    context.imageSmoothingEnabled = true;
    for (const [canvas, blend] of /** @type {const} */ ([[this.greyCanvas, 'saturation'], [this.canvas, 'source-over']])) {
      context.globalCompositeOperation = blend;
      if (canvas) context.drawImage(canvas, this.x, this.y, this.width, this.height);
    }
    context.restore();
  }

  /** Starts afresh if the look or the layout has changed. */
  #drawingNow() {
    const [{ settings }, layout] = [this.#source, groundOf(this.#source)];
    const key = JSON.stringify([layout, LOOK_KEYS.map((name) => settings[name])]);
    if (key === this.#drawing?.key) return this.#drawing;
    const [painter, { box, size, slant }] = [new Painter(settings, layout), placeOf(layout, this.#pixels)];
    Object.assign(this, box);
    Object.assign(this.canvas, size);
    this.greyCanvas = painter.grey && Object.assign(this.greyCanvas ?? this.#createCanvas(), size);
    const texels = slant && Object.assign(this.#createCanvas(), { width: layout.width, height: layout.height });
    return (this.#drawing = { key, layout, painter, slant, texels });
  }
}

/** @type {(canvas: Canvas, image: ImageData, rects: TexelRect[]) => void} */
function putParts(canvas, image, rects) {
  const context = contextOf(canvas);
  for (const { x, y, width, height } of rects) context.putImageData(image, 0, 0, x, y, width, height);
}

/** @type {(canvas: Canvas, image: ImageData, texels: Canvas, slant: Affine) => void} */
function drawSlanted(canvas, image, texels, slant) {
  contextOf(texels).putImageData(image, 0, 0);
  const context = contextOf(canvas);
  context.globalCompositeOperation = 'copy';
  context.setTransform(...slant);
  context.drawImage(texels, 0, 0);
}
