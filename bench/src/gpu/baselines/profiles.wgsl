// Reads Fogline's profiles, as shaders/fog/sight/profile_format.wgsl lays them out. Lengths are in fog texels.

const TAU = 6.28318531;
const SECTORS = 32u;
// Hidden intervals that a direction holds at most, and the flag of one that another follows.
const INTERVALS = 4;
const MORE = 0x10000u;

struct Frame {
    size: vec2f,
    directions: f32,
    offset: f32,
    // The limit of signed distances.
    reach: f32,
    // Position and range.
    viewers: array<vec4f, 1024>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var profiles: texture_storage_2d_array<r32uint, read>;

// A viewer's first texel of `profiles`.
fn profile_of(slot: u32) -> vec2i {
    return vec2i(vec2u((slot & 3u) * (u32(frame.directions) + 2u * SECTORS), slot >> 2u));
}

// The length that one step of a stored boundary stands for.
fn boundary_step(range: f32) -> f32 {
    return (range * 1.5 + 2.0 * frame.reach) / 65535.0;
}

struct Hidden {
    start: f32,
    end: f32,
    more: bool,
}

fn hidden_interval(profile: vec2i, direction: i32, index: i32, step: f32) -> Hidden {
    let stored = textureLoad(profiles, profile + vec2i(direction, 0), index).r;
    return Hidden(f32(i32(stored & 0xffffu)) * step, f32(i32(stored >> 16u)) * step, (stored & MORE) != 0u);
}

fn unit_vector(turns: f32) -> vec2f {
    // Sine and cosine are accurate only within half a turn of 0.
    let angle = (turns - 0.5) * TAU;
    return -vec2f(cos(angle), sin(angle));
}

fn to_clip(texels: vec2f) -> vec2f {
    return (texels / frame.size - 0.5) * vec2f(2.0, -2.0);
}
