// Rebuilds each pixel's world position from its depth and lays the fog over it.

struct Camera {
    inverse_view_projection: mat4x4f,
    // x, y, width and height in pixels.
    viewport: vec4f,
    far_depth: f32,
}

@group(1) @binding(0) var<uniform> camera: Camera;
@group(1) @binding(1) var colors: texture_2d<f32>;
@group(1) @binding(2) var depths: texture_2d<f32>;
// WebGL2 reads a depth texture as 0 unless a sampler without filtering is bound to it.
@group(1) @binding(3) var nearest: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn project(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = textureLoad(colors, vec2u(position.xy), 0);
    let depth = textureSampleLevel(depths, nearest, position.xy / vec2f(textureDimensions(depths)), 0.0).r;
    let sky = depth == camera.far_depth;
    let uv = (position.xy - camera.viewport.xy) / camera.viewport.zw;
    let clip = vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, select(depth, 0.5, sky), 1.0);
    let unprojected = camera.inverse_view_projection * clip;
    let world = unprojected.xyz / unprojected.w;

    // A wall's face lies on the border between two texels. It takes the fog of the ground in front of
    // it, so that a face towards a viewer is steadily lit and the far face of a thin wall is not.
    let across = cross(dpdy(world), dpdx(world));
    let deeper = camera.inverse_view_projection[2] * sign(camera.far_depth - 0.5);
    let ahead = (deeper.xyz - world * deeper.w) * unprojected.w;
    let normal = across * -sign(dot(across, ahead)) / max(length(across), 1e-20);
    let outwards = normal.xz * fog_look.texel * (1.0 - smoothstep(0.1, 0.3, abs(normal.y)));

    return select(vec4f(fog_shade(color.rgb, world.xz + outwards, LOOK), color.a), color, sky);
}
