// Exact lines of sight, as on the CPU. Each says "clear" only on reaching its end, so a driver that
// cuts a long loop short hides rather than shows.

fn clear_of_terrain(start: vec3f, end: vec3f) -> bool {
    let quads = textureDimensions(heights) - 1u;
    let rise = end.y - start.y;
    var walk = begin_walk((start.xz - scene.field_origin) * scene.field_scale, (end.xz - start.xz) * scene.field_scale, quads);
    var leave = 0.0;
    var clear = false;
    loop {
        let corners = quad_heights(walk.at);
        let enter = leave;
        let at = walk.start + walk.along * enter - walk.at;
        leave = min(leave_box(&walk, 0.0), 1.0);
        // Surface minus line is a quadratic in the fraction travelled; a millimetre of grazing is let pass.
        let around = select(corners, vec4f(-1e7), least(corners) <= -FAR);
        let slope = around.yz - around.x;
        let twist = around.w - around.y - slope.y;
        let level = around.x + dot(slope, at) + twist * at.x * at.y - (start.y + rise * enter + 1e-3);
        let rate = dot(slope, walk.along) + twist * dot(at, walk.along.yx) - rise;
        let bend = twist * walk.along.x * walk.along.y;
        let span = max(leave - enter, 0.0);
        let peak = select(span, clamp(rate / max(-2.0 * bend, 1e-20), 0.0, span), bend < 0.0);
        let blocked = max(level, level + peak * (rate + peak * bend)) >= 0.0;
        clear = !blocked && (leave >= 1.0 || !is_within(walk, quads));
        if blocked || clear {
            break;
        }
    }
    return clear;
}

fn clear_of_walls(start: vec3f, end: vec3f) -> bool {
    let size = textureDimensions(columns);
    var walk = begin_column_walk(start.xz, end.xz - start.xz);
    var leave = 0.0;
    var clear = false;
    loop {
        let column = textureLoad(columns, vec2i(walk.at), 0);
        let enter = leave;
        leave = min(leave_box(&walk, f32(max(column.y, 1u) - 1u)), 1.0);
        let blocked = min(mix(start.y, end.y, enter), mix(start.y, end.y, leave)) < bitcast<f32>(column.x);
        clear = !blocked && (leave >= 1.0 || !is_within(walk, size));
        if blocked || clear {
            break;
        }
    }
    return clear;
}

// Whether a point of a mesh is outside every destroyed stretch.
fn stands(point: vec3f) -> bool {
    for (var index = scene.blockers; index < scene.blockers + scene.cuts; index++) {
        let rect = fetch(shapes, index * 2u);
        let ceiling = fetch(shapes, index * 2u + 1u).x;
        if point.y > ceiling && all(point.xz >= rect.xy) && all(point.xz <= rect.zw) {
            return false;
        }
    }
    return true;
}

// The multiple of `along` at which a ray crosses a triangle, or FAR (Möller and Trumbore). Triangles
// are widened a hair, so that no ray passes between two.
fn crossing_of(index: u32, start: vec3f, along: vec3f) -> f32 {
    let offset = start - fetch(triangles, index * 3u).xyz;
    let first = fetch(triangles, index * 3u + 1u).xyz;
    let second = fetch(triangles, index * 3u + 2u).xyz;
    let normal = cross(along, second);
    let volume = dot(first, normal);
    let swept = cross(offset, first);
    let flat = abs(volume) < 1e-20;
    let found = vec3f(dot(offset, normal), dot(along, swept), dot(second, swept)) / select(volume, 1.0, flat);
    let inside = min(min(found.x, found.y), 1.0 - found.x - found.y) >= -1e-4;
    return select(FAR, found.z, inside && !flat && found.z >= 0.0);
}

// Nodes are in depth-first order and each inner one names the node after its subtree, so there is no stack.
fn clear_of_mesh(start: vec3f, end: vec3f) -> bool {
    let along = end - start;
    let per_metre = select(vec3f(1.0), vec3f(-1.0), along < vec3f(0.0)) / max(abs(along), vec3f(1e-12));
    let limit = 1.0 - 2e-3 / max(length(along), 2e-3);
    var node = 0u;
    var blocked = false;
    while node < scene.nodes && !blocked {
        var leaf = vec2u(0u);
        loop {
            let at = table_at(node * 2u);
            let low = textureLoad(nodes, at, 0);
            let high = textureLoad(nodes, at + vec2u(1u, 0u), 0);
            let a = (bitcast<vec3f>(low.xyz) - start) * per_metre;
            let b = (bitcast<vec3f>(high.xyz) - start) * per_metre;
            let meets = -least(vec4f(-min(a, b), 0.0)) <= least(vec4f(max(a, b), 1.0));
            node = select(high.w, node + 1u, meets || low.w > 0u);
            leaf = vec2u(high.w, select(0u, low.w, meets));
            if leaf.y > 0u || node >= scene.nodes {
                break;
            }
        }
        for (var index = 0u; index < leaf.y && !blocked; index++) {
            let hit = crossing_of(leaf.x + index, start, along);
            if hit < limit {
                blocked = stands(start + along * hit);
            }
        }
    }
    return node >= scene.nodes && !blocked;
}

fn clear_of_level(start: vec3f, end: vec3f) -> bool {
    if MESH {
        return clear_of_mesh(start, end);
    } else if FLAT_GRID {
        return clear_of_walls(start, end);
    } else if WALLS {
        return clear_of_walls(start, end) && clear_of_terrain(start, end);
    }
    return clear_of_terrain(start, end);
}

// Whether a blocker lies between two points. One that holds `end` is let pass if the line enters
// it within `offset` metres of there.
fn blocks(blocker: Blocker, start: vec3f, end: vec3f, offset: f32) -> bool {
    let frame = mat2x2f(blocker.axis, vec2f(-blocker.axis.y, blocker.axis.x));
    let at = vec3f((start.xz - blocker.center) * frame, start.y - 0.5 * (blocker.bottom + blocker.top));
    let along = vec3f((end.xz - start.xz) * frame, end.y - start.y);
    let per_metre = select(vec3f(1.0), vec3f(-1.0), along < vec3f(0.0)) / max(abs(along), vec3f(1e-12));
    let half = abs(vec3f(blocker.half, 0.5 * (blocker.top - blocker.bottom)) * per_metre);
    let near = -at * per_metre - half;
    let far = -at * per_metre + half;
    let square = max(dot(along.xy, along.xy), 1e-12);
    let middle = -dot(at.xy, along.xy) / square;
    let closest = at.xy + along.xy * middle;
    let chord = (blocker.half.x * blocker.half.x - dot(closest, closest)) / square;
    let round = middle + vec2f(-1.0, 1.0) * sign(chord) * sqrt(abs(chord));
    let footprint = select(vec2f(max(near.x, near.y), min(far.x, far.y)), round, blocker.half.y < 0.0);
    let enter = max(max(footprint.x, near.z), 0.0);
    let on_its_face = footprint.y >= 1.0 && footprint.x > 0.0 && (1.0 - enter) * sqrt(square) < offset;
    return enter <= min(min(footprint.y, far.z), 1.0) && !on_its_face;
}
