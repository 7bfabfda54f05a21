// The four looks in GLSL, as shaders/fog/output/material.wgsl defines them, and their place in three's own shaders.
import { FLOORS, GROUND } from './three-floors.js';
import { SHELLS } from './three-shells.js';
import { LOOKS } from './three-uniforms.js';

const CLOUDS = `
uniform float foglineCloudSize, foglineCloudHeight, foglineDrift;
// A ray that is flatter than this meets the clouds as if it were not, so that they do not shimmer at the horizon.
const float FOGLINE_FLATTEST_RAY = 0.1;

// Value noise that repeats every 256 units.
float foglineNoise(vec2 at) {
  uvec2 cell = uvec2(ivec2(floor(at)));
  uvec4 xs = (cell.xxxx + uvec4(0u, 1u, 0u, 1u)) & 255u, ys = (cell.yyyy + uvec4(0u, 0u, 1u, 1u)) & 255u;
  uvec4 hash = (xs * 0x8da6b343u) ^ (ys * 0xd8163841u);
  vec4 values = vec4(((hash ^ (hash >> 15u)) * 0x2c1b3c6du) >> 16u) / 65535.0;
  vec2 share = smoothstep(0.0, 1.0, fract(at));
  vec2 rows = mix(values.xz, values.yw, share.x);
  return mix(rows.x, rows.y, share.y);
}

float foglineCloud(vec2 xz) {
  vec2 at = (xz - foglineArea.xy) / foglineCloudSize;
  float broad = foglineNoise(at + vec2(foglineDrift, 0.0));
  float curled = foglineNoise(vec2(at.x + at.y, at.y - at.x) * 1.6 + broad + vec2(1.0, -2.0) * foglineDrift);
  return 0.52 * broad + 0.32 * curled + 0.16 * foglineNoise(at * 5.3 + curled + vec2(4.0, 1.0) * foglineDrift);
}

vec3 foglineGlow(float cloud) {
  return vec3(0.085, 0.095, 0.12) * smoothstep(0.25, 0.85, cloud);
}

// Where the ray through \`world\` meets the sheet of opaque clouds. Clouds that lay on a surface would show its shape.
vec2 foglineOnSheet(vec3 world, bool isParallel) {
  vec3 eye = -viewMatrix[3].xyz * mat3(viewMatrix), forward = vec3(0.0, 0.0, -1.0) * mat3(viewMatrix);
  if (isParallel) eye = world - forward * dot(world - eye, forward);
  vec3 ray = isParallel ? forward : normalize(world - eye);
  return eye.xz + ray.xz * abs(eye.y - foglineCloudHeight) / max(abs(ray.y), FOGLINE_FLATTEST_RAY);
}
`;

const SHADE = `
uniform vec4 foglineUnexplored, foglineExplored, foglineInSight;
uniform int foglineLook;
uniform bool foglineFadesOut;
// The world position, and 1 under an orthographic camera.
varying vec4 foglineAt;
// What \`foglineApply\` gave. A shader may have its chunks in different scopes.
vec4 foglineCover = vec4(0.0);

// Puts \`color\` under the fog. Gives the colour of unexplored ground, and its share here if it is opaque.
vec4 foglineApply(inout vec4 color) {
  vec3 world = foglineAt.xyz, across = cross(dFdx(world), dFdy(world));
  vec3 normal = across / max(length(across), 1e-20);
  FoglineFloor found = foglineFloorFacing(world, normal);
  vec2 state = foglineOn(found, world.xz), shell = foglineOfShell(world, normal);
  vec4 explored = foglineExplored, unexplored = foglineUnexplored;
  bool isOpaque = unexplored.a >= 1.0;
  vec3 under = color.rgb;
  float line = 0.0;
  if (foglineLook == ${LOOKS.desaturate}) {
    under = mix(under, vec3(dot(under, vec3(0.2126, 0.7152, 0.0722))), min(2.0 * explored.a, 1.0));
    explored.a *= explored.a;
  } else if (foglineLook == ${LOOKS.cloud}) {
    float cloud = foglineCloud(world.xz), over = cloud;
    if (isOpaque) over = foglineCloud(foglineOnSheet(world, foglineAt.w > 0.5));
    explored = vec4(explored.rgb + 0.7 * foglineGlow(cloud), explored.a * (0.8 + 0.2 * smoothstep(0.25, 0.85, cloud)));
    unexplored.rgb += foglineGlow(over);
    // Only the soft edge is frayed: ground wholly in sight or in fog stays so.
    state = clamp(state + (0.5 - cloud) * 4.0 * state * (1.0 - state), 0.0, 1.0);
  } else if (foglineLook == ${LOOKS.outline}) {
    vec2 east = vec2(foglineTexel, 0.0), south = east.yx;
    float slope = length(vec2(
      foglineOn(found, world.xz + east).x - foglineOn(found, world.xz - east).x,
      foglineOn(found, world.xz + south).x - foglineOn(found, world.xz - south).x));
    // Texels from the line where half is seen, negative in fog.
    float away = (state.x - 0.5) / max(0.5 * slope, 0.01);
    line = 0.85 * (1.0 - smoothstep(0.35, 0.75, abs(away))) * smoothstep(0.0, 0.02, slope) * (1.0 - shell.x);
    state = vec2(smoothstep(-0.2, 0.2, away), smoothstep(0.45, 0.55, state.y));
  }
  state = max(state, shell);
  if (foglineFadesOut) {
    color.a *= 1.0 - mix(unexplored.a, explored.a, state.y) * (1.0 - state.x);
    return vec4(0.0);
  }
  vec3 fogged = mix(mix(under, unexplored.rgb, unexplored.a), mix(under, explored.rgb, explored.a), state.y);
  vec3 lit = mix(color.rgb, foglineInSight.rgb, foglineInSight.a);
  color.rgb = mix(mix(fogged, lit, state.x), foglineInSight.rgb, line);
  return vec4(unexplored.rgb, isOpaque ? (1.0 - state.x) * (1.0 - state.y) * (1.0 - line) : 0.0);
}
`;

const [HAZE_VERTEX, TONE_MAPPING, HAZE] = ['fog_vertex', 'tonemapping_fragment', 'fog_fragment'].map((chunk) => `#include <${chunk}>`);

const PLACE = `foglineAt = vec4((mvPosition.xyz - viewMatrix[3].xyz) * mat3(viewMatrix), projectionMatrix[3][3]);
${HAZE_VERTEX}`;

const APPLY = `foglineCover = foglineApply(gl_FragColor);
${TONE_MAPPING}`;

// The haze of `scene.fog` would show depth, and tone mapping differs from one material to the next, so opaque
// ground has neither. The power leaves the soft edge as it is.
const COVER = `vec3 foglineClear = mix(gl_FragColor.rgb, linearToOutputTexel(foglineCover).rgb, pow(foglineCover.a, 64.0));
${HAZE}
gl_FragColor.rgb = mix(gl_FragColor.rgb, foglineClear, foglineCover.a);`;

/**
 * Adds the fog to a material's shaders, and says whether they have a place for it.
 * @param {{vertexShader: string, fragmentShader: string}} shader
 * @param {boolean} hasFloors
 */
export function addFog(shader, hasFloors) {
  const { vertexShader, fragmentShader } = shader;
  if (!vertexShader.includes(HAZE_VERTEX) || !fragmentShader.includes(TONE_MAPPING)) return false;
  shader.vertexShader = `varying vec4 foglineAt;\n${vertexShader.replace(HAZE_VERTEX, PLACE)}`;
  const [before, ...after] = fragmentShader.split(TONE_MAPPING);
  const main = before + APPLY + after.join(TONE_MAPPING).replace(HAZE, COVER);
  shader.fragmentShader = (hasFloors ? FLOORS : GROUND) + SHELLS + CLOUDS + SHADE + main;
  return true;
}
