// The fog of floors, buildings and trees in TSL: the twins of floors.wgsl and shells.wgsl in shaders/fog/output.
import { float, If, int, ivec2, Loop, max, mix, select, texture, textureSize, uniform, uvec2, uvec4, vec2, vec3, vec4 } from 'three/tsl';

/** @import { FogUniforms } from './three-uniforms.js' */
/** @typedef {any} Value A node. three's types for TSL change with each release, and lack its integer vectors. */
/** @typedef {Record<keyof FogUniforms['values'], Value>} Inputs */
/** @typedef {{shifts: Value, weight: Value, front: Value}} Floor As `FoglineFloor` in three-floors.js. */

/** A surface takes the fog this many metres in front of it, so that each face of a wall has that of its own side. */
const IN_FRONT = 0.2;
/** Its floor is found at least this many of the lookup's columns aside: a floor is listed a little beyond its edge. */
const COLUMNS_ASIDE = 1.6;
/** Metres. Walls often lie on the border between two columns, where rounding would pick either from pixel to pixel. */
const OFF_BORDER = 0.003;
/** Metres over which a shell's fog takes over from the ground's. */
const SHELL_RAMP = 0.15;
/** Cells that lead clear of those that a wall crosses. */
const WALL_CELLS = 1.6;
/** The upward part of a wall's normal, at most. */
const WALL_NORMAL = 0.2;

/**
 * @param {FogUniforms['values']} values
 * @returns {Inputs} Nodes that follow them.
 */
export function inputsOf(values) {
  /** @type {(held: {value: any}) => Value} */
  const nodeOf = (held) => (held.value.isTexture ? texture(held.value) : uniform(held.value).onRenderUpdate(() => held.value));
  return /** @type {Inputs} */ (Object.fromEntries(Object.entries(values).map(([name, held]) => [name, nodeOf(held)])));
}

/** @type {(at: Value, size: Value) => Value} */
const isWithin = (at, size) => at.x.greaterThanEqual(0).and(at.y.greaterThanEqual(0)).and(at.x.lessThan(size.x)).and(at.y.lessThan(size.y));

/** @type {(image: Value) => Value} */
const sizeOf = (image) => textureSize(image, int(0));

/**
 * The floor in front of a surface.
 * @type {(inputs: Inputs, surface: Value, normal: Value) => Floor}
 */
export function floorFacing({ foglineFloors, foglineHasFloors }, surface, normal) {
  const found = { shifts: vec4(0).toVar(), weight: float(0).toVar(), front: vec2(0).toVar() };
  If(foglineHasFloors.greaterThan(0), () => {
    const width = int(sizeOf(foglineFloors).x).toVar();
    const texel = (/** @type {Value} */ index) => foglineFloors.load(ivec2(index.mod(width), index.div(width)));
    const [frame, count] = [texel(int(0)).toVar(), texel(int(1)).xy.toVar()];
    const aside = float(COLUMNS_ASIDE).div(frame.z).max(IN_FRONT);
    const world = surface.add(vec3(OFF_BORDER, 0, OFF_BORDER)).add(normal.mul(vec3(aside, IN_FRONT, aside))).toVar();
    const at = world.xz.sub(frame.xy).mul(frame.z).floor().toVar();
    found.front.assign(normal.xz.mul(IN_FRONT));
    If(isWithin(at, count), () => {
      const column = int(at.y.mul(count.x).add(at.x)).toVar();
      const entry = int(texel(column.div(4).add(2)).element(column.mod(4))).toVar();
      // A column's floors run from the highest down to the ground, which is below everything.
      const listed = texel(entry).toVar();
      Loop(listed.x.greaterThan(world.y.max(-1e29)), () => {
        entry.addAssign(2);
        listed.assign(texel(entry));
      });
      found.shifts.assign(texel(entry.add(1)));
      found.weight.assign(listed.y);
    });
  });
  return found;
}

/**
 * A floor's sight (x) and explored state (y) at a place. From three texels outside the level, nothing is seen.
 * @type {(inputs: Inputs, found: Floor, xz: Value) => Value}
 */
export function fogOn(inputs, { shifts, weight, front }, xz) {
  const { foglineArea: area, foglineExtent: extent, foglineTexel: texel } = inputs;
  const faded = (/** @type {Value} */ place) => {
    const uv = place.div(area.zw).toVar();
    return mix(inputs.foglinePrevious.sample(uv).level(0).xy, inputs.foglineMap.sample(uv).level(0).xy, inputs.foglineBlend);
  };
  const [local, rim] = [xz.sub(area.xy).toVar(), vec2(texel.mul(0.5))];
  const within = local.add(front).min(extent.sub(rim)).max(rim).toVar();
  const state = faded(within.add(shifts.xy)).toVar();
  If(weight.greaterThan(0), () => void state.assign(mix(state, faded(within.add(shifts.zw)), weight)));
  const outside = local.negate().max(local.sub(extent));
  return max(state.mul(float(3).sub(outside.x.max(outside.y).div(texel)).saturate()), inputs.foglineRevealAll).toVar();
}

/**
 * Sight (x) and explored state (y) of the building or tree whose outside is at `world`; 0 if there is none.
 * @type {(inputs: Inputs, world: Value, normal: Value) => Value}
 */
export function fogOfShell(inputs, world, normal) {
  const { foglineCells: cells, foglineCellOrigin: origin, foglineCellStep: step } = inputs;
  /** @type {(place: Value) => {pieces: Value, encloses: Value, above: Value}} Each has the upper piece, then the lower. */
  const cellAt = (place) => {
    const [at, pairs] = [place.xz.sub(origin.xz).div(step.xz).toVar(), /** @type {Value} */ (uvec2(0).toVar())];
    If(isWithin(at, vec2(sizeOf(cells))), () => void pairs.assign(cells.load(ivec2(at)).xy));
    const cell = /** @type {Value} */ (uvec4(pairs.x, pairs.x, pairs.y, pairs.y)).shiftRight(uvec4(0, 16, 0, 16)).bitAnd(uvec4(0xffff)).toVar();
    const above = place.y.sub(origin.y).sub(vec2(cell.yw.shiftRight(uvec2(1))).mul(step.y));
    return { pieces: cell.xz, encloses: cell.yw.bitAnd(uvec2(1)), above };
  };
  const ofPiece = (/** @type {Value} */ piece) => {
    const ends = inputs.foglinePieces.load(ivec2(int(piece).bitAnd(255), int(piece).shiftRight(8))).toVar();
    return mix(ends.xy, ends.zw, inputs.foglinePieceBlend);
  };

  const [state, { pieces, above }] = [vec2(0).toVar(), cellAt(world)];
  If(pieces.x.notEqual(0), () => {
    // A shell begins above the highest ground in its cell. A wall is no ground, so it may look higher up.
    const clear = step.x.mul(WALL_CELLS).toVar();
    const share = above.add(select(normal.y.abs().lessThan(WALL_NORMAL), clear.add(SHELL_RAMP), 0)).div(SHELL_RAMP).saturate().toVar();
    const [piece, front] = [select(share.x.greaterThan(0), pieces.x, pieces.y).toVar(), cellAt(world.add(normal.mul(clear)).toVar())];
    const [isInUpper, isInLower] = ['x', 'y'].map((it) => front.pieces[it].equal(piece).and(front.encloses[it].equal(1)).and(front.above[it].lessThan(0)));
    If(isInUpper.or(isInLower).not(), () => void state.assign(mix(ofPiece(pieces.y).mul(share.y), ofPiece(pieces.x), share.x)));
  });
  return state;
}
