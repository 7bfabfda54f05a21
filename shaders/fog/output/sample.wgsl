// Reads the fog at a list of points: one pixel each, holding sight, blurred sight and explored state.

// For each point, its place in the raw fog (xy, in texels) and in the blurred fog (zw, from 0 to 1).
@group(0) @binding(0) var points: texture_2d<f32>;
@group(0) @binding(1) var raw: texture_2d<f32>;
@group(0) @binding(2) var blurred: texture_2d<f32>;
@group(0) @binding(3) var bilinear: sampler;
// Its place in the blurred fog of a floor that it fades into (xy), and that one's share (z).
@group(0) @binding(4) var aprons: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn read(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = textureLoad(points, vec2u(position.xy), 0);
    let state = textureLoad(raw, vec2u(max(place.xy, vec2f(0.0))), 0);
    let apron = textureLoad(aprons, vec2u(position.xy), 0);
    let own = textureSampleLevel(blurred, bilinear, place.zw, 0.0);
    let soft = mix(own, textureSampleLevel(blurred, bilinear, apron.xy, 0.0), apron.z);
    return select(vec4f(state.r, soft.r, state.g, 1.0), vec4f(0.0), place.x < 0.0);
}
