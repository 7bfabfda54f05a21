// Fetches one file whole, with bounded retries.
import { messageOf } from './errors.js';

/** For each attempt: the pause before it, and how long the server may then stay silent, in ms. */
const ATTEMPTS = [
  { pause: 0, patience: 8000 },
  { pause: 250, patience: 12_000 },
  { pause: 1000, patience: 20_000 },
];

/** Only a browser has an HTTP cache, and rules on other origins. */
const IN_BROWSER = typeof location !== 'undefined';
/** Statuses below 500 that ask for another attempt: Request Timeout and Too Many Requests. */
const BUSY_STATUSES = [408, 429];

/** A failure of the network or of a busy server, which another attempt may not meet. */
class Transient extends Error {}

/** A refusal that another attempt cannot change. */
export class Permanent extends Error {}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * @param {Response} response
 * @param {number} limit
 * @param {() => void} onChunk
 */
async function readBody(response, limit, onChunk) {
  const tooLarge = () => new Permanent(`it is larger than the limit of ${Math.ceil(limit / 2 ** 20)} MiB`);
  if (Number(response.headers.get('content-length')) > limit) throw tooLarge();
  const reader = response.body?.getReader();
  const chunks = [];
  let length = 0;
  while (reader) {
    const { value } = await reader.read().catch(() => Promise.reject(new Transient('it was cut short')));
    if (!value) break;
    onChunk();
    length += value.length;
    if (length > limit) throw tooLarge();
    chunks.push(value);
  }
  const bytes = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/**
 * @param {URL} url
 * @param {{signal?: AbortSignal, limit: number, cache: RequestCache, patience: number}} options
 */
async function fetchOnce(url, { signal, limit, cache, patience }) {
  const request = new AbortController();
  const abort = () => request.abort();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const rearm = () => {
    clearTimeout(timer);
    timer = setTimeout(abort, patience);
  };
  signal?.addEventListener('abort', abort);
  rearm();
  try {
    const response = await fetch(url, { signal: request.signal, cache }).catch((cause) => {
      const hint = IN_BROWSER && url.origin !== location.origin ? ', or does not allow this site to read it (CORS)' : '';
      throw new Transient(`the server ${url.host} cannot be reached${hint}`, { cause });
    });
    const { ok, status } = response;
    if (status === 404) throw new Error('it is missing (HTTP 404)');
    if (!ok) throw new (status >= 500 || BUSY_STATUSES.includes(status) ? Transient : Error)(`the server answered HTTP ${status}`);
    const bytes = await readBody(response, limit, rearm);
    if (/^\s*<(!doctype|html|head|body)/i.test(new TextDecoder().decode(bytes.subarray(0, 256)))) {
      throw new Error('the server sent an HTML page in its place, so it is probably missing');
    }
    return bytes;
  } catch (error) {
    throw request.signal.aborted ? new Transient(`it timed out after ${patience / 1000} s of silence`) : error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
    abort();
  }
}

/**
 * Fetches `url` and hands its bytes to `accept`. Rejects with the last attempt's cause.
 *
 * A failure of the network is always tried again. A wrong answer, such as a 404, an HTML page or bytes
 * that `accept` throws on, is tried again only with `bypassCache`, since it may be a cache's stale copy.
 * @template T
 * @param {URL} url
 * @param {{signal?: AbortSignal, limit?: number, cache?: RequestCache, bypassCache?: boolean}} options `limit` is in bytes.
 * @param {(bytes: Uint8Array) => T} accept
 * @returns {Promise<T>}
 */
export async function download(url, { signal, limit = Infinity, cache = 'default', bypassCache = IN_BROWSER }, accept) {
  let cause;
  for (const { pause, patience } of ATTEMPTS) {
    if (pause) await sleep(pause);
    signal?.throwIfAborted();
    try {
      const bytes = await fetchOnce(url, { signal, limit, patience, cache: pause ? 'reload' : cache });
      signal?.throwIfAborted();
      return accept(bytes);
    } catch (error) {
      signal?.throwIfAborted();
      cause = error;
      if (error instanceof Permanent || !(error instanceof Transient || bypassCache)) break;
    }
  }
  throw new Error(`${url.pathname} could not be loaded: ${messageOf(cause)}`, { cause });
}
