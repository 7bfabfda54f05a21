// Guards' cones, as blended triangles on the ground.

// Metres from one stripe to the next, before they grow as units do.
const STRIPE_PERIOD = 0.6;
// The share of a cone's opacity that is left between stripes.
const STRIPE_GAP = 0.12;

struct ConePoint {
    @builtin(position) clip: vec4f,
    // w: 1 where it is striped.
    @location(0) world: vec4f,
    @location(1) color: vec4f,
}

@vertex
fn place_cone(@location(0) world: vec4f, @location(1) color: vec4f) -> ConePoint {
    return ConePoint(pulled(world.xyz, 0.3), world, vec4f(decode(color.rgb), color.a));
}

@fragment
fn paint_cone(in: ConePoint) -> @location(0) vec4f {
    let phase = (in.world.x + in.world.z) * sqrt(0.5) / (STRIPE_PERIOD * camera.unit_scale);
    let stripe = saturate((abs(fract(phase) - 0.5) - 0.25) / max(fwidth(phase), 1e-4) + 0.5);
    let cover = mix(1.0, max(stripe, STRIPE_GAP), in.world.w) * f32(in.world.y <= camera.cut);
    return vec4f(in.color.rgb, 1.0) * in.color.a * cover;
}
