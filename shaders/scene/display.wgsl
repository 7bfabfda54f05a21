// From linear light to what the screen is given.

// Leaves all but highlights alone, so that fog's colours show as they were picked.
fn tone_map(light: vec3f) -> vec3f {
    let over = max(light - 0.6, vec3f(0.0));
    return min(light, vec3f(0.6)) + 0.4 * over / (over + 0.4);
}

// `light.a` is how much of the tone mapping it takes: a level's own picture takes none.
fn display(light: vec4f) -> vec4f {
    let color = mix(saturate(light.rgb), tone_map(max(light.rgb, vec3f(0.0))), saturate(light.a));
    if SURFACE_IS_SRGB {
        return vec4f(color, 1.0);
    }
    // The sRGB curve to within a step, from square roots, which software adapters take far faster than pow.
    let root = sqrt(color);
    let fourth = sqrt(root);
    let curve = 0.662003 * root + 0.684122 * fourth - 0.323584 * sqrt(fourth) - 0.022541 * color;
    return vec4f(select(curve, color * 12.92, color < vec3f(0.0031308)), 1.0);
}

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}
