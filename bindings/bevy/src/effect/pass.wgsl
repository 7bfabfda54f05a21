// Lays the fog over a camera's picture, as the core's project.wgsl does, for Bevy's view and multisampled depth.
// The names that begin with `fog_` are those of the core's material.wgsl, which is appended.

#import bevy_render::view::View

@group(1) @binding(0) var<uniform> view: View;
@group(1) @binding(1) var picture: texture_2d<f32>;
#if SAMPLES > 1
@group(1) @binding(2) var depths: texture_multisampled_2d<f32>;
#else
@group(1) @binding(2) var depths: texture_2d<f32>;
#endif

const sample_count = i32(#{SAMPLES});
// Where in its pixel each sample lies, in sixteenths: the standard patterns of Vulkan, Direct3D and Metal. From afar,
// half a pixel is enough to put a wall beside its own shell.
#if SAMPLES == 2
const sample_places = array(vec2f(12, 12), vec2f(4, 4));
#else if SAMPLES == 4
const sample_places = array(vec2f(6, 2), vec2f(14, 6), vec2f(2, 10), vec2f(10, 14));
#else if SAMPLES == 8
const sample_places = array(
    vec2f(9, 5), vec2f(7, 11), vec2f(13, 9), vec2f(5, 3), vec2f(3, 13), vec2f(1, 7), vec2f(11, 15), vec2f(15, 1),
);
#else
const sample_places = array(vec2f(8, 8));
#endif
// Bevy's depth is reversed.
const near_depth = 1.0;
const sky_depth = 0.0;
// A surface counts as a wall while the upward part of its normal is under the first, and not at all over the second.
const wall_normals = vec2f(0.1, 0.3);

// One of a pixel's samples. Without multisampling, `index` is 0 and names the mip level.
struct Spot {
    pixel: vec2i,
    index: i32,
}

fn depth_beside(spot: Spot, step: vec2i) -> f32 {
    let last = vec2i(textureDimensions(depths)) - 1;
    return textureLoad(depths, clamp(spot.pixel + step, vec2i(0), last), spot.index).r;
}

// From 0 to 1 across the camera's viewport.
fn viewport_uv(pixels: vec2f) -> vec2f {
    return (pixels - view.main_pass_viewport.xy) / view.main_pass_viewport.zw;
}

fn world_at(spot: Spot, depth: f32) -> vec3f {
    let uv = viewport_uv(vec2f(spot.pixel) + sample_places[spot.index] / 16.0);
    let world = view.world_from_clip * vec4f((uv - 0.5) * vec2f(2.0, -2.0), depth, 1.0);
    return world.xyz / world.w;
}

// The next point on the spot's own surface, one pixel along `axis` or against it. Depth is linear across a plane,
// so the side that bends less has no outline in it.
fn neighbour(spot: Spot, axis: vec2i, depth: f32) -> vec3f {
    let ahead = 2.0 * depth_beside(spot, axis) - depth_beside(spot, 2 * axis);
    let behind = 2.0 * depth_beside(spot, -axis) - depth_beside(spot, -2 * axis);
    let step = select(-axis, axis, abs(ahead - depth) < abs(behind - depth));
    let next = depth_beside(spot, step);
    return world_at(Spot(spot.pixel + step, spot.index), select(next, depth, next == sky_depth));
}

// `color` under the fog of the surface at `spot`.
fn shade(color: vec3f, spot: Spot, depth: f32) -> vec3f {
    let world = world_at(spot, depth);
    let across = cross(neighbour(spot, vec2i(1, 0), depth) - world, neighbour(spot, vec2i(0, 1), depth) - world);
    let to_camera = world_at(spot, near_depth) - world;
    let normal = across * sign(dot(across, to_camera)) / max(length(across), 1e-20);
    // A wall lies on the border between two texels, and takes the fog of the one in front.
    let front = normal.xz * fog_look.texel * (1.0 - smoothstep(wall_normals.x, wall_normals.y, abs(normal.y)));
    let shell = fog_of_shell_facing(world, normal);
    return fog_shade(color, fog_floor_facing(world, normal), world.xz + front, shell, fog_look.look);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let color = textureLoad(picture, pixel, 0);
    // Other cameras may have drawn the rest of the picture.
    if any(viewport_uv(position.xy) != saturate(viewport_uv(position.xy))) {
        return color;
    }

    // The samples of most pixels lie within a texel of each other, and are shaded once. On an outline each surface
    // is shaded, which keeps it smooth. The sky's samples are left out: the colour is already a mix, and their share
    // of it would draw the horizon as a bright line.
    var sum = vec4f(0.0);
    var shaded = vec3f(0.0);
    var shaded_at = vec3f(0.0);
    for (var index = 0; index < sample_count; index++) {
        let spot = Spot(pixel, index);
        let depth = depth_beside(spot, vec2i(0));
        if depth == sky_depth {
            continue;
        }
        let world = world_at(spot, depth);
        if sum.w == 0.0 || distance(world, shaded_at) > fog_look.texel {
            shaded = shade(color.rgb, spot, depth);
            shaded_at = world;
        }
        sum += vec4f(shaded, 1.0);
    }
    return select(color, vec4f(sum.rgb / max(sum.w, 1.0), color.a), sum.w > 0.0);
}

