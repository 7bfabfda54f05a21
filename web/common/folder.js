// The files of a map's folder, on a server or wherever else `read` finds them.
import { download, Permanent } from './download.js';
import { messageOf } from './errors.js';

const MiB = 2 ** 20;
/** The most bytes that are taken of each kind of file, so that a wrong address cannot fill memory. */
const LIMITS = { manifest: MiB, settings: MiB, tile: 64 * MiB, level: 1024 * MiB, art: 256 * MiB };
/** A file of art is named after its CRC-32 and its length. */
const ART_PATH = /^art\/[\da-f]{8}([\da-f]{8})\.(bin|png|jpg|webp)$/;

/**
 * Text as an editor saved it: UTF-16 if it starts with that byte order mark, or else UTF-8.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]];
  return new TextDecoder(encoding).decode(bytes);
}

/** A throw from an `open` or `insert` counts as a bad file, which may be fetched again. */
export class MapFolder {
  #url;
  #read;

  /**
   * @param {URL} url Of the folder or its manifest. Its query, such as a signature, goes with every file.
   * @param {typeof download} [read]
   */
  constructor(url, read = download) {
    this.#url = new URL(url);
    this.#url.pathname = url.pathname.replace(/(\/manifest\.json|\/)?$/, '/');
    this.#read = read;
  }

  /**
   * The manifest, and the path of the level file that it names. It is the one file that a new bake
   * overwrites, so a cached copy is checked with the server.
   * @param {(manifest: Uint8Array) => string} levelPath
   * @param {AbortSignal} [signal]
   */
  manifest(levelPath, signal) {
    return this.#read(this.#at('manifest.json'), { signal, limit: LIMITS.manifest, cache: 'no-cache' }, (manifest) => {
      try {
        return { manifest, path: levelPath(manifest) };
      } catch (error) {
        throw /format version/.test(messageOf(error)) ? new Permanent(messageOf(error)) : error;
      }
    });
  }

  /**
   * @template T
   * @param {string} path
   * @param {(level: Uint8Array) => T} open
   * @param {AbortSignal} [signal]
   */
  level(path, open, signal) {
    return this.#read(this.#at(path), { signal, limit: LIMITS.level }, open);
  }

  /**
   * @param {string} path
   * @param {(tile: Uint8Array) => void} insert
   * @param {AbortSignal} [signal]
   */
  tile(path, insert, signal) {
    return this.#read(this.#at(path), { signal, limit: LIMITS.tile }, insert);
  }

  /**
   * A function that fetches the files of art that a manifest lists, if it lists any.
   * @param {Uint8Array} manifest
   * @returns {((signal: AbortSignal) => Promise<[string, Uint8Array][]>) | undefined}
   */
  art(manifest) {
    const { art = [] } = JSON.parse(decode(manifest));
    if (art?.length === 0) return undefined;
    return async (signal) => {
      if (!Array.isArray(art) || !art.every((path) => ART_PATH.test(path))) throw new Error('manifest.json: art must list files of art/');
      return Promise.all(art.map((path) => this.#read(this.#at(path), { signal, limit: LIMITS.art }, (bytes) => {
        if (bytes.length !== parseInt(ART_PATH.exec(path)?.[1] ?? '', 16)) throw new Error('it is not of the length that it was saved with');
        return /** @type {[string, Uint8Array]} */ ([path, bytes]);
      })));
    };
  }

  /**
   * The text of the settings file, if there is one. Hosts answer a missing file in many ways, some
   * with their front page, so no failure here is an error.
   * @param {AbortSignal} [signal]
   */
  async settings(signal) {
    const options = { signal, limit: LIMITS.settings, bypassCache: false };
    const text = await this.#read(this.#at('settings.json'), options, decode).catch(() => undefined);
    return text?.trimStart().startsWith('<') ? undefined : text;
  }

  /** @param {string} path */
  #at(path) {
    return new URL(path + this.#url.search, this.#url);
  }
}
