// Reads the file that says where art's images are drawn. docs/map-format.md defines it.

/**
 * What all stamps of one tile have in common.
 * @typedef {object} Brush
 * @property {number} image
 * @property {[x: number, y: number, width: number, height: number] | null} source In pixels; null for all of it.
 * @property {[number, number, number, number]} axes The (x, z) that its width spans, then that of its height.
 * @property {number} opacity
 */

/**
 * @typedef {object} Layout
 * @property {[minX: number, minZ: number, maxX: number, maxZ: number]} area
 * @property {number} pixelsPerMetre
 * @property {number[] | null} background RGBA, from 0 to 255.
 * @property {string[]} images Their names.
 * @property {Brush[]} brushes
 * @property {{brush: number[], x: number[], z: number[]}} stamps
 */

const FORMAT = 'fogline-art';
const VERSION = 1;
/** Room for over ten million stamps. */
const MAX_JSON_BYTES = 2 ** 28;

/** @param {Uint8Array} bytes */
function inflate(bytes) {
  let length = 0;
  const limit = new TransformStream({
    transform(chunk, stream) {
      if ((length += chunk.length) > MAX_JSON_BYTES) throw new Error('too large');
      stream.enqueue(chunk);
    },
  });
  const packed = new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit));
}

/**
 * @param {Uint8Array} bytes
 * @returns {Promise<Layout>}
 */
export async function readLayout(bytes) {
  const layout = await inflate(bytes).json().catch(() => undefined);
  if (layout?.format === FORMAT && layout.version > VERSION) {
    throw new Error(`it is in version ${layout.version}, from a newer Fogline; this page reads version ${VERSION}`);
  }
  const [minX, minZ, maxX, maxZ] = Array.from(layout?.area ?? []);
  const isWhole = layout?.format === FORMAT && maxX > minX && maxZ > minZ && layout.pixelsPerMetre > 0;
  if (!isWhole) throw new Error('its layout is damaged');
  return layout;
}
