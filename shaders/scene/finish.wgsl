// Tone mapping, with or without anti-aliasing after Lottes's FXAA.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

fn tap(uv: vec2f) -> vec4f {
    return textureSampleLevel(picture, bilinear, uv, 0.0);
}

fn luma(color: vec4f) -> f32 {
    return sqrt(saturate(dot(color.rgb, vec3f(0.3, 0.59, 0.11))));
}

@fragment
fn plain(in: Corner) -> @location(0) vec4f {
    return display(tap(in.uv));
}

@fragment
fn smoothed(in: Corner) -> @location(0) vec4f {
    let texel = 1.0 / vec2f(textureDimensions(picture));
    var color = tap(in.uv);
    let half = texel * 0.5;
    let taps = mat4x4f(tap(in.uv - half), tap(in.uv + vec2f(half.x, -half.y)), tap(in.uv + vec2f(-half.x, half.y)), tap(in.uv + half));
    let corners = vec4f(luma(taps[0]), luma(taps[1]), luma(taps[2]), luma(taps[3]));
    // A level's own picture is left as sharp as it is.
    let is_modelled = (taps * vec4f(1.0)).a > 0.0;
    let along = vec2f(dot(corners, vec4f(-1.0, -1.0, 1.0, 1.0)), dot(corners, vec4f(1.0, -1.0, 1.0, -1.0)));
    let contrast = length(along);
    if contrast > 0.045 && is_modelled {
        let shortest = min(abs(along.x), abs(along.y)) + contrast * 0.2;
        let reach = clamp(along / shortest, vec2f(-3.0), vec2f(3.0)) * texel * 0.45;
        color = color * 0.2 + (tap(in.uv + reach) + tap(in.uv - reach)) * 0.4;
    }
    return display(color);
}
