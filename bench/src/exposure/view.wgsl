// The baseline: one forward pass with a sun and four lamps, and no shadow map.

@group(0) @binding(0) var<uniform> view_projection: mat4x4f;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

@vertex
fn vertex(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) x: vec4f,
    @location(3) y: vec4f,
    @location(4) z: vec4f,
    @location(5) w: vec4f,
) -> Varyings {
    let model = mat4x4f(x, y, z, w);
    let world = model * vec4f(position, 1.0);
    return Varyings(view_projection * world, world.xyz, (model * vec4f(normal, 0.0)).xyz);
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let normal = normalize(in.normal) * select(-1.0, 1.0, front);
    var light = 0.2 + 0.8 * saturate(dot(normal, normalize(vec3f(0.4, 0.8, 0.45))));
    for (var index = 0; index < 4; index++) {
        let offset = vec3f(16.0 * f32(index) - 24.0, 5.0, 0.0) - in.position;
        let fade = saturate(1.0 - dot(offset, offset) / 400.0);
        light += 0.5 * fade * fade * saturate(dot(normal, normalize(offset)));
    }
    return vec4f(vec3f(light), 1.0);
}
