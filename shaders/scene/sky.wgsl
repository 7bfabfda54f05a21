// The sky, and the void under the horizon that the level floats in.

@vertex
fn place_sky(@builtin(vertex_index) index: u32) -> Placed {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let near = camera.inverse * vec4f(corner, 0.0, 1.0);
    let far = camera.inverse * vec4f(corner, 0.5, 1.0);
    return Placed(vec4f(corner, 1.0, 1.0), far.xyz / far.w - near.xyz / near.w);
}

@fragment
fn sky(in: Placed) -> @location(0) vec4f {
    let ray = normalize(in.world);
    let horizon = globals.sky * 1.2 + globals.sun_color * 0.16;
    let zenith = globals.sky * vec3f(0.45, 0.8, 1.45);
    let facing = max(dot(ray, globals.sun), 0.0);
    let glare = pow(facing, 24.0) * 0.2 + smoothstep(0.9993, 0.9997, facing) * 4.0;
    let above = mix(horizon, zenith, sqrt(saturate(ray.y * 1.6))) + globals.sun_color * glare;
    let fall = 1.0 - saturate(-ray.y * 3.0);
    let below = mix(globals.sky * vec3f(0.035, 0.045, 0.065), horizon, fall * fall * fall);
    return vec4f(select(below, above, ray.y > 0.0), 1.0);
}
