// Tone mapping, with or without anti-aliasing after Lottes's FXAA.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

fn tap(uv: vec2f) -> vec3f {
    return textureSampleLevel(picture, bilinear, uv, 0.0).rgb;
}

fn luma(color: vec3f) -> f32 {
    return sqrt(saturate(dot(color, vec3f(0.3, 0.59, 0.11))));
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
    let corners = vec4f(
        luma(tap(in.uv - half)),
        luma(tap(in.uv + vec2f(half.x, -half.y))),
        luma(tap(in.uv + vec2f(-half.x, half.y))),
        luma(tap(in.uv + half)),
    );
    let along = vec2f(dot(corners, vec4f(-1.0, -1.0, 1.0, 1.0)), dot(corners, vec4f(1.0, -1.0, 1.0, -1.0)));
    let contrast = length(along);
    if contrast > 0.045 {
        let shortest = min(abs(along.x), abs(along.y)) + contrast * 0.2;
        let reach = clamp(along / shortest, vec2f(-3.0), vec2f(3.0)) * texel * 0.45;
        color = color * 0.2 + (tap(in.uv + reach) + tap(in.uv - reach)) * 0.4;
    }
    return display(color);
}
