// Imported meshes: two-sided, flat-shaded, and cut away above the local floor or the camera's cut.

// Height above the cut. The map's top value means no cut.
fn above_cut(world: vec3f) -> f32 {
    let cuts = ground_at(world);
    let cut = min(cuts.r + 1.0 - camera.cutaway, cuts.g);
    return (world.y - globals.origin.y) * globals.per_extent.y - cut - 0.003;
}

@fragment
fn mesh(in: Placed) -> @location(0) vec4f {
    let world = in.world;
    let normal = facet_normal(world);
    let level = abs(normal.y) > 0.6;
    let upright = vec2f(select(world.x, world.z, abs(normal.x) > abs(normal.z)), world.y);
    let pattern = textureSample(patterns, repeated, select(upright * 0.25, world.xz * 0.125, level) * globals.palette.y);
    if above_cut(world) > 0.0 || world.y > camera.cut {
        discard;
    }
    let height = saturate((world.y - globals.palette.z) * globals.palette.x);
    let low = mix(vec3f(0.13, 0.24, 0.19), vec3f(0.36, 0.3, 0.17), saturate(height * 2.0));
    let floor_color = mix(low, vec3f(0.46, 0.26, 0.15), saturate(height * 2.0 - 1.0)) * (0.4 + 1.2 * pattern.a);
    let albedo = select(vec3f(0.44, 0.41, 0.38) * (0.3 + 1.4 * pattern.g), floor_color, level);
    return vec4f(albedo * light(world, normal, 1.2), 1.0);
}

@fragment
fn mesh_shadow(in: Placed) {
    if above_cut(in.world) > 0.0 || in.world.y > camera.cut {
        discard;
    }
}
