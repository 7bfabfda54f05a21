// Unity's and Godot's shaders, with the uniforms that their layers set, against the playground's material.wgsl.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launch } from '../../tests/e2e/harness/browser.js';
import { serve } from '../../tests/e2e/harness/server.js';
import { compileLayer, read } from './engines.js';
import { godotProgram, unityProgram } from './looks/programs.js';
import { bakeDeck, bakeF, bindings, here, installed, run, work } from './tools.js';

const LOOKS = ['darken', 'desaturate', 'cloud', 'outline'];
const SETTINGS = {
  ...{ resolution: 96, range: 9, sigma: 0.6, fade: 1, updateRate: 1 },
  ...{ fogColor: '#203050', fogStrength: 0.6, unexploredColor: '#180810', unexploredStrength: 0.9, sightColor: '#ffd080', sightStrength: 0.1 },
};
/** The surfaces' colour, in linear light. */
const COLOR = [0.3, 0.6, 0.1];
/** Of 255, after encoding as sRGB. */
const TOLERANCE = 1.5;

const decode = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
const encode = (c) => (c <= 0.0031308 ? c * 12.92 : 1.055 * c ** (1 / 2.4) - 0.055);
const textureOf = ({ width, height }, data) => ({ width, height, base64: Buffer.from(data.buffer, data.byteOffset, data.byteLength).toString('base64') });
const WHITE = textureOf({ width: 1, height: 1 }, Uint8Array.of(255, 255, 255, 255));

const [unity, godot] = [compileLayer('Unity', 'Picture'), compileLayer('Godot', 'Picture')];
const [linearUnity, ownShader] = [unityProgram(), 'fogline_apply_facing(albedo.rgb, VERTEX, NORMAL)'];
/** `signs` take the map's axes to the engine's. With `takesSrgb` the surface's colour is encoded, and with `givesSrgb` the result. */
const ROUTES = {
  'Unity, mesh': { layer: [unity, 'Unity'], fragment: linearUnity, signs: [-1, 1, 1] },
  'Unity, image': { layer: [unity, 'UnityImage'], fragment: linearUnity, signs: [1, 1, -1] },
  'Unity, gamma': { layer: [unity, 'UnityTerrain'], fragment: unityProgram('UNITY_COLORSPACE_GAMMA'), takesSrgb: true, givesSrgb: true },
  'Godot, Forward+': { layer: [godot, 'Forward+'], fragment: godotProgram('ALBEDO + EMISSION') },
  'Godot, Compatibility': { layer: [godot, 'Compatibility'], fragment: godotProgram('decoded(ALBEDO) + decoded(EMISSION)'), takesSrgb: true },
  "Godot, Compatibility, a user's shader": { layer: [godot, 'Compatibility'], fragment: godotProgram(ownShader), takesSrgb: true, givesSrgb: true },
};

/** Points over the level and a little beyond it, at a height and with a normal. */
const sheet = (y, normal, across) => Array.from({ length: across ** 2 }, (_, at) => [[98.6 + ((at % across) * 27) / across, y, -41.4 + (Math.floor(at / across) * 27) / across], normal]);
const UP = [0, 1, 0];
const LEVELS = {
  f: { map: await bakeF(), points: [...sheet(5, UP, 64), ...sheet(9, UP, 48), ...sheet(9, [0, 0, 0], 32), ...sheet(5.1, [1, 0, 0], 48), ...sheet(6, [0, 0, -1], 48)] },
  deck: { map: await bakeDeck(), points: [...sheet(5, UP, 64), ...sheet(8, UP, 64), ...sheet(9, UP, 48)] },
};
for (const [name, { map }] of Object.entries(LEVELS)) writeFileSync(join(work, `${name}.zip`), map.toZip());

const [server, browser] = [await serve(here('looks')), await launch()];
after(() => browser.close().then(server.close));
const page = await browser.newPage();
await page.goto(server.url);
const inPage = async (module, job) => JSON.parse(await page.evaluate(async ([module, job]) => JSON.stringify(await (await import(module)).shade(JSON.parse(job))), [server.url + module, JSON.stringify(job)]));

/** Plays the scene of stand_ins/Picture.cs through npm, and fills the uniform as src/fog/output/material.rs does. */
function reference(level, settings) {
  const { map, points } = LEVELS[level];
  const game = new installed.Game(map, settings);
  game.setBlockers([{ id: 1, x: 118, z: -27, width: 3, height: 4, depth: 3 }]);
  let [fog, shells] = [];
  for (const [x, z, seconds] of [[102, -26, 1], [114, -29, 1], [114, -29, 0.5]]) {
    game.setUnit({ id: 1, team: 0, x, z });
    game.update(seconds);
    [fog, shells] = [game.fogFrame(0, { into: fog }), game.shellFrame(0, { into: shells })];
  }
  const [{ width, height, x, z, texel }, floors] = [game.layout, game.floorLookup];
  const extent = [0, 2].map((axis) => map.bounds.max[axis] - map.bounds.min[axis]);
  const tint = (state) => [...settings[`${state}Color`].match(/\w\w/g).map((hex) => decode(parseInt(hex, 16) / 255)), settings[`${state}Strength`]];
  const floats = (...numbers) => new Uint32Array(Float32Array.from(numbers).buffer);
  const uniform = [
    ...floats(...['unexplored', 'fog', 'sight'].flatMap(tint), x, z, width * texel, height * texel, ...extent),
    ...floats(texel, fog.blend, 2.5 * 0.04, Math.sqrt(Math.max(...extent)) * 1.2),
    ...[LOOKS.indexOf(settings.look), Number(settings.revealAll ?? 0)],
    ...floats(...shells.origin, shells.step[0], shells.cells.width, shells.cells.height, shells.step[1]),
    Number(Boolean(floors)),
  ];
  const textures = [textureOf(fog, fog.previous), textureOf(fog, fog.current), ...[shells.cells, shells.pieces].map((image) => textureOf(image, image.data))];
  const material = ['material', 'floors', 'shells'].map((name) => read(bindings, `../shaders/fog/output/${name}.wgsl`)).join('\n');
  return inPage('reference.js', { material, uniform, textures: [...textures, floors ? textureOf(floors, floors.data) : WHITE], points, color: COLOR });
}

async function drawn({ layer: [program, variant], fragment, signs = [1, 1, 1], takesSrgb, givesSrgb }, level, settings, changes) {
  const color = [...(takesSrgb ? COLOR.map(encode) : COLOR), 1];
  const uniforms = { _Color: color, _MainTex: WHITE, albedo: color, albedo_texture: WHITE };
  for (const line of run('mono', program, `${level}.zip`, JSON.stringify(settings), variant).trim().split('\n')) {
    const [name, kind, ...words] = line.split(' ');
    uniforms[name] = kind === 'texture' ? { width: Number(words[0]), height: Number(words[1]), base64: words[2] } : words.map(Number);
  }
  const points = LEVELS[level].points.map((point) => point.map((vector) => vector.map((value, axis) => value * signs[axis])));
  const colors = await inPage('engine.js', { fragment, uniforms: { ...uniforms, ...changes }, points });
  return givesSrgb ? colors.map(decode) : colors;
}

const worstDifference = (a, b) => a.reduce((worst, value, at) => Math.max(worst, 255 * Math.abs(encode(value) - encode(b[at]))), 0);

// The other two looks find a floor as these do.
const ON_STOREYS = ['cloud', 'outline'].map((look) => ['deck', { look }]);
for (const [level, changes] of [...LOOKS.map((look) => ['f', { look }]), ...ON_STOREYS, ['f', { look: 'darken', revealAll: true }]]) {
  test(`both engines draw the ${level} level as the playground does, with ${JSON.stringify(changes)}`, async (t) => {
    const settings = { ...SETTINGS, ...changes };
    const [expected, differences] = [await reference(level, settings), {}];
    for (const [name, route] of Object.entries(ROUTES)) differences[name] = worstDifference(await drawn(route, level, settings), expected);
    t.diagnostic(`worst difference: ${Math.max(...Object.values(differences)).toFixed(2)} of 255`);
    assert.ok(Object.values(differences).every((difference) => difference <= TOLERANCE), JSON.stringify(differences));
  });
}

test('control: another look, no shells, no drift, mirrored rows and undecoded colours are each noticed', async () => {
  const settings = { ...SETTINGS, look: 'cloud' };
  const [expected, image] = [await reference('f', settings), ROUTES['Unity, image']];
  for (const [route, changes] of [
    [image, { _FoglineLook: [0] }],
    [image, { _FoglineCellCount: [0, 0, 0, 0] }],
    [image, { _FoglineDrift: [0] }],
    [{ ...image, layer: [unity, 'UnityTerrain'] }],
    [ROUTES['Godot, Compatibility'], { fogline_srgb: [0] }],
  ]) {
    assert.ok(worstDifference(await drawn(route, 'f', settings, changes), expected) > 5 * TOLERANCE, JSON.stringify(changes));
  }
});

test('Unity: the code that its analysis of surface shaders is given compiles, and has no texel loads', () => {
  assert.doesNotMatch(unityProgram('SHADER_TARGET_SURFACE_ANALYSIS'), /texelFetch/);
});
