// How a viewer's profile is stored. It is a run of texels, four layers deep:
//
// | Texels             | Each layer holds                                                           |
// | One per direction  | A hidden interval, nearest first                                           |
// | One per sector     | The bounds of a window from that sector on: of 1, 2 or 4 sectors, or of all |
// | One per sector     | 32 bits of a mask of the blockers in it, by their indices modulo 128        |

const SECTORS = 32u;
const PROFILE_LAYERS = 4u;
const PROFILES_IN_ROW = 4u;
const BLOCKER_MASK_BITS = 32u * PROFILE_LAYERS;

fn direction_texel(viewer: Viewer, direction: u32) -> vec2u {
    let first = viewer.slot % PROFILES_IN_ROW * (scene.directions + 2u * SECTORS);
    return vec2u(first + direction, viewer.slot / PROFILES_IN_ROW);
}

fn bounds_texel(viewer: Viewer, sector: u32) -> vec2u {
    return direction_texel(viewer, scene.directions + sector % SECTORS);
}

fn blockers_texel(viewer: Viewer, sector: u32) -> vec2u {
    return direction_texel(viewer, scene.directions + SECTORS + sector);
}

// A hidden interval, in metres. One that is not there lies beyond the range.
struct Interval {
    start: f32,
    end: f32,
    // Whether the next layer holds another.
    has_next: bool,
}

// Its start and end take 16 bits each, but for the lowest bit of the end, which is `has_next`.
const INTERVAL_STEPS = 65535.0;
const HAS_NEXT = 1u << 16u;

// Metres in one of those steps. They go well past the range, since blending looks at boundaries beyond it.
fn interval_step(viewer: Viewer) -> f32 {
    return (viewer.range * 1.5 + 2.0 * scene.reach) * (1.0 / INTERVAL_STEPS);
}

fn pack_interval(viewer: Viewer, interval: Interval) -> u32 {
    let step = interval_step(viewer);
    let metres = clamp(vec2f(interval.start, interval.end), vec2f(0.0), vec2f(INTERVAL_STEPS * step));
    let steps = vec2u(min(metres / step + 0.5, vec2f(INTERVAL_STEPS)));
    return steps.x | ((steps.y << 16u) & ~HAS_NEXT) | select(0u, HAS_NEXT, interval.has_next);
}

fn unpack_interval(viewer: Viewer, word: u32) -> Interval {
    let metres = vec2f(vec2u(word & 0xffffu, word >> 16u)) * interval_step(viewer);
    return Interval(metres.x, metres.y, (word & HAS_NEXT) != 0u);
}

// Conservative bounds on some directions, in metres.
struct Bounds {
    // All of them are seen up to here, and free of blockers up to here.
    seen_until: f32,
    unblocked_until: f32,
    // All of them are hidden from here on.
    hidden_from: f32,
}

// Each takes 10 bits, which count steps of the range. The last value stands for beyond it.
const BOUNDS_BITS = 10u;
const BEYOND_RANGE = (1u << BOUNDS_BITS) - 1u;
const BOUNDS_STEPS = f32(BEYOND_RANGE - 1u);

// Bounds in steps, rounded so that they stay conservative.
fn bounds_in_steps(viewer: Viewer, bounds: Bounds) -> vec3u {
    let metres = min(vec3f(bounds.seen_until, bounds.unblocked_until, bounds.hidden_from), vec3f(1e9));
    let steps = metres * (BOUNDS_STEPS / max(viewer.range, 1e-6)) + vec3f(0.0, 0.0, 1.0);
    return vec3u(clamp(steps, vec3f(0.0), vec3f(f32(BEYOND_RANGE))));
}

fn bounds_in_metres(viewer: Viewer, steps: vec3u) -> Bounds {
    let metres = select(vec3f(steps) * (viewer.range / BOUNDS_STEPS), vec3f(FAR), steps == vec3u(BEYOND_RANGE));
    return Bounds(metres.x, metres.y, metres.z);
}

// The bounds, in steps, that hold for the directions of both.
fn join_bounds(a: vec3u, b: vec3u) -> vec3u {
    return vec3u(min(a.xy, b.xy), max(a.z, b.z));
}

fn pack_bounds(steps: vec3u) -> u32 {
    return steps.x | (steps.y << BOUNDS_BITS) | (steps.z << (2u * BOUNDS_BITS));
}

fn unpack_bounds(word: u32) -> vec3u {
    return vec3u(word, word >> BOUNDS_BITS, word >> (2u * BOUNDS_BITS)) & vec3u(BEYOND_RANGE);
}
