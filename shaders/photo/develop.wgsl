// Photo mode: paints the spots that exposure counted, and blurs by the circle of confusion.

struct Optics {
    view_projection: mat4x4f,
    // One over the distance along the axis is x * depth + y.
    depth_scale: vec2f,
    focus_distance: f32,
    // Of the circle of confusion at infinity, in pixels.
    blur_radius: f32,
}

@group(0) @binding(0) var<uniform> optics: Optics;
@group(0) @binding(1) var depth: texture_2d<f32>;
@group(0) @binding(2) var color: texture_2d<f32>;

// `Mark::state`.
const BLOCKED = 1u;
const SEEN = 2u;
// Discs overlap by this much, so that they close into a coat.
const COAT = 2.0;
// The widest blur's radius, as a share of the picture's height.
const WIDEST = 0.016;
const TAPS = 40.0;

fn nearness(pixel: vec2i) -> f32 {
    return optics.depth_scale.x * textureLoad(depth, pixel, 0).x + optics.depth_scale.y;
}

struct Disc {
    @builtin(position) clip: vec4f,
    // Where in the disc, its distance and its radius.
    @location(0) place: vec4f,
    @location(1) @interpolate(flat) tint: vec3f,
}

fn disc(corner: u32, spot: vec4f, normal: vec3f, state: u32, least: u32) -> Disc {
    let within = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
    let across = normalize(cross(normal, select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(normal.y) > 0.9)));
    let radius = select(0.0, spot.w * COAT, state >= least);
    let position = spot.xyz + (across * within.x + cross(normal, across) * within.y) * radius;
    let clip = optics.view_projection * vec4f(position, 1.0);
    return Disc(clip, vec4f(within, clip.w, radius), select(vec3f(1.0, 0.12, 0.5), vec3f(0.05, 0.95, 0.7), state == SEEN));
}

@vertex
fn counted(
    @builtin(vertex_index) corner: u32,
    @location(0) spot: vec4f,
    @location(1) normal: vec3f,
    @location(2) state: u32,
) -> Disc {
    return disc(corner, spot, normal, state, SEEN);
}

@vertex
fn facing(
    @builtin(vertex_index) corner: u32,
    @location(0) spot: vec4f,
    @location(1) normal: vec3f,
    @location(2) state: u32,
) -> Disc {
    return disc(corner, spot, normal, state, BLOCKED);
}

// Paint sticks only where the picture shows a surface at the disc, so none hangs over an edge.
@fragment
fn paint(in: Disc) -> @location(0) vec4f {
    let apart = abs(1.0 / nearness(vec2i(in.clip.xy)) - in.place.z);
    let sticks = apart < 0.4 * in.place.w + 2e-4 * in.place.z;
    return vec4f(in.tint, select(0.0, 0.22 * (1.0 - smoothstep(0.4, 1.0, length(in.place.xy))), sticks));
}

@vertex
fn screen(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

// In pixels: below 0 in front of the sharp plane, above 0 behind it.
fn confusion(pixel: vec2i, widest: f32) -> f32 {
    return clamp(optics.blur_radius * (1.0 - optics.focus_distance * nearness(pixel)), -widest, widest);
}

// Gathers along a sunflower spiral from each pixel whose own circle reaches this one.
@fragment
fn blur(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(color));
    let widest = min(WIDEST * size.y, 3.0 * optics.blur_radius);
    let own = confusion(vec2i(at.xy), widest);
    var mean = textureLoad(color, vec2i(at.xy), 0).rgb;
    let taps = min(TAPS, floor(widest * widest * 3.0));
    // Mildly blurred pixels, the most common, get their taps close in.
    let spread = min(widest, max(2.0 * abs(own), 0.4 * widest));
    var way = vec2f(1.0, 0.0);
    for (var tap = 1.0; tap <= taps; tap += 1.0) {
        way = mat2x2f(-0.7373688, 0.6754903, -0.6754903, -0.7373688) * way;
        let distance = spread * sqrt(tap / taps);
        let pixel = vec2i(clamp(at.xy + way * distance, vec2f(), size - 1.0));
        let theirs = confusion(pixel, widest);
        // What lies behind does not bleed over something sharper.
        let reach = select(abs(theirs), min(abs(theirs), 2.0 * abs(own)), theirs > own);
        let share = saturate(reach - distance + 0.5);
        mean += (textureLoad(color, pixel, 0).rgb - mean) * (share / (tap + 1.0));
    }
    return vec4f(mean, 1.0);
}
