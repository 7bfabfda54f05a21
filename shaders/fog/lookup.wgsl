// Reading profiles, for the reveal and readback passes.

@group(1) @binding(0) var profiles: texture_storage_2d_array<r32uint, read>;
// For each team and bin, where its run of `entries` starts. Entries are viewers' slots: the fresh
// ones and then the rest, each nearest first.
@group(1) @binding(1) var bins: texture_2d<u32>;
@group(1) @binding(2) var entries: texture_2d<f32>;
// For each tile: its texels with ground; those on a cliff, or in a wall tile where the offset can
// light them; those in its commonest region; and that region, with the tile's clearance in the high half.
@group(1) @binding(3) var survey: texture_2d<u32>;
// A mesh's ground at each texel.
@group(1) @binding(4) var grounds: texture_2d<f32>;

// The run of entries for the viewers of a team that may reach a texel.
fn entries_at(team: u32, texel: vec2u) -> vec2u {
    let bin = texel >> vec2u(scene.bin_shift);
    let index = (team * scene.bins.y + bin.y) * scene.bins.x + bin.x;
    return vec2u(textureLoad(bins, table_at(index), 0).r, textureLoad(bins, table_at(index + 1u), 0).r);
}

fn viewer_at(entry: u32) -> Viewer {
    return load_viewer(u32(i32(fetch(entries, entry).r)));
}

fn center_of(texel: vec2u) -> vec2f {
    return scene.origin + (vec2f(texel) + 0.5) * scene.texel;
}

// The point that is looked for over a texel. In a wall tile, it is over the wall's foot.
fn target_at(texel: vec2u) -> vec3f {
    let point = center_of(texel);
    var ground = scene.low.y;
    if MESH {
        ground = textureLoad(grounds, texel, 0).r;
    } else if TERRAIN {
        ground = terrain_height(point);
    }
    return vec3f(point.x, ground + scene.target_height, point.y);
}

fn in_cone(viewer: Viewer, angle: f32, distance: f32) -> bool {
    return distance <= viewer.near || turns_apart(angle, viewer.heading) <= viewer.half_angle;
}

// Metres between two directions at `distance`.
fn direction_gap(distance: f32) -> f32 {
    return distance * TAU / f32(scene.directions);
}

// Metres that spans can reach through a wall at `distance`.
fn leak_at(distance: f32) -> f32 {
    return scene.leak + direction_gap(distance);
}

fn offset_crosses_cliffs() -> bool {
    return scene.offset * max(scene.field_scale.x, scene.field_scale.y) > 1.0;
}

// Whether wall tiles are all that sight can leak through within a region, so that a ray need not test the terrain.
fn only_walls_leak() -> bool {
    return FLAT_GRID || (is_coarse() && !offset_crosses_cliffs());
}

// Where a point lies along two directions, in metres.
struct Distances {
    // To the nearest boundary, positive where seen: without the offset, and with it.
    seen: vec2f,
    lit: vec2f,
    // From the viewer to the first boundary.
    free: vec2f,
}

fn signed_distances(viewer: Viewer, directions: vec2u, distance: f32) -> Distances {
    let scale = profile_span(viewer) * (1.0 / 65535.0);
    let first = profile_at(viewer.slot, 0u);
    var nearest = Distances(vec2f(FAR), vec2f(FAR), vec2f(FAR));
    var layers = vec2i(0);
    loop {
        let intervals = vec2u(
            textureLoad(profiles, first + vec2u(directions.x, 0u), layers.x).r,
            textureLoad(profiles, first + vec2u(directions.y, 0u), layers.y).r,
        );
        let start = vec2f(vec2i(intervals & vec2u(0xffffu))) * scale;
        let before = start - distance;
        let beyond = distance - vec2f(vec2i(intervals >> vec2u(16u))) * scale;
        nearest.seen = min(nearest.seen, max(before, beyond));
        nearest.lit = min(nearest.lit, max(before + scene.offset, beyond));
        nearest.free = min(nearest.free, start);
        // A disc's profile is never written, and holds anything. A direction that is done reads its last interval again.
        let goes_on = ((intervals & vec2u(MORE)) != vec2u(0u)) & (before <= vec2f(0.0)) & (layers < vec2i(3));
        layers += vec2i(goes_on);
        if !any(goes_on) {
            break;
        }
    }
    return nearest;
}

struct Reading {
    // Whether the point is seen, and whether it is lit once the offset is added.
    seen: bool,
    lit: bool,
    // The lesser and the greater signed distance of the two directions around it.
    least: f32,
    most: f32,
    // Metres up to which both see everything.
    free: f32,
}

fn read_profile(viewer: Viewer, angle: f32, distance: f32, interpolate: bool) -> Reading {
    let scaled = angle * f32(scene.directions) + select(0.5, 0.0, interpolate);
    let index = u32(i32(scaled));
    let first = select(index, 0u, index >= scene.directions);
    let second = select(first, select(first + 1u, 0u, first + 1u == scene.directions), interpolate);
    let found = signed_distances(viewer, vec2u(first, second), distance);
    let weights = vec2f(1.0 - fract(scaled), fract(scaled));
    let limit = vec2f(scene.reach);
    return Reading(
        dot(clamp(found.seen, -limit, limit), weights) > 0.0,
        dot(clamp(found.lit, -limit, limit), weights) > 0.0,
        min(found.seen.x, found.seen.y),
        max(found.seen.x, found.seen.y),
        min(found.free.x, found.free.y),
    );
}

// Whether no blocker lies between two points on a viewer's line of sight, as `blocks` has it.
fn clear_of_blockers(viewer: Viewer, start: vec3f, end: vec3f, offset: f32) -> bool {
    let sector = u32(turns(end.xz - viewer.position) * f32(SECTORS));
    let at = profile_at(viewer.slot, scene.directions + SECTORS + sector);
    var left = vec4u(textureLoad(profiles, at, 0).r, textureLoad(profiles, at, 1).r, textureLoad(profiles, at, 2).r, textureLoad(profiles, at, 3).r);
    var word = 0u;
    var index = scene.blockers;
    var blocked = false;
    while !blocked && (index < scene.blockers || any(left != vec4u(0u))) {
        if index >= scene.blockers {
            // Skips up to three empty words.
            let two = (left.x | left.y) == 0u;
            left = select(left, vec4u(left.zw, 0u, 0u), two);
            let one = left.x == 0u;
            left = select(left, vec4u(left.yzw, 0u), one);
            word += 2u * u32(two) + u32(one);
            index = word * 32u + firstTrailingBit(left.x);
            left.x &= left.x - 1u;
        }
        blocked = index < scene.blockers && blocks(load_blocker(index), start, end, offset);
        index += 128u;
    }
    return !blocked && index >= scene.blockers && all(left == vec4u(0u));
}
