// What the reveal and readback passes look up: the viewers near a texel, the level under it, and profiles.

@group(1) @binding(0) var profiles: texture_storage_2d_array<r32uint, read>;
// For each team and bin, where its run of `entries` starts. Entries are viewers' slots: the dirty
// ones and then the rest, each nearest first.
@group(1) @binding(1) var bins: texture_2d<u32>;
@group(1) @binding(2) var entries: texture_2d<u32>;
@group(1) @binding(3) var surveys: texture_2d<u32>;

// Metres by which ground may be higher than a point beside it, and still not be the top of a wall.
const HIGHEST_STEP = 0.5;

// The entries for the viewers of a team that may reach a texel.
struct Run {
    first: u32,
    end: u32,
}

fn run_at(team: u32, texel: vec2u) -> Run {
    let bin = texel >> vec2u(scene.bin_shift);
    let index = (team * scene.bins.y + bin.y) * scene.bins.x + bin.x;
    return Run(load_words(bins, index).x, load_words(bins, index + 1u).x);
}

fn viewer_at(entry: u32) -> Viewer {
    return load_viewer(load_words(entries, entry).x);
}

// What the level holds under a word. The first four are sets of its texels.
struct Survey {
    ground: u32,
    // Those in a wall, where the offset can light them.
    rim: u32,
    // Those with ground in a column that a barrier crosses.
    on_barrier: u32,
    // Those in its commonest region, and that region.
    in_region: u32,
    region: u32,
    // Metres around it that are free of barriers.
    room: f32,
}

// src/fog/sight/survey.rs packs it.
fn load_survey(word: vec2u) -> Survey {
    let stored = textureLoad(surveys, word, 0);
    let room = (f32(unpack_bytes(stored.w).z) - 1.0) * chart().column_side;
    return Survey(stored.x, stored.y & ~stored.x, stored.y & stored.x, stored.z, stored.w & 0xffffu, room);
}

// Enters the layer whose chart holds a word.
fn enter_layer_at(word: vec2u) {
    enter_layer(unpack_bytes(textureLoad(surveys, word, 0).w).w);
}

// The point that is looked for over a texel. In a wall, it is over the wall's foot.
fn target_at(texel: vec2u) -> vec3f {
    let point = center_of(texel);
    if STEPPED_GROUND || is_upper() {
        return vec3f(point.x, textureLoad(grounds, texel, 0).r + scene.target_height, point.y);
    }
    return vec3f(point.x, level_ground(point) + scene.target_height, point.y);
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

// Where a point lies along one direction, in metres.
struct Distances {
    // To the nearest boundary, positive where seen: without the offset, and with it.
    seen: f32,
    lit: f32,
    // From the viewer to the first boundary.
    clear_for: f32,
}

// A disc's profile is never written, so its answer means nothing.
fn signed_distances(viewer: Viewer, direction: u32, distance: f32) -> Distances {
    var nearest = Distances(FAR, FAR, FAR);
    var layer = 0u;
    loop {
        let interval = unpack_interval(viewer, textureLoad(profiles, direction_texel(viewer, direction), layer).r);
        let before = interval.start - distance;
        let beyond = distance - interval.end;
        nearest.seen = min(nearest.seen, max(before, beyond));
        nearest.lit = min(nearest.lit, max(before + scene.offset, beyond));
        nearest.clear_for = min(nearest.clear_for, interval.start);
        layer++;
        if !interval.has_next || before > 0.0 || layer == PROFILE_LAYERS {
            break;
        }
    }
    return nearest;
}

// What a profile says of a point.
struct Reading {
    // Whether it is seen, and whether it is lit once the offset is added.
    seen: bool,
    lit: bool,
    // The lesser and the greater signed distance of the two directions around it.
    least: f32,
    greatest: f32,
    // Metres up to which both see everything.
    clear_for: f32,
}

fn read_profile(viewer: Viewer, angle: f32, distance: f32, interpolate: bool) -> Reading {
    var place = angle * f32(scene.directions);
    if !interpolate {
        place = floor(place + 0.5);
    }
    let pair = vec2u(u32(place), u32(place) + u32(interpolate));
    let directions = select(pair, pair - scene.directions, pair >= vec2u(scene.directions));
    let a = signed_distances(viewer, directions.x, distance);
    let b = signed_distances(viewer, directions.y, distance);
    let limit = vec2f(scene.reach);
    let blended = mix(clamp(vec2f(a.seen, a.lit), -limit, limit), clamp(vec2f(b.seen, b.lit), -limit, limit), fract(place));
    return Reading(blended.x > 0.0, blended.y > 0.0, min(a.seen, b.seen), max(a.seen, b.seen), min(a.clear_for, b.clear_for));
}

// Whether no blocker lies between two points on a viewer's line of sight, as `blocker_blocks` has it.
fn clear_of_blockers(viewer: Viewer, start: vec3f, end: vec3f, offset: f32) -> bool {
    let at = blockers_texel(viewer, u32(turns(end.xz - viewer.position) * f32(SECTORS)));
    for (var layer = 0u; layer < PROFILE_LAYERS && layer * 32u < blockers.count; layer++) {
        for (var mask = textureLoad(profiles, at, layer).r; mask != 0u; mask &= mask - 1u) {
            for (var index = layer * 32u + firstTrailingBit(mask); index < blockers.count; index += BLOCKER_MASK_BITS) {
                if blocker_blocks(load_blocker(index), start, end, offset) {
                    return false;
                }
            }
        }
    }
    return true;
}
