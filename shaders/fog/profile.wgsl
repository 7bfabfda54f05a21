// Makes each changed viewer's profile: its hidden intervals in every direction, their bounds over
// windows of sectors, and the blockers in each sector. A workgroup is a viewer, and an invocation a sector.

struct Job {
    // Where each of four cells has its first and second row in the cache: layer and row, 16 bits each.
    first_rows: vec4u,
    second_rows: vec4u,
    weights: vec4f,
    // From the viewer to each cell. A sweep over a mesh starts at the first.
    offsets_x: vec4f,
    offsets_z: vec4f,
    slot: u32,
}

const NO_ROW = 0xffffffffu;

@group(1) @binding(0) var<storage> jobs: array<Job>;
// A row holds four boundaries, a byte each, for every direction of a cell.
@group(1) @binding(1) var cache: texture_2d_array<u32>;
@group(1) @binding(2) var profiles: texture_storage_2d<rgba32uint, write>;

// Two sets, written in turn, so that one barrier parts each step from the next.
var<workgroup> windows: array<u32, 128>;

fn cached(row: u32, direction: u32) -> u32 {
    return textureLoad(cache, vec2u(direction, row & 0x3ffu), (row >> 16u) & 0xffu, 0).r;
}

fn cached_rays(rows: vec4u, direction: u32) -> vec4u {
    let known = select(rows, vec4u(0u), rows == vec4u(NO_ROW));
    let rays = vec4u(cached(known.x, direction), cached(known.y, direction), cached(known.z, direction), cached(known.w, direction));
    return select(rays, rows, rows == vec4u(NO_ROW));
}

fn fronts(rays: vec4u, shifts: vec4f) -> vec4f {
    let steps = vec4i(rays & vec4u(255u));
    return select(vec4f(steps) * scene.step + shifts, vec4f(FAR), steps == vec4i(255));
}

// The twin of the CPU's blend: the cells vote on each stretch, and where the vote turns, the
// boundary moves by their mean signed distance. `free` gets the metres that all four see.
fn blend(job: Job, viewer: Viewer, index: u32, direction: vec2f, free: ptr<function, f32>) -> Intervals {
    var rays = cached_rays(job.first_rows, index);
    var rest = vec4u(NO_ROW);
    if any(job.second_rows != rest) {
        rest = cached_rays(job.second_rows, index);
    }
    let shifts = job.offsets_x * direction.x + job.offsets_z * direction.y;
    var next = fronts(rays, shifts);
    var last = vec4f(-FAR);
    var votes = job.weights;
    var seen = true;
    var hidden = NO_INTERVALS;
    var at = least(next);
    *free = min(at, viewer.range);
    if at > viewer.range + scene.reach {
        return hidden;
    }
    loop {
        let flips = next == vec4f(at);
        rays = select(rays, (rays >> vec4u(8u)) | (rest << vec4u(24u)), flips);
        rest = select(rest, (rest >> vec4u(8u)) | vec4u(0xff000000u), flips);
        last = select(last, next, flips);
        votes = select(votes, -votes, flips);
        next = fronts(rays, shifts);
        let mean = total(votes * min(min(at - last, next - at), vec4f(scene.reach)));
        let was_seen = seen;
        seen = total(votes) > 0.0;
        // The newest interval is the first. With all four taken, it grows instead.
        let opens = was_seen && !seen && hidden.start.w == FAR;
        hidden.start = select(hidden.start, vec4f(at + mean, hidden.start.xyz), opens);
        hidden.end = select(hidden.end, hidden.end.xxyz, opens);
        hidden.end.x = select(FAR * 0.5, select(at - mean, hidden.end.x, was_seen), seen);
        at = least(next);
        if at > viewer.range + scene.reach {
            break;
        }
    }
    return hidden;
}

fn sweep(job: Job, viewer: Viewer, direction: vec2f) -> Intervals {
    if FLAT_GRID {
        return with_walls(NO_INTERVALS, viewer, direction, 0.0);
    } else if MESH {
        return sweep_mesh(viewer, viewer.position + vec2f(job.offsets_x.x, job.offsets_z.x), direction);
    }
    return sweep_terrain(viewer, direction);
}

fn direction_at(index: u32) -> vec2f {
    // Sine and cosine are accurate only within half a turn of 0.
    let angle = (f32(index) / f32(scene.directions) - 0.5) * TAU;
    return -vec2f(cos(angle), sin(angle));
}

fn first_direction(sector: u32) -> u32 {
    return (sector * scene.directions + SECTORS - 1u) / SECTORS;
}

// Stores one direction, and widens `bounds`: metres up to which all is seen, and from which all is hidden.
fn store_direction(viewer: Viewer, index: u32, hidden: Intervals, bounds: vec2f) -> vec2f {
    let scale = 65535.0 / profile_span(viewer);
    let starts = vec4u(vec4i(clamp(min(hidden.start, vec4f(1e9)) * scale + 0.5, vec4f(0.0), vec4f(65535.0))));
    let ends = vec4u(vec4i(clamp(min(hidden.end, vec4f(1e9)) * scale + 0.5, vec4f(0.0), vec4f(65535.0))));
    textureStore(profiles, profile_at(viewer.slot, index), starts | (ends << vec4u(16u)));
    let dark_from = least(select(vec4f(FAR), hidden.start, hidden.end > vec4f(viewer.range)));
    return vec2f(min(bounds.x, least(hidden.start)), max(bounds.y, dark_from));
}

// Stores which blockers lie in a sector, as a bit for each index modulo 128, and returns the metres to the nearest.
fn store_blockers(viewer: Viewer, sector: u32) -> f32 {
    let angle = ((f32(sector) + 0.5) / f32(SECTORS) - 0.5) * TAU;
    let middle = -vec2f(cos(angle), sin(angle));
    let side = vec2f(-middle.y, middle.x);
    var found = vec4u(0u);
    var nearest = FAR;
    for (var index = 0u; index < scene.blockers; index++) {
        let blocker = load_blocker(index);
        let along = blocker.center - viewer.position;
        let radius = radius_of(blocker);
        let ahead = dot(along, middle) + radius;
        let distance = length(along) - radius;
        // 0.05 is a little over the tangent of half a sector.
        if ahead >= 0.0 && abs(dot(along, side)) <= radius + 0.05 * ahead && distance <= viewer.range {
            found |= select(vec4u(0u), vec4u(1u << (index & 31u)), vec4u((index >> 5u) & 3u) == vec4u(0u, 1u, 2u, 3u));
            nearest = min(nearest, distance);
        }
    }
    textureStore(profiles, profile_at(viewer.slot, scene.directions + 2u * SECTORS + sector), found);
    return nearest;
}

// Bounds are three numbers of 10 bits, in 1022nds of the range: all is seen up to the first and
// free of blockers up to the second, and all is hidden from 1023 minus the third.
fn tighter(a: u32, b: u32) -> u32 {
    return min(a & 0x3ffu, b & 0x3ffu) | min(a & 0xffc00u, b & 0xffc00u) | min(a & 0x3ff00000u, b & 0x3ff00000u);
}

// Joins this sector's window with the one that starts `ahead` sectors on.
fn widen(window: u32, sector: u32, ahead: u32, bank: u32) -> u32 {
    windows[bank + sector] = window;
    workgroupBarrier();
    return tighter(window, windows[bank + ((sector + ahead) & 63u)]);
}

// Stores the bounds of the windows that start at this sector and are 1, 2, 3, 4, 8, 16, 32 and 64 wide.
fn store_bounds(viewer: Viewer, sector: u32, bounds: vec2f) {
    let metres = min(vec3f(bounds.x, store_blockers(viewer, sector), bounds.y), vec3f(1e9));
    let steps = vec3u(clamp(metres * 1022.0 / max(viewer.range, 1e-6) + vec3f(0.0, 0.0, 1.0), vec3f(0.0), vec3f(1023.0)));
    let one = steps.x | (steps.y << 10u) | ((1023u - steps.z) << 20u);
    let two = widen(one, sector, 1u, 0u);
    let three = tighter(two, windows[(sector + 2u) & 63u]);
    let four = tighter(three, windows[(sector + 3u) & 63u]);
    let eight = widen(four, sector, 4u, 64u);
    let sixteen = tighter(eight, tighter(windows[64u + ((sector + 8u) & 63u)], windows[64u + ((sector + 12u) & 63u)]));
    let half = widen(sixteen, sector, 16u, 0u);
    let whole = tighter(half, tighter(windows[(sector + 32u) & 63u], windows[(sector + 48u) & 63u]));
    textureStore(profiles, profile_at(viewer.slot, scene.directions + sector), vec4u(one, two, three, four));
    textureStore(profiles, profile_at(viewer.slot, scene.directions + SECTORS + sector), vec4u(eight, sixteen, half, whole));
}

@compute @workgroup_size(64)
fn baked(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) sector: u32) {
    let job = jobs[group.x];
    let viewer = load_viewer(job.slot);
    var bounds = vec2f(FAR, 0.0);
    for (var index = first_direction(sector); index < first_direction(sector + 1u); index++) {
        let direction = direction_at(index);
        var free: f32;
        var hidden = blend(job, viewer, index, direction, &free);
        if FLAT_GRID {
            // No tile fits between the rays of four cells that are a tile apart, so where all are free, the viewer's is too.
            let tile = 1.0 / scene.column_scale;
            let hemmed_in = least(job.weights) > 0.0 && scene.reach <= min(tile.x, tile.y);
            let start = min(free, sweep_length(viewer, direction)) - length(tile) - scene.step;
            hidden = with_walls(hidden, viewer, direction, select(0.0, max(start, 0.0), hemmed_in));
        }
        bounds = store_direction(viewer, index, hidden, bounds);
    }
    store_bounds(viewer, sector, bounds);
}

@compute @workgroup_size(64)
fn live(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) sector: u32) {
    let job = jobs[scene.first_live + group.x];
    let viewer = load_viewer(job.slot);
    var bounds = vec2f(FAR, 0.0);
    for (var index = first_direction(sector); index < first_direction(sector + 1u); index++) {
        bounds = store_direction(viewer, index, sweep(job, viewer, direction_at(index)), bounds);
    }
    store_bounds(viewer, sector, bounds);
}

// A traced viewer has no spans, only its blockers.
@compute @workgroup_size(64)
fn traced(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) sector: u32) {
    store_bounds(load_viewer(jobs[scene.first_traced + group.x].slot), sector, vec2f(0.0, FAR));
}
