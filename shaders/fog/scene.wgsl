// What the compute passes share: the level, the viewers, and how profiles are laid out.
// TERRAIN, WALLS and MESH, which say what the level is made of, are declared ahead of this file.

const FLAT_GRID = WALLS && !TERRAIN;
const TAU = 6.28318531;
// Stands for infinity, and negated for "no ground": WGSL promises neither infinities nor NaN.
const FAR = 1e30;
const SECTORS = 32u;

const DISC = 0u;
const TRACED = 1u;
const LIVE = 2u;
const BAKED = 3u;

struct Scene {
    // The fog's corner, a texel's side and the obstacle offset.
    origin: vec2f,
    texel: f32,
    offset: f32,
    blocks: vec2u,
    bins: vec2u,
    // From metres to height samples, and to columns.
    field_origin: vec2f,
    field_scale: vec2f,
    column_origin: vec2f,
    column_scale: vec2f,
    low: vec3f,
    target_height: f32,
    high: vec3f,
    eye_height: f32,
    // Metres in a stored step; the limit of signed distances; how far spans can reach through a wall.
    step: f32,
    reach: f32,
    leak: f32,
    // The whole width of the blur, in texels.
    blur: f32,
    directions: u32,
    interpolate: u32,
    // A bin is 2^bin_shift texels wide.
    bin_shift: u32,
    stamp: u32,
    blockers: u32,
    cuts: u32,
    nodes: u32,
    // A bit for each team with viewers.
    teams: u32,
    // The first live and traced jobs; baked ones come before both.
    first_live: u32,
    first_traced: u32,
    dirty_blocks: u32,
    probes: u32,
    // On terrain too coarse to hold a wall thinner than a cell, its largest region; else 0.
    open_region: u32,
    // No slope of the terrain is greater.
    steepest: f32,
    // The second direction, which turns any direction into the next.
    turn: vec2f,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var heights: texture_2d<f32>;
// A grid's wall top and clearance, or a mesh's ground and its range of `solids`.
@group(0) @binding(2) var columns: texture_2d<u32>;
@group(0) @binding(3) var solids: texture_2d<f32>;
@group(0) @binding(4) var nodes: texture_2d<u32>;
@group(0) @binding(5) var triangles: texture_2d<f32>;
// Two texels for each blocker, and then for each cut.
@group(0) @binding(6) var shapes: texture_2d<f32>;
@group(0) @binding(7) var viewers: texture_2d<f32>;
@group(0) @binding(8) var nearest_texel: sampler;

// On coarse terrain a cliff is ground like any other. Rays guard only the pockets that cliffs
// enclose, and an offset long enough to cross one.
fn is_coarse() -> bool {
    return TERRAIN && scene.open_region != 0u;
}

// Entry `index` of a list of floats. `textureLoad` gives the same, but software adapters spend most
// of it on finding each lane's mip level; a sampler without mips and a storage texture have none.
fn fetch(list: texture_2d<f32>, index: u32) -> vec4f {
    let at = (vec2f(vec2i(table_at(index))) + 0.5) / vec2f(vec2i(textureDimensions(list)));
    return textureSampleLevel(list, nearest_texel, at, 0.0);
}

struct Viewer {
    slot: u32,
    position: vec2f,
    range: f32,
    eye: f32,
    // The cone's axis and half its width, in turns.
    heading: f32,
    half_angle: f32,
    near: f32,
    source: u32,
    // Whether its sight may differ from the last update's.
    fresh: bool,
    region: u32,
}

fn load_viewer(slot: u32) -> Viewer {
    let place = fetch(viewers, slot * 2u);
    let cone = fetch(viewers, slot * 2u + 1u);
    let tags = bitcast<u32>(cone.w);
    return Viewer(slot, place.xy, place.z, place.w, cone.x, cone.y, cone.z, tags & 3u, (tags & 4u) != 0u, (tags >> 3u) & 0xffffu);
}

fn eye_of(viewer: Viewer) -> vec3f {
    return vec3f(viewer.position.x, viewer.eye, viewer.position.y);
}

// A viewer's profile is a run of texels, four layers deep: one for each direction, with up to four
// hidden intervals, nearest first; then one for each sector with its bounds; then one for each with
// its blockers. An interval is its start and end, 16 bits each; `MORE` says that another follows.
const MORE = 0x10000u;

fn profile_at(slot: u32, index: u32) -> vec2u {
    return vec2u((slot & 3u) * (scene.directions + 2u * SECTORS) + index, slot >> 2u);
}

// The metres that the 16 bits of a boundary span. An interval that is not there lies at the end.
fn profile_span(viewer: Viewer) -> f32 {
    return viewer.range * 1.5 + 2.0 * scene.reach;
}

// The angle from +X towards +Z in turns, by the polynomial that the CPU uses.
fn turns(along: vec2f) -> f32 {
    let size = abs(along);
    let ratio = min(size.x, size.y) / (max(size.x, size.y) + 1e-30);
    let square = ratio * ratio;
    let tail = 0.180141 + square * (-0.085133 + square * 0.0208351);
    let octant = ratio * (0.999866 + square * (-0.3302995 + square * tail)) * (1.0 / TAU);
    let quarter = select(octant, 0.25 - octant, size.x < size.y);
    let half = select(quarter, 0.5 - quarter, along.x < 0.0);
    return min(select(half, 1.0 - half, along.y < 0.0), 0.9999999);
}

// Turns between two angles, from 0 to a half.
fn turns_apart(a: f32, b: f32) -> f32 {
    return abs(fract(a - b + 0.5) - 0.5);
}

fn least(values: vec4f) -> f32 {
    return min(min(values.x, values.y), min(values.z, values.w));
}

fn total(values: vec4f) -> f32 {
    return (values.x + values.y) + (values.z + values.w);
}

// The heights around a quad: near left, near right, far left, far right.
fn quad_heights(quad: vec2f) -> vec4f {
    return textureGather(0, heights, nearest_texel, (quad + 1.0) / vec2f(vec2i(textureDimensions(heights)))).wzxy;
}

// The terrain's surface, or -FAR over a hole.
fn terrain_height(point: vec2f) -> f32 {
    let quads = vec2f(vec2i(textureDimensions(heights)) - 1);
    let at = clamp((point - scene.field_origin) * scene.field_scale, vec2f(0.0), quads);
    let quad = min(floor(at), quads - 1.0);
    let corners = quad_heights(quad);
    let rows = mix(corners.xz, corners.yw, at.x - quad.x);
    return select(mix(rows.x, rows.y, at.y - quad.y), -FAR, least(corners) <= -FAR);
}

// A line's way through a raster, from square to square across edges and never across a corner.
struct Walk {
    start: vec2f,
    along: vec2f,
    per_square: vec2f,
    // Exactly 1 or -1, even along an axis.
    sign: vec2f,
    at: vec2f,
}

fn begin_walk(start: vec2f, along: vec2f, size: vec2u) -> Walk {
    let sign = select(vec2f(1.0), vec2f(-1.0), along < vec2f(0.0));
    return Walk(start, along, sign / max(abs(along), vec2f(1e-20)), sign, clamp(floor(start), vec2f(0.0), vec2f(size - 1u)));
}

fn begin_column_walk(start: vec2f, along: vec2f) -> Walk {
    return begin_walk((start - scene.column_origin) * scene.column_scale, along * scene.column_scale, textureDimensions(columns));
}

// The multiples of `along` at which the line leaves the box of `radius` squares around its square.
fn crossings(walk: Walk, radius: f32) -> vec2f {
    let edge = walk.at + 0.5 + walk.sign * (radius + 0.5);
    return select((edge - walk.start) * walk.per_square, vec2f(FAR), walk.along == vec2f(0.0));
}

// Moves to the first square outside that box, and returns the multiple at which it is entered.
fn leave_box(walk: ptr<function, Walk>, radius: f32) -> f32 {
    let next = crossings(*walk, radius);
    let leave = min(next.x, next.y);
    let inside = clamp(floor((*walk).start + (*walk).along * leave), (*walk).at - radius, (*walk).at + radius);
    let by_x = next.x < next.y;
    (*walk).at = select(inside, (*walk).at + (*walk).sign * (radius + 1.0), vec2(by_x, !by_x));
    return leave;
}

fn is_within(walk: Walk, size: vec2u) -> bool {
    return all(walk.at >= vec2f(0.0)) && all(walk.at < vec2f(size));
}

struct Blocker {
    center: vec2f,
    axis: vec2f,
    // Half its width and depth. A cylinder has a negative depth.
    half: vec2f,
    bottom: f32,
    top: f32,
}

fn load_blocker(index: u32) -> Blocker {
    let place = fetch(shapes, index * 2u);
    let size = fetch(shapes, index * 2u + 1u);
    return Blocker(place.xy, place.zw, size.xy, size.z, size.w);
}

fn radius_of(blocker: Blocker) -> f32 {
    return length(max(blocker.half, vec2f(0.0)));
}
