// Terrain: a surface that is bilinear between height samples.

struct Terrain {
    // From metres to samples.
    origin: vec2f,
    scale: vec2f,
    // No slope of it is greater.
    steepest: f32,
}

@group(0) @binding(NEXT) var<uniform> terrain: Terrain;
@group(0) @binding(NEXT) var terrain_heights: texture_2d<f32>;

// A sweep's step is this share of a sample, so that it misses no peak, within a number of steps in the range.
const TERRAIN_STEP = 0.6;
const TERRAIN_FEWEST_STEPS = 96.0;
const TERRAIN_MOST_STEPS = 512.0;
// Stands for a hole in a ray test: under everything, and safe to multiply.
const TERRAIN_HOLE = -1e7;

// The heights around a quad: near left, near right, far left, far right.
fn terrain_corners(quad: vec2f) -> vec4f {
    let middle = (quad + 1.0) / vec2f(textureDimensions(terrain_heights));
    return textureGather(0, terrain_heights, nearest_texel, middle).wzxy;
}

fn terrain_ground(point: vec2f) -> f32 {
    let quads = vec2f(textureDimensions(terrain_heights) - 1u);
    let at = clamp((point - terrain.origin) * terrain.scale, vec2f(0.0), quads);
    let quad = min(floor(at), quads - 1.0);
    let corners = terrain_corners(quad);
    let rows = mix(corners.xz, corners.yw, at.x - quad.x);
    return select(mix(rows.x, rows.y, at.y - quad.y), NONE, least(corners) <= NONE);
}

// Whether a line dips under one quad between t = 0 and `length`. It is at `start + t * along`, with
// x and z in quads from the near left corner.
fn terrain_quad_blocks(heights: vec4f, start: vec3f, along: vec3f, length: f32) -> bool {
    let corners = select(heights, vec4f(TERRAIN_HOLE), least(heights) <= NONE);
    let slope = corners.yz - corners.x;
    let twist = corners.w - corners.y - slope.y;
    // Surface minus line is a quadratic in t.
    let constant = corners.x + dot(slope, start.xz) + twist * start.x * start.z - start.y - GRAZE;
    let linear = dot(slope, along.xz) + twist * dot(start.xz, along.zx) - along.y;
    let quadratic = twist * along.x * along.z;
    let peak = select(length, clamp(linear / max(-2.0 * quadratic, 1e-20), 0.0, length), quadratic < 0.0);
    return max(constant, constant + peak * (linear + peak * quadratic)) >= 0.0;
}

fn terrain_clear(start: vec3f, end: vec3f) -> bool {
    let scale = vec3f(terrain.scale.x, 1.0, terrain.scale.y);
    let first = (start - vec3f(terrain.origin.x, 0.0, terrain.origin.y)) * scale;
    let along = (end - start) * scale;
    var walk = begin_walk(first.xz, along.xz, textureDimensions(terrain_heights) - 1u);
    var leave = 0.0;
    var clear = false;
    loop {
        let quad = walk.square;
        let enter = leave;
        leave = min(walk_on(&walk, 0.0), 1.0);
        let entry = first + along * enter - vec3f(quad.x, 0.0, quad.y);
        let blocked = terrain_quad_blocks(terrain_corners(quad), entry, along, max(leave - enter, 0.0));
        clear = !blocked && (leave >= 1.0 || !is_inside(walk));
        if blocked || clear {
            break;
        }
    }
    return clear;
}

// How far a sweep has come.
struct TerrainCursor {
    distance: f32,
    // The steepest slope from the eye to the ground so far.
    horizon: f32,
    // Metres by which a target here stands above that; negative in a shadow.
    clearance: f32,
}

// Sweeps on until a shadow begins or ends, and gives the metres at which it does; FAR if none does before `end`.
fn terrain_next_edge(cursor: ptr<function, TerrainCursor>, ray: SweepRay, end: f32) -> f32 {
    let sample = TERRAIN_STEP / max(terrain.scale.x, terrain.scale.y);
    let stride = max(clamp(sample, ray.range / TERRAIN_MOST_STEPS, ray.range / TERRAIN_FEWEST_STEPS), 1e-4);
    var edge = FAR;
    while (*cursor).distance < end && edge == FAR {
        let last = *cursor;
        // Deep in a shadow, the ground needs some way to climb back to the horizon.
        let climb = select(-last.clearance / (terrain.steepest + max(-last.horizon, 1e-3)), 0.0, is_upper());
        let distance = last.distance + max(stride, climb);
        let point = ray.eye.xz + ray.direction * distance;
        let ground = terrain_ground(point);
        var footing = ground;
        if is_upper() {
            footing = upper_floor(point);
        }
        // Over a hole the last answer goes on.
        var next = TerrainCursor(distance, last.horizon, last.clearance);
        if footing > NONE {
            next.clearance = footing + scene.target_height + GRAZE - ray.eye.y - last.horizon * distance;
        }
        if ground > NONE {
            next.horizon = max(last.horizon, (ground - ray.eye.y) / distance);
        }
        if (next.clearance < 0.0) != (last.clearance < 0.0) {
            edge = mix(last.distance, distance, last.clearance / (last.clearance - next.clearance));
        }
        if next.clearance < 0.0 && hides_all_beyond(ray, next.horizon, distance) {
            next.distance = end;
        }
        *cursor = next;
    }
    return edge;
}

fn terrain_sweep(before: Intervals, ray: SweepRay) -> Intervals {
    let end = sweep_length(before, ray);
    var hidden = before;
    var cursor = TerrainCursor(0.0, NO_HORIZON, 1.0);
    var shadow_start = FAR;
    loop {
        let edge = terrain_next_edge(&cursor, ray, end);
        if shadow_start < FAR {
            hidden = with_interval(hidden, shadow_start, min(edge, ENDLESS));
            shadow_start = FAR;
        } else {
            shadow_start = edge;
        }
        if edge == FAR {
            break;
        }
    }
    return hidden;
}
