// Bindings and lighting that every scene shader shares. World space, metres, linear light.

struct Camera {
    view_projection: mat4x4f,
    inverse: mat4x4f,
    eye: vec3f,
    // Units grow with distance, so that they stay readable.
    unit_scale: f32,
    right: vec3f,
    // 1 to cut roofs away.
    cutaway: f32,
    up: vec3f,
    // 1 in perspective, 0 for an orthographic camera.
    perspective: f32,
    pixel: vec3f,
    // World Y above which the level is cut away.
    cut: f32,
}

struct Lamp {
    position: vec3f,
    radius: f32,
    color: vec4f,
}

struct Globals {
    to_shadow: mat4x4f,
    sun: vec3f,
    // A shadow texel, in metres.
    shadow_texel: f32,
    sun_color: vec3f,
    // Spread of the four shadow taps, in texture coordinates; 0 takes one tap.
    shadow_spread: f32,
    sky: vec3f,
    lamp_count: u32,
    bounce: vec3f,
    water: f32,
    // The level's corner, and one over its extent.
    origin: vec4f,
    per_extent: vec4f,
    // Paved ground: min x, min z, max x, max z.
    paved: vec4f,
    // x: one over the height that colours span. y: repeats of the patterns per metre. z: the lowest height.
    palette: vec4f,
    lamps: array<Lamp, 16>,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(1) @binding(0) var<uniform> globals: Globals;
// Terrain: normal x and z, ambient occlusion, road or water depth. Meshes: the heights of the cuts.
@group(1) @binding(1) var ground_map: texture_2d<f32>;
// Noise, masonry, roof tiles and cobbles, each around 0.5.
@group(1) @binding(2) var patterns: texture_2d<f32>;
@group(1) @binding(3) var clamped: sampler;
@group(1) @binding(4) var repeated: sampler;
@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

fn ground_at(world: vec3f) -> vec4f {
    return textureSampleLevel(ground_map, clamped, (world.xz - globals.origin.xz) * globals.per_extent.xz, 0.0);
}

fn towards_eye(world: vec3f) -> vec3f {
    return normalize(mix(cross(camera.right, camera.up), camera.eye - world, camera.perspective));
}

// The normal of the triangle being drawn, on the side that is looked at.
fn facet_normal(world: vec3f) -> vec3f {
    let normal = normalize(cross(dpdx(world), dpdy(world)));
    return select(-normal, normal, dot(normal, towards_eye(world)) > 0.0);
}

fn shadow_tap(at: vec3f, shift: vec2f) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy + shift, at.z);
}

fn sunlit(world: vec3f, normal: vec3f) -> f32 {
    let lifted = world + (normal * 1.5 + globals.sun * 1.5) * globals.shadow_texel;
    let at = (globals.to_shadow * vec4f(lifted, 1.0)).xyz;
    let spread = globals.shadow_spread;
    if spread == 0.0 {
        return shadow_tap(at, vec2f(0.0));
    }
    let shift = vec2f(1.0, 0.4) * spread;
    let turned = vec2f(-shift.y, shift.x);
    return 0.25 * (shadow_tap(at, shift) + shadow_tap(at, -shift) + shadow_tap(at, turned) + shadow_tap(at, -turned));
}

// Lambert light from the sun, the sky and the lamps. `open` is the share of the sky that is not occluded.
fn light(world: vec3f, normal: vec3f, open: f32) -> vec3f {
    var sum = mix(globals.bounce, globals.sky, normal.y * 0.5 + 0.5) * open;
    sum += globals.sun_color * max(dot(normal, globals.sun), 0.0) * sunlit(world, normal);
    for (var i = 0u; i < globals.lamp_count; i++) {
        let lamp = globals.lamps[i];
        let to_lamp = lamp.position - world;
        let squared = dot(to_lamp, to_lamp);
        let falloff = 1.0 - squared / (lamp.radius * lamp.radius);
        if falloff > 0.0 {
            sum += lamp.color.rgb * falloff * falloff * max(dot(normal, to_lamp), 0.0) * inverseSqrt(squared + 1e-6);
        }
    }
    return sum;
}

struct Placed {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
}

@vertex
fn place(@location(0) world: vec3f) -> Placed {
    return Placed(camera.view_projection * vec4f(world, 1.0), world);
}
