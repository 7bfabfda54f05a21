// What the compute passes share: the scene and its viewers. src/fog/sight/level.rs puts the level's parts
// ahead of this, and with them:
//
// - `level_ground`, `level_clear` and `level_sweep`, which ask all parts but the blockers;
// - `faces_clear` and `faces_sweep`, which ask those that have faces;
// - `unmapped_clear` and `unmapped_sweep`, which ask those that no map holds;
// - `HAS_FACES`, `HAS_UNMAPPED`, `HAS_UNMAPPED_FACES`, `ONLY_FACES` and `STEPPED_GROUND`, from the level's
//   `Properties`, and `HAS_STOREYS`.

const TAU = 6.28318531;

struct Scene {
    // The level's bounds.
    low: vec3f,
    target_height: f32,
    high: vec3f,
    eye_height: f32,
    blocks: vec2u,
    bins: vec2u,
    // A texel's side, the obstacle offset and a column's diagonal, in metres.
    texel: f32,
    offset: f32,
    column_diagonal: f32,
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
    // The number of this update.
    stamp: u32,
    // A bit for each team with viewers.
    teams: u32,
    dirty_blocks: u32,
    probes: u32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var viewers: texture_2d<u32>;
@group(0) @binding(2) var nearest_texel: sampler;

// Where a viewer's sight comes from. Only the last two have spans.
const DISC = 0u;
const TRACED = 1u;
const LIVE = 2u;
const BAKED = 3u;

// The region of a column that a wall, step or hole crosses.
const NO_REGION = 0u;

struct Viewer {
    slot: u32,
    position: vec2f,
    range: f32,
    eye: vec3f,
    // The cone's axis and half its width, in turns.
    heading: f32,
    half_angle: f32,
    near: f32,
    // The region that it stands in or, if it stands in none, one that it is known to see into.
    region: u32,
    source: u32,
    // Whether its sight may differ from the last update's.
    is_dirty: bool,
    // Whether it is above or below the floor of the layer that it is drawn on.
    is_aloft: bool,
    // Whether its profile hides too much to be drawn as it is, so that rays settle what lies near its edges.
    is_approximate: bool,
}

// src/fog/sight/record.rs packs it.
fn load_viewer(slot: u32) -> Viewer {
    let place = load_floats(viewers, slot * 2u);
    let rest = load_words(viewers, slot * 2u + 1u);
    let cone = bitcast<vec3f>(rest.xyz);
    let tags = unpack_bytes(rest.w);
    let region = tags.x | (tags.y << 8u);
    let is_dirty = has_bit(tags.w, 0u);
    let is_aloft = has_bit(tags.w, 1u);
    let is_approximate = (STEPPED_GROUND || HAS_STOREYS) && has_bit(tags.w, 2u);
    return Viewer(slot, place.xz, place.w, place.xyz, cone.x, cone.y, cone.z, region, tags.z, is_dirty, is_aloft, is_approximate);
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

// The unit vector at an angle in turns.
fn direction_of(angle: f32) -> vec2f {
    // Sine and cosine are accurate only within half a turn of 0.
    let opposite = (angle - 0.5) * TAU;
    return -vec2f(cos(opposite), sin(opposite));
}
