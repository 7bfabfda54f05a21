// The four looks in TSL, as shaders/fog/output/material.wgsl defines them: the twin of three-looks.js.
import { cameraProjectionMatrix, cameraViewMatrix, float, Fn, If, ivec2, mix, positionView, select, smoothstep, uvec2, uvec4, vec2, vec3, vec4 } from 'three/tsl';
import { fadesOut } from './three-materials.js';
import { floorFacing, fogOfShell, fogOn, inputsOf } from './three-tsl-lookups.js';
import { LOOKS } from './three-uniforms.js';

/** @import { Floor, Inputs, Value } from './three-tsl-lookups.js' */
/** @import { FogUniforms } from './three-uniforms.js' */

/**
 * What a look changes, as variables. `under` is the colour that fog lies on, and `line` the outline's share.
 * @typedef {Record<'state' | 'explored' | 'unexplored' | 'under' | 'line', Value>} Shade
 */

/** A ray that is flatter than this meets the clouds as if it were not, so that they do not shimmer at the horizon. */
const FLATTEST_RAY = 0.1;

/** Value noise that repeats every 256 units. @type {Value} */
const noise = Fn(
  (/** @type {Value} */ [at]) => {
    const cell = /** @type {Value} */ (uvec2(ivec2(at.floor())).toVar());
    const [xs, ys] = [uvec4(cell.x).add(uvec4(0, 1, 0, 1)), uvec4(cell.y).add(uvec4(0, 0, 1, 1))].map((/** @type {Value} */ corners) => corners.bitAnd(uvec4(255)));
    const hash = xs.mul(uvec4(0x8da6b343)).bitXor(ys.mul(uvec4(0xd8163841))).toVar();
    const values = vec4(hash.bitXor(hash.shiftRight(uvec4(15))).mul(uvec4(0x2c1b3c6d)).shiftRight(uvec4(16))).div(65535).toVar();
    const share = at.fract().smoothstep(0, 1).toVar();
    const rows = mix(values.xz, values.yw, share.x).toVar();
    return mix(rows.x, rows.y, share.y);
  },
  { at: 'vec2', return: 'float' },
);

/** @type {(inputs: Inputs, xz: Value) => Value} */
function cloudAt({ foglineArea, foglineCloudSize, foglineDrift: drift }, xz) {
  const at = xz.sub(foglineArea.xy).div(foglineCloudSize).toVar();
  const broad = noise(at.add(vec2(drift, 0))).toVar();
  const curled = noise(vec2(at.x.add(at.y), at.y.sub(at.x)).mul(1.6).add(broad).add(vec2(1, -2).mul(drift))).toVar();
  const fine = noise(at.mul(5.3).add(curled).add(vec2(4, 1).mul(drift)));
  return broad.mul(0.52).add(curled.mul(0.32)).add(fine.mul(0.16)).toVar();
}

/** @type {(cloud: Value) => Value} */
const glowOf = (cloud) => vec3(0.085, 0.095, 0.12).mul(smoothstep(0.25, 0.85, cloud));

/** @type {(direction: Value) => Value} From the camera's space. */
const turnedToWorld = (direction) => cameraViewMatrix.transpose().mul(vec4(direction, 0)).xyz;
/** @type {(place: Value) => Value} */
const placedInWorld = (place) => turnedToWorld(place.sub(cameraViewMatrix.mul(vec4(0, 0, 0, 1)).xyz));

/**
 * The surface's position and its normal on the camera's side, and the start and direction of the ray that meets it.
 * `positionWorld` would not do, since it leaves a sprite unturned.
 */
function surfaceSeen() {
  const isParallel = cameraProjectionMatrix.mul(vec4(0, 0, 0, 1)).w.greaterThan(0.5).toVar();
  /** @type {Value} */
  const view = vec3(positionView).toVar();
  const world = placedInWorld(view).toVar();
  const ray = turnedToWorld(select(isParallel, vec3(0, 0, -1), view.normalize())).toVar();
  /** @type {Value} */
  const across = world.dFdx().cross(world.dFdy()).toVar();
  const normal = across.div(across.length().max(1e-20)).mul(select(across.dot(ray).greaterThan(0), -1, 1)).toVar();
  return { world, normal, ray, eye: placedInWorld(select(isParallel, vec3(view.xy, 0), vec3(0))).toVar() };
}

/** @param {Shade} shade */
function desaturate({ under, explored }) {
  under.assign(mix(under, vec3(under.dot(vec3(0.2126, 0.7152, 0.0722))), explored.a.mul(2).min(1)));
  explored.a.mulAssign(explored.a);
}

/** @type {(shade: Shade, inputs: Inputs, surface: ReturnType<typeof surfaceSeen>) => void} */
function clouds({ state, explored, unexplored }, inputs, { world, eye, ray }) {
  const cloud = cloudAt(inputs, world.xz);
  const over = float(cloud).toVar();
  // Opaque clouds are a level sheet: if they lay on a surface, they would show its shape.
  If(unexplored.a.greaterThanEqual(1), () => {
    const way = eye.y.sub(inputs.foglineCloudHeight).abs().div(ray.y.abs().max(FLATTEST_RAY));
    over.assign(cloudAt(inputs, eye.xz.add(ray.xz.mul(way))));
  });
  explored.assign(vec4(explored.rgb.add(glowOf(cloud).mul(0.7)), explored.a.mul(smoothstep(0.25, 0.85, cloud).mul(0.2).add(0.8))));
  unexplored.addAssign(vec4(glowOf(over), 0));
  // Only the soft edge is frayed: ground wholly in sight or in fog stays so.
  state.assign(state.add(state.mul(state.oneMinus()).mul(float(0.5).sub(cloud)).mul(4)).saturate());
}

/** @type {(shade: Shade, inputs: Inputs, found: Floor, xz: Value) => void} */
function outline({ state, line }, inputs, found, xz) {
  const rise = (/** @type {Value} */ step) => fogOn(inputs, found, xz.add(step)).x.sub(fogOn(inputs, found, xz.sub(step)).x);
  const slope = vec2(rise(vec2(inputs.foglineTexel, 0)), rise(vec2(0, inputs.foglineTexel))).length().toVar();
  // Texels from the line where half is seen, negative in fog.
  const away = state.x.sub(0.5).div(slope.mul(0.5).max(0.01)).toVar();
  line.assign(smoothstep(0.35, 0.75, away.abs()).oneMinus().mul(smoothstep(0, 0.02, slope)).mul(0.85));
  state.assign(vec2(smoothstep(-0.2, 0.2, away), smoothstep(0.45, 0.55, state.y)));
}

/**
 * @param {Value} given A material's colour.
 * @param {FogUniforms['values']} values
 * @param {boolean} isOutput Whether that has been multiplied by its alpha, if the material asks for that.
 * @returns {import('three/webgpu').Node} The same under the fog.
 */
export function fogOver(given, values, isOutput) {
  const inputs = inputsOf(values);
  return Fn((/** @type {Value} */ { material }) => {
    const [color, surface] = [/** @type {Value} */ (vec4(given).toVar()), surfaceSeen()];
    const { world, normal } = surface;
    const [found, shell] = [floorFacing(inputs, world, normal), fogOfShell(inputs, world, normal)];
    /** @type {Shade} */
    const shade = {
      state: fogOn(inputs, found, world.xz),
      explored: inputs.foglineExplored.toVar(),
      unexplored: inputs.foglineUnexplored.toVar(),
      under: color.rgb.toVar(),
      line: float(0).toVar(),
    };
    If(inputs.foglineLook.equal(LOOKS.desaturate), () => desaturate(shade))
      .ElseIf(inputs.foglineLook.equal(LOOKS.cloud), () => clouds(shade, inputs, surface))
      .ElseIf(inputs.foglineLook.equal(LOOKS.outline), () => outline(shade, inputs, found, world.xz));

    const [{ explored, unexplored, under }, state] = [shade, shade.state.max(shell).toVar()];
    const isPremultiplied = isOutput && material.premultipliedAlpha;
    if (fadesOut(material)) {
      const kept = mix(unexplored.a, explored.a, state.y).mul(state.x.oneMinus()).oneMinus();
      return isPremultiplied ? color.mul(kept) : vec4(color.rgb, color.a.mul(kept));
    }
    /** @type {(base: Value, tint: Value, share?: Value) => Value} */
    const tinted = (base, tint, share = tint.a) => mix(base, isPremultiplied ? tint.rgb.mul(color.a) : tint.rgb, share);
    const shaded = mix(mix(tinted(under, unexplored), tinted(under, explored), state.y), tinted(color.rgb, inputs.foglineInSight), state.x);
    return vec4(tinted(shaded, inputs.foglineInSight, shade.line.mul(shell.x.oneMinus())), color.a);
  })();
}
