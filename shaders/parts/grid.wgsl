// A grid of walls, which stand on the level's ground.

struct Grid {
    // From metres to squares.
    origin: vec2f,
    scale: vec2f,
}

@group(0) @binding(NEXT) var<uniform> grid: Grid;
@group(0) @binding(NEXT) var grid_squares: texture_2d<u32>;

struct GridSquare {
    // World Y, or NONE if it is open.
    top: f32,
    // All squares this near are open, so a walk can leap over them.
    open_radius: f32,
}

fn grid_square(walk: Walk) -> GridSquare {
    let stored = textureLoad(grid_squares, vec2i(walk.square), 0);
    return GridSquare(bitcast<f32>(stored.x), f32(max(stored.y, 1u) - 1u));
}

fn begin_grid_walk(start: vec2f, along: vec2f) -> Walk {
    return begin_walk((start - grid.origin) * grid.scale, along * grid.scale, textureDimensions(grid_squares));
}

fn grid_clear(start: vec3f, end: vec3f) -> bool {
    var walk = begin_grid_walk(start.xz, end.xz - start.xz);
    var leave = 0.0;
    var clear = false;
    loop {
        let square = grid_square(walk);
        let enter = leave;
        leave = min(walk_on(&walk, square.open_radius), 1.0);
        let blocked = min(mix(start.y, end.y, enter), mix(start.y, end.y, leave)) < square.top;
        clear = !blocked && (leave >= 1.0 || !is_inside(walk));
        if blocked || clear {
            break;
        }
    }
    return clear;
}

// How far a sweep has come.
struct GridCursor {
    // At the next square, and the metres to it.
    walk: Walk,
    distance: f32,
    // The steepest slope from the eye over a wall, until the ground rises above that.
    horizon: f32,
}

fn grid_goes_on(cursor: GridCursor, end: f32) -> bool {
    return cursor.distance < end && is_inside(cursor.walk);
}

// Leaps over open squares while no wall can be hiding anything.
fn grid_skip_to_wall(cursor: ptr<function, GridCursor>, end: f32) {
    var walk = (*cursor).walk;
    loop {
        let square = grid_square(walk);
        if square.top > NONE || (*cursor).horizon > NO_HORIZON || !grid_goes_on(*cursor, end) {
            break;
        }
        (*cursor).distance = walk_on(&walk, square.open_radius);
        (*cursor).walk = walk;
    }
}

// Steps from square to square until a shadow ends or the horizon sinks into the ground. Gives the
// shadow's start and end in metres, or FAR for a start if there was none.
fn grid_next_shadow(cursor: ptr<function, GridCursor>, ray: SweepRay, end: f32) -> vec2f {
    var now = *cursor;
    var shadow = vec2f(FAR, ENDLESS);
    // Pairs are for where the ray enters a square, and where it leaves it.
    var grounds = vec2f(floor_along(ray.eye.xz + ray.direction * now.distance, chart().highest));
    loop {
        var walk = now.walk;
        let top = grid_square(walk).top;
        let distances = vec2f(now.distance, walk_on(&walk, 0.0));
        grounds = vec2f(grounds.y, floor_along(ray.eye.xz + ray.direction * distances.y, grounds.y));
        // Metres by which a target shows above this wall and the earlier ones.
        let clearances = grounds + scene.target_height - max(ray.eye.y + now.horizon * distances, vec2f(top));
        let is_hidden = clearances < vec2f(0.0);
        var edge = distances.x;
        if is_hidden.x != is_hidden.y {
            edge = mix(distances.x, distances.y, clearances.x / (clearances.x - clearances.y));
        }
        if any(is_hidden) {
            shadow.x = min(shadow.x, select(edge, distances.x, is_hidden.x));
        }

        now = GridCursor(walk, distances.y, now.horizon);
        if top > NONE {
            // A wall above the eye hides most with its near edge, and one below with its far edge.
            now.horizon = max(now.horizon, (top - ray.eye.y) / max(select(distances.y, distances.x, top > ray.eye.y), 1e-4));
        }
        // Beyond an upper floor there may be a lower one.
        if ray.eye.y + now.horizon * now.distance < grounds.y && !is_upper() {
            now.horizon = NO_HORIZON;
        }
        if !is_hidden.y && (shadow.x < FAR || now.horizon == NO_HORIZON) {
            shadow.y = edge;
            break;
        }
        if !grid_goes_on(now, end) || (is_hidden.y && hides_all_beyond(ray, now.horizon, now.distance)) {
            now.distance = end;
            break;
        }
    }
    *cursor = now;
    return shadow;
}

fn grid_sweep(before: Intervals, ray: SweepRay) -> Intervals {
    let end = sweep_length(before, ray);
    var hidden = before;
    var cursor = GridCursor(begin_grid_walk(ray.eye.xz, ray.direction), 0.0, NO_HORIZON);
    loop {
        grid_skip_to_wall(&cursor, end);
        if !grid_goes_on(cursor, end) {
            break;
        }
        let shadow = grid_next_shadow(&cursor, ray, end);
        if shadow.x < FAR {
            hidden = with_interval(hidden, shadow.x, shadow.y);
        }
        if !grid_goes_on(cursor, end) {
            break;
        }
    }
    return hidden;
}
