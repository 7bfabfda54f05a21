// Every call of Rust's `Game` is in npm, C and C#, and what npm adds is in the other two.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { bindings, installed } from './tools.js';

/** Calls that no binding can have, and why. */
const RUST_ONLY = {
  update_with: "it takes wgpu's device, queue and encoder",
  take_answers: 'it takes a Fog, which is made of wgpu objects',
};

/** What stands for a call that is spelled otherwise: in every binding, or in the one that is named. */
const SPELLINGS = {
  // These two lend a Sight and a Level, which a binding reads part by part.
  sight: { all: ['floors', 'lines', 'doors', 'edited_map'] },
  known_level: { all: ['known_objects', 'known_terrain', 'doors'], c: ['known_objects', 'known_terrain', 'known_doors'] },
  faded_fog: { all: ['fog'] },
  new: { npm: ['constructor'] },
  from_zip: { npm: ['open'] },
  free: { csharp: ['dispose'] },
};

const snakeCase = (name) => name.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();
const namesIn = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);

function sourcesIn(folder, ending) {
  const names = readdirSync(join(bindings, folder), { recursive: true }).filter((name) => name.endsWith(ending));
  return names.map((name) => readFileSync(join(bindings, folder, name), 'utf8')).join('\n');
}

/** The public methods of every `impl Game`, but for those that the docs hide. */
function rustCalls(source) {
  const blocks = namesIn(source, /^impl (?:\w+::)*Game \{$([^]*?)^\}/gm).join('');
  return namesIn(blocks.replace(/#\[doc\(hidden\)\][^]*?\bfn /g, ''), /^ {4}pub (?:const |async |unsafe )*fn (\w+)/gm);
}

function npmCalls(Class) {
  if (!Class.prototype) return [];
  const statics = Object.getOwnPropertyNames(Class).filter((name) => typeof Class[name] === 'function');
  return [...[...statics, ...Object.getOwnPropertyNames(Class.prototype)].map(snakeCase), ...npmCalls(Object.getPrototypeOf(Class))];
}

/** C# puts `Get` before a name that is also a type's. */
function csharpCalls(source) {
  const blocks = namesIn(source, /^ {4}public sealed partial class Game\b([^]*?)^ {4}\}/gm).join('');
  const methods = namesIn(blocks, /^ {8}public (?:static )?\S+ (?:Get)?(\w+)\(/gm).map(snakeCase);
  return [...methods, ...namesIn(blocks, /^ {8}public (Game)\(/gm).map(() => 'new')];
}

const rust = rustCalls(sourcesIn('../src', '.rs'));
const routes = {
  npm: npmCalls(installed.Game),
  c: namesIn(sourcesIn('c/include', '.h'), /^\w[\w *]*\bfogline_game_(\w+)\(/gm),
  csharp: csharpCalls(sourcesIn('csharp', '.cs')),
};

/** A line for each call that a route lacks. */
function gaps(calls, offered) {
  const wanted = new Set([...calls, ...offered.npm].filter((call) => !(call in RUST_ONLY) && call !== 'constructor'));
  return Object.entries(offered).flatMap(([route, names]) => {
    // In npm, a point carries its own elevation.
    const plain = (call) => (route === 'npm' && calls.includes(call.replace(/_at$/, '')) ? call.replace(/_at$/, '') : call);
    const spelled = (call) => SPELLINGS[call]?.[route] ?? SPELLINGS[call]?.all ?? [plain(call)];
    return [...wanted].filter((call) => !spelled(call).every((name) => names.includes(name))).map((call) => `${route} lacks ${call}`);
  });
}

test('every call of Game is in npm, C and C#', () => {
  assert.deepEqual(gaps(rust, routes), []);
});

test('no exemption or spelling outlives its call', () => {
  const listed = [...Object.keys(RUST_ONLY), ...Object.keys(SPELLINGS)];
  assert.deepEqual(listed.filter((call) => !rust.includes(call) && !routes.npm.includes(call)), []);
});

test('control: a call that is added to Rust or npm, or taken from a route, is listed', () => {
  const added = rustCalls(`impl Game {
    #[doc(hidden)]
    pub fn secret(&self) {}
    pub(super) fn inner(&self) {}
    pub fn teleport(&self) {
    }
}
impl Other {
    pub fn unrelated(&self) {}
}`);
  const before = gaps(rust, routes);
  const newGaps = (calls, changes) => gaps(calls, { ...routes, ...changes }).filter((gap) => !before.includes(gap));
  assert.deepEqual(newGaps([...rust, ...added]), ['npm lacks teleport', 'c lacks teleport', 'csharp lacks teleport']);
  assert.deepEqual(newGaps(rust, { npm: [...routes.npm, 'shout'] }), ['c lacks shout', 'csharp lacks shout']);
  for (const [route, names] of Object.entries(routes)) {
    assert.deepEqual(newGaps(rust, { [route]: names.filter((name) => name !== 'texel_at') }), [`${route} lacks texel_at`]);
  }
});
