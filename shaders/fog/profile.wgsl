// Makes each changed viewer's profile: its hidden intervals in every direction, their bounds over
// windows of sectors, and the blockers in each sector. A workgroup is a viewer, and an invocation a sector.

struct Job {
    // The rows of the cache that hold each of four cells' first and second four boundaries; -1 for none.
    first_rows: vec4f,
    second_rows: vec4f,
    weights: vec4f,
    // From the viewer to each cell. A sweep over a mesh starts at the first.
    offsets_x: vec4f,
    offsets_z: vec4f,
    slot: f32,
}

const NO_BOUNDARIES = vec4u(0xffffffffu);
// The bounds of no direction at all.
const UNBOUNDED = 0x3fffffffu;

@group(1) @binding(0) var jobs: texture_2d<f32>;
// A row holds four boundaries, a byte each, for every direction of a cell.
@group(1) @binding(1) var cache: texture_storage_2d_array<r32uint, read>;
@group(1) @binding(2) var profiles: texture_storage_2d_array<r32uint, write>;

// Each direction's bounds, for `live`.
var<workgroup> extents: array<u32, 1440>;
// Two sets, written in turn, so that one barrier parts each step from the next.
var<workgroup> windows: array<u32, 2u * SECTORS>;

fn load_job(index: u32) -> Job {
    let at = index * 6u;
    return Job(fetch(jobs, at), fetch(jobs, at + 1u), fetch(jobs, at + 2u), fetch(jobs, at + 3u), fetch(jobs, at + 4u), fetch(jobs, at + 5u).x);
}

fn viewer_of(job: Job) -> Viewer {
    return load_viewer(u32(i32(job.slot)));
}

fn cached(row: i32, direction: u32) -> u32 {
    return textureLoad(cache, vec2i(i32(direction), row & 1023), row >> 10u).r;
}

fn cached_rays(rows: vec4f, direction: u32) -> vec4u {
    let known = max(vec4i(rows), vec4i(0));
    let rays = vec4u(cached(known.x, direction), cached(known.y, direction), cached(known.z, direction), cached(known.w, direction));
    return select(rays, NO_BOUNDARIES, rows < vec4f(0.0));
}

fn fronts(rays: vec4u, shifts: vec4f) -> vec4f {
    let steps = vec4i(rays & vec4u(255u));
    return select(vec4f(steps) * scene.step + shifts, vec4f(FAR), steps == vec4i(255));
}

// The twin of the CPU's blend: the cells vote on each stretch, and where the vote turns, the
// boundary moves by their mean signed distance. `free` gets the metres that all four see.
fn blend(job: Job, viewer: Viewer, index: u32, direction: vec2f, free: ptr<function, f32>) -> Intervals {
    var rays = NO_BOUNDARIES;
    var rest: vec4u;
    // A loop, since software adapters run both sides of a branch.
    var is_second = any(job.second_rows >= vec4f(0.0));
    loop {
        rest = rays;
        rays = cached_rays(select(job.first_rows, job.second_rows, is_second), index);
        if !is_second {
            break;
        }
        is_second = false;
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

// Stores one direction, and returns the metres up to which all of it is seen, and from which all is hidden.
fn store_direction(viewer: Viewer, index: u32, hidden: Intervals) -> vec2f {
    let scale = 65535.0 / profile_span(viewer);
    var left = hidden.start;
    var layer = 0;
    loop {
        let start = least(left);
        let taken = left == vec4f(start);
        let metres = vec2f(start, least(select(vec4f(FAR), hidden.end, taken)));
        let steps = vec2u(vec2i(clamp(min(metres, vec2f(1e9)) * scale + 0.5, vec2f(0.0), vec2f(65535.0))));
        left = select(left, vec4f(FAR), taken);
        let more = any(left < vec4f(FAR));
        let interval = steps.x | ((steps.y << 16u) & ~MORE) | select(0u, MORE, more);
        textureStore(profiles, profile_at(viewer.slot, index), layer, vec4u(interval));
        layer++;
        if !more {
            break;
        }
    }
    return vec2f(least(hidden.start), hidden_from(hidden, viewer));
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
        // 0.1 is a little over the tangent of half a sector.
        if ahead >= 0.0 && abs(dot(along, side)) <= radius + 0.1 * ahead && distance <= viewer.range {
            found |= select(vec4u(0u), vec4u(1u << (index & 31u)), vec4u((index >> 5u) & 3u) == vec4u(0u, 1u, 2u, 3u));
            nearest = min(nearest, distance);
        }
    }
    // With no blockers, whatever is left there can only cost a needless test later.
    for (var layer = select(4, 0, scene.blockers > 0u); layer < 4; layer++) {
        textureStore(profiles, profile_at(viewer.slot, scene.directions + SECTORS + sector), layer, found.xxxx);
        found = found.yzwx;
    }
    return nearest;
}

// Bounds are three numbers of 10 bits, in 1022nds of the range: all is seen up to the first and
// free of blockers up to the second, and all is hidden from 1023 minus the third.
fn pack_bounds(viewer: Viewer, metres: vec3f) -> u32 {
    let scaled = min(metres, vec3f(1e9)) * (1022.0 / max(viewer.range, 1e-6)) + vec3f(0.0, 0.0, 1.0);
    let steps = vec3u(vec3i(clamp(scaled, vec3f(0.0), vec3f(1023.0))));
    return steps.x | (steps.y << 10u) | ((1023u - steps.z) << 20u);
}

fn tighter(a: u32, b: u32) -> u32 {
    return min(a & 0x3ffu, b & 0x3ffu) | min(a & 0xffc00u, b & 0xffc00u) | min(a & 0x3ff00000u, b & 0x3ff00000u);
}

// The bounds that the sector `ahead` of this one has put in `bank`.
fn window_ahead(bank: u32, sector: u32, ahead: u32) -> u32 {
    return windows[bank + ((sector + ahead) & (SECTORS - 1u))];
}

// Stores the bounds of the windows that start at this sector and are 1, 2 and 4 wide, and of the whole circle.
fn store_bounds(viewer: Viewer, sector: u32, of_directions: u32) {
    let one = tighter(of_directions, pack_bounds(viewer, vec3f(FAR, store_blockers(viewer, sector), 0.0)));
    windows[sector] = one;
    workgroupBarrier();
    let two = tighter(one, window_ahead(0u, sector, 1u));
    let four = tighter(two, tighter(window_ahead(0u, sector, 2u), window_ahead(0u, sector, 3u)));
    windows[SECTORS + sector] = four;
    workgroupBarrier();
    var circle = four;
    for (var ahead = 4u; ahead < SECTORS; ahead += 4u) {
        circle = tighter(circle, window_ahead(SECTORS, sector, ahead));
    }
    let at = profile_at(viewer.slot, scene.directions + sector);
    textureStore(profiles, at, 0, vec4u(one));
    textureStore(profiles, at, 1, vec4u(two));
    textureStore(profiles, at, 2, vec4u(four));
    textureStore(profiles, at, 3, vec4u(circle));
}

@compute @workgroup_size(SECTORS)
fn baked(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) sector: u32) {
    let job = load_job(group.x);
    let viewer = viewer_of(job);
    // Found on the CPU, since an error of the GPU's sine would add up from direction to direction.
    let turn = scene.turn;
    var direction = direction_at(first_direction(sector));
    var bounds = vec2f(FAR, 0.0);
    for (var index = first_direction(sector); index < first_direction(sector + 1u); index++) {
        var free: f32;
        var hidden = blend(job, viewer, index, direction, &free);
        if FLAT_GRID {
            // No tile fits between the rays of four cells that are a tile apart, so where all are free, the viewer's is too.
            let tile = 1.0 / scene.column_scale;
            let hemmed_in = least(job.weights) > 0.0 && scene.reach <= min(tile.x, tile.y);
            let start = min(free, sweep_length(viewer, direction)) - length(tile) - scene.step;
            hidden = with_walls(hidden, viewer, direction, select(0.0, max(start, 0.0), hemmed_in));
        } else if WALLS {
            hidden = with_walls_on_terrain(hidden, viewer, direction);
        }
        let own = store_direction(viewer, index, hidden);
        bounds = vec2f(min(bounds.x, own.x), max(bounds.y, own.y));
        direction = direction * turn.x + vec2f(-direction.y, direction.x) * turn.y;
    }
    store_bounds(viewer, sector, pack_bounds(viewer, vec3f(bounds.x, FAR, bounds.y)));
}

@compute @workgroup_size(SECTORS)
fn live(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) sector: u32) {
    let job = load_job(scene.first_live + group.x);
    let viewer = viewer_of(job);
    // Invocations sweep directions side by side, whose long loops then end together.
    for (var index = sector; index < scene.directions; index += SECTORS) {
        let own = store_direction(viewer, index, sweep(job, viewer, direction_at(index)));
        extents[index] = pack_bounds(viewer, vec3f(own.x, FAR, own.y));
    }
    workgroupBarrier();
    var bounds = UNBOUNDED;
    for (var index = first_direction(sector); index < first_direction(sector + 1u); index++) {
        bounds = tighter(bounds, extents[index]);
    }
    store_bounds(viewer, sector, bounds);
}

// A traced viewer has no spans, only its blockers.
@compute @workgroup_size(SECTORS)
fn traced(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) sector: u32) {
    let viewer = viewer_of(load_job(scene.first_traced + group.x));
    store_bounds(viewer, sector, pack_bounds(viewer, vec3f(0.0, FAR, FAR)));
}
