// Blends one direction of the four cells around a viewer: the twin of src/sight/blend.rs. The four
// components of a vector are the four cells.

// A row holds four boundaries, a byte each, for every direction of a cell.
@group(1) @binding(1) var cache: texture_storage_2d_array<r32uint, read>;

const CACHE_LAYER_ROWS = 1024u;
const NO_ROW = 0xffffffffu;
// The byte of a boundary that is not there, and four of them.
const NO_BOUNDARY = 0xffu;
const NO_BOUNDARIES = vec4u(0xffffffffu);

struct Cells {
    // The rows of the cache that hold each cell's first four boundaries, and its next four.
    first_rows: vec4u,
    second_rows: vec4u,
    // They sum to 1.
    weights: vec4f,
    // From the viewer to each cell's centre.
    offsets_x: vec4f,
    offsets_z: vec4f,
}

fn load_cached(row: u32, direction: u32) -> u32 {
    return textureLoad(cache, vec2u(direction, row % CACHE_LAYER_ROWS), row / CACHE_LAYER_ROWS).r;
}

fn load_boundaries(rows: vec4u, direction: u32) -> vec4u {
    let is_stored = rows != vec4u(NO_ROW);
    let at = select(vec4u(0u), rows, is_stored);
    let first = vec2u(load_cached(at.x, direction), load_cached(at.y, direction));
    let second = vec2u(load_cached(at.z, direction), load_cached(at.w, direction));
    return select(NO_BOUNDARIES, vec4u(first, second), is_stored);
}

// Each cell's boundaries that are still ahead, nearest in the lowest byte.
struct Boundaries {
    near: vec4u,
    far: vec4u,
}

// Metres from the viewer to each cell's next boundary. `shifts` say how far ahead of it each cell lies.
fn next_boundaries(boundaries: Boundaries, shifts: vec4f) -> vec4f {
    let steps = boundaries.near & vec4u(0xffu);
    return select(vec4f(steps) * scene.step + shifts, vec4f(FAR), steps == vec4u(NO_BOUNDARY));
}

// Drops the next boundary of the cells that have `passed` it.
fn pass_boundaries(old: Boundaries, passed: vec4<bool>) -> Boundaries {
    let near = (old.near >> vec4u(8u)) | (old.far << vec4u(24u));
    let far = (old.far >> vec4u(8u)) | vec4u(NO_BOUNDARY << 24u);
    return Boundaries(select(old.near, near, passed), select(old.far, far, passed));
}

// Begins an endless interval in the first slot. With all four taken, the latest goes on instead.
fn open_interval(old: Intervals, start: f32) -> Intervals {
    if old.start.w < FAR {
        return Intervals(old.start, vec4f(ENDLESS, old.end.yzw));
    }
    return Intervals(vec4f(start, old.start.xyz), vec4f(ENDLESS, old.end.xyz));
}

// Each cell votes its weight for seen, or against. Where the sum changes sign, the boundary is moved
// by the cells' mean signed distance, which averages boundaries that are close together.
fn blend(cells: Cells, index: u32, ray: SweepRay) -> Intervals {
    var boundaries = Boundaries(load_boundaries(cells.first_rows, index), NO_BOUNDARIES);
    // Few directions have a fourth boundary, and only those can have a fifth.
    if any((boundaries.near >> vec4u(24u)) != vec4u(NO_BOUNDARY)) {
        boundaries.far = load_boundaries(cells.second_rows, index);
    }
    let shifts = cells.offsets_x * ray.direction.x + cells.offsets_z * ray.direction.y;
    var next = next_boundaries(boundaries, shifts);
    var last = vec4f(NONE);
    var votes = cells.weights;
    var was_seen = true;
    var hidden = NO_INTERVALS;
    while least(next) <= ray.range + scene.reach {
        let at = least(next);
        let passed = next == vec4f(at);
        boundaries = pass_boundaries(boundaries, passed);
        last = select(last, next, passed);
        next = next_boundaries(boundaries, shifts);
        votes = select(votes, -votes, passed);

        let is_seen = dot(votes, vec4f(1.0)) > 0.0;
        let mean = dot(votes, min(min(at - last, next - at), vec4f(scene.reach)));
        if was_seen && !is_seen {
            hidden = open_interval(hidden, at + mean);
        } else if is_seen && !was_seen {
            hidden.end.x = at - mean;
        }
        was_seen = is_seen;
    }
    return hidden;
}
