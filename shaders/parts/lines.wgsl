// Walls as lines: the twin of src/level/parts/lines. The table has a row for each door, then one for each bucket,
// then two for each segment that a bucket lists.

struct Lines {
    // From metres to buckets.
    origin: vec2f,
    count: vec2u,
    per_metre: f32,
    first_bucket: u32,
}

@group(0) @binding(NEXT) var<uniform> lines: Lines;
@group(0) @binding(NEXT) var lines_table: texture_2d<u32>;

const LINE_ROWS = 2u;
const LINE_ONE_WAY = 1u;
const LINE_VEIL = 2u;
const LINE_DOOR_SHIFT = 2u;
const NO_LINE = 0xffffffffu;
// Steps in which the shadow of a line that can be seen over or under is followed.
const LINE_SHADOW_STEPS = 16u;

// Where a flat ray crosses a segment that stops it from that side.
struct LineCrossing {
    // Of the ray; FAR if there is no such crossing.
    fraction: f32,
    // World Y of its edges there.
    bottom: f32,
    top: f32,
    // Its number if it is a terrain line, of which sight passes one.
    veil: u32,
}

fn line_side(along: vec2f, point: vec2f) -> f32 {
    return along.x * point.y - along.y * point.x;
}

fn cross_line(row: u32, start: vec2f, ray: vec2f) -> LineCrossing {
    var crossing = LineCrossing(FAR, 0.0, 0.0, NO_LINE);
    let ends = load_floats(lines_table, row) - start.xyxy;
    let along = ends.zw - ends.xy;
    let before = line_side(ends.xy, along);
    let sides = vec2f(before, before + line_side(along, ray));
    // A point on a segment counts as just towards +X of it, or towards +Z of one that runs along X.
    let ties_behind = along.y < 0.0 || (along.y == 0.0 && along.x > 0.0);
    let is_behind = (sides > vec2f(0.0)) | ((sides == vec2f(0.0)) & vec2(ties_behind));
    if (line_side(ray, ends.xy) > 0.0) != (line_side(ray, ends.zw) > 0.0) && is_behind.x != is_behind.y {
        let rest = load_words(lines_table, row + 1u);
        let door = rest.z >> LINE_DOOR_SHIFT;
        let is_open = door != 0u && load_words(lines_table, door - 1u).x != 0u;
        if !is_open && (is_behind.x || (rest.z & LINE_ONE_WAY) == 0u) {
            let fraction = sides.x / (sides.x - sides.y);
            let edges = max(level_ground(start + ray * fraction), scene.low.y) + bitcast<vec2f>(rest.xy);
            crossing = LineCrossing(fraction, edges.x, edges.y, select(NO_LINE, rest.w, (rest.z & LINE_VEIL) != 0u));
        }
    }
    return crossing;
}

// A way through the segments along a ray, bucket by bucket. Some come twice.
struct LineCursor {
    // At the next bucket, and the fraction of the ray at which that begins.
    walk: Walk,
    leave: f32,
    // The rows that are left of the present bucket.
    row: u32,
    end: u32,
}

fn begin_lines(start: vec2f, ray: vec2f) -> LineCursor {
    let walk = begin_walk((start - lines.origin) * lines.per_metre, ray * lines.per_metre, lines.count);
    return LineCursor(walk, 0.0, 0u, 0u);
}

// Goes on to a bucket that has rows left. False if there is none before the fraction `last`.
fn has_line(cursor: ptr<function, LineCursor>, last: f32) -> bool {
    var now = *cursor;
    while now.row >= now.end && now.leave < last && is_inside(now.walk) {
        var walk = now.walk;
        let run = load_words(lines_table, lines.first_bucket + u32(walk.square.y) * lines.count.x + u32(walk.square.x));
        let leave = walk_on(&walk, 0.0);
        now = LineCursor(walk, leave, run.x, run.y);
    }
    *cursor = now;
    return now.row < now.end;
}

fn lines_clear(start: vec3f, end: vec3f) -> bool {
    let ray = end.xz - start.xz;
    var cursor = begin_lines(start.xz, ray);
    var first_veil = NO_LINE;
    var blocked = false;
    var clear = false;
    loop {
        clear = !has_line(&cursor, 1.0);
        if clear {
            break;
        }
        let crossing = cross_line(cursor.row, start.xz, ray);
        cursor.row += LINE_ROWS;
        let y = mix(start.y, end.y, min(crossing.fraction, 1.0));
        if crossing.fraction < FAR && y >= crossing.bottom && y <= crossing.top {
            first_veil = select(first_veil, crossing.veil, first_veil == NO_LINE);
            blocked = crossing.veil == NO_LINE || crossing.veil != first_veil;
        }
        if blocked {
            break;
        }
    }
    return clear;
}

// Adds the shadow of a segment that is crossed `near` metres out, on the floor up to `end` metres.
fn line_shadow(before: Intervals, ray: SweepRay, crossing: LineCrossing, near: f32, end: f32) -> Intervals {
    let targets = vec2f(chart().lowest, chart().highest) + scene.target_height;
    let sight_lines = vec2f(min(ray.eye.y, targets.x), max(ray.eye.y, targets.y));
    if crossing.bottom < sight_lines.x && crossing.top >= sight_lines.y {
        return with_interval(before, near, ENDLESS);
    }
    var hidden = before;
    let slopes = (max(vec2f(crossing.bottom, crossing.top), vec2f(NO_HORIZON)) - ray.eye.y) / max(near, 1e-4);
    let stride = (end - near) / f32(LINE_SHADOW_STEPS);
    var begins = FAR;
    var ground = chart().highest;
    var last = vec2f(0.0);
    let is_in_reach = crossing.top >= sight_lines.x && crossing.bottom <= sight_lines.y && stride > 0.0;
    for (var step = 0u; step <= LINE_SHADOW_STEPS && is_in_reach; step++) {
        let distance = near + stride * f32(step);
        ground = floor_along(ray.eye.xz + ray.direction * distance, ground);
        // Metres by which a target is above the shadow's lower edge, and below its upper one.
        let depths = (max(ground, scene.low.y) + scene.target_height - ray.eye.y - slopes * distance) * vec2f(1.0, -1.0);
        let is_hidden = min(depths.x, depths.y) > 0.0;
        if is_hidden != (begins < FAR) {
            let turning = select(vec2f(last.y, depths.y), vec2f(last.x, depths.x), (last.x > 0.0) != (depths.x > 0.0));
            let edge = select(distance - stride * turning.y / (turning.y - turning.x), near, step == 0u);
            if !is_hidden {
                hidden = with_interval(hidden, begins, edge);
            }
            begins = select(FAR, edge, is_hidden);
        }
        last = depths;
    }
    if begins < FAR {
        hidden = with_interval(hidden, begins, ENDLESS);
    }
    return hidden;
}

fn lines_sweep(before: Intervals, ray: SweepRay) -> Intervals {
    let end = sweep_length(before, ray);
    let whole = ray.direction * end;
    var hidden = before;
    var cursor = begin_lines(ray.eye.xz, whole);
    var first_veil = LineCrossing(FAR, 0.0, 0.0, NO_LINE);
    var last = 1.0;
    while has_line(&cursor, last) {
        var crossing = cross_line(cursor.row, ray.eye.xz, whole);
        cursor.row += LINE_ROWS;
        if crossing.veil != NO_LINE {
            // The nearest so far is passed, and casts no shadow.
            let passed = first_veil;
            if crossing.fraction < passed.fraction {
                first_veil = crossing;
                crossing = passed;
            }
            crossing.fraction = select(crossing.fraction, FAR, crossing.veil == first_veil.veil);
        }
        if crossing.fraction < last {
            hidden = line_shadow(hidden, ray, crossing, crossing.fraction * end, end);
            last = min(hidden_from(hidden, ray.range) / end, 1.0);
        }
    }
    return hidden;
}
