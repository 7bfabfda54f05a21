// Settles texels many at a time, from conservative bounds on a viewer's profile.

// The most directions that are read for one rectangle. More would cost as much as testing its texels.
const MOST_READ = 20;
// Metres by which a bound is pulled in, against rounding.
const SLACK = 1e-3;
// A distance within which there is no texel.
const NOWHERE = -1.0;
// Sectors by which an approximate profile's shadows may be too wide.
const DOUBTED_SECTORS = 0.5;
// Metres into a shadow that rays are sent for a viewer on another floor. Nearly all of its range is deep in shadow.
const DOUBTED_DEPTH = 1.25;

// Metres into a profile's shadows that a ray may yet reach a texel.
fn doubted_depth(viewer: Viewer) -> f32 {
    return select(0.0, select(FAR, DOUBTED_DEPTH, viewer.is_aloft), viewer.is_approximate);
}

// A rectangle of texel centres in a viewer's polar coordinates.
struct Extent {
    // Metres to its nearest and farthest points.
    near: f32,
    far: f32,
    // The angle of its middle, and the most that any point differs from that, in turns.
    angle: f32,
    spread: f32,
}

// The extent of `size` texels, from a word's first on.
fn extent_of(word: Word, size: vec2u, viewer: Viewer) -> Extent {
    let to_middle = vec2f(size - 1u) * 0.5 * scene.texel;
    // A hundredth of a texel more, against rounding.
    let half = to_middle + 0.01 * scene.texel;
    let along = word.corner + to_middle - viewer.position;
    let away = abs(along);
    // The tangent stands in for the angle, which it never falls short of.
    let tangent = dot(away.yx, half) / max(dot(away, away - half), 1e-12);
    let spread = min(tangent * (1.0 / TAU), 0.5);
    return Extent(length(max(away - half, vec2f(0.0))), length(away + half), turns(along), spread);
}

// The first and last direction that its texels blend. They may lie up to half a turn out of range.
fn directions_of(extent: Extent) -> vec2f {
    let sides = extent.angle + vec2f(-extent.spread, extent.spread);
    return floor(sides * f32(scene.directions)) + vec2f(0.0, 1.0);
}

// The bounds of the narrowest window of sectors that holds an extent.
fn bounds_over(viewer: Viewer, extent: Extent) -> Bounds {
    if viewer.source == DISC {
        return Bounds(FAR, FAR, FAR);
    }
    let in_sectors = directions_of(extent) * (f32(SECTORS) / f32(scene.directions));
    let doubt = select(1e-4, DOUBTED_SECTORS, viewer.is_approximate);
    let sectors = vec2i(floor(in_sectors + vec2f(-doubt, doubt)));
    let count = sectors.y - sectors.x + 1;
    let layer = i32(count > 1) + i32(count > 2) + i32(count > 4);
    var bounds = bounds_in_metres(viewer, unpack_bounds(textureLoad(profiles, bounds_texel(viewer, u32(sectors.x)), layer).r));
    bounds.hidden_from += select(0.0, scene.leak + 2.0 * scene.column_diagonal, viewer.is_approximate);
    return bounds;
}

// False if a viewer's sight ends short of a word. It is the cheapest test.
fn may_reach(word: Word, viewer: Viewer) -> bool {
    let extent = extent_of(word, WORD, viewer);
    return extent.near <= min(viewer.range, bounds_over(viewer, extent).hidden_from + scene.offset);
}

// Whether sight at `distance` could have come through a barrier into a word.
fn may_leak_into(word: Word, viewer: Viewer, distance: f32) -> bool {
    if HAS_UNMAPPED || (STEPPED_GROUND && viewer.is_aloft) {
        // No survey says where objects stand, nor what lies over the floor.
        return true;
    }
    if HAS_UNMAPPED_FACES {
        // Rays settle every edge of a line's shadow, which makes it straight at any zoom.
        return true;
    }
    // Rays against faces alone are cheap, and sharpen the edges of shadows near a wall.
    if chart().is_thick == 0u || has_only_faces() {
        return word.survey.room < leak_at(distance) + scene.offset;
    }
    // Each direction has the exact shadows of faces, so only the gap between two can miss one.
    return HAS_FACES && word.survey.room < direction_gap(distance) + scene.offset;
}

// Metres by which a texel that sight may have leaked into must be seen, to need no ray.
fn safe_margin(viewer: Viewer, distance: f32) -> f32 {
    // The sweep of objects can miss a floor between the eye and its first target.
    let stride = select(0.0, viewer.range / f32(SWEEP_TARGETS), HAS_UNMAPPED && viewer.is_aloft);
    if chart().is_thick != 0u {
        // A corner can jut out between two directions, ahead of where they meet an object or a line.
        return select(0.0, 2.0 * direction_gap(distance) + stride, HAS_UNMAPPED || HAS_UNMAPPED_FACES);
    }
    // A map's rays can pass either side of a post, so no margin makes them sure.
    return select(leak_at(distance) + stride, FAR, viewer.source == BAKED);
}

// What a viewer's bounds say of a rectangle of texels. Distances are metres from the viewer.
struct Coverage {
    extent: Extent,
    // Up to here only the level can hide them: they are in range, in the cone and before any blocker.
    unblocked: f32,
    // Up to here it surely lights joined ground, and rims.
    lights_ground: f32,
    lights_rim: f32,
    // Beyond this it lights nothing.
    limit: f32,
    has_blockers: bool,
    may_leak: bool,
    // As `safe_margin`.
    margin: f32,
}

// Metres past a boundary to which ground is lit with no ray. Negative where a margin is needed.
fn overshoot_of(coverage: Coverage) -> f32 {
    if coverage.may_leak {
        return -coverage.margin;
    }
    // The offset lights a wall's rim, and never the ground behind it.
    return select(scene.offset, 0.0, has_only_faces());
}

fn coverage_of(word: Word, size: vec2u, viewer: Viewer) -> Coverage {
    let extent = extent_of(word, size, viewer);
    let bounds = bounds_over(viewer, extent);
    let far = min(extent.far, viewer.range);
    let off_axis = turns_apart(extent.angle, viewer.heading);

    var coverage: Coverage;
    coverage.extent = extent;
    coverage.has_blockers = bounds.unblocked_until <= far;
    coverage.may_leak = may_leak_into(word, viewer, far);
    coverage.margin = safe_margin(viewer, far);

    coverage.unblocked = min(viewer.range, bounds.unblocked_until - SLACK);
    if viewer.source == TRACED {
        coverage.unblocked = NOWHERE;
    } else if min(off_axis + extent.spread, 0.5) > viewer.half_angle {
        // Some of it is beside the cone.
        coverage.unblocked = min(coverage.unblocked, viewer.near);
    }
    coverage.lights_ground = min(coverage.unblocked, bounds.seen_until + overshoot_of(coverage) - SLACK);
    coverage.lights_rim = min(coverage.unblocked, bounds.seen_until + scene.offset - SLACK);
    if viewer.source == DISC {
        // It lights only the rim that faces it.
        coverage.lights_rim = NOWHERE;
    }

    coverage.limit = min(viewer.range, bounds.hidden_from + scene.offset);
    if extent.near > viewer.near && off_axis - extent.spread > viewer.half_angle {
        // All of it is beside the cone.
        coverage.limit = NOWHERE;
    }
    return coverage;
}

// Tightens the coverage of a rectangle that no boundary crosses, from the directions that pass through it.
// A signed distance changes by no more than the way travelled, so the one at the middle bounds all others.
fn tightened(viewer: Viewer, loose: Coverage) -> Coverage {
    let extent = loose.extent;
    let directions = vec2i(directions_of(extent));
    let count = i32(scene.directions);
    let is_in_doubt = extent.near <= loose.limit && loose.lights_ground < min(extent.far, viewer.range);
    let is_worth_reading = is_in_doubt && viewer.source >= LIVE && directions.y - directions.x < min(MOST_READ, count);

    let middle = (extent.far + extent.near) * 0.5;
    let half_depth = extent.far - middle + SLACK;
    let overshoot = overshoot_of(loose);
    var all_lit = is_worth_reading;
    var all_dark = is_worth_reading && doubted_depth(viewer) < FAR;
    for (var direction = directions.x; direction <= directions.y && (all_lit || all_dark); direction++) {
        let wrapped = direction + count * (i32(direction < 0) - i32(direction >= count));
        let distances = signed_distances(viewer, u32(wrapped), middle);
        all_lit &= select(distances.seen + overshoot, distances.lit, overshoot > 0.0) > half_depth;
        all_dark &= distances.lit < -half_depth - doubted_depth(viewer);
    }

    var tight = loose;
    if all_lit {
        tight.lights_ground = loose.unblocked;
        tight.lights_rim = loose.unblocked;
    } else if all_dark {
        tight.limit = NOWHERE;
    }
    return tight;
}

// The texels of a word that a viewer surely lights, and others that it may.
struct Verdict {
    sure: u32,
    maybe: u32,
}

fn judge(word: Word, viewer: Viewer, coverage: Coverage) -> Verdict {
    var sure = texels_within(word, viewer, coverage.lights_ground) & joined_to(word, viewer);
    if HAS_FACES {
        sure |= texels_within(word, viewer, coverage.lights_rim) & word.survey.rim;
    }
    return Verdict(sure, texels_within(word, viewer, coverage.limit) & lightable_by(word, viewer) & ~sure);
}
