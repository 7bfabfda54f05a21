// Reading profiles, for the reveal and readback passes.

@group(1) @binding(0) var profiles: texture_storage_2d_array<r32uint, read>;
// For each team and bin, where its run of `entries` starts. Entries are viewers' slots: the fresh
// ones and then the rest, each nearest first.
@group(1) @binding(1) var bins: texture_2d<u32>;
@group(1) @binding(2) var entries: texture_2d<f32>;
// For each tile: its texels with ground; those in a wall tile that the offset can light or, where
// there are no wall tiles, those on a cliff; those in its commonest region; and that region, with the
// tile's clearance in the high half.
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

// Metres that spans can reach through a wall at `distance`.
fn leak_at(distance: f32) -> f32 {
    return scene.leak + distance * TAU / f32(scene.directions);
}

// Signed distances to the nearest boundary, positive where seen: without the offset (x) and with it (y).
fn signed_distances(viewer: Viewer, direction: u32, distance: f32) -> vec2f {
    let scale = profile_span(viewer) / 65535.0;
    var nearest = vec2f(FAR);
    var layer = 0;
    loop {
        let interval = textureLoad(profiles, profile_at(viewer.slot, direction), layer).r;
        let before = f32(i32(interval & 0xffffu)) * scale - distance;
        let beyond = distance - f32(i32(interval >> 16u)) * scale;
        nearest = min(nearest, max(before + vec2f(0.0, scene.offset), vec2f(beyond)));
        layer++;
        // A disc's profile is never written, and holds anything.
        if (interval & MORE) == 0u || before > 0.0 || layer == 4 {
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
}

fn read_profile(viewer: Viewer, angle: f32, distance: f32, interpolate: bool) -> Reading {
    let scaled = angle * f32(scene.directions) + select(0.5, 0.0, interpolate);
    let index = u32(i32(scaled));
    let first = select(index, 0u, index >= scene.directions);
    let second = select(first, select(first + 1u, 0u, first + 1u == scene.directions), interpolate);
    let a = signed_distances(viewer, first, distance);
    let b = signed_distances(viewer, second, distance);
    let limit = vec2f(scene.reach);
    let blended = mix(clamp(a, -limit, limit), clamp(b, -limit, limit), fract(scaled));
    return Reading(blended.x > 0.0, blended.y > 0.0, min(a.x, b.x), max(a.x, b.x));
}

// Whether no blocker lies between a viewer and `end`, as `blocks` has it.
fn clear_of_blockers(viewer: Viewer, end: vec3f, offset: f32) -> bool {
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
        blocked = index < scene.blockers && blocks(load_blocker(index), eye_of(viewer), end, offset);
        index += 128u;
    }
    return !blocked && index >= scene.blockers && all(left == vec4u(0u));
}
