// Fog for a renderer that has no `Game`: plain bytes, or snapshots of a game in a worker. It needs no wasm.
import { FedImages, packChanges } from './feed-images.js';

/** @import { PackedImages } from './feed-images.js' */
/** @import { ShellFrame } from './shells.js' */
/** @import { FloorLookup, FogFrame, Layout, Settings, Viewpoint } from './types.js' */

/**
 * The settings that say how fog is drawn.
 * @typedef {Pick<Settings, 'look' | 'fogColor' | 'fogStrength' | 'unexploredColor' | 'unexploredStrength' | 'sightColor' | 'sightStrength'>
 *   & Partial<Settings>} LookSettings
 */

/**
 * What a renderer asks of a `Game`, or of whatever stands in for one.
 * @typedef {object} FogSource
 * @property {Readonly<LookSettings>} settings The same object until a setting changes.
 * @property {Layout} layout
 * @property {Readonly<FloorLookup>} [floorLookup] The same object until it must be uploaded again.
 * @property {(viewpoint: Viewpoint, options: {into?: FogFrame}) => FogFrame} fogFrame Its `changed` is counted from the
 *   frame `into`, and is the whole image without one.
 * @property {(viewpoint: Viewpoint, options: {into?: ShellFrame}) => ShellFrame | undefined} [shellFrame] Without it,
 *   buildings and trees take the fog of the ground under them.
 * @property {(viewpoint: Viewpoint, id: number) => boolean} [isVisible]
 */

/**
 * What has changed since a sender's last snapshot. It is plain data for `postMessage`, and `buffer` may be transferred.
 * @typedef {object} FogSnapshot
 * @property {ArrayBuffer} buffer
 * @property {number} serial 0 for a whole one, and one more for each that follows.
 * @property {Layout} layout
 * @property {Readonly<LookSettings>} [settings]
 * @property {Readonly<FloorLookup> | null} [floorLookup]
 * @property {PackedImages & {blend: number}} fog
 * @property {Omit<ShellFrame, 'cells' | 'pieces'> & {cells: PackedImages, pieces: PackedImages}} [shells]
 */

/**
 * Whole images: the `bytes` of `game.fog`, or a `frame` of `game.fogFrame`. What is left out stays as it was.
 * @typedef {({bytes: Uint8Array | Uint8ClampedArray | ArrayBuffer} | {frame: Pick<FogFrame, 'current' | 'previous' | 'blend'>})
 *   & {layout?: Layout, settings?: Partial<Settings>, floorLookup?: Readonly<FloorLookup> | null}} FogBytes
 */

/** Those of a game that is given no settings. @type {LookSettings & Pick<Settings, 'fade'>} */
const DEFAULTS = {
  fade: 0.15,
  look: 'darken',
  fogColor: '#10182c',
  fogStrength: 0.8,
  unexploredColor: '#060810',
  unexploredStrength: 0.96,
  sightColor: '#ffe9b0',
  sightStrength: 0,
};
/** One unexplored texel, which is drawn until fog comes. */
const NO_LAYOUT = { width: 1, height: 1, x: 0, z: 0, texel: 1 };
/** Bytes in a texel of the fog, of the shells' cells and of their pieces. */
const [FOG_TEXEL, CELL_TEXEL, PIECE_TEXEL] = [2, 8, 4];

/** Takes snapshots of a game's fog, for a {@link FogFeed} on another thread. */
export class FogSender {
  #source;
  /** @type {Pick<Partial<FogSource>, 'settings' | 'floorLookup'> & {serial: number, frame?: FogFrame, shells?: ShellFrame} | undefined} */
  #sent;

  /**
   * @param {FogSource} source
   * @param {Viewpoint} [viewpoint]
   */
  constructor(source, viewpoint = 0) {
    this.#source = source;
    /** Whose fog is sent. */
    this.viewpoint = viewpoint;
  }

  /**
   * Call it after the game's `update`. A feed needs every snapshot from the last whole one on, in order.
   * @param {{whole?: boolean}} [options] `whole` starts anew, as for another feed. The first is always whole.
   * @returns {FogSnapshot}
   */
  snapshot({ whole = false } = {}) {
    const last = whole ? undefined : this.#sent;
    const frame = this.#source.fogFrame(this.viewpoint, { into: last?.frame });
    const shells = this.#source.shellFrame?.(this.viewpoint, { into: last?.shells });
    const { layout, settings, floorLookup } = this.#source;
    const serial = last ? last.serial + 1 : 0;
    this.#sent = { serial, frame, shells, settings, floorLookup };

    const shellImages = shells ? [shells.cells, shells.pieces].map((image) => ({ ...image, images: [image.data] })) : [];
    const { buffer, packed } = packChanges([{ ...frame, images: [frame.current, frame.previous] }, ...shellImages]);
    const [fog, cells, pieces] = packed;
    return {
      buffer,
      serial,
      layout,
      fog: { ...fog, blend: frame.blend },
      ...(shells && { shells: { ...shells, cells, pieces } }),
      ...(settings !== last?.settings && { settings }),
      ...((!last || floorLookup !== last.floorLookup) && { floorLookup: floorLookup ?? null }),
    };
  }
}

/** A fade that goes on by the clock between one message and the next. */
class Fade {
  #blend = 1;
  #since = 0;

  /**
   * @param {number} blend
   * @param {boolean} hasNewEnds Without them, a fade never goes back to where the sender's is.
   * @param {number} seconds The length of a whole fade.
   */
  take(blend, hasNewEnds, seconds) {
    [this.#blend, this.#since] = [hasNewEnds ? blend : Math.max(blend, this.now(seconds)), performance.now()];
  }

  /** @param {number} seconds The length of a whole fade. */
  now(seconds) {
    return seconds > 0 ? Math.min(this.#blend + (performance.now() - this.#since) / 1000 / seconds, 1) : 1;
  }
}

/** One viewpoint's fog, which a `FogOfWar` draws as it would a game's. Until it is given any, all is unexplored. */
export class FogFeed {
  #settings = DEFAULTS;
  /** @type {Layout} */
  #layout = NO_LAYOUT;
  /** @type {Readonly<FloorLookup> | undefined} */
  #floorLookup;
  /** @type {number | undefined} */
  #serial;
  #fog = new FedImages(2, FOG_TEXEL);
  #cells = new FedImages(1, CELL_TEXEL);
  #pieces = new FedImages(1, PIECE_TEXEL);
  /** @type {Pick<ShellFrame, 'origin' | 'step'> | undefined} */
  #shells;
  #fogFade = new Fade();
  #shellFade = new Fade();

  /** @param {FogSnapshot | FogBytes} [first] */
  constructor(first) {
    if (first) this.set(first);
  }

  /** @returns {Readonly<LookSettings>} */
  get settings() {
    return this.#settings;
  }

  get layout() {
    return this.#layout;
  }

  get floorLookup() {
    return this.#floorLookup;
  }

  /**
   * Takes newer fog, and copies its bytes. Plain `bytes` fade in from what was shown. A refusal changes nothing.
   * @param {FogSnapshot | FogBytes} given
   */
  set(given) {
    const isSnapshot = 'serial' in Object(given);
    if (!isSnapshot && !('bytes' in Object(given)) && !('frame' in Object(given))) {
      throw new TypeError("FogFeed: expected a FogSender's snapshot, {bytes, layout} or {frame, layout}");
    }
    const layout = checkedLayout(given.layout ?? (this.#layout === NO_LAYOUT ? undefined : this.#layout));
    if (isSnapshot) this.#takeSnapshot(/** @type {FogSnapshot} */ (given));
    else this.#takeBytes(/** @type {FogBytes} */ (given), layout);
    this.#layout = layout;
    if (given.floorLookup !== undefined) this.#floorLookup = given.floorLookup ?? undefined;
    const changes = Object.entries(given.settings ?? {}).filter(([, value]) => value !== undefined);
    if (changes.length > 0) this.#settings = Object.freeze({ ...this.#settings, ...Object.fromEntries(changes) });
  }

  /**
   * As a game's, but the images are the feed's own, and the viewpoint is always the sender's.
   * @param {Viewpoint} [_viewpoint]
   * @param {{into?: FogFrame}} [options]
   * @returns {FogFrame}
   */
  fogFrame(_viewpoint, { into } = {}) {
    const [current, previous] = this.#fog.images;
    return this.#fog.since(into, { current, previous, blend: this.#fogFade.now(this.#settings.fade) });
  }

  /**
   * The same for the shells, if the fog came with any.
   * @param {Viewpoint} [_viewpoint]
   * @param {{into?: ShellFrame}} [options]
   * @returns {ShellFrame | undefined}
   */
  shellFrame(_viewpoint, { into } = {}) {
    if (!this.#shells) return undefined;
    const cells = this.#cells.since(into?.cells, { data: new Uint16Array(this.#cells.images[0].buffer) });
    const pieces = this.#pieces.since(into?.pieces, { data: this.#pieces.images[0] });
    return { ...this.#shells, cells, pieces, blend: this.#shellFade.now(this.#settings.fade) };
  }

  /** @param {FogSnapshot} snapshot */
  #takeSnapshot({ serial, buffer, fog, shells }) {
    if (serial !== 0 && serial - 1 !== this.#serial) {
      throw new Error(`FogFeed: snapshot ${serial} does not follow the last that was set: set each in order, or send snapshot({whole: true})`);
    }
    const end = (shells?.pieces ?? fog).end;
    if (buffer?.byteLength !== end) throw new Error(`FogFeed: expected a snapshot's buffer of ${end} bytes, got ${buffer?.byteLength}: was it transferred away?`);
    this.#serial = serial;
    this.#fog.unpack(fog, buffer);
    this.#fogFade.take(fog.blend, fog.changed.length > 0, this.#settings.fade);
    this.#shells = shells && { origin: shells.origin, step: shells.step };
    if (!shells) return;
    this.#cells.unpack(shells.cells, buffer);
    this.#pieces.unpack(shells.pieces, buffer);
    this.#shellFade.take(shells.blend, shells.pieces.changed.length > 0, this.#settings.fade);
  }

  /**
   * @param {FogBytes} given
   * @param {Layout} layout
   */
  #takeBytes(given, layout) {
    const frame = 'frame' in given ? given.frame : undefined;
    const current = checkedImage(frame ? frame.current : Object(given).bytes, layout);
    const [shown, before] = this.#fog.images;
    const isSameGround = this.#layout !== NO_LAYOUT && LAYOUT_KEYS.every((key) => layout[key] === this.#layout[key]);
    const blend = this.#fogFade.now(this.#settings.fade);
    const fadedSoFar = () => (blend === 1 ? shown : shown.map((end, at) => Math.round(before[at] + (end - before[at]) * blend)));
    const previous = frame ? checkedImage(frame.previous, layout) : isSameGround ? fadedSoFar() : current;
    this.#fog.replace(layout, [current, previous]);
    this.#fogFade.take(frame ? (frame.blend ?? 1) : 0, true, this.#settings.fade);
    this.#serial = this.#shells = undefined;
  }
}

const LAYOUT_KEYS = /** @type {const} */ (['width', 'height', 'x', 'z', 'texel']);

/** @param {Layout | undefined} layout */
function checkedLayout(layout) {
  const { width, height, x, z, texel } = Object(layout);
  const isRight = [width, height].every((side) => Number.isInteger(side) && side > 0) && [x, z, texel].every(Number.isFinite) && texel > 0;
  if (!isRight) throw new TypeError(`FogFeed: layout: expected {${LAYOUT_KEYS.join(', ')}}, as game.layout gives it, got ${JSON.stringify(layout)}`);
  return { width, height, x, z, texel };
}

/**
 * @param {unknown} image
 * @param {Layout} layout
 */
function checkedImage(image, { width, height }) {
  const bytes = image instanceof ArrayBuffer ? new Uint8Array(image) : image;
  if (!(bytes instanceof Uint8Array || bytes instanceof Uint8ClampedArray)) throw new TypeError('FogFeed: expected fog as a Uint8Array or an ArrayBuffer');
  const length = FOG_TEXEL * width * height;
  if (bytes.length !== length) throw new RangeError(`FogFeed: expected ${length} bytes, two for each of ${width} × ${height} texels, got ${bytes.length}`);
  return bytes;
}
