// Tests single texels: against a viewer's profile, and with rays where that leaves doubt.

// Whether exact rays light a texel: it is seen, or a texel up to the offset nearer is seen and no
// wall lies between the two. If it is `shaded`, the line from the eye to it has passed the blockers.
fn lit_exactly(viewer: Viewer, end: vec3f, in_wall: bool, shaded: bool) -> bool {
    let eye = eye_of(viewer);
    let toward = viewer.position - end.xz;
    let distance = max(length(toward), 1e-6);
    let last = select(4u, 0u, scene.offset == 0.0 || (FLAT_GRID && !in_wall));
    let last_texel = vec2f(scene.blocks * BLOCK - 1u);
    // Leg 0 runs from the eye to the texel. Then, for two texels before it, an odd leg runs from there
    // to the texel and an even one from the eye to there. One loop keeps the shader small.
    var leg = u32(in_wall) * 2u;
    var lit = false;
    while leg <= last && !lit {
        let back = min(scene.offset * select(1.0, 0.5, leg > 2u), distance);
        let nearer = (end.xz + toward * (back / distance) - scene.origin) / scene.texel;
        let texel = vec2u(clamp(nearer, vec2f(0.0), last_texel));
        let before = target_at(texel);
        let grounded = ((textureLoad(survey, tile_of(texel), 0).x >> bit_of(texel)) & 1u) == 1u;
        let short = (leg & 1u) == 1u;
        // Sight of a wall's top must not spill down behind it.
        let usable = leg == 0u || (grounded && (in_wall || before.y <= end.y + 0.5));
        var clear = usable;
        if usable && viewer.source != DISC {
            let start = select(eye, vec3f(before.x, max(before.y, end.y), before.z), short);
            let stop = select(before, end, leg == 0u || short);
            clear = clear_of_level(start, stop);
            // The nearer texel's centre is off that line, and may lie behind a door that it misses.
            if clear && shaded && leg != 0u {
                clear = clear_of_blockers(viewer, start, stop, select(0.0, scene.offset, short));
            }
        }
        lit = clear && !short;
        leg += select(1u, 2u, in_wall || (short && !clear));
    }
    return lit;
}

// Those of `texels` that are lit once blockers are tested, and for those in `doubted` the level too.
fn confirm(tile: Tile, viewer: Viewer, texels: u32, doubted: u32, shaded: bool) -> u32 {
    var lit = 0u;
    for (var left = texels; left != 0u; left &= left - 1u) {
        let next = pick(left);
        let end = target_at(tile.at * TILE + next.texel);
        var clear = true;
        if shaded {
            clear = clear_of_blockers(viewer, eye_of(viewer), end, scene.offset);
        }
        if clear && (doubted & next.bit) != 0u {
            clear = lit_exactly(viewer, end, (tile.walls & next.bit) != 0u, shaded);
        }
        lit |= select(0u, next.bit, clear);
    }
    return lit;
}

// Those of `texels` that no wall tile hides from a viewer whose profile is clear for `free` metres.
fn clear_of_wall_tiles(tile: Tile, viewer: Viewer, texels: u32, free: f32) -> u32 {
    let eye = eye_of(viewer);
    // A tile's corner can jut out between two directions, ahead of where they meet the wall.
    let skipped = max(free - length(1.0 / scene.column_scale), 0.0);
    var clear = 0u;
    for (var left = texels; left != 0u; left &= left - 1u) {
        let next = pick(left);
        let end = target_at(tile.at * TILE + next.texel);
        let start = mix(eye, end, min(skipped / max(distance(eye.xz, end.xz), 1e-6), 1.0));
        clear |= select(0u, next.bit, clear_of_walls(start, end));
    }
    return clear;
}

// What a profile says of some of a tile's texels.
struct Readings {
    lit: u32,
    // Those that no wall can have leaked into.
    firm: u32,
    // Metres up to which nothing is hidden on the way to any of the others.
    free: f32,
}

fn read_texels(tile: Tile, viewer: Viewer, coverage: Coverage, texels: u32) -> Readings {
    let disc = viewer.source == DISC;
    let corner = tile.corner - viewer.position;
    var readings = Readings(0u, 0u, FAR);
    for (var left = texels; left != 0u; left &= left - 1u) {
        let next = pick(left);
        let along = corner + vec2f(vec2i(next.texel)) * scene.texel;
        let distance = length(along);
        let angle = turns(along);
        let reading = read_profile(viewer, angle, distance, scene.interpolate != 0u);
        let in_wall = WALLS && (tile.walls & next.bit) != 0u;
        // On a flat grid every boundary is a wall, so the offset lights no ground.
        let on_grid = select(reading.seen, reading.most > 0.0, coverage.near_wall && viewer.source == LIVE);
        let lit = disc || select(reading.lit, on_grid, FLAT_GRID && !in_wall);
        let firm = disc || !coverage.near_wall || reading.least > coverage.margin;
        readings.lit |= select(0u, next.bit, lit && in_cone(viewer, angle, distance));
        readings.firm |= select(0u, next.bit, firm);
        readings.free = min(readings.free, select(reading.free, FAR, firm));
    }
    return readings;
}

// Those of `texels` that a viewer with a profile lights.
fn test_texels(tile: Tile, viewer: Viewer, coverage: Coverage, texels: u32) -> u32 {
    let readings = read_texels(tile, viewer, coverage, texels);
    let joined = joined_to(tile, viewer);
    var lit = readings.lit;
    var doubted = lit & select(tile.ground & ~(readings.firm & joined), tile.walls, viewer.source == DISC);
    if WALLS {
        let by_walls = select(0u, doubted & joined, only_walls_leak());
        lit = (lit & ~by_walls) | clear_of_wall_tiles(tile, viewer, by_walls, readings.free);
        doubted &= ~by_walls;
    }
    let open = select(doubted, lit, coverage.shaded);
    lit &= ~open;
    if open != 0u {
        lit |= confirm(tile, viewer, open, doubted, coverage.shaded);
    }
    return lit;
}
