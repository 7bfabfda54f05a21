// The profile pass: what each viewer that moved sees along every direction. A workgroup is a viewer.
// Its invocations take neighbouring directions side by side, and then a sector each.

// A little over the tangent of half a sector.
const HALF_SECTOR = 0.1;
const JOB_ROWS = 6u;
const MOST_DIRECTIONS = 1440u;

// The first row says where the live and the traced jobs begin. Baked ones come before both.
@group(1) @binding(0) var jobs: texture_2d<u32>;
@group(1) @binding(2) var profiles: texture_storage_2d_array<r32uint, write>;

// Packed bounds: of each direction, of each sector, and of the four sectors from each on.
var<workgroup> direction_bounds: array<u32, MOST_DIRECTIONS>;
var<workgroup> sector_bounds: array<u32, SECTORS>;
var<workgroup> quad_bounds: array<u32, SECTORS>;

struct Job {
    cells: Cells,
    sweep_start: vec2f,
    slot: u32,
}

// Also enters the job's layer.
fn load_job(index: u32) -> Job {
    let at = 1u + index * JOB_ROWS;
    var job: Job;
    job.cells.first_rows = load_words(jobs, at);
    job.cells.second_rows = load_words(jobs, at + 1u);
    job.cells.weights = load_floats(jobs, at + 2u);
    job.cells.offsets_x = load_floats(jobs, at + 3u);
    job.cells.offsets_z = load_floats(jobs, at + 4u);
    let last = load_words(jobs, at + 5u);
    job.sweep_start = bitcast<vec2f>(last.xy);
    job.slot = last.z;
    enter_layer(last.w);
    return job;
}

fn ray_of(job: Job, viewer: Viewer, index: u32) -> SweepRay {
    return SweepRay(viewer.eye, direction_of(f32(index) / f32(scene.directions)), viewer.range, job.sweep_start);
}

// Stores one direction's intervals, nearest first, and notes its bounds.
fn store_direction(viewer: Viewer, index: u32, hidden: Intervals) {
    var starts = hidden.start;
    var layer = 0u;
    loop {
        let start = least(starts);
        let is_nearest = starts == vec4f(start);
        starts = select(starts, vec4f(FAR), is_nearest);
        let interval = Interval(start, least(select(vec4f(FAR), hidden.end, is_nearest)), least(starts) < FAR);
        textureStore(profiles, direction_texel(viewer, index), layer, vec4u(pack_interval(viewer, interval)));
        layer++;
        if !interval.has_next {
            break;
        }
    }
    let bounds = Bounds(least(hidden.start), FAR, hidden_from(hidden, viewer.range));
    direction_bounds[index] = pack_bounds(bounds_in_steps(viewer, bounds));
}

// Stores the mask of the blockers in a sector, and gives the metres to the nearest.
fn store_blockers(viewer: Viewer, sector: u32) -> f32 {
    let ahead = direction_of((f32(sector) + 0.5) / f32(SECTORS));
    let aside = vec2f(-ahead.y, ahead.x);
    var mask = vec4u(0u);
    var nearest = FAR;
    var search = search_blockers(viewer.position, viewer.range);
    while next_blocker(&search) {
        let blocker = load_blocker(search.found);
        let along = blocker.center - viewer.position;
        let radius = blocker_radius(blocker);
        let depth = dot(along, ahead) + radius;
        let distance = length(along) - radius;
        if depth >= 0.0 && abs(dot(along, aside)) <= radius + HALF_SECTOR * depth && distance <= viewer.range {
            let bit = search.found % BLOCKER_MASK_BITS;
            mask[bit / 32u] |= 1u << (bit % 32u);
            nearest = min(nearest, distance);
        }
    }
    // With no blockers, whatever is left there can only cost a needless test later.
    if blockers.count > 0u {
        for (var layer = 0u; layer < PROFILE_LAYERS; layer++) {
            textureStore(profiles, blockers_texel(viewer, sector), layer, vec4u(mask[layer]));
        }
    }
    return nearest;
}

// The bounds, in steps, of a sector's directions. Each must have been stored.
fn bounds_of_directions(sector: u32) -> vec3u {
    let ends = (vec2u(sector, sector + 1u) * scene.directions + SECTORS - 1u) / SECTORS;
    var bounds = vec3u(BEYOND_RANGE, BEYOND_RANGE, 0u);
    for (var index = ends.x; index < ends.y; index++) {
        bounds = join_bounds(bounds, unpack_bounds(direction_bounds[index]));
    }
    return bounds;
}

fn bounds_of_sector(sector: u32) -> vec3u {
    return unpack_bounds(sector_bounds[sector % SECTORS]);
}

// Stores a sector's blockers, and the bounds of the windows that start at it.
fn store_sector(viewer: Viewer, sector: u32, of_directions: vec3u) {
    let one = join_bounds(of_directions, bounds_in_steps(viewer, Bounds(FAR, store_blockers(viewer, sector), NONE)));
    sector_bounds[sector] = pack_bounds(one);
    workgroupBarrier();
    let two = join_bounds(one, bounds_of_sector(sector + 1u));
    let four = join_bounds(two, join_bounds(bounds_of_sector(sector + 2u), bounds_of_sector(sector + 3u)));
    quad_bounds[sector] = pack_bounds(four);
    workgroupBarrier();
    var circle = four;
    for (var ahead = 4u; ahead < SECTORS; ahead += 4u) {
        circle = join_bounds(circle, unpack_bounds(quad_bounds[(sector + ahead) % SECTORS]));
    }
    let at = bounds_texel(viewer, sector);
    textureStore(profiles, at, 0, vec4u(pack_bounds(one)));
    textureStore(profiles, at, 1, vec4u(pack_bounds(two)));
    textureStore(profiles, at, 2, vec4u(pack_bounds(four)));
    textureStore(profiles, at, 3, vec4u(pack_bounds(circle)));
}

// From the map, with the exact shadows added of what it does not hold, and of faces, so that sight never leaks
// through one.
@compute @workgroup_size(SECTORS)
fn baked(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let job = load_job(group.x);
    let viewer = load_viewer(job.slot);
    for (var index = lane; index < scene.directions; index += SECTORS) {
        let ray = ray_of(job, viewer, index);
        store_direction(viewer, index, unmapped_sweep(faces_sweep(blend(job.cells, index, ray), ray), ray));
    }
    workgroupBarrier();
    store_sector(viewer, lane, bounds_of_directions(lane));
}

// An upper layer is swept only as far as its last floor, and counts as hidden from there on.
fn sweep_layer(whole: SweepRay) -> Intervals {
    var ray = whole;
    var hidden = NO_INTERVALS;
    if is_upper() {
        ray.range = end_of_floors(whole);
        if ray.range < whole.range {
            hidden = with_interval(hidden, ray.range, ENDLESS);
        }
    }
    if !is_upper() || ray.range > 0.0 {
        hidden = level_sweep(hidden, ray);
    }
    return hidden;
}

// From the level itself.
@compute @workgroup_size(SECTORS)
fn live(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let job = load_job(load_words(jobs, 0u).x + group.x);
    let viewer = load_viewer(job.slot);
    for (var index = lane; index < scene.directions; index += SECTORS) {
        store_direction(viewer, index, sweep_layer(ray_of(job, viewer, index)));
    }
    workgroupBarrier();
    store_sector(viewer, lane, bounds_of_directions(lane));
}

// A traced viewer has no spans, only its blockers.
@compute @workgroup_size(SECTORS)
fn traced(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let viewer = load_viewer(load_job(load_words(jobs, 0u).y + group.x).slot);
    store_sector(viewer, lane, bounds_in_steps(viewer, Bounds(0.0, FAR, FAR)));
}
