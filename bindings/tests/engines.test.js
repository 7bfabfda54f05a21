// What can be tried of the Unity package and the Godot add-on without the engines. looks.test.js runs their shaders.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { compileLayer, LIBRARIES, pack, packed, read, withIncludes } from './engines.js';
import { bakeDeck, bakeF, bindings, here, installed, run, work } from './tools.js';

const version = read(bindings, '../Cargo.toml').match(/^version = "(.*)"/m)[1];
writeFileSync(join(work, 'f.zip'), (await bakeF()).toZip());
writeFileSync(join(work, 'deck.zip'), (await bakeDeck()).toZip());

test('Unity: the package has a manifest, an assembly, and a lasting GUID for every file and folder', () => {
  const manifest = JSON.parse(read(packed.Unity, 'package.json'));
  assert.deepEqual([manifest.name, manifest.version], ['org.fogline.fog-of-war', version]);
  assert.equal(JSON.parse(read(packed.Unity, 'Runtime/Fogline.asmdef')).name, 'Fogline');
  const paths = readdirSync(packed.Unity, { recursive: true });
  const assets = paths.filter((path) => !path.endsWith('.meta'));
  assert.deepEqual(paths.toSorted(), assets.flatMap((path) => [path, `${path}.meta`]).sort());
  const guid = (path) => read(packed.Unity, `${path}.meta`).match(/^guid: ([0-9a-f]{32})$/m)[1];
  assert.equal(new Set(assets.map(guid)).size, assets.length);
  // Users' scenes, materials and shader graphs hold these.
  assert.deepEqual(['FogOfWar.cs', 'FogUnit.cs', 'Fogline.shader', 'Fogline.hlsl'].map((name) => guid(`Runtime/${name}`)), [
    'fc0369192f8bbc297b4b767da92c6988',
    'e735d4ea753bfb101e786360fe62f663',
    'e7b8326aec96b4a6051e5b74c3b2e1d7',
    '65144665e596486baaba56596e4eadd6',
  ]);
});

test("Unity: each library is for its own system's editor and player alone", () => {
  for (const [path, os, player] of [['Windows/fogline_c.dll', 'Windows', 'Win64'], ['OSX/libfogline_c.dylib', 'OSX', 'OSXUniversal'], ['Linux/libfogline_c.so', 'Linux', 'Linux64']]) {
    const meta = read(packed.Unity, 'Plugins', `${path}.meta`);
    assert.equal(read(packed.Unity, 'Plugins', path), basename(path));
    assert.deepEqual(meta.match(/\w+(?=\s+second:\s+enabled: 1)/g), ['Editor', player]);
    assert.equal(meta.match(/OS: (\w+)/)[1], os);
  }
});

test('Godot: the add-on has every file that its plug-in names', () => {
  const config = Object.fromEntries(Array.from(read(packed.Godot, 'plugin.cfg').matchAll(/^(\w+)="(.*)"$/gm), (match) => match.slice(1)));
  assert.deepEqual([Object.keys(config).sort(), config.version], [['author', 'description', 'name', 'script', 'version'], version]);
  const exporter = read(packed.Godot, config.script).match(/preload\("(.*)"\)/)[1];
  const named = read(packed.Godot, exporter).match(/(?<="res:\/\/)[^"]+/g);
  assert.deepEqual(named.map((path) => read(work, 'engines/godot', path)), LIBRARIES);
});

test('packing refuses what is no library, and writes nothing then', () => {
  assert.throws(() => pack('refused'), /usage/);
  assert.throws(() => pack('refused', 'f.zip'), /f.zip: expected a file called fogline_c.dll/);
  assert.throws(() => pack('refused', 'nowhere/fogline_c.dll'), /no such file/);
  assert.throws(() => pack('refused', 'libraries/fogline_c.dll', 'libraries/fogline_c.dll'), /given before/);
  assert.ok(!existsSync(join(work, 'refused')));
});

for (const [engine, shader, names, mostUploaded] of [
  ['Unity', 'Runtime/Fogline.hlsl', /\b_Fogline\w+/g, 0.4],
  ['Godot', 'fogline.gdshaderinc', /(?<=^uniform .*)fogline_\w+/gm, 1],
]) {
  test(`${engine}: against stand-ins, the component hides units, sets what its shader reads and uploads only changes`, () => {
    const [drawn, uploads, screened, upstairs, uniforms] = run('mono', compileLayer(engine), 'f.zip', 'deck.zip').trim().split('\n');
    assert.deepEqual([drawn, screened], ['True True False False', 'True False']);
    assert.equal(upstairs, 'True True False True 0');
    assert.deepEqual(new Set(uniforms.split(' ')), new Set(withIncludes(join(packed[engine], dirname(shader)), basename(shader)).match(names)));
    const [between, afterStep, right] = uploads.split(' ');
    assert.ok(between === '0' && afterStep > 0 && afterStep <= mostUploaded && right === 'True', uploads);
  });
}

test("Unity: a Terrain made from the F's image is the map's ground by the documented steps, and others are warned of", async () => {
  // The F is a ridge, on ground that rises towards the image's foot.
  const rows = read(here('f.map')).trim().split('\n').slice(4).map((letters, row) => Array.from(letters, (letter) => (letter === '@' ? 5 : 0) + row / 2));
  const [width, depth] = [rows[0].length, rows.length];
  writeFileSync(join(work, 'heights.txt'), rows.map((row) => row.join(' ')).join('\n'));
  for (const [name, origin] of [['image.zip', [0, 0, 0]], ['moved.zip', [0, 0, 1 - depth]]]) {
    const map = await installed.bake({ width, depth, heights: rows.flat() }, { origin, size: width - 1, cellSize: 2, directions: 32 });
    writeFileSync(join(work, name), map.toZip());
  }
  const program = compileLayer('Unity', 'Terrain');
  const warning = (zip, axes, cornerZ) => run('mono', program, zip, 'heights.txt', axes, `${cornerZ}`);
  assert.deepEqual([warning('image.zip', 'UnityImage', 1 - depth), warning('moved.zip', 'UnityImage', 0)], ['', '']);
  assert.match(warning('image.zip', 'UnityImage', 0), /must have x 0 and z -17\./);
  assert.match(warning('image.zip', 'UnityTerrain', 0), /Unity Image for a Terrain made from a texture/);
});

test('Godot: the library is found from the editor and in an export, on each system', () => {
  const [program, exports] = [compileLayer('Godot', 'Library'), mkdtempSync(join(work, 'exports-'))];
  const loaded = (executable, ...features) => run('mono', program, 'f.zip', join(work, 'engines/godot'), join(exports, executable), ...features).trim();
  for (const [index, system] of ['windows', 'macos', 'linux'].entries()) {
    assert.equal(loaded('editor/godot', 'editor', system), join(packed.Godot, 'native', LIBRARIES[index]));
    const [executable, folder] = system === 'macos' ? ['game.app/Contents/MacOS/game', 'game.app/Contents/Frameworks'] : [`${system}/game`, system];
    assert.match(loaded(executable, system), /^Fogline: the library is not at .*plug-in is enabled$/);
    cpSync(join(packed.Godot, 'native', LIBRARIES[index]), join(exports, folder, LIBRARIES[index]));
    assert.equal(loaded(executable, system), join(exports, folder, LIBRARIES[index]));
  }
  assert.equal(loaded('linux/game', 'linux', 'own-resolver'), join(exports, 'linux/libfogline_c.so'));
  assert.throws(() => run('mono', program, 'lost.zip', work, 'game'), /Map Zip: there is no file "lost.zip"/);
});
