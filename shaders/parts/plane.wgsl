// Level ground. It hides nothing.

@group(0) @binding(NEXT) var<uniform> plane_height: f32;

fn plane_ground(point: vec2f) -> f32 {
    return plane_height;
}

fn plane_clear(start: vec3f, end: vec3f) -> bool {
    return true;
}

fn plane_sweep(hidden: Intervals, ray: SweepRay) -> Intervals {
    return hidden;
}
