// The C library, the C# wrapper, and what can be tried of the engine layers without the engines.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { bakeDeck, bakeF, bindings, compileC, compileCSharp, here, run, work } from './tools.js';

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

for (const [engine, shader, names, mostUploaded] of [
  ['Unity', 'unity/Fogline.hlsl', /\b_Fogline\w+/g, 0.4],
  ['Godot', 'godot/fogline.gdshaderinc', /(?<=^uniform .*)fogline_\w+/gm, 1],
]) {
  test(`${engine}: against stand-ins, the component hides units, sets what its shader reads and uploads only changes`, async () => {
    writeFileSync(join(work, 'f.zip'), (await bakeF()).toZip());
    writeFileSync(join(work, 'deck.zip'), (await bakeDeck()).toZip());
    const program = compileCSharp(`stand_ins/${engine}.cs`, engine.toLowerCase());
    const [drawn, uploads, screened, upstairs, uniforms] = run('mono', program, 'f.zip', 'deck.zip').trim().split('\n');
    assert.deepEqual([drawn, screened], ['True True False False', 'True False']);
    assert.equal(upstairs, 'True True False True 0');
    assert.deepEqual(new Set(uniforms.split(' ')), new Set(read(shader).match(names)));
    const [between, afterStep, right] = uploads.split(' ');
    assert.ok(between === '0' && afterStep > 0 && afterStep <= mostUploaded && right === 'True', uploads);
  });
}

function compileShader(name, source, ...flags) {
  writeFileSync(join(work, name), source);
  assert.doesNotMatch(run('glslangValidator', '-S', 'frag', ...flags, name), /ERROR|WARNING/);
}

test('Unity: the shader code compiles as HLSL', () => {
  const program = read('unity/Fogline.shader').match(/CGPROGRAM([^]*)ENDCG/)[1];
  const source = `#define fixed4 float4
    struct SurfaceOutput { float3 Albedo, Normal; };
    ${program.replace(/#pragma.*/g, '').replace('#include "Fogline.hlsl"', read('unity/Fogline.hlsl'))}
    float4 main(float3 world : TEXCOORD0) : SV_Target {
      Input IN = { world.xz, world };
      SurfaceOutput o = (SurfaceOutput)0;
      Surface(IN, o);
      float4 color = float4(o.Albedo, 1.0);
      Final(IN, o, color);
      return color;
    }`;
  compileShader('unity.hlsl', source, '-D', '-V', '-e', 'main', '--hlsl-dx9-compatible', '--amb', '-o', 'unity.spv');
});

test("Godot: the shader compiles as GLSL, once Godot's hints are taken out", () => {
  const shader = read('godot/fogline.gdshader').replace(/#include.*/, read('godot/fogline.gdshaderinc'));
  const source = `#version 300 es
    precision highp float;
    mat4 INV_VIEW_MATRIX; vec3 VERTEX, NORMAL, ALBEDO, EMISSION; vec2 UV; float SPECULAR;
    ${shader.replace('shader_type spatial;', '').replace(/^(uniform.*) :.*;/gm, '$1;')}
    void main() { fragment(); }`;
  compileShader('godot.glsl', source);
});
