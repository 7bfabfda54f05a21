// No JavaScript files or folders import each other in a circle, not even for JSDoc types.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { cruise } from 'dependency-cruiser';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** The page's folders. Each may import only those before it. */
const LAYERS = ['common', 'core', 'ui', 'url', 'level', 'photo', 'app'];

const RULES = [
  { name: 'file-circle', from: {}, to: { circular: true } },
  { name: 'folder-circle', scope: 'folder', from: {}, to: { circular: true } },
  ...LAYERS.map((layer, at) => ({
    name: `${layer}-layer`,
    from: { path: `^web/${layer}/` },
    to: { path: '^web/', pathNot: `^web/(${LAYERS.slice(0, at + 1).join('|')})/` },
  })),
  // The npm package takes a copy of this folder, and nothing else of the page.
  { name: 'common-alone', from: { path: '^web/common/' }, to: { pathNot: '^web/common/' } },
];

/** The rules that the files under `folders` break, and the files that were read. */
async function check(baseDir, folders, conditionNames = ['import']) {
  const options = {
    baseDir,
    validate: true,
    ruleSet: { forbidden: RULES },
    parser: 'tsc',
    tsPreCompilationDeps: true,
    detectJSDocImports: true,
    exclude: '(^|/)(node_modules|target|dist)/',
  };
  const { output } = await cruise(folders, options, { conditionNames, exportsFields: ['exports'], bustTheCache: true });
  const broken = output.summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} -> ${to}`);
  return { broken, files: output.modules };
}

// The npm package's `#platform` is another file in each.
for (const [platform, file] of [['node', 'node.js'], ['browser', 'browser.js']]) {
  test(`no imports run in a circle or against the page's layers, with the package built for ${platform}`, async () => {
    const { broken, files } = await check(root, ['web', 'bindings', 'bench', 'tests'], ['import', platform]);
    assert.deepEqual(broken, []);
    const { dependencies } = files.find(({ source }) => source === 'bindings/npm/js/files.js');
    assert.ok(dependencies.some(({ resolved }) => resolved === `bindings/npm/js/${file}`));
  });
}

for (const [name, sources, rule] of [
  ['two files', { 'a.js': "import './b.js';", 'b.js': "await import('./a.js');" }, /^file-circle/],
  ['an @import tag', { 'a.js': "import './b.js';", 'b.js': "/** @import { A } from './a.js' */\nexport {};" }, /^file-circle/],
  ['an import() type', { 'a.js': "import './b.js';", 'b.js': "/** @type {import('./a.js').A} */\nexport let a;" }, /^file-circle/],
  ['two folders', { 'x/a.js': "import '../y/b.js';", 'x/c.js': '', 'y/b.js': "import '../x/c.js';" }, /^folder-circle/],
  ['a later layer', { 'ui/a.js': "import '../level/b.js';", 'level/b.js': '' }, /^ui-layer/],
]) {
  test(`control: the check fails on ${name}`, async (t) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'fogline-')));
    t.after(() => rmSync(folder, { recursive: true }));
    for (const [path, text] of Object.entries(sources)) {
      mkdirSync(dirname(join(folder, 'web', path)), { recursive: true });
      writeFileSync(join(folder, 'web', path), text);
    }
    assert.match((await check(folder, ['web'])).broken.join('\n'), rule);
  });
}
