// Works out raw sight for the blocks that a changed viewer reaches. Each step settles what it can
// and queues the rest for the next: `screen` takes patches of 2 x 4 tiles and `classify` single tiles,
// both from their first few viewers; `refine` tests texels, each only until some viewer sees it.
// Last, `stamp` marks what changed.

const TILES_IN_PATCH = vec2u(2u, 4u);
// Viewers that `screen` and `classify` try, at most 32. Lists start with the nearest.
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

struct Patch {
    // Its first tile's column and row, 12 bits each, and the team.
    tile: u32,
    // A bit for each of the first `GLANCE` entries of its list that may light any of it.
    candidates: u32,
}

struct Pending {
    // Packed as in `Patch`.
    tile: u32,
    seen: u32,
    // As in `Patch`. They are tested first.
    candidates: u32,
    // The entry to go on from after them.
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
// Bindings 3, 4 and 6 are in `tile.wgsl` and `damage.wgsl`.
@group(2) @binding(5) var<storage, read_write> patches: array<Patch>;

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

fn tile_in_patch(first: vec3u, index: u32) -> Tile {
    return load_tile(first + vec3u(index & 1u, index >> 1u, 0u));
}

struct Summary {
    // One tile that stands for all of a patch: a texel is in its sets if it is in those of every tile.
    whole: Tile,
    was_dark: bool,
    // Whether it is dark and has nothing to light.
    is_empty: bool,
}

fn summarize_patch(first: vec3u) -> Summary {
    var whole = tile_in_patch(first, 0u);
    whole.in_region = joined_in(whole, whole.region);
    var any_lit = whole.before;
    var any_texels = whole.ground | whole.walls;
    for (var next = 1u; next < TILES_IN_PATCH.x * TILES_IN_PATCH.y; next++) {
        let tile = tile_in_patch(first, next);
        whole.in_region &= joined_in(tile, whole.region);
        whole.ground &= tile.ground;
        whole.cliffs &= tile.cliffs;
        whole.before &= tile.before;
        whole.room = min(whole.room, tile.room);
        any_lit |= tile.before;
        any_texels |= tile.ground | tile.walls;
    }
    return Summary(whole, any_lit == 0u, (any_texels | any_lit) == 0u);
}

// An invocation is a patch. It stays as it is if it was all lit and one viewer still sees all of it,
// or was all dark and no viewer can light it.
@compute @workgroup_size(32)
fn screen(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) within: u32) {
    let index = (group.y * ROW + group.x) * 32u + within;
    if index >= scene.dirty_blocks * 4u {
        return;
    }
    let block = unpack(textureLoad(dirty, table_at(index >> 2u), 0).r);
    let first = vec3u(block.xy * TILES_IN_BLOCK + (vec2u(index, index >> 1u) & vec2u(1u)) * TILES_IN_PATCH, block.z);
    let summary = summarize_patch(first);
    let whole = summary.whole;
    if summary.is_empty {
        return;
    }
    let run = entries_at(whole.team, block.xy * BLOCK);
    let end = min(run.y, run.x + GLANCE);
    var candidates = 0u;
    var bit = 1u;
    var settled = false;
    for (var entry = run.x; entry < end && !settled; entry++) {
        let viewer = viewer_at(entry);
        let coverage = narrowed(viewer, coverage_of(whole, vec2f(TILES_IN_PATCH * TILE - 1u), viewer));
        let stays_lit = coverage.extent.far <= coverage.ground && (joined_to(whole, viewer) & whole.before) == ALL;
        // Viewers that changed come first, and the others light nothing that was dark.
        let stays_dark = !viewer.fresh && candidates == 0u && summary.was_dark;
        settled = stays_lit || stays_dark;
        candidates |= select(0u, bit, coverage.extent.near <= coverage.most);
        bit <<= 1u;
    }
    if !settled && (candidates != 0u || !summary.was_dark || end < run.y) {
        patches[enqueue(PATCHES)] = Patch(pack(first.xy, first.z), candidates);
    }
}

// An invocation is a tile of a queued patch.
@compute @workgroup_size(32)
fn classify(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) within: u32) {
    let index = (group.y * ROW + group.x) * 4u + (within >> 3u);
    if index >= atomicLoad(&queues[PATCHES].length) {
        return;
    }
    let work = patches[index];
    let tile = tile_in_patch(unpack(work.tile), within & 7u);
    let run = entries_at(tile.team, tile.at * TILE);
    let end = min(run.y, run.x + GLANCE);
    var wanted = tile.ground | tile.walls;
    var seen = 0u;
    var maybe = 0u;
    var candidates = 0u;
    for (var left = work.candidates; left != 0u && (wanted & ~seen) != 0u; left &= left - 1u) {
        let next = firstTrailingBit(left);
        let viewer = viewer_at(run.x + next);
        let verdict = judge(tile, viewer, narrowed(viewer, coverage_of(tile, TILE_SPAN, viewer)));
        wanted = within_reach(tile, viewer);
        seen |= verdict.sure;
        maybe |= verdict.maybe;
        candidates |= select(0u, 1u << next, (verdict.maybe & ~seen) != 0u);
    }
    if ((maybe | select(0u, wanted, end < run.y)) & ~seen) == 0u {
        store_tile(tile, seen);
        return;
    }
    pending[enqueue(TILES)] = Pending(pack(tile.at, tile.team), seen, candidates, end);
}

// Ends a round for a queued tile.
fn finish(index: u32, tile: Tile, seen: u32, cursor: u32, done: bool) {
    pending[index].seen = seen;
    pending[index].candidates = 0u;
    pending[index].cursor = select(cursor, DONE, done);
    if done {
        store_tile(tile, seen);
    }
}

// Takes a queued tile's next entry, from the list that starts at `first`.
fn take_entry(work: ptr<function, Pending>, first: u32) -> u32 {
    let listed = (*work).candidates == 0u;
    let entry = select(first + firstTrailingBit((*work).candidates), (*work).cursor, listed);
    (*work).candidates &= (*work).candidates - 1u;
    (*work).cursor += u32(listed);
    return entry;
}

fn has_entries(work: Pending, end: u32) -> bool {
    return work.candidates != 0u || work.cursor < end;
}

// An invocation is a queued tile.
@compute @workgroup_size(32)
fn refine(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) within: u32) {
    let index = (group.y * ROW + group.x) * 32u + within;
    if index >= atomicLoad(&queues[TILES].length) {
        return;
    }
    var work = pending[index];
    if work.cursor == DONE {
        return;
    }
    let tile = load_tile(unpack(work.tile));
    let run = entries_at(tile.team, tile.at * TILE);
    let end = min(run.y, work.cursor + ROUND);
    var wanted = tile.ground | tile.walls;
    var seen = work.seen;
    while has_entries(work, end) && (wanted & ~seen) != 0u {
        // Every lane finds a viewer with texels to test before any tests them, so that they do so together.
        var viewer: Viewer;
        var coverage: Coverage;
        var verdict: Verdict;
        loop {
            // Among walls, most of a crowd is stopped short of the tile. Viewers that did not change may end the search.
            loop {
                viewer = viewer_at(take_entry(&work, run.x));
                if may_reach(tile, viewer) || !viewer.fresh || !has_entries(work, end) {
                    break;
                }
            }
            coverage = coverage_of(tile, TILE_SPAN, viewer);
            verdict = judge(tile, viewer, coverage);
            wanted = within_reach(tile, viewer);
            seen |= verdict.sure;
            if (verdict.maybe & ~seen) != 0u || !has_entries(work, end) || (wanted & ~seen) == 0u {
                break;
            }
        }
        seen |= test_texels(tile, viewer, coverage, verdict.maybe & ~seen);
    }
    finish(index, tile, seen, work.cursor, work.cursor >= run.y || (wanted & ~seen) == 0u);
}

var<workgroup> traced_texels: atomic<u32>;

// For the traced method, where every texel takes rays: a workgroup is a queued tile, and an invocation a texel.
@compute @workgroup_size(32)
fn refine_traced(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) within: u32) {
    let index = group.y * ROW + group.x;
    var work = Pending(0u, 0u, 0u, DONE);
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
    var left = work;
    while has_entries(left, end) && seen != wanted {
        let viewer = viewer_at(take_entry(&left, run.x));
        let along = point - viewer.position;
        let covered = length(along) <= viewer.range && in_cone(viewer, turns(along), length(along));
        if covered && (wanted & within_reach(tile, viewer)) != 0u {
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

// An invocation is a dirty block.
@compute @workgroup_size(32)
fn stamp(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) within: u32) {
    let index = (group.y * ROW + group.x) * 32u + within;
    if index < scene.dirty_blocks {
        let block = unpack(textureLoad(dirty, table_at(index), 0).r);
        stamp_damage(block.z, block.xy);
    }
}
