// A layer of upper floors as a level's ground. It hides nothing: the level's own parts do.

struct UpperFloor {
    // From metres to columns.
    origin: vec2f,
    scale: vec2f,
}

@group(0) @binding(NEXT) var<uniform> upper_floor: UpperFloor;
@group(0) @binding(NEXT) var upper_floor_heights: texture_2d<f32>;

fn upper_floor_ground(point: vec2f) -> f32 {
    let last = vec2f(textureDimensions(upper_floor_heights) - 1u);
    return textureLoad(upper_floor_heights, vec2u(clamp((point - upper_floor.origin) * upper_floor.scale, vec2f(0.0), last)), 0).r;
}

fn upper_floor_clear(start: vec3f, end: vec3f) -> bool {
    return true;
}

fn upper_floor_sweep(hidden: Intervals, ray: SweepRay) -> Intervals {
    return hidden;
}
