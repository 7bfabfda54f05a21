// The C library and the C# wrapper.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { bindings, compileC, compileCSharp, here, run, work } from './tools.js';

const read = (path) => readFileSync(join(bindings, path), 'utf8');

test('C: each engine keeps the F, its cones, blockers and fog the right way round', () => {
  assert.match(run(compileC('axes'), here('f.map')), /axes 5/);
});

test('C: each engine has its elevations, and finds the fog of each floor', () => {
  assert.match(run(compileC('floors')), /axes 5/);
});

test('C: each engine keeps lines, doors and lights in their places', () => {
  assert.match(run(compileC('lines'), here('hall.dd2vtt')), /axes 5/);
});

test('C: each engine has senses, bodies, zones, lights and outlines in its own lengths', () => {
  assert.match(run(compileC('senses')), /axes 5/);
});

test('C: bad calls are refused with a message', () => {
  assert.equal(run(compileC('refusals'), here('f.map')), '');
});

test('C#: every call works under Mono, and every C function is wrapped', () => {
  assert.equal(run('mono', compileCSharp('Abilities.cs'), here('f.map'), work, here('hall.dd2vtt')), '');
  const functions = (text) => new Set(text.match(/fogline_\w+(?=\()/g));
  assert.deepEqual(functions(read('csharp/Native.cs')), functions(read('c/include/fogline.h')));
});
