// The host's own shader. Fogline's `material_wgsl` is put in front of it.

@group(0) @binding(0) var<uniform> view_projection: mat4x4f;

struct Vertex {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) color: vec3f,
}

@vertex
fn vertex(@location(0) world: vec3f, @location(1) color: vec3f) -> Vertex {
    return Vertex(view_projection * vec4f(world, 1.0), world, color);
}

fn shade(in: Vertex) -> vec3f {
    let normal = normalize(cross(dpdy(in.world), dpdx(in.world)));
    return in.color * (0.35 + 0.75 * max(dot(normal, normalize(vec3f(0.4, 0.8, 0.45))), 0.0));
}

@fragment
fn plain(in: Vertex) -> @location(0) vec4f {
    return vec4f(shade(in), 1.0);
}

@fragment
fn fogged(in: Vertex) -> @location(0) vec4f {
    return vec4f(fog_apply(shade(in), in.world), 1.0);
}
