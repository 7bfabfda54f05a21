// What the snippets of a level's parts share. src/level/upload/mod.rs says what each must define. They may
// read `scene` and use shaders/fog/sight/chart.wgsl. A ray test says "clear" only on reaching its end, so a driver that
// cuts a long loop short hides rather than shows.

// WGSL promises neither infinities nor NaN. These stand for infinity, and for "no ground" or "no wall".
const FAR = 1e30;
const NONE = -FAR;
// The end of an interval that goes on for ever. FAR itself marks one that is not there.
const ENDLESS = FAR * 0.5;
// The horizon of a ray that has met nothing: a slope below all others, which is safe to multiply.
const NO_HORIZON = -1e6;
// Metres that a line may dip under the ground, so that a target which lies on it is seen.
const GRAZE = 1e-3;
// Targets along a direction, in a sweep that tries them at even steps and keeps a bit for each.
const SWEEP_TARGETS = 32u;

fn least(values: vec4f) -> f32 {
    return min(min(values.x, values.y), min(values.z, values.w));
}

fn greatest(values: vec4f) -> f32 {
    return -least(-values);
}

// One direction from a viewer's eye.
struct SweepRay {
    eye: vec3f,
    direction: vec2f,
    range: f32,
    // The step from the eye that `Part::sweep_start` asked for.
    start: vec2f,
}

// Up to four intervals, in no order. One that is not there starts at FAR.
struct Intervals {
    start: vec4f,
    end: vec4f,
}

const NO_INTERVALS = Intervals(vec4f(FAR), vec4f(FAR));

// Adds an interval. A fifth costs the shortest interval or gap, whichever misjudges less.
fn with_interval(old: Intervals, start: f32, end: f32) -> Intervals {
    let is_used = old.start < vec4f(FAR);
    let gaps = select(vec4f(FAR), max(old.start - end, start - old.end), is_used);
    // An empty slot counts as shorter than any interval.
    let lengths = select(vec4f(-1.0), old.end - old.start, is_used);

    // Absorb those that overlap it, and the nearest too if closing that gap is the least loss.
    let closes_gap = least(gaps) <= min(least(lengths), end - start);
    let is_absorbed = gaps <= vec4f(max(select(0.0, least(gaps), closes_gap), 1e-4));
    let first = min(start, least(select(vec4f(FAR), old.start, is_absorbed)));
    let last = max(end, greatest(select(vec4f(NONE), old.end, is_absorbed)));
    let kept = Intervals(select(old.start, vec4f(FAR), is_absorbed), select(old.end, vec4f(FAR), is_absorbed));

    // It takes the first of the slots that hold least, unless it is shorter itself.
    let held = select(lengths, vec4f(-1.0), is_absorbed);
    let slots = vec4f(0.0, 1.0, 2.0, 3.0);
    let slot = least(select(vec4f(FAR), slots, held == vec4f(least(held))));
    let is_replaced = (slots == vec4f(slot)) & (held < vec4f(last - first));
    return Intervals(select(kept.start, vec4f(first), is_replaced), select(kept.end, vec4f(last), is_replaced));
}

// Metres from which everything up to `range` is hidden.
fn hidden_from(hidden: Intervals, range: f32) -> f32 {
    return least(select(vec4f(FAR), hidden.start, hidden.end > vec4f(range)));
}

// Metres that are worth sweeping: to the range or the level's edge, and little beyond what is `hidden` for good.
fn sweep_length(hidden: Intervals, ray: SweepRay) -> f32 {
    let room = select(scene.high.xz - ray.eye.xz, ray.eye.xz - scene.low.xz, ray.direction < vec2f(0.0));
    let to_edges = (room + 1e-3) / max(abs(ray.direction), vec2f(1e-6));
    return min(min(ray.range, hidden_from(hidden, ray.range) + scene.reach), min(to_edges.x, to_edges.y));
}

// Whether a horizon is above every target of the layer from `distance` on.
fn hides_all_beyond(ray: SweepRay, horizon: f32, distance: f32) -> bool {
    return horizon >= 0.0 && ray.eye.y + horizon * distance > chart().highest + scene.target_height;
}

// A line's way through a raster, from square to square across edges and never across a corner.
// Lengths are in squares.
struct Walk {
    start: vec2f,
    along: vec2f,
    inverse: vec2f,
    // Exactly 1 or -1, even along an axis.
    sign: vec2f,
    square: vec2f,
    // The raster's size.
    count: vec2f,
}

fn begin_walk(start: vec2f, along: vec2f, count: vec2u) -> Walk {
    let sign = select(vec2f(1.0), vec2f(-1.0), along < vec2f(0.0));
    let square = clamp(floor(start), vec2f(0.0), vec2f(count - 1u));
    return Walk(start, along, sign / max(abs(along), vec2f(1e-20)), sign, square, vec2f(count));
}

// Moves to the first square that is more than `radius` squares away, and gives the multiple of
// `along` at which the line enters it.
fn walk_on(walk: ptr<function, Walk>, radius: f32) -> f32 {
    let old = *walk;
    let edges = old.square + 0.5 + old.sign * (radius + 0.5);
    let crossings = select((edges - old.start) * old.inverse, vec2f(FAR), old.along == vec2f(0.0));
    let leave = min(crossings.x, crossings.y);
    let leaves_by_x = crossings.x < crossings.y;
    let inside = clamp(floor(old.start + old.along * leave), old.square - radius, old.square + radius);
    (*walk).square = select(inside, old.square + old.sign * (radius + 1.0), vec2(leaves_by_x, !leaves_by_x));
    return leave;
}

fn is_inside(walk: Walk) -> bool {
    return all(walk.square >= vec2f(0.0)) && all(walk.square < walk.count);
}
