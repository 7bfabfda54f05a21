// A flat level's own picture, in place of its ground. It is not lit, and its alpha of 0 keeps it from tone mapping.

struct Art {
    // The picture's corner and extent, in x and z.
    area: vec4f,
    // The ground that is drawn: min x, min z, max x, max z.
    ground: vec4f,
    // In pixels.
    size: vec2f,
    // World Y.
    height: f32,
    // 1 for pixel art.
    crisp: f32,
}

// The ground beyond the picture.
const ART_BACKING = vec3f(0.009, 0.01, 0.014);

@group(3) @binding(0) var<uniform> art: Art;
@group(3) @binding(1) var art_picture: texture_2d<f32>;
@group(3) @binding(2) var art_sampler: sampler;

@vertex
fn place_art(@builtin(vertex_index) index: u32) -> Placed {
    let at = mix(art.ground.xy, art.ground.zw, vec2f(f32(index & 1u), f32(index >> 1u)));
    let world = vec3f(at.x, art.height, at.y);
    return Placed(camera.view_projection * vec4f(world, 1.0), world);
}

// Moves a point to the middle of its texel, unless it is within a screen pixel of a seam. Bilinear filtering
// then gives square texels with smooth edges. Texels smaller than a pixel are left alone.
fn sharpened(texel: vec2f) -> vec2f {
    let seam = round(texel);
    return seam + clamp((texel - seam) / clamp(fwidth(texel), vec2f(1e-5), vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
}

@fragment
fn paint_art(in: Placed) -> @location(0) vec4f {
    let uv = (in.world.xz - art.area.xy) / art.area.zw;
    let at = mix(uv, sharpened(uv * art.size) / art.size, art.crisp);
    let color = textureSampleGrad(art_picture, art_sampler, at, dpdx(uv), dpdy(uv)).rgb;
    return vec4f(select(ART_BACKING, color, all(uv == saturate(uv))), 0.0);
}
