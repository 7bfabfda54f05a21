// The engines' shaders as fragment shaders for WebGL2, with what each engine would put around them.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packed, withIncludes } from '../engines.js';
import { run, work } from '../tools.js';

function compile(name, source, ...flags) {
  writeFileSync(join(work, name), source);
  assert.doesNotMatch(run('glslangValidator', '-S', 'frag', ...flags, name), /ERROR|WARNING/);
}

/** Fogline/Lit under a white light, compiled as HLSL with these macros. */
export function unityProgram(...macros) {
  const program = withIncludes(join(packed.Unity, 'Runtime'), 'Fogline.shader').match(/CGPROGRAM([^]*)ENDCG/)[1];
  const source = `#define fixed4 float4
    struct SurfaceOutput { float3 Albedo, Normal; };
    ${program.replace(/#pragma.*/g, '')}
    float4 main(float3 surfaceAt : TEXCOORD0, float3 surfaceFacing : TEXCOORD1) : SV_Target {
      Input IN = { surfaceAt.xz, surfaceAt };
      SurfaceOutput o = { float3(0.0, 0.0, 0.0), surfaceFacing };
      Surface(IN, o);
      float4 color = float4(o.Albedo, 1.0);
      Final(IN, o, color);
      return color;
    }`;
  compile('unity.hlsl', source, ...macros.map((macro) => `-D${macro}`), '-D', '-V', '-e', 'main', '--hlsl-dx9-compatible', '--amb', '-o', 'unity.spv');
  return run('spirv-cross', 'unity.spv', '--es', '--version', '300', '--glsl-emit-ubo-as-plain-uniforms');
}

/** fogline.gdshader as GLSL, without Godot's hints. `output` is of its ALBEDO and EMISSION. */
export function godotProgram(output) {
  const source = `#version 300 es
    precision highp float;
    precision highp int;
    in vec3 surfaceAt, surfaceFacing;
    out vec4 shaded;
    mat4 INV_VIEW_MATRIX = mat4(1.0); vec3 VERTEX, NORMAL, ALBEDO, EMISSION; vec2 UV = vec2(0.0); float SPECULAR;
    ${withIncludes(packed.Godot, 'fogline.gdshader').replace('shader_type spatial;', '').replace(/^(uniform.*) :.*;/gm, '$1;')}
    vec3 decoded(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045))); }
    void main() { VERTEX = surfaceAt; NORMAL = surfaceFacing; fragment(); shaded = vec4(${output}, 1.0); }`;
  compile('godot.glsl', source);
  return source;
}
