// Settles texels many at a time, from a profile's bounds over sectors or over single directions.

// The most directions that are read for one rectangle. More would cost as much as a tile's texels do.
const MAX_DIRECTIONS = 20;
// Metres by which a bound is pulled in, against rounding.
const SLACK = 1e-3;
// Texels from the first centre of a tile to its last.
const TILE_SPAN = vec2f(TILE - 1u);

// A rectangle of texel centres in a viewer's polar coordinates.
struct Extent {
    // Metres to its nearest and farthest points.
    near: f32,
    far: f32,
    // The angle of its middle, and the most that any point differs from that, in turns.
    angle: f32,
    spread: f32,
}

// The rectangle runs from the centre of a tile's first texel to `span` texels on.
fn extent_of(tile: Tile, span: vec2f, viewer: Viewer) -> Extent {
    let half = (span * 0.5 + 0.01) * scene.texel;
    let along = tile.corner + span * 0.5 * scene.texel - viewer.position;
    let away = abs(along);
    // The tangent stands in for the angle, which it never falls short of.
    let tangent = dot(away.yx, half) / max(dot(away, away - half), 1e-12);
    return Extent(length(max(away - half, vec2f(0.0))), length(away + half), turns(along), min(tangent * (1.0 / TAU), 0.5));
}

// The first and last direction that its texels blend. They may lie up to half a turn out of range.
fn directions_of(extent: Extent) -> vec2f {
    return floor((extent.angle + vec2f(-extent.spread, extent.spread)) * f32(i32(scene.directions))) + vec2f(0.0, 1.0);
}

// Metres up to which all of an extent's sectors are seen (x) and free of blockers (y), and from which all are hidden (z).
fn sector_bounds(viewer: Viewer, extent: Extent) -> vec3f {
    let sectors = vec2i(floor(directions_of(extent) * (f32(SECTORS) / f32(i32(scene.directions))) + vec2f(-1e-4, 1e-4)));
    let more = sectors.y - sectors.x;
    let at = profile_at(viewer.slot, scene.directions + (u32(sectors.x) & (SECTORS - 1u)));
    // The narrowest window that holds them: of 1, 2 or 4 sectors, or of all.
    let stored = textureLoad(profiles, at, min(more, 2) + i32(more > 3)).r;
    let steps = vec3i(vec3u(stored, stored >> 10u, ~stored >> 20u) & vec3u(1023u));
    let bounds = select(vec3f(steps) * (viewer.range / 1022.0), vec3f(FAR), steps == vec3i(1023));
    // A disc's profile is never written, and holds anything.
    return select(bounds, vec3f(FAR), viewer.source == DISC);
}

// False if a viewer's sight ends short of a tile. It is the cheapest test.
fn may_reach(tile: Tile, viewer: Viewer) -> bool {
    let extent = extent_of(tile, TILE_SPAN, viewer);
    return extent.near <= min(viewer.range, sector_bounds(viewer, extent).z + scene.offset);
}

// What a viewer's sector bounds say of a rectangle of texels.
struct Coverage {
    extent: Extent,
    // Metres up to which only the level can hide them: they are in range, in the cone and before any blocker.
    free: f32,
    // Metres up to which it surely lights joined ground and walls there, and beyond which nothing.
    ground: f32,
    walls: f32,
    most: f32,
    // Whether a blocker, or a wall, is near enough to the way there to matter.
    shaded: bool,
    near_wall: bool,
    // Metres by which a texel near a wall must be seen to need no ray.
    margin: f32,
}

// Whether something that a profile can misplace lies near enough to a tile for sight to leak through it.
fn is_near_wall(tile: Tile, distance: f32) -> bool {
    if WALLS && is_coarse() {
        return tile.room < direction_gap(distance) + scene.offset;
    } else if is_coarse() {
        return tile.room < scene.offset && offset_crosses_cliffs();
    }
    return tile.room < leak_at(distance) + scene.offset;
}

// Metres past a boundary to which ground is lit with no ray. Negative where a margin is needed.
fn ground_overshoot(coverage: Coverage) -> f32 {
    return select(select(scene.offset, 0.0, FLAT_GRID), -coverage.margin, coverage.near_wall);
}

fn coverage_of(tile: Tile, span: vec2f, viewer: Viewer) -> Coverage {
    let extent = extent_of(tile, span, viewer);
    let bounds = sector_bounds(viewer, extent);
    let far = min(extent.far, viewer.range);
    let off_axis = turns_apart(extent.angle, viewer.heading);
    let beside_cone = extent.near > viewer.near && off_axis - extent.spread > viewer.half_angle;
    let cone = select(viewer.near, FAR, min(off_axis + extent.spread, 0.5) <= viewer.half_angle);

    var coverage: Coverage;
    coverage.extent = extent;
    coverage.shaded = bounds.y <= far;
    coverage.near_wall = is_near_wall(tile, far);
    // Baked rays can pass either side of a post, so no margin makes them sure.
    coverage.margin = select(select(leak_at(far), FAR, viewer.source == BAKED), 0.0, FLAT_GRID || is_coarse());
    coverage.free = select(min(min(viewer.range, cone), bounds.y - SLACK), -1.0, viewer.source == TRACED);
    coverage.ground = min(coverage.free, bounds.x + ground_overshoot(coverage) - SLACK);
    coverage.walls = select(min(coverage.free, bounds.x + scene.offset - SLACK), -1.0, viewer.source == DISC);
    coverage.most = select(min(viewer.range, bounds.z + scene.offset), -1.0, beside_cone);
    return coverage;
}

// Tightens the coverage of a rectangle that no boundary crosses, from the directions that pass through it.
// A signed distance changes by no more than the way travelled, so the one at the middle bounds all others.
fn narrowed(viewer: Viewer, wide: Coverage) -> Coverage {
    let extent = wide.extent;
    let middle = (extent.far + extent.near) * 0.5;
    let depth = vec2f(extent.far - middle + SLACK);
    let directions = vec2i(directions_of(extent));
    let count = i32(scene.directions);
    let in_doubt = extent.near <= wide.most && wide.ground < min(extent.far, viewer.range);
    let overshoot = ground_overshoot(wide);
    var all_lit = in_doubt && viewer.source >= LIVE && directions.y - directions.x < min(MAX_DIRECTIONS, count);
    var all_dark = all_lit;
    for (var direction = directions.x; direction <= directions.y && (all_lit || all_dark); direction += 2) {
        let pair = vec2i(direction, min(direction + 1, directions.y));
        let wrapped = pair + count * (vec2i(pair < vec2i(0)) - vec2i(pair >= vec2i(count)));
        let distances = signed_distances(viewer, vec2u(wrapped), middle);
        all_lit &= all(select(distances.seen + overshoot, distances.lit, overshoot > 0.0) > depth);
        all_dark &= all(distances.lit < -depth);
    }
    var coverage = wide;
    coverage.ground = select(wide.ground, wide.free, all_lit);
    coverage.walls = select(wide.walls, wide.free, all_lit);
    coverage.most = select(wide.most, -1.0, all_dark);
    return coverage;
}

// The texels of a tile that a viewer surely lights, and others that it may.
struct Verdict {
    sure: u32,
    maybe: u32,
}

fn judge(tile: Tile, viewer: Viewer, coverage: Coverage) -> Verdict {
    var sure = texels_within(tile, viewer, coverage.ground) & joined_to(tile, viewer);
    if WALLS {
        sure |= texels_within(tile, viewer, coverage.walls) & tile.walls;
    }
    return Verdict(sure, texels_within(tile, viewer, coverage.most) & within_reach(tile, viewer) & ~sure);
}
