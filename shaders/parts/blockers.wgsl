// Movable blockers: upright boxes and cylinders. No profile holds their shadows, so that one can move
// without the sweeps of a level's other parts. Each line is tested against those near it.

struct Blockers {
    buckets: Buckets,
    count: u32,
}

@group(0) @binding(NEXT) var<uniform> blockers: Blockers;
@group(0) @binding(NEXT) var blockers_table: texture_2d<u32>;

struct Blocker {
    center: vec2f,
    axis: vec2f,
    // Half its width and depth. A cylinder has a negative depth.
    half: vec2f,
    bottom: f32,
    top: f32,
}

fn load_blocker(index: u32) -> Blocker {
    let place = load_floats(blockers_table, index * 2u);
    let size = load_floats(blockers_table, index * 2u + 1u);
    return Blocker(place.xy, place.zw, size.xy, size.z, size.w);
}

// Of a disc that holds its footprint.
fn blocker_radius(blocker: Blocker) -> f32 {
    return length(max(blocker.half, vec2f(0.0)));
}

// Begins a search for those that may be within `radius` of `center`.
fn search_blockers(center: vec2f, radius: f32) -> Search {
    return begin_search(blockers.buckets, center - radius, center + radius);
}

fn next_blocker(search: ptr<function, Search>) -> bool {
    return next_found(blockers_table, blockers.buckets, search);
}

// The t between which `start + t * along` is within `half` of 0.
fn slab(start: f32, along: f32, half: f32) -> vec2f {
    let inverse = select(1.0, -1.0, along < 0.0) / max(abs(along), 1e-12);
    return -start * inverse + vec2f(-1.0, 1.0) * abs(half * inverse);
}

fn overlap(a: vec2f, b: vec2f) -> vec2f {
    return vec2f(max(a.x, b.x), min(a.y, b.y));
}

// The t at which a flat line enters and leaves a blocker's footprint; in the wrong order if it misses.
fn blocker_crossing(blocker: Blocker, world_start: vec2f, world_along: vec2f) -> vec2f {
    let frame = mat2x2f(blocker.axis, vec2f(-blocker.axis.y, blocker.axis.x));
    let start = (world_start - blocker.center) * frame;
    let along = world_along * frame;
    if blocker.half.y >= 0.0 {
        return overlap(slab(start.x, along.x, blocker.half.x), slab(start.y, along.y, blocker.half.y));
    }
    let length_squared = max(dot(along, along), 1e-12);
    let middle = -dot(start, along) / length_squared;
    let closest = start + along * middle;
    let half_chord_squared = (blocker.half.x * blocker.half.x - dot(closest, closest)) / length_squared;
    return middle + vec2f(-1.0, 1.0) * sign(half_chord_squared) * sqrt(abs(half_chord_squared));
}

// Whether a blocker lies between two points. One that holds `end` is let pass if the line enters it
// within `offset` metres of there, which lights its face.
fn blocker_blocks(blocker: Blocker, start: vec3f, end: vec3f, offset: f32) -> bool {
    let along = end - start;
    let footprint = blocker_crossing(blocker, start.xz, along.xz);
    let heights = slab(start.y - 0.5 * (blocker.bottom + blocker.top), along.y, 0.5 * (blocker.top - blocker.bottom));
    let inside = overlap(overlap(footprint, heights), vec2f(0.0, 1.0));
    let is_on_face = footprint.x > 0.0 && footprint.y >= 1.0 && end.y >= blocker.bottom && (1.0 - inside.x) * length(along.xz) < offset;
    return inside.x <= inside.y && !is_on_face;
}

fn blockers_clear(start: vec3f, end: vec3f) -> bool {
    var search = begin_search(blockers.buckets, min(start.xz, end.xz), max(start.xz, end.xz));
    while next_blocker(&search) {
        if blocker_blocks(load_blocker(search.found), start, end, 0.0) {
            return false;
        }
    }
    return true;
}
