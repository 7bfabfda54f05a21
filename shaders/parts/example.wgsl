// The snippet of src/level/parts/example.rs: one fence, higher than any eye.

// Its two ends.
@group(0) @binding(NEXT) var<uniform> example_fence: vec4f;

// The multiple of `along` at which a flat line meets the fence, or FAR.
fn example_crossing(start: vec2f, along: vec2f) -> f32 {
    let fence = example_fence.zw - example_fence.xy;
    let gap = example_fence.xy - start;
    let area = determinant(mat2x2f(along, fence));
    if area == 0.0 {
        return FAR;
    }
    let on_line = determinant(mat2x2f(gap, fence)) / area;
    let on_fence = determinant(mat2x2f(gap, along)) / area;
    return select(FAR, on_line, on_line >= 0.0 && on_fence >= 0.0 && on_fence <= 1.0);
}

fn example_clear(start: vec3f, end: vec3f) -> bool {
    return example_crossing(start.xz, end.xz - start.xz) > 1.0;
}

fn example_sweep(hidden: Intervals, ray: SweepRay) -> Intervals {
    let distance = example_crossing(ray.eye.xz, ray.direction);
    if distance == FAR {
        return hidden;
    }
    return with_interval(hidden, distance, ENDLESS);
}
