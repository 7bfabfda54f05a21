// A quad for each viewer, fitted to what it sees. Each fragment reads the profile.

struct Corner {
    @builtin(position) position: vec4f,
    // Position, range and `boundary_step`.
    @location(0) @interpolate(flat) viewer: vec4f,
    @location(1) @interpolate(flat) profile: vec2i,
}

// The distance from which all of a sector is hidden, from the bounds that follow the directions.
fn sector_reach(profile: vec2i, sector: u32, range: f32) -> f32 {
    let bounds = textureLoad(profiles, profile + vec2i(i32(frame.directions) + i32(sector), 0), 0).r;
    return min(f32(bounds >> 20u) * (range / 1022.0) + frame.offset, range);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) slot: u32) -> Corner {
    let viewer = frame.viewers[slot];
    let profile = profile_of(slot);
    // Bit masks of the vertices that lie on the far side in x and in y.
    let side = vec2f((vec2u(0x16u, 0x34u) >> vec2u(index)) & vec2u(1u)) * 2.0 - 1.0;
    // A sector's directions blend with one more on either side.
    let half_width = 0.5 / f32(SECTORS) + 1.0 / frame.directions;
    var extent = vec2f(0.0);
    for (var sector = 0u; sector < SECTORS; sector++) {
        let middle = (f32(sector) + 0.5) / f32(SECTORS);
        let outwards = max(unit_vector(middle - half_width) * side, unit_vector(middle + half_width) * side);
        extent = max(extent, outwards * sector_reach(profile, sector, viewer.z));
    }
    let position = vec4f(to_clip(viewer.xy + side * (extent + 1.0)), 0.5, 1.0);
    return Corner(position, vec4f(viewer.xyz, boundary_step(viewer.z)), profile);
}

// The distance to the nearest boundary along a direction, positive where it is lit.
fn signed_distance(in: Corner, direction: i32, distance: f32) -> f32 {
    var nearest = frame.reach;
    var index = 0;
    loop {
        let hidden = hidden_interval(in.profile, direction, index, in.viewer.w);
        nearest = min(nearest, max(hidden.start + frame.offset - distance, distance - hidden.end));
        index++;
        if !hidden.more || hidden.start > distance || index == INTERVALS {
            break;
        }
    }
    return max(nearest, -frame.reach);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4f {
    let along = in.position.xy - in.viewer.xy;
    let distance = length(along);
    if distance > in.viewer.z {
        discard;
    }
    let angle = fract(atan2(along.y, along.x) / TAU) * frame.directions;
    let last = i32(frame.directions) - 1;
    let first = min(i32(angle), last);
    let second = select(first + 1, 0, first == last);
    if mix(signed_distance(in, first, distance), signed_distance(in, second, distance), fract(angle)) <= 0.0 {
        discard;
    }
    return vec4f(1.0);
}
