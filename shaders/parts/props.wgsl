// Props: instances of models, each with a tree of triangles.
//
// In a sweep, the upright plane of a direction cuts a triangle in a segment, which covers a range of slopes
// from the eye. It hides the targets further on whose slopes are in that range. Targets are tried at even
// steps, and a shadow that starts at its object starts exactly there.

struct Props {
    // Finds the objects in `props_objects`, and the breaches in `props_cuts`.
    objects: Buckets,
    cuts: Buckets,
}

@group(0) @binding(NEXT) var<uniform> props: Props;
@group(0) @binding(NEXT) var props_objects: texture_2d<u32>;
@group(0) @binding(NEXT) var props_trees: texture_2d<u32>;
@group(0) @binding(NEXT) var props_cuts: texture_2d<u32>;

// Metres from which a sweep's slopes are measured, as they have no meaning at the eye.
const PROPS_NEAREST = 1e-3;

fn bvh_is_solid(point: vec3f, row: u32) -> bool {
    return !is_cut_away(props_cuts, props.cuts, instance_placing * vec4f(point, 1.0));
}

fn props_clear(start: vec3f, end: vec3f) -> bool {
    return instances_clear(props_objects, props_trees, props.objects, ray_between(start, end));
}

// One direction's targets, and which of them are hidden so far.
struct PropsSweep {
    ray: SweepRay,
    // Metres between targets, and the slope from the eye to each.
    stride: f32,
    slopes: array<vec4f, SWEEP_TARGETS / 4u>,
    // The least and the greatest of those.
    lowest: f32,
    highest: f32,
    steps: u32,
    // Metres to the nearest two surfaces that each begin a shadow.
    surfaces: vec2f,
}

fn props_find_targets(sweep: ptr<function, PropsSweep>) {
    let ray = (*sweep).ray;
    var ground = select(ray.eye.y - scene.eye_height, chart().highest, is_upper());
    for (var step = 0u; step < SWEEP_TARGETS; step++) {
        let distance = f32(step + 1u) * (*sweep).stride;
        let here = floor_along(ray.eye.xz + ray.direction * distance, ground);
        // Over a hole the last height goes on.
        ground = select(ground, here, here > NONE);
        let slope = (ground + scene.target_height + GRAZE - ray.eye.y) / distance;
        (*sweep).slopes[step / 4u][step % 4u] = slope;
        (*sweep).lowest = min((*sweep).lowest, slope);
        (*sweep).highest = max((*sweep).highest, slope);
    }
}

// Hides the targets behind a segment, whose ends are (along the direction, up).
fn props_cast_segment(sweep: ptr<function, PropsSweep>, one: vec2f, other: vec2f) {
    let far = select(one, other, one.x < other.x);
    var near = select(other, one, one.x < other.x);
    if near.x < PROPS_NEAREST {
        near = vec2f(PROPS_NEAREST, mix(near.y, far.y, (PROPS_NEAREST - near.x) / max(far.x - near.x, 1e-9)));
    }
    let inverses = 1.0 / vec2f(near.x, max(far.x, PROPS_NEAREST));
    let slopes = vec2f(near.y, far.y) * inverses;
    let low = min(slopes.x, slopes.y);
    let high = max(slopes.x, slopes.y);
    if far.x <= PROPS_NEAREST || low == high || high < (*sweep).lowest || low > (*sweep).highest {
        return;
    }
    // Along a straight segment, one over the distance is linear in the slope.
    let rate = (inverses.y - inverses.x) / (slopes.y - slopes.x);
    let stride = (*sweep).stride;
    var steps = 0u;
    for (var four = 0u; four < SWEEP_TARGETS / 4u; four++) {
        let slope = (*sweep).slopes[four];
        let distances = (vec4f(1.0, 2.0, 3.0, 4.0) + f32(4u * four)) * stride;
        let is_beyond = ((slope - slopes.x) * rate + inverses.x) * distances > vec4f(1.0);
        let is_hidden = is_beyond & (slope >= vec4f(low)) & (slope <= vec4f(high));
        steps |= dot(vec4u(is_hidden), vec4u(1u, 2u, 4u, 8u)) << (4u * four);
    }
    if steps == 0u {
        return;
    }
    let first = firstTrailingBit(steps);
    let slope = (*sweep).slopes[first / 4u][first % 4u];
    let distance = 1.0 / ((slope - slopes.x) * rate + inverses.x);
    let ray = (*sweep).ray;
    if is_cut_away(props_cuts, props.cuts, ray.eye + vec3f(ray.direction.x, slope, ray.direction.y) * distance) {
        return;
    }
    (*sweep).steps |= steps;
    if distance >= f32(first) * stride {
        // Of two within a step, such as a wall's two sides, only the nearer can begin a shadow.
        let known = (*sweep).surfaces;
        let farther = select(max(known.x, distance), known.y, abs(distance - known.x) < stride);
        (*sweep).surfaces = min(known, vec2f(distance, farther));
    }
}

// Where the edge between two corners crosses the direction's plane, whichever is given first.
fn props_crossing(one: vec3f, other: vec3f) -> vec2f {
    let left = select(one, other, one.z > 0.0);
    let right = select(other, one, one.z > 0.0);
    return mix(left.xy, right.xy, left.z / (left.z - right.z));
}

// Its corners are (along the direction, up, aside).
fn props_cast_triangle(sweep: ptr<function, PropsSweep>, a: vec3f, b: vec3f, c: vec3f) {
    let sides = vec3f(a.z, b.z, c.z) > vec3f(0.0);
    if all(sides) || !any(sides) {
        return;
    }
    // The corner that is alone on its side.
    let is_c = sides.x == sides.y;
    let is_a = sides.y == sides.z;
    let lone = select(select(b, a, is_a), c, is_c);
    props_cast_segment(sweep, props_crossing(lone, select(a, b, is_a)), props_crossing(lone, select(c, b, is_c)));
}

// Walks the nodes of the selected object's tree that the direction's plane cuts among the lines of sight.
fn props_cast_object(sweep: ptr<function, PropsSweep>, box: InstanceBox) {
    let ray = (*sweep).ray;
    let turn = mat3x3f(vec3f(ray.direction.x, 0.0, -ray.direction.y), vec3f(0.0, 1.0, 0.0), vec3f(ray.direction.y, 0.0, ray.direction.x));
    let axes = turn * mat3x3f(instance_placing[0], instance_placing[1], instance_placing[2]);
    let origin = turn * (instance_placing[3] - ray.eye);
    let spread = mat3x3f(abs(axes[0]), abs(axes[1]), abs(axes[2]));
    var row = box.begin;
    while row < box.end {
        let low = load_words(props_trees, row);
        let high = load_words(props_trees, row + 1u);
        let middle = axes * ((bitcast<vec3f>(low.xyz) + bitcast<vec3f>(high.xyz)) * 0.5) + origin;
        let half = spread * ((bitcast<vec3f>(high.xyz) - bitcast<vec3f>(low.xyz)) * 0.5);
        let distances = vec2f(max(middle.x - half.x, 0.0), min(middle.x + half.x, ray.range));
        let heights = vec4f(distances * (*sweep).lowest, distances * (*sweep).highest) - middle.y;
        let meets = abs(middle.z) <= half.z && distances.x <= distances.y && least(heights) <= half.y && greatest(heights) >= -half.y;
        row += select(low.w, BVH_NODE_ROWS, meets);
        for (var left = select(0u, high.w, meets); left > 0u; left--) {
            let corner = axes * load_floats(props_trees, row).xyz + origin;
            let second = corner + axes * load_floats(props_trees, row + 1u).xyz;
            props_cast_triangle(sweep, corner, second, corner + axes * load_floats(props_trees, row + 2u).xyz);
            row += BVH_TRIANGLE_ROWS;
        }
    }
}

fn props_sweep(before: Intervals, ray: SweepRay) -> Intervals {
    var sweep: PropsSweep;
    sweep.ray = ray;
    sweep.stride = ray.range / f32(SWEEP_TARGETS);
    sweep.lowest = FAR;
    sweep.highest = NONE;
    sweep.surfaces = vec2f(FAR);
    let along = ray.direction * sweep_length(before, ray);
    var search = begin_search(props.objects, ray.eye.xz + min(along, vec2f(0.0)), ray.eye.xz + max(along, vec2f(0.0)));
    while next_found(props_objects, props.objects, &search) {
        let box = instance_box(props_objects, search.found);
        let flat = vec3f(1.0, 0.0, 1.0);
        if meets_box(box.low * flat - vec3f(0.0, 1.0, 0.0), box.high * flat + vec3f(0.0, 1.0, 0.0), ray.eye * flat, vec3f(along.x, 0.0, along.y)) {
            if sweep.lowest == FAR {
                props_find_targets(&sweep);
            }
            select_instance(props_objects, search.found);
            props_cast_object(&sweep, box);
        }
    }

    var hidden = before;
    var left = sweep.steps;
    while left != 0u {
        // Adding its lowest bit carries through the first run of hidden steps.
        let first = firstTrailingBit(left);
        let carried = left + (1u << first);
        let end = select((f32(firstTrailingBit(carried)) + 0.5) * sweep.stride, ENDLESS, carried == 0u);
        let seen_to = f32(first) * sweep.stride;
        let begins = (sweep.surfaces >= vec2f(seen_to)) & (sweep.surfaces <= vec2f(seen_to + sweep.stride));
        let start = select(select(seen_to + 0.5 * sweep.stride, sweep.surfaces.y, begins.y), sweep.surfaces.x, begins.x);
        hidden = with_interval(hidden, start, end);
        left &= carried;
    }
    return hidden;
}
