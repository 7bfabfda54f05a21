// Ground, coloured by height and slope.

@fragment
fn terrain(in: Placed) -> @location(0) vec4f {
    let world = in.world;
    let ground = ground_at(world);
    let tilt = ground.xy * 2.0 - 1.0;
    var normal = vec3f(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.0)), tilt.y);
    let facet = facet_normal(world);

    let uv = world.xz * globals.palette.y;
    let fine = textureSample(patterns, repeated, uv * 0.125);
    let broad = textureSample(patterns, repeated, uv * 0.011).r;
    let strata = textureSample(patterns, repeated, vec2f((uv.x + uv.y) * 0.012, world.y * globals.palette.y * 0.05)).r;
    let height = (world.y - globals.palette.z) * globals.palette.x + (broad - 0.5) * 0.22;

    var albedo = mix(vec3f(0.085, 0.2, 0.04), vec3f(0.24, 0.33, 0.065), smoothstep(0.25, 0.75, broad));
    albedo = mix(albedo, vec3f(0.36, 0.33, 0.11), smoothstep(0.2, 0.62, height));
    albedo = mix(albedo, vec3f(0.3, 0.25, 0.18), smoothstep(0.58, 0.76, height));
    let steep = 1.0 - normal.y + (fine.r - 0.5) * 0.12;
    albedo = mix(albedo, vec3f(0.27, 0.21, 0.1), smoothstep(0.1, 0.24, steep) * 0.7);
    let rock = smoothstep(0.22, 0.3, steep);
    albedo = mix(albedo, mix(vec3f(0.13, 0.115, 0.11), vec3f(0.43, 0.36, 0.28), strata * 1.6 - 0.3), rock);
    albedo = mix(albedo, vec3f(0.8, 0.83, 0.88), smoothstep(0.84, 0.9, height - steep * 0.35));
    normal = normalize(mix(normal, facet, rock * 0.7));

    let worn = smoothstep(0.35, 0.6, ground.a + (fine.r - 0.5) * 0.5);
    albedo = mix(albedo, vec3f(0.47, 0.35, 0.19), worn) * mix(0.75 + 0.5 * fine.r, 1.0, rock * 0.7);
    if all(world.xz >= globals.paved.xy) && all(world.xz <= globals.paved.zw) {
        albedo = mix(vec3f(0.24, 0.23, 0.22), vec3f(0.37, 0.32, 0.25), 0.7 * broad + 0.4 * worn) * fine.a * 2.0;
    }

    let above_water = world.y - globals.water;
    if above_water < 0.7 {
        albedo = mix(vec3f(0.52, 0.44, 0.26), albedo, smoothstep(0.2, 0.7, above_water + (fine.r - 0.5) * 0.3));
        let water = mix(vec3f(0.1, 0.38, 0.38), vec3f(0.02, 0.13, 0.26), ground.a) * (0.85 + 0.3 * fine.r);
        albedo = mix(albedo, water, smoothstep(0.0, 0.06, ground.a));
    }
    return vec4f(albedo * light(world, normal, ground.b) * (0.65 + 0.35 * ground.b), 1.0);
}
