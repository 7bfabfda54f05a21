// A mesh. Rays test its triangles, and sweeps read it as columns of solid intervals.

struct Triangles {
    // Finds the breaches in `triangles_cuts`, and the loose objects in `triangles_loose`.
    cuts: Buckets,
    loose: Buckets,
    // From metres to columns.
    origin: vec2f,
    scale: vec2f,
    // The rows of the merged objects' tree, with which `triangles_trees` begins.
    merged_rows: u32,
}

@group(0) @binding(NEXT) var<uniform> triangles: Triangles;
@group(0) @binding(NEXT) var triangles_columns: texture_2d<u32>;
// The bottom and top of two solids in each row.
@group(0) @binding(NEXT) var triangles_solids: texture_2d<u32>;
@group(0) @binding(NEXT) var triangles_cuts: texture_2d<u32>;
@group(0) @binding(NEXT) var triangles_loose: texture_2d<u32>;
@group(0) @binding(NEXT) var triangles_trees: texture_2d<u32>;
// A bit for each merged object, which is set once it has gone.
@group(0) @binding(NEXT) var triangles_gone: texture_2d<u32>;

// The low bits of a column's second word count its solids, and the rest say where they start.
const TRIANGLES_COUNT_BITS = 6u;
// Objects in a row of `triangles_gone`.
const TRIANGLES_ROW_BITS = 128u;
// Metres from which a sweep's slopes are measured, as they have no meaning at the eye.
const TRIANGLES_NEAREST = 1e-3;

struct TrianglesColumn {
    ground: f32,
    first_solid: u32,
    solids: u32,
}

fn triangles_column(column: vec2i) -> TrianglesColumn {
    let stored = textureLoad(triangles_columns, column, 0);
    let count = extractBits(stored.y, 0u, TRIANGLES_COUNT_BITS);
    return TrianglesColumn(bitcast<f32>(stored.x), stored.y >> TRIANGLES_COUNT_BITS, count);
}

// World Y of a solid's bottom and top.
fn triangles_solid(index: u32) -> vec2f {
    let pair = load_floats(triangles_solids, index / 2u);
    return select(pair.xy, pair.zw, index % 2u == 1u);
}

fn triangles_ground(point: vec2f) -> f32 {
    let last = vec2f(textureDimensions(triangles_columns) - 1u);
    return triangles_column(vec2i(clamp((point - triangles.origin) * triangles.scale, vec2f(0.0), last))).ground;
}

// Whether a triangle's object is still there, and a point of it is outside every breach.
fn bvh_is_solid(point: vec3f, row: u32) -> bool {
    let is_merged = row < triangles.merged_rows;
    let owner = load_words(triangles_trees, row).w;
    let word = load_words(triangles_gone, owner / TRIANGLES_ROW_BITS)[owner % TRIANGLES_ROW_BITS / 32u];
    let is_gone = is_merged && extractBits(word, owner % 32u, 1u) == 1u;
    let in_world = select(instance_placing * vec4f(point, 1.0), point, is_merged);
    return !is_gone && !is_cut_away(triangles_cuts, triangles.cuts, in_world);
}

fn triangles_clear(start: vec3f, end: vec3f) -> bool {
    let ray = ray_between(start, end);
    if triangles.merged_rows > 0u && !bvh_clear(triangles_trees, 0u, triangles.merged_rows, ray) {
        return false;
    }
    return instances_clear(triangles_loose, triangles_trees, triangles.loose, ray);
}

// Adds the slopes from the eye that a column's solids cover, between two distances.
fn with_solids(before: Intervals, column: TrianglesColumn, ray: SweepRay, enter: f32, leave: f32) -> Intervals {
    var covered = before;
    for (var index = 0u; index < column.solids; index++) {
        let solid = triangles_solid(column.first_solid + index) - ray.eye.y;
        let holds_eye = enter <= TRIANGLES_NEAREST && solid.x <= 0.0 && solid.y >= 0.0;
        if !holds_eye {
            covered = with_interval(covered, min(solid.x / enter, solid.x / leave), max(solid.y / enter, solid.y / leave));
        }
    }
    return covered;
}

// Whether one interval covers the slopes to all of the layer's targets from `distance` on, as a ceiling soon does.
fn covers_all_beyond(covered: Intervals, ray: SweepRay, lift: f32, distance: f32) -> bool {
    let rises = vec2f(chart().lowest, chart().highest) + lift - ray.eye.y;
    let slopes = vec4f(rises / distance, rises / ray.range);
    return any((covered.start < vec4f(least(slopes))) & (covered.end > vec4f(greatest(slopes))));
}

// Keeps intervals of covered slopes in place of one horizon, so that sight passes under a bridge.
fn triangles_sweep(before: Intervals, ray: SweepRay) -> Intervals {
    // A column holds the highest point of its ground, which must not hide a target on the next.
    let lift = max(scene.target_height, 0.5 / triangles.scale.x);
    let start = (ray.eye.xz + ray.start - triangles.origin) * triangles.scale;
    var walk = begin_walk(start, ray.direction * triangles.scale, textureDimensions(triangles_columns));
    var hidden = before;
    var covered = NO_INTERVALS;
    var shadow_start = FAR;
    var leave = TRIANGLES_NEAREST;
    loop {
        let column = triangles_column(vec2i(walk.square));
        let enter = leave;
        leave = max(walk_on(&walk, 0.0), enter);
        var footing = column.ground;
        if is_upper() {
            footing = upper_floor(ray.eye.xz + ray.start + ray.direction * (enter + leave) * 0.5);
        }
        // Over a hole the last answer goes on.
        if footing > NONE {
            let slope = (footing + lift - ray.eye.y) * 2.0 / (enter + leave);
            if any((covered.start < vec4f(slope)) & (covered.end > vec4f(slope))) {
                shadow_start = min(shadow_start, enter);
            } else if shadow_start < FAR {
                hidden = with_interval(hidden, shadow_start, enter);
                shadow_start = FAR;
            }
        }
        if leave >= ray.range || !is_inside(walk) {
            break;
        }
        covered = with_solids(covered, column, ray, enter, leave);
        if HAS_STOREYS && covers_all_beyond(covered, ray, lift, leave) {
            shadow_start = min(shadow_start, leave);
            break;
        }
    }
    if shadow_start < FAR {
        hidden = with_interval(hidden, shadow_start, ENDLESS);
    }
    return hidden;
}
