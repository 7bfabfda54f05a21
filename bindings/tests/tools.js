// What the bindings' tests share. bindings/test.sh builds what they need, and sets FOGLINE_WORK.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

export const bindings = fileURLToPath(new URL('..', import.meta.url));
export const here = (name) => join(bindings, 'tests', name);
/** A folder outside the checkout: the three.js example, with the packed tarball installed. */
export const work = process.env.FOGLINE_WORK;
assert.ok(work, 'run these tests through bindings/test.sh');
export const built = join(process.env.CARGO_TARGET_DIR ?? join(bindings, '../target'), 'debug');

/** The package's entries and three.js, as a program in that folder imports them. */
export const installed = await import(pathToFileURL(join(work, 'installed.js')));

/** The F of f.map, away from the origin. */
export const bakeF = () => installed.bake({ files: [here('f.map')] }, { origin: [100, 5, -40], cellSize: 1 });

/** A level square of 10 m, for an object's triangles. */
export const deckAt = (x, y, z) => ({ positions: [x, y, z, x, y, z + 10, x + 10, y, z + 10, x + 10, y, z], indices: [0, 1, 2, 0, 2, 3] });

/** Flat terrain of 24 m under the F, with a deck 3 m above it from x 104 and z -36. */
export function bakeDeck() {
  const level = { width: 25, depth: 25, heights: new Float32Array(25 * 25), objects: [{ name: 'deck', ...deckAt(104, 8, -36) }] };
  return installed.bake(level, { origin: [100, 5, -40], size: 24, cellSize: 1, range: 20, floor: 'all' });
}

export function run(program, ...args) {
  const env = { ...process.env, LD_LIBRARY_PATH: built, DYLD_LIBRARY_PATH: built, LC_ALL: 'C.UTF-8' };
  return execFileSync(program, args, { cwd: work, env, encoding: 'utf8', stdio: 'pipe' });
}

export function compileC(name) {
  const flags = ['-std=c99', '-Wall', '-Wextra', '-Werror', '-pedantic', `-I${bindings}c/include`, `-L${built}`];
  run('cc', ...flags, here(`${name}.c`), '-lfogline_c', '-lm', '-o', name);
  return join(work, name);
}

/** Compiles a file of the tests with the wrapper, or with the C# files in another `folder`, and any `more` for mcs. */
export function compileCSharp(file, folder = join(bindings, 'csharp'), ...more) {
  const sources = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.cs')).map((name) => join(folder, name));
  const program = `${file.replace(/\W/g, '_')}.exe`;
  run('mcs', '-warnaserror', `-out:${program}`, here(file), here('Checks.cs'), ...sources, ...more);
  return program;
}
