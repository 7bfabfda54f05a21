// The pass that Park published: every texel loops over every viewer, and reads the classic array.

struct Viewer {
    position: vec2f,
    forward: vec2f,
    range: f32,
    cosine: f32,
    // Where it stands in the array, from 0 to 1.
    uv: vec2f,
}

struct Frame {
    origin: vec2f,
    texel: f32,
    count: f32,
    viewers: array<Viewer, 128>,
}

const DIRECTIONS = 360;
const RANGE = 50.0;
const OFFSET = 0.5;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var map: texture_2d_array<f32>;
@group(0) @binding(2) var bilinear: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn reach(uv: vec2f, direction: i32) -> f32 {
    let layer = textureSampleLevel(map, bilinear, uv, direction >> 2u, 0.0);
    return dot(layer, vec4f(vec4i(direction & 3) == vec4i(0, 1, 2, 3))) * RANGE;
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = frame.origin + position.xy * frame.texel;
    var seen = 0.0;
    for (var index = 0; index < i32(frame.count); index++) {
        let viewer = frame.viewers[index];
        let along = point - viewer.position;
        let distance = length(along);
        let angle = fract(atan2(along.y, along.x) / 6.28318531) * f32(DIRECTIONS);
        let first = min(i32(angle), DIRECTIONS - 1);
        let second = select(first + 1, 0, first == DIRECTIONS - 1);
        let free = mix(reach(viewer.uv, first), reach(viewer.uv, second), fract(angle)) + OFFSET;
        let in_cone = dot(viewer.forward, along) >= viewer.cosine * distance;
        seen = max(seen, step(distance, min(free, viewer.range)) * f32(in_cone));
    }
    return vec4f(seen);
}
