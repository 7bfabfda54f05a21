// Works out raw sight for the blocks that a changed viewer reaches. Each step settles what it can
// and queues the rest for the next: `screen` takes patches of 2 x 4 tiles and `classify` single tiles,
// both from their first few viewers' bounds; `refine` tests texels, each only until some viewer sees it.
// A set of a tile's texels is one word.

const ALL = 0xffffffffu;
const TILES_IN_PATCH = vec2u(2u, 4u);
// Viewers that `screen` and `classify` try. Lists start with the nearest.
const GLANCE = 10u;
// Viewers that one dispatch of `refine` and of `refine_traced` goes through, so that no crowd makes one run long.
const ROUND = 384u;
const TRACED_ROUND = 64u;
// Workgroups in a row of a dispatch.
const ROW = 4096u;
const DONE = 0xffffffffu;
// The queues of patches and of tiles.
const PATCHES = 0u;
const TILES = 1u;

struct Pending {
    // The tile's column and row, 12 bits each, and the team.
    tile: u32,
    seen: u32,
    // The entry to go on from.
    cursor: u32,
}

struct Queue {
    // The size of the dispatch that serves the queue.
    groups_x: atomic<u32>,
    groups_y: atomic<u32>,
    groups_z: u32,
    // Items that one of its workgroups takes.
    per_group: u32,
    length: atomic<u32>,
}

// Each block's column and row, 12 bits each, and the team.
@group(2) @binding(0) var dirty: texture_2d<u32>;
@group(2) @binding(1) var<storage, read_write> queues: array<Queue, 2>;
@group(2) @binding(2) var<storage, read_write> pending: array<Pending>;
@group(2) @binding(3) var bits: texture_storage_2d<r32uint, read_write>;
@group(2) @binding(4) var stamps: texture_storage_2d<r32uint, write>;
// The first tile of each queued patch, packed as in `Pending`.
@group(2) @binding(5) var<storage, read_write> patches: array<u32>;

struct Tile {
    at: vec2u,
    team: u32,
    // The centre of its first texel.
    corner: vec2f,
    ground: u32,
    walls: u32,
    cliffs: u32,
    in_region: u32,
    // What the last update lit. A viewer that has not changed since can light nothing else.
    before: u32,
    region: u32,
    // Metres around it that are free of walls.
    room: f32,
}

fn unpack(place: u32) -> vec3u {
    return vec3u(place & 0xfffu, (place >> 12u) & 0xfffu, place >> 24u);
}

fn pack(at: vec2u, team: u32) -> u32 {
    return at.x | (at.y << 12u) | (team << 24u);
}

// Takes the next place in a queue.
fn enqueue(queue: u32) -> u32 {
    let place = atomicAdd(&queues[queue].length, 1u);
    let per_group = queues[queue].per_group;
    if (place & (per_group - 1u)) == 0u {
        let groups = place / per_group;
        atomicMax(&queues[queue].groups_x, min(groups + 1u, ROW));
        atomicMax(&queues[queue].groups_y, groups / ROW + 1u);
    }
    return place;
}

fn load_tile(place: vec3u) -> Tile {
    let facts = textureLoad(survey, place.xy, 0);
    let room = (f32(facts.w >> 16u) - 1.0) / max(scene.column_scale.x, scene.column_scale.y);
    let before = textureLoad(bits, of_team(place.z, scene.blocks * TILES_IN_BLOCK, place.xy)).r;
    let walls = select(0u, facts.y, WALLS);
    return Tile(place.xy, place.z, center_of(place.xy * TILE), facts.x, walls, facts.y & ~walls, facts.z, before, facts.w & 0xffffu, room);
}

fn store_tile(tile: Tile, seen: u32) {
    if tile.before != seen {
        textureStore(bits, of_team(tile.team, scene.blocks * TILES_IN_BLOCK, tile.at), vec4u(seen));
        textureStore(stamps, of_team(tile.team, scene.blocks, tile.at >> vec2u(2u, 3u)), vec4u(scene.stamp));
    }
}

// The texels that a viewer, or any after it in a list, may light.
fn within_reach(tile: Tile, viewer: Viewer) -> u32 {
    return select(tile.before, ALL, viewer.fresh) & (tile.ground | tile.walls);
}

// The texels of a tile within `metres` of a viewer; none if that is negative.
fn texels_within(tile: Tile, viewer: Viewer, metres: f32) -> u32 {
    let at = (viewer.position - tile.corner) / scene.texel;
    let range = max(metres, -1.0) / scene.texel;
    let across = vec4f(0.0, 1.0, 2.0, 3.0) - at.y;
    let square = range * abs(range) - across * across;
    let half = sqrt(max(square, vec4f(0.0)));
    // Powers of two are made as floats, since software adapters shift lane by lane.
    let first = vec4i(clamp(ceil(at.x - half), vec4f(0.0), vec4f(8.0)));
    let end = vec4i(clamp(floor(at.x + half) + 1.0, vec4f(0.0), vec4f(8.0)));
    let runs = bitcast<vec4f>((end + 127) << vec4u(23u)) - bitcast<vec4f>((first + 127) << vec4u(23u));
    let rows = select(vec4u(vec4i(max(runs, vec4f(0.0)))), vec4u(0u), square < vec4f(0.0));
    return rows.x | (rows.y << 8u) | (rows.z << 16u) | (rows.w << 24u);
}

// What a viewer's bounds say of a disc of texels.
struct Outlook {
    // Metres to the farthest of them.
    far: f32,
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

// On coarse terrain a cliff is ground like any other. Rays guard only the pockets that cliffs
// enclose, and an offset long enough to cross one.
fn is_coarse() -> bool {
    return TERRAIN && !WALLS && scene.open_region != 0u;
}

// The texels lie between the centre of the tile's first and `span` texels on.
fn look_at(tile: Tile, span: vec2f, viewer: Viewer) -> Outlook {
    let along = tile.corner + span * 0.5 * scene.texel - viewer.position;
    let radius = (length(span) * 0.5 + 0.01) * scene.texel;
    let distance = length(along);
    let near = distance - radius;
    let far = min(distance + radius, viewer.range);
    let angle = turns(along);
    // The tangent stands in for the angle, which it never falls short of.
    let spread = min(radius * inverseSqrt(max(near * (distance + radius), 1e-12)) * (1.0 / TAU), 0.5);

    let count = f32(i32(scene.directions));
    let sectors = vec2i(floor((floor((angle + vec2f(-spread, spread)) * count) + vec2f(0.0, 1.0)) * (f32(SECTORS) / count) + vec2f(-1e-4, 1e-4)));
    let more = sectors.y - sectors.x;
    let at = profile_at(viewer.slot, scene.directions + (u32(sectors.x) & (SECTORS - 1u)));
    let stored = textureLoad(profiles, at, min(more, 2) + i32(more > 3)).r;
    // Right beside the viewer, no window is wide enough, and the bounds say nothing.
    let window = select(stored, select(0xffc00u, 0u, scene.blockers > 0u), more > 7);
    let steps = vec3i(vec3u(window, window >> 10u, ~window >> 20u) & vec3u(1023u));
    let bounds = select(vec3f(steps) * (viewer.range / 1022.0), vec3f(FAR), (steps == vec3i(1023)) | vec3(viewer.source == DISC));

    var outlook: Outlook;
    outlook.far = distance + radius;
    outlook.shaded = bounds.y <= far;
    let crosses = scene.offset * max(scene.field_scale.x, scene.field_scale.y) > 1.0;
    outlook.near_wall = tile.room < select(leak_at(far), 0.0, is_coarse()) + scene.offset && (!is_coarse() || crosses);
    // Baked rays can pass either side of a post, so no margin makes them sure.
    outlook.margin = select(select(leak_at(far), FAR, viewer.source == BAKED), 0.0, FLAT_GRID || is_coarse());
    let off_axis = turns_apart(angle, viewer.heading);
    let beside_cone = near > viewer.near && off_axis - spread > viewer.half_angle;
    let cone = select(viewer.near, FAR, min(off_axis + spread, 0.5) <= viewer.half_angle);
    let free = select(min(min(viewer.range, cone), bounds.y - 1e-3), -1.0, viewer.source == TRACED);
    let slack = select(select(scene.offset, 0.0, FLAT_GRID), -outlook.margin, outlook.near_wall);
    outlook.ground = min(free, bounds.x + slack - 1e-3);
    outlook.walls = select(min(free, bounds.x + scene.offset - 1e-3), -1.0, viewer.source == DISC);
    outlook.most = select(min(viewer.range, bounds.z + scene.offset), -1.0, beside_cone);
    return outlook;
}

// The ground texels of a tile that no wall can seal off from a viewer.
fn joined_to(tile: Tile, viewer: Viewer) -> u32 {
    let region = select(viewer.region, scene.open_region, viewer.region == 0u);
    let joined = select(0u, tile.in_region, tile.region == region) | select(0u, tile.cliffs, is_coarse());
    return select(joined, tile.ground, viewer.source == DISC);
}

// What a viewer's bounds say of a tile: the texels that it surely sees, and others that it may.
struct Verdict {
    sure: u32,
    maybe: u32,
    outlook: Outlook,
}

fn judge(tile: Tile, viewer: Viewer) -> Verdict {
    let outlook = look_at(tile, vec2f(TILE - 1u), viewer);
    var sure = texels_within(tile, viewer, outlook.ground) & joined_to(tile, viewer);
    if WALLS {
        sure |= texels_within(tile, viewer, outlook.walls) & tile.walls;
    }
    return Verdict(sure, texels_within(tile, viewer, outlook.most) & within_reach(tile, viewer) & ~sure, outlook);
}

// Whether exact rays light a texel: it is seen, or a texel up to the offset nearer is seen and no
// wall lies between the two.
fn lit_exactly(viewer: Viewer, end: vec3f, in_wall: bool) -> bool {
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
            clear = clear_of_level(start, select(before, end, leg == 0u || short));
        }
        lit = clear && !short;
        leg += select(1u, 2u, in_wall || (short && !clear));
    }
    return lit;
}

// The lowest bit of a word, and the texel of a tile that it stands for.
struct Pick {
    bit: u32,
    texel: vec2u,
}

fn pick(texels: u32) -> Pick {
    let bit = texels & (~texels + 1u);
    let index = ((bitcast<u32>(f32(i32(bit))) >> 23u) - 127u) & 31u;
    return Pick(bit, vec2u(index & 7u, index >> 3u));
}

// Those of `texels` that are lit once blockers are tested, and for those in `doubted` the level too.
fn confirm(tile: Tile, viewer: Viewer, texels: u32, doubted: u32, shaded: bool) -> u32 {
    var lit = 0u;
    for (var left = texels; left != 0u; left &= left - 1u) {
        let next = pick(left);
        let end = target_at(tile.at * TILE + next.texel);
        var clear = true;
        if shaded {
            clear = clear_of_blockers(viewer, end, scene.offset);
        }
        if clear && (doubted & next.bit) != 0u {
            clear = lit_exactly(viewer, end, (tile.walls & next.bit) != 0u);
        }
        lit |= select(0u, next.bit, clear);
    }
    return lit;
}

// Those of `texels` that a viewer with a profile lights.
fn read_texels(tile: Tile, viewer: Viewer, verdict: Verdict, texels: u32) -> u32 {
    let disc = viewer.source == DISC;
    let corner = tile.corner - viewer.position;
    var hoped = 0u;
    var firm = 0u;
    for (var left = texels; left != 0u; left &= left - 1u) {
        let next = pick(left);
        let along = corner + vec2f(vec2i(next.texel)) * scene.texel;
        let distance = length(along);
        let angle = turns(along);
        let reading = read_profile(viewer, angle, distance, scene.interpolate != 0u);
        let in_wall = WALLS && (tile.walls & next.bit) != 0u;
        // On a flat grid every boundary is a wall, so the offset lights no ground.
        let on_grid = select(reading.seen, reading.most > 0.0, verdict.outlook.near_wall && viewer.source == LIVE);
        let lit = disc || select(reading.lit, on_grid, FLAT_GRID && !in_wall);
        hoped |= select(0u, next.bit, lit && in_cone(viewer, angle, distance));
        firm |= select(0u, next.bit, disc || !verdict.outlook.near_wall || reading.least > verdict.outlook.margin);
    }
    let doubted = hoped & select(tile.ground & ~(firm & joined_to(tile, viewer)), tile.walls, disc);
    let open = select(doubted, hoped, verdict.outlook.shaded);
    var lit = hoped & ~open;
    if open != 0u {
        lit |= confirm(tile, viewer, open, doubted, verdict.outlook.shaded);
    }
    return lit;
}

fn tile_in_patch(first: vec3u, index: u32) -> Tile {
    return load_tile(first + vec3u(index & 1u, index >> 1u, 0u));
}

// An invocation is a patch. It stays as it is if it has nothing to light, or was all lit and one viewer
// still sees all of it.
@compute @workgroup_size(32)
fn screen(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) within: u32) {
    let index = (group.y * ROW + group.x) * 32u + within;
    if index >= scene.dirty_blocks * 4u {
        return;
    }
    let block = unpack(textureLoad(dirty, table_at(index >> 2u), 0).r);
    let first = vec3u(block.xy * TILES_IN_BLOCK + (vec2u(index, index >> 1u) & vec2u(1u)) * TILES_IN_PATCH, block.z);
    // One tile stands for them all: a texel is in its sets if it is in those of every tile.
    var whole = tile_in_patch(first, 0u);
    var any_lit = whole.before;
    var any_texels = whole.ground | whole.walls;
    for (var next = 1u; next < 8u; next++) {
        let tile = tile_in_patch(first, next);
        whole.in_region = (whole.in_region | select(0u, whole.cliffs, is_coarse())) & (select(0u, tile.in_region, tile.region == whole.region) | select(0u, tile.cliffs, is_coarse()));
        whole.ground &= tile.ground;
        whole.cliffs &= tile.cliffs;
        whole.before &= tile.before;
        whole.room = min(whole.room, tile.room);
        any_lit |= tile.before;
        any_texels |= tile.ground | tile.walls;
    }
    let run = entries_at(whole.team, block.xy * BLOCK);
    let end = select(0u, min(run.y, run.x + GLANCE), whole.ground == ALL && whole.before == ALL);
    var settled = (any_texels | any_lit) == 0u;
    for (var entry = run.x; entry < end && !settled; entry++) {
        let viewer = viewer_at(entry);
        let outlook = look_at(whole, vec2f(TILES_IN_PATCH * TILE - 1u), viewer);
        settled = outlook.far <= outlook.ground && joined_to(whole, viewer) == ALL;
    }
    if !settled {
        patches[enqueue(PATCHES)] = pack(first.xy, first.z);
    }
}

// An invocation is a tile of a queued patch.
@compute @workgroup_size(32)
fn classify(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) within: u32) {
    let index = (group.y * ROW + group.x) * 4u + (within >> 3u);
    if index >= atomicLoad(&queues[PATCHES].length) {
        return;
    }
    let tile = tile_in_patch(unpack(patches[index]), within & 7u);
    let run = entries_at(tile.team, tile.at * TILE);
    let end = min(run.y, run.x + GLANCE);
    var wanted = tile.ground | tile.walls;
    var seen = 0u;
    var maybe = 0u;
    var cursor = end;
    for (var entry = run.x; entry < end && (wanted & ~seen) != 0u; entry++) {
        let viewer = viewer_at(entry);
        let verdict = judge(tile, viewer);
        wanted = within_reach(tile, viewer);
        seen |= verdict.sure;
        maybe |= verdict.maybe;
        cursor = min(cursor, select(end, entry, (verdict.maybe & ~seen) != 0u));
    }
    if ((maybe | select(0u, wanted, end < run.y)) & ~seen) == 0u {
        store_tile(tile, seen);
        return;
    }
    pending[enqueue(TILES)] = Pending(pack(tile.at, tile.team), seen, cursor);
}

// Ends a round for a queued tile.
fn finish(index: u32, tile: Tile, seen: u32, cursor: u32, done: bool) {
    pending[index].seen = seen;
    pending[index].cursor = select(cursor, DONE, done);
    if done {
        store_tile(tile, seen);
    }
}

// An invocation is a queued tile.
@compute @workgroup_size(32)
fn refine(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) within: u32) {
    let index = (group.y * ROW + group.x) * 32u + within;
    if index >= atomicLoad(&queues[TILES].length) {
        return;
    }
    let work = pending[index];
    if work.cursor == DONE {
        return;
    }
    let tile = load_tile(unpack(work.tile));
    let run = entries_at(tile.team, tile.at * TILE);
    let end = min(run.y, work.cursor + ROUND);
    var wanted = tile.ground | tile.walls;
    var seen = work.seen;
    var cursor = work.cursor;
    while cursor < end && (wanted & ~seen) != 0u {
        // Every lane finds a viewer with texels to test before any tests them, so that they do so together.
        var viewer: Viewer;
        var verdict: Verdict;
        loop {
            viewer = viewer_at(cursor);
            verdict = judge(tile, viewer);
            wanted = within_reach(tile, viewer);
            seen |= verdict.sure;
            cursor++;
            if (verdict.maybe & ~seen) != 0u || cursor >= end || (wanted & ~seen) == 0u {
                break;
            }
        }
        seen |= read_texels(tile, viewer, verdict, verdict.maybe & ~seen);
    }
    finish(index, tile, seen, cursor, cursor >= run.y || (wanted & ~seen) == 0u);
}

var<workgroup> traced_texels: atomic<u32>;

// For the traced method, where every texel takes rays: a workgroup is a queued tile, and an invocation a texel.
@compute @workgroup_size(32)
fn refine_traced(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) within: u32) {
    let index = group.y * ROW + group.x;
    var work = Pending(0u, 0u, DONE);
    if index < atomicLoad(&queues[TILES].length) {
        work = pending[index];
    }
    if within == 0u {
        atomicStore(&traced_texels, work.seen);
    }
    storageBarrier();
    workgroupBarrier();
    let tile = load_tile(unpack(work.tile));
    let run = entries_at(tile.team, tile.at * TILE);
    let end = min(run.y, work.cursor + TRACED_ROUND);
    let point = center_of(tile.at * TILE + vec2u(within & 7u, within >> 3u));
    let wanted = (1u << within) & (tile.ground | tile.walls) & ~work.seen;
    var seen = 0u;
    for (var entry = work.cursor; entry < end && seen != wanted; entry++) {
        let viewer = viewer_at(entry);
        let along = point - viewer.position;
        if (wanted & within_reach(tile, viewer)) != 0u && length(along) <= viewer.range && in_cone(viewer, turns(along), length(along)) {
            let disc = viewer.source == DISC;
            seen = confirm(tile, viewer, wanted, select(wanted, tile.walls, disc), !disc && scene.blockers > 0u);
        }
    }
    atomicOr(&traced_texels, seen);
    workgroupBarrier();
    if within == 0u && work.cursor != DONE {
        finish(index, tile, atomicLoad(&traced_texels), end, end >= run.y);
    }
}
