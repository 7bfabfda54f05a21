// The Unity package and the Godot add-on, as bindings/pack-engines.js assembles them.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bindings, compileCSharp, here, run, work } from './tools.js';

export const LIBRARIES = ['fogline_c.dll', 'libfogline_c.dylib', 'libfogline_c.so'];
export const pack = (...words) => run('node', join(bindings, 'pack-engines.js'), ...words);

// Each holds its own name. The programs here load the real library from the build's folder.
mkdirSync(join(work, 'libraries'), { recursive: true });
for (const name of LIBRARIES) writeFileSync(join(work, 'libraries', name), name);
pack('engines', ...LIBRARIES.map((name) => join('libraries', name)));

export const packed = { Unity: join(work, 'engines/unity/package'), Godot: join(work, 'engines/godot/addons/fogline') };
export const read = (...path) => readFileSync(join(...path), 'utf8');

/** Compiles what was packed for an engine with its stand-ins. It runs those, or the program of theirs that is named. */
export function compileLayer(engine, program) {
  if (!program) return compileCSharp(`stand_ins/${engine}.cs`, packed[engine]);
  const shared = [`${engine}.cs`, 'Picture.cs'].map((name) => here(`stand_ins/${name}`));
  return compileCSharp(`stand_ins/${engine}${program}.cs`, packed[engine], ...shared, `-main:${engine}${program}`);
}

/** A shader's file with all that it includes. */
export const withIncludes = (folder, name) => read(folder, name).replace(/#include "(.*)"/g, (_, included) => withIncludes(folder, included));
