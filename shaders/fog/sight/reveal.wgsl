// The reveal pass: raw sight for the dirty blocks. Each step settles what it can, and queues the rest
// for the next with the viewers that still matter there:
//
// 1. `cull` drops patches that stay all lit or all dark, by the bounds of their nearest viewers.
// 2. `classify` settles the words that no boundary crosses, by the same bounds.
// 3. `refine` tests texels, each only until some viewer sees it.
// 4. `stamp` records what changed in each block.

const LANES = 32u;
// A patch is 16 x 16 texels.
const WORDS_IN_PATCH = vec2u(2u, 4u);
const PATCH_WORDS = WORDS_IN_PATCH.x * WORDS_IN_PATCH.y;
const PATCHES_ACROSS_BLOCK = 2u;
const BLOCK_PATCHES = PATCHES_ACROSS_BLOCK * PATCHES_ACROSS_BLOCK;
// The viewers at the start of a run that `cull` and `classify` try, at most 32. Runs start with the
// nearest, and where that many leave doubt, more seldom settle it.
const NEAREST_VIEWERS = 10u;
// Viewers that one dispatch of `refine` and of `refine_traced` goes through, so that no crowd makes one run long.
const ROUND = 384u;
const TRACED_ROUND = 64u;
// Workgroups in a row of a dispatch.
const GROUPS_IN_ROW = 4096u;
// The cursor of a word that needs no further round.
const DONE = 0xffffffffu;
const PATCH_QUEUE = 0u;
const WORD_QUEUE = 1u;

struct QueuedPatch {
    // Its first word's, packed.
    place: u32,
    // A bit for each of the `NEAREST_VIEWERS` that may light any of it.
    candidates: u32,
}

struct QueuedWord {
    place: u32,
    lit: u32,
    // As for a patch. They are tested first.
    candidates: u32,
    // The entry to go on from after them.
    cursor: u32,
}

struct Queue {
    // The size of the dispatch that serves the queue.
    groups_x: atomic<u32>,
    groups_y: atomic<u32>,
    groups_z: u32,
    // Items that one of its workgroups takes: a power of two.
    per_group: u32,
    length: atomic<u32>,
}

// Packed places.
@group(2) @binding(0) var dirty_blocks: texture_2d<u32>;
@group(2) @binding(1) var<storage, read_write> queues: array<Queue, 2>;
@group(2) @binding(2) var<storage, read_write> words: array<QueuedWord>;
// Bindings 3, 4 and 6 are in `word.wgsl` and `damage.wgsl`.
@group(2) @binding(5) var<storage, read_write> patches: array<QueuedPatch>;

fn group_index(group: vec3u) -> u32 {
    return group.y * GROUPS_IN_ROW + group.x;
}

// Takes the next index of a queue, and grows its dispatch to serve that.
fn enqueue(queue: u32) -> u32 {
    let index = atomicAdd(&queues[queue].length, 1u);
    let per_group = queues[queue].per_group;
    if (index & (per_group - 1u)) == 0u {
        let group = index / per_group;
        atomicMax(&queues[queue].groups_x, min(group + 1u, GROUPS_IN_ROW));
        atomicMax(&queues[queue].groups_y, group / GROUPS_IN_ROW + 1u);
    }
    return index;
}

fn run_of(word: Word) -> Run {
    return run_at(word.place.team, word.place.at * WORD);
}

fn word_in_patch(first: Place, index: u32) -> Word {
    return load_word(Place(first.at + vec2u(index % WORDS_IN_PATCH.x, index / WORDS_IN_PATCH.x), first.team));
}

struct Patch {
    // One word that stands for all of it: a texel is in its sets if it is in those of every word.
    whole: Word,
    was_dark: bool,
    // Whether it is dark and has nothing to light.
    is_empty: bool,
}

fn load_patch(first: Place) -> Patch {
    var whole = word_in_patch(first, 0u);
    whole.survey.in_region = joined_to_region(whole.survey, whole.survey.region);
    var any_lit = whole.before;
    var any_lightable = lightable(whole);
    for (var index = 1u; index < PATCH_WORDS; index++) {
        let word = word_in_patch(first, index);
        whole.survey.in_region &= joined_to_region(word.survey, whole.survey.region);
        whole.survey.ground &= word.survey.ground;
        whole.survey.on_barrier &= word.survey.on_barrier;
        whole.survey.room = min(whole.survey.room, word.survey.room);
        whole.before &= word.before;
        any_lit |= word.before;
        any_lightable |= lightable(word);
    }
    return Patch(whole, any_lit == 0u, (any_lightable | any_lit) == 0u);
}

// An invocation is a patch. It stays as it is if it was all lit and one viewer still sees all of it,
// or was all dark and no viewer can light it.
@compute @workgroup_size(LANES)
fn cull(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = group_index(group) * LANES + lane;
    if index >= scene.dirty_blocks * BLOCK_PATCHES {
        return;
    }
    let block = unpack_place(load_words(dirty_blocks, index / BLOCK_PATCHES).x);
    let within = vec2u(index, index / PATCHES_ACROSS_BLOCK) % PATCHES_ACROSS_BLOCK;
    enter_layer_at(block.at * WORDS_IN_BLOCK);
    let summary = load_patch(Place(block.at * WORDS_IN_BLOCK + within * WORDS_IN_PATCH, block.team));
    if summary.is_empty {
        return;
    }
    let whole = summary.whole;
    let run = run_of(whole);
    let end = min(run.end, run.first + NEAREST_VIEWERS);
    var candidates = 0u;
    var stays = false;
    for (var entry = run.first; entry < end && !stays; entry++) {
        let viewer = viewer_at(entry);
        let coverage = tightened(viewer, coverage_of(whole, WORDS_IN_PATCH * WORD, viewer));
        let sees_all = coverage.extent.far <= coverage.lights_ground && joined_to(whole, viewer) == ALL_TEXELS;
        // Dirty viewers come first, and the others light nothing that was dark.
        let stays_dark = summary.was_dark && candidates == 0u && !viewer.is_dirty;
        stays = (sees_all && whole.before == ALL_TEXELS) || stays_dark;
        candidates |= u32(coverage.extent.near <= coverage.limit) << (entry - run.first);
    }
    if !stays && (candidates != 0u || !summary.was_dark || end < run.end) {
        patches[enqueue(PATCH_QUEUE)] = QueuedPatch(pack_place(whole.place), candidates);
    }
}

// An invocation is a word of a queued patch.
@compute @workgroup_size(LANES)
fn classify(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = group_index(group) * (LANES / PATCH_WORDS) + lane / PATCH_WORDS;
    if index >= atomicLoad(&queues[PATCH_QUEUE].length) {
        return;
    }
    let queued = patches[index];
    enter_layer_at(unpack_place(queued.place).at);
    let word = word_in_patch(unpack_place(queued.place), lane % PATCH_WORDS);
    let run = run_of(word);
    var wanted = lightable(word);
    var lit = 0u;
    var in_doubt = 0u;
    var candidates = 0u;
    for (var left = queued.candidates; left != 0u && (wanted & ~lit) != 0u; left &= left - 1u) {
        let candidate = firstTrailingBit(left);
        let viewer = viewer_at(run.first + candidate);
        let verdict = judge(word, viewer, tightened(viewer, coverage_of(word, WORD, viewer)));
        wanted = lightable_by(word, viewer);
        lit |= verdict.sure;
        in_doubt |= verdict.maybe;
        candidates |= u32((verdict.maybe & ~lit) != 0u) << candidate;
    }
    let untried = min(run.end, run.first + NEAREST_VIEWERS);
    if untried < run.end {
        in_doubt |= wanted;
    }
    if (in_doubt & ~lit) == 0u {
        store_word(word, lit);
    } else {
        words[enqueue(WORD_QUEUE)] = QueuedWord(pack_place(word.place), lit, candidates, untried);
    }
}

// The viewers that a queued word has left to try in this round: its candidates, and then entries.
struct Round {
    first: u32,
    candidates: u32,
    cursor: u32,
    end: u32,
}

fn begin_round(queued: QueuedWord, run: Run, length: u32) -> Round {
    return Round(run.first, queued.candidates, queued.cursor, min(run.end, queued.cursor + length));
}

fn has_viewers(round: Round) -> bool {
    return round.candidates != 0u || round.cursor < round.end;
}

fn next_viewer(round: ptr<function, Round>) -> Viewer {
    var entry = (*round).cursor;
    if (*round).candidates != 0u {
        entry = (*round).first + firstTrailingBit((*round).candidates);
        (*round).candidates &= (*round).candidates - 1u;
    } else {
        (*round).cursor++;
    }
    return viewer_at(entry);
}

// The next viewer that may reach a word, or else the last. Among walls, most of a crowd is stopped short
// of it. One that is not dirty is given too, since it may end the search.
fn next_viewer_near(round: ptr<function, Round>, word: Word) -> Viewer {
    var viewer: Viewer;
    loop {
        viewer = next_viewer(round);
        if may_reach(word, viewer) || !viewer.is_dirty || !has_viewers(*round) {
            break;
        }
    }
    return viewer;
}

fn end_round(index: u32, word: Word, lit: u32, cursor: u32, is_done: bool) {
    words[index].lit = lit;
    words[index].candidates = 0u;
    words[index].cursor = select(cursor, DONE, is_done);
    if is_done {
        store_word(word, lit);
    }
}

// An invocation is a queued word.
@compute @workgroup_size(LANES)
fn refine(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = group_index(group) * LANES + lane;
    if index >= atomicLoad(&queues[WORD_QUEUE].length) {
        return;
    }
    let queued = words[index];
    if queued.cursor == DONE {
        return;
    }
    enter_layer_at(unpack_place(queued.place).at);
    let word = load_word(unpack_place(queued.place));
    let run = run_of(word);
    var round = begin_round(queued, run, ROUND);
    var lit = queued.lit;
    var wanted = lightable(word) & ~lit;
    while has_viewers(round) && wanted != 0u {
        // Every lane finds a viewer that leaves doubt before any tests texels, so that they diverge less.
        var viewer: Viewer;
        var coverage: Coverage;
        var in_doubt: u32;
        loop {
            viewer = next_viewer_near(&round, word);
            coverage = coverage_of(word, WORD, viewer);
            let verdict = judge(word, viewer, coverage);
            lit |= verdict.sure;
            wanted = lightable_by(word, viewer) & ~lit;
            in_doubt = verdict.maybe & ~lit;
            if in_doubt != 0u || wanted == 0u || !has_viewers(round) {
                break;
            }
        }
        lit |= test_texels(word, viewer, coverage, in_doubt);
        wanted &= ~lit;
    }
    end_round(index, word, lit, round.cursor, round.cursor >= run.end || wanted == 0u);
}

var<workgroup> traced_texels: atomic<u32>;

// Whether rays from a viewer light one texel of a word.
fn trace_texel(word: Word, viewer: Viewer, bit: u32) -> bool {
    let along = center_of(word.place.at * WORD + texel_of(bit)) - viewer.position;
    let is_covered = length(along) <= viewer.range && in_cone(viewer, turns(along), length(along));
    if !is_covered || !has_bit(lightable_by(word, viewer), bit) {
        return false;
    }
    let is_disc = viewer.source == DISC;
    let doubted = select(ALL_TEXELS, word.survey.rim, is_disc);
    return confirm(word, viewer, 1u << bit, doubted, 0u, !is_disc && blockers.count > 0u) != 0u;
}

// For the traced method, where every texel takes rays: a workgroup is a queued word, and an invocation a texel.
@compute @workgroup_size(LANES)
fn refine_traced(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) bit: u32) {
    let index = group_index(group);
    var queued = QueuedWord(0u, ALL_TEXELS, 0u, DONE);
    if index < atomicLoad(&queues[WORD_QUEUE].length) {
        queued = words[index];
    }
    if bit == 0u {
        atomicStore(&traced_texels, queued.lit);
    }
    storageBarrier();
    workgroupBarrier();
    enter_layer_at(unpack_place(queued.place).at);
    let word = load_word(unpack_place(queued.place));
    let run = run_of(word);
    var round = begin_round(queued, run, TRACED_ROUND);
    var is_lit = has_bit(queued.lit, bit);
    while has_viewers(round) && !is_lit && has_bit(lightable(word), bit) {
        is_lit = trace_texel(word, next_viewer(&round), bit);
    }
    atomicOr(&traced_texels, u32(is_lit) << bit);
    workgroupBarrier();
    if bit == 0u && queued.cursor != DONE {
        end_round(index, word, atomicLoad(&traced_texels), round.end, round.end >= run.end);
    }
}

// An invocation is a dirty block.
@compute @workgroup_size(LANES)
fn stamp(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = group_index(group) * LANES + lane;
    if index < scene.dirty_blocks {
        stamp_damage(unpack_place(load_words(dirty_blocks, index).x));
    }
}
