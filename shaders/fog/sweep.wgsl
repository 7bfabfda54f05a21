// Sight along one direction from the level's geometry: the live method, and a grid's walls.

// Up to four intervals, in no order. One that is not there starts at FAR.
struct Intervals {
    start: vec4f,
    end: vec4f,
}

const NO_INTERVALS = Intervals(vec4f(FAR), vec4f(FAR));

// Adds an interval. A fifth costs the shortest interval or gap, whichever misjudges less.
fn with_interval(old: Intervals, start: f32, end: f32) -> Intervals {
    let used = old.start < vec4f(FAR);
    let gaps = select(vec4f(FAR), max(old.start - end, start - old.end), used);
    let lengths = select(vec4f(-1.0), old.end - old.start, used);
    let bridged = select(0.0, least(gaps), least(gaps) <= min(least(lengths), end - start));
    let joins = gaps <= vec4f(max(bridged, 1e-4));
    let first = min(start, least(select(vec4f(FAR), old.start, joins)));
    let last = max(end, -least(select(vec4f(FAR), -old.end, joins)));
    let left = select(lengths, vec4f(-1.0), joins);
    let ranks = select(vec4f(4.0), vec4f(0.0, 1.0, 2.0, 3.0), left == vec4f(least(left)));
    let taken = (ranks == vec4f(least(ranks))) & (left < vec4f(last - first));
    return Intervals(
        select(select(old.start, vec4f(FAR), joins), vec4f(first), taken),
        select(select(old.end, vec4f(FAR), joins), vec4f(last), taken),
    );
}

// Metres from which everything in a viewer's range is hidden.
fn hidden_from(hidden: Intervals, viewer: Viewer) -> f32 {
    return least(select(vec4f(FAR), hidden.start, hidden.end > vec4f(viewer.range)));
}

// Metres over which walls are looked for. Little is gained beyond where the map already hides everything.
fn wall_walk_length(hidden: Intervals, viewer: Viewer) -> f32 {
    return min(viewer.range, hidden_from(hidden, viewer) + scene.reach);
}

// Adds the shadows of a grid's walls on flat ground, from `start` metres on.
fn with_walls(before: Intervals, viewer: Viewer, direction: vec2f, start: f32) -> Intervals {
    var hidden = before;
    var walk = begin_column_walk(viewer.position + direction * start, direction);
    let goal = scene.low.y + scene.target_height - viewer.eye;
    let size = textureDimensions(columns);
    let end = wall_walk_length(before, viewer);
    var leave = start;
    loop {
        var enter: f32;
        var top: f32;
        var blocks: bool;
        var goes_on: bool;
        loop {
            let column = textureLoad(columns, vec2i(walk.at), 0);
            enter = leave;
            leave = start + leave_box(&walk, f32(max(column.y, 1u) - 1u));
            top = bitcast<f32>(column.x) - viewer.eye;
            blocks = top > min(goal, 0.0);
            goes_on = leave < end && is_within(walk, size);
            if blocks || !goes_on {
                break;
            }
        }
        // A wall under the eye casts a shadow that ends; one under the target, a shadow that starts late.
        let shadow_start = enter * select(1.0, goal / top, goal > top);
        let shadow_end = select(FAR * 0.5, leave * goal / top, top < 0.0);
        if blocks {
            hidden = with_interval(hidden, shadow_start, shadow_end);
        }
        if !goes_on || (blocks && top >= max(goal, 0.0)) {
            break;
        }
    }
    return hidden;
}

// Adds the shadows of a grid's walls on terrain. Each runs from its wall until a target rises out of it.
fn with_walls_on_terrain(before: Intervals, viewer: Viewer, direction: vec2f) -> Intervals {
    var hidden = before;
    var walk = begin_column_walk(viewer.position, direction);
    let size = textureDimensions(columns);
    let end = wall_walk_length(before, viewer);
    var leave = 0.0;
    var goes_on = true;
    while goes_on {
        var enter: f32;
        var top: f32;
        // Leaps to the next wall.
        loop {
            let column = textureLoad(columns, vec2i(walk.at), 0);
            enter = leave;
            leave = leave_box(&walk, f32(max(column.y, 1u) - 1u));
            top = bitcast<f32>(column.x);
            goes_on = leave < end && is_within(walk, size);
            if top > -FAR || !goes_on {
                break;
            }
        }
        // Steps through its shadow. `margin` is how far a target stands above the steepest slope to a wall.
        let shadow = enter;
        var horizon = -1e6;
        var margin = 0.0;
        var last_margin: f32;
        loop {
            let slope = (top - viewer.eye) / max(select(leave, enter, top > viewer.eye), 1e-4);
            horizon = max(horizon, select(horizon, slope, top > -FAR));
            last_margin = margin;
            margin = terrain_height(viewer.position + direction * leave) + scene.target_height - viewer.eye - horizon * leave;
            if margin >= 0.0 || !goes_on {
                break;
            }
            top = bitcast<f32>(textureLoad(columns, vec2i(walk.at), 0).x);
            enter = leave;
            leave = leave_box(&walk, 0.0);
            goes_on = leave < end && is_within(walk, size);
        }
        if horizon > -1e6 && min(margin, last_margin) < 0.0 {
            let emerges = mix(enter, leave, last_margin / min(last_margin - margin, -1e-6));
            hidden = with_interval(hidden, shadow, select(emerges, FAR * 0.5, margin < 0.0));
        }
    }
    return hidden;
}

// Metres to the level's edge or the viewer's range.
fn sweep_length(viewer: Viewer, direction: vec2f) -> f32 {
    let room = select(scene.high.xz - viewer.position, viewer.position - scene.low.xz, direction < vec2f(0.0));
    let lengths = (room + 1e-3) / max(abs(direction), vec2f(1e-6));
    return min(viewer.range, min(lengths.x, lengths.y));
}

// Walks over terrain, and any walls on it, and keeps the steepest slope so far.
fn sweep_terrain(viewer: Viewer, direction: vec2f) -> Intervals {
    let end = sweep_length(viewer, direction);
    let spacing = 1.0 / max(scene.field_scale.x, scene.field_scale.y);
    let stride = max(clamp(spacing * 0.6, viewer.range / 512.0, viewer.range / 96.0), 1e-4);
    var walk = begin_column_walk(viewer.position, direction);
    var hidden = NO_INTERVALS;
    var horizon = -1e6;
    var near = 0.0;
    // How far the last target stood above the horizon, and where the present shadow began.
    var margin = 1.0;
    var shadow = 0.0;
    loop {
        var turned: bool;
        var crossing: f32;
        var goes_on: bool;
        loop {
            // Deep in a shadow, the ground needs some way to climb back to the horizon.
            var far = near + max(stride, -margin / (scene.steepest + max(-horizon, 1e-3)));
            var wall = -FAR;
            if WALLS {
                let size = textureDimensions(columns);
                let top = bitcast<f32>(textureLoad(columns, min(vec2u(walk.at), size - 1u), 0).x);
                let next = crossings(walk, 0.0);
                if min(next.x, next.y) <= far {
                    far = max(leave_box(&walk, 0.0), near + 1e-4);
                }
                if top > -FAR {
                    wall = (top - viewer.eye) / select(far, max(near, 1e-4), top > viewer.eye);
                }
            }
            let ground = terrain_height(viewer.position + direction * far);
            horizon = max(horizon, wall);
            let above = select(margin, ground + scene.target_height + 1e-3 - viewer.eye - horizon * far, ground > -FAR);
            turned = (above < 0.0) != (margin < 0.0);
            crossing = select(mix(near, far, margin / select(1.0, margin - above, turned)), near, wall == horizon);
            horizon = max(horizon, select(horizon, (ground - viewer.eye) / far, ground > -FAR));
            margin = above;
            near = far;
            let over_everything = margin < 0.0 && horizon > 0.0 && viewer.eye + horizon * far > scene.high.y + scene.target_height;
            goes_on = near < end && !over_everything;
            if turned || !goes_on {
                break;
            }
        }
        shadow = select(shadow, crossing, turned && margin < 0.0);
        if select(turned, !goes_on, margin < 0.0) {
            hidden = with_interval(hidden, shadow, select(crossing, FAR * 0.5, margin < 0.0));
        }
        if !goes_on {
            break;
        }
    }
    return hidden;
}

// Walks over a mesh's columns and keeps the intervals of slopes that their solids block, so that
// sight passes under a bridge.
fn sweep_mesh(viewer: Viewer, start: vec2f, direction: vec2f) -> Intervals {
    let size = textureDimensions(columns);
    // A column holds the highest point of its ground, which must not hide a target on the next.
    let lift = max(scene.target_height, 0.5 / scene.column_scale.x);
    var walk = begin_column_walk(start, direction);
    var hidden = NO_INTERVALS;
    var blocked = NO_INTERVALS;
    var shadow = FAR;
    var leave = 0.0;
    loop {
        let column = textureLoad(columns, vec2i(walk.at), 0);
        let enter = max(leave, 1e-3);
        leave = max(leave_box(&walk, 0.0), enter);
        let ground = bitcast<f32>(column.x);
        let slope = (max(ground, scene.low.y) + lift - viewer.eye) * 2.0 / (enter + leave);
        let behind = any((blocked.start < vec4f(slope)) & (blocked.end > vec4f(slope)));
        let dark = select((shadow < FAR), behind, (ground > -FAR));
        let goes_on = leave < viewer.range && is_within(walk, size);
        shadow = select(shadow, min(shadow, enter), dark);
        if shadow < FAR && !(dark && goes_on) {
            hidden = with_interval(hidden, shadow, select(enter, FAR * 0.5, dark));
            shadow = FAR;
        }
        if !goes_on {
            break;
        }
        for (var index = 0u; index < (column.y & 63u); index++) {
            let solid = fetch(solids, (column.y >> 6u) + index).xy - viewer.eye;
            if enter > 1e-3 || solid.x > 0.0 || solid.y < 0.0 {
                blocked = with_interval(blocked, min(solid.x / enter, solid.x / leave), max(solid.y / enter, solid.y / leave));
            }
        }
    }
    return hidden;
}
