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

// The world position of a pixel's centre at `depth`, before the division by w.
fn unproject(pixel: vec2f, depth: f32) -> vec4f {
    let uv = (pixel - camera.viewport.xy) / camera.viewport.zw;
    return camera.inverse_view_projection * vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, depth, 1.0);
}

fn depth_at(pixel: vec2f) -> f32 {
    return textureSampleLevel(depths, nearest, pixel / vec2f(textureDimensions(depths)), 0.0).r;
}

// The way along a pixel's own surface to the pixel one `step` on or back. A plane's depth is linear on screen, so
// the side on which two more pixels line up with it is not across an outline.
fn tangent(pixel: vec2f, step: vec2f, depth: f32, world: vec3f) -> vec3f {
    let near = vec2f(depth_at(pixel + step), depth_at(pixel - step));
    let bend = abs(2.0 * near - depth - vec2f(depth_at(pixel + 2.0 * step), depth_at(pixel - 2.0 * step)));
    let next = unproject(pixel + select(-step, step, bend.x < bend.y), select(near.y, near.x, bend.x < bend.y));
    return next.xyz / next.w - world;
}

// `across` as a unit vector against the direction `ahead`.
fn facing(across: vec3f, ahead: vec3f) -> vec3f {
    return across * -sign(dot(across, ahead)) / max(length(across), 1e-20);
}

@fragment
fn project(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = textureLoad(colors, vec2u(position.xy), 0);
    let depth = depth_at(position.xy);
    let sky = depth == camera.far_depth;
    let unprojected = unproject(position.xy, select(depth, 0.5, sky));
    let world = unprojected.xyz / unprojected.w;

    // A wall's face lies on the border between two texels. It takes the fog of the ground in front of
    // it, so that a face towards a viewer is steadily lit and the far face of a thin wall is not.
    let deeper = camera.inverse_view_projection[2] * sign(camera.far_depth - 0.5);
    let ahead = (deeper.xyz - world * deeper.w) * unprojected.w;
    let normal = facing(cross(dpdy(world), dpdx(world)), ahead);
    let outwards = normal.xz * fog_look.texel * (1.0 - smoothstep(0.1, 0.3, abs(normal.y)));

    var shell = vec2f(0.0);
    var storey = fog_ground;
    if HAS_FLOORS || fog_cell(world).x != 0u {
        // `normal` is wrong along outlines, where these would show it.
        let along = tangent(position.xy, vec2f(1.0, 0.0), depth, world);
        let down = tangent(position.xy, vec2f(0.0, 1.0), depth, world);
        let own_normal = facing(cross(along, down), ahead);
        shell = fog_of_shell_facing(world, own_normal);
        if HAS_FLOORS {
            storey = fog_floor_facing(world, own_normal);
        }
    }
    return select(vec4f(fog_shade(color.rgb, storey, world.xz + outwards, shell, LOOK), color.a), color, sky);
}
