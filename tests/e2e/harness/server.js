// A static server on loopback that behaves as GitHub Pages does, and misbehaves on request.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';

const BASE = '/some/project/';
const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Ready-made faults. A fault turns the file's bytes into `{status?, type?, body?, length?}`. */
export const faults = {
  missing: () => ({ status: 404, body: 'Not found' }),
  slow: (ms) => (body) => sleep(ms, { body }),
  held: (release) => (body) => release.then(() => ({ body })),
  truncated: (body) => ({ body: body.subarray(0, body.length >> 1) }),
  dropped: (body) => ({ body: body.subarray(0, body.length >> 1), length: body.length }),
  corrupt: (body) => ({ body: body.map((byte, at) => (at === body.length >> 1 ? ~byte : byte)) }),
  html: () => ({ type: TYPES['.html'], body: '<!doctype html><title>Home</title>' }),
};

/** Serves `folder` under a sub-path. */
export async function serve(folder, { gzip = false } = {}) {
  const mounts = [['', folder]];
  let rules = [];
  const requests = [];

  async function answer(path) {
    const [prefix, root] = mounts.find(([prefix]) => path.startsWith(prefix));
    const name = path.slice(prefix.length) || 'index.html';
    const body = await readFile(join(root, normalize(`/${name}`))).catch(() => null);
    const rule = rules.find(({ pattern, times }) => times > 0 && pattern.test(path));
    if (!rule) return body ? { body, type: TYPES[extname(name)] } : faults.missing();
    rule.times -= 1;
    return { type: TYPES[extname(name)], ...(await rule.fault(body, path)) };
  }

  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const path = decodeURIComponent(pathname.slice(BASE.length));
    const reply = pathname.startsWith(BASE) ? await answer(path) : faults.missing();
    const { status = 200, type = 'application/octet-stream', length } = reply;
    const body = gzip ? gzipSync(reply.body ?? '') : Buffer.from(reply.body ?? '');
    requests.push({ path, status, method: request.method, bytes: body.length, at: Date.now() });
    response.writeHead(status, {
      'content-type': type,
      'content-length': length ?? body.length,
      'cache-control': 'no-store',
      ...(gzip && { 'content-encoding': 'gzip' }),
    });
    if (length) response.write(body, () => response.destroy());
    else response.end(body);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));

  return {
    url: `http://127.0.0.1:${server.address().port}${BASE}`,
    /** Every answer so far: `{path, status, method, bytes, at}`. */
    requests,
    /** Serves another folder at `prefix`, such as 'mine/'. */
    mount: (prefix, root) => void mounts.unshift([prefix, root]),
    /** Answers paths that match `pattern` through `fault`, `times` times. */
    fault: (pattern, fault, times = Infinity) => void rules.push({ pattern, fault, times }),
    /** Removes every fault. */
    heal: () => void (rules = []),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
