// Tests each subject's spots and sums those that its camera sees.
//
// Nothing is rasterised, so no early depth test is needed and an object smaller than a pixel is
// measured like any other. Positions are in batch space (the world, with the first camera at the
// origin) unless they are called local. `HAS_FRAME`, which says whether the host gave its picture, is
// declared ahead of this file.

// Spots that one invocation tests.
const RUN = 8u;
// The fixed-point unit of the sums.
const ONE = 16384.0;
const NO_MARKS = 0xffffffffu;
const BVH_SEAM = 1e-5;
// A surface that is nearer to edge-on than this cosine is not seen.
const EDGE_ON = 1e-6;

const ENCLOSED = 255u;

const SELF_HIDDEN = 0u;
const BLOCKED = 1u;
const SEEN = 2u;

struct Lamp {
    position: vec3f,
    radius: f32,
    color: vec3f,
}

struct Scene {
    to_clip: mat4x4f,
    from_clip: mat4x4f,
    sun_direction: vec3f,
    lamp_count: u32,
    sun: vec3f,
    has_color: u32,
    sky: vec3f,
    ground: vec3f,
    // The first camera, in the world.
    origin: vec3f,
    lamps: array<Lamp, 64>,
}

// Transforms are stored by rows and applied as `vector * matrix`.
struct Job {
    to_batch: mat3x4f,
    to_shape: mat3x4f,
    eye: vec3f,
    has_depth: u32,
    // With `up` and `forward`: scaled to the frame's edges, or zero for no frame.
    right: vec3f,
    focus_distance: f32,
    up: vec3f,
    // The circle of confusion at infinity, in tolerances.
    blur: f32,
    forward: vec3f,
    // Keeps the weight of a spot on a stretched object within 1.
    stretch: f32,
    color: vec3f,
    // Metres above the surface at which rays start.
    lift: f32,
    // Of the local box.
    half_size: vec3f,
    // Metres by which the drawn mesh may differ from this one.
    gap: f32,
    // Rows of `geometry`. The tree ends where the spots begin.
    tree: u32,
    first_spot: u32,
    spot_count: u32,
    marks: u32,
    // Candidates towards the eye, then towards the sun.
    first_blocker: u32,
    first_shadow: u32,
    end: u32,
    spot_radius: f32,
}

struct Sums {
    whole: atomic<u32>,
    alone: atomic<u32>,
    seen: atomic<u32>,
    lightness: atomic<u32>,
    focus: atomic<u32>,
    pictured: atomic<u32>,
    pictured_lightness: atomic<u32>,
}

struct Mark {
    position: vec3f,
    radius: f32,
    normal: vec3f,
    state: u32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var<storage> jobs: array<Job>;
// Three rows for each object: the transform from batch space to its shape.
@group(0) @binding(2) var objects: texture_2d<u32>;
// Subtrees that a job's rays may meet: each is an object, and the first and the end of its rows in `geometry`.
@group(0) @binding(3) var candidates: texture_2d<u32>;
@group(0) @binding(4) var<storage, read_write> sums: array<Sums>;
// Each shape's tree and spots, as src/exposure/shape.rs lays them out.
@group(0) @binding(5) var geometry: texture_2d<u32>;
@group(0) @binding(6) var<storage, read_write> marks: array<Mark>;
@group(0) @binding(7) var frame_depth: texture_2d<f32>;
@group(0) @binding(8) var frame_color: texture_2d<f32>;

var<private> job: Job;

struct Spot {
    position: vec3f,
    // Of unit length, on the camera's side.
    normal: vec3f,
    // The same side in the shape's own space, and just above the surface.
    local_start: vec3f,
    local_normal: vec3f,
    // See src/exposure/horizon.rs.
    horizon: u32,
    color: u32,
    twin: u32,
    weight: f32,
    state: u32,
    // The pixel of the host's frame that shows the subject here, or -1.
    pixel: vec2i,
}

fn bvh_is_solid(point: vec3f, row: u32) -> bool {
    return true;
}

fn meets_own_tree(ray: Ray) -> bool {
    return !bvh_clear(geometry, job.tree, job.first_spot, ray);
}

fn meets_candidates(begin: u32, end: u32, ray: Ray) -> bool {
    var met = false;
    for (var index = begin; index < end && !met; index++) {
        let candidate = load_words(candidates, index);
        let row = candidate.x * 3u;
        let to_shape = mat3x4f(load_floats(objects, row), load_floats(objects, row + 1u), load_floats(objects, row + 2u));
        let local = Ray(vec4f(ray.start, 1.0) * to_shape, vec4f(ray.along, 0.0) * to_shape, ray.reach);
        met = !bvh_clear(geometry, candidate.y, candidate.z, local);
    }
    return met;
}

// Whether the subject's own shape stops a local ray from one of its spots.
fn meets_itself(spot: Spot, ray: vec3f, reach: f32) -> bool {
    let enclosed = (spot.horizon == ENCLOSED) & any(abs(spot.local_start + ray * reach) > job.half_size);
    var met = enclosed;
    if !enclosed & (dot(spot.local_normal, normalize(ray)) * 253.9 <= f32(spot.horizon)) {
        met = meets_own_tree(Ray(spot.local_start, ray, reach));
    }
    return met;
}

fn unproject(pixel: vec2f, size: vec2f, depth: f32) -> vec4f {
    return scene.from_clip * vec4f((pixel / size * 2.0 - 1.0) * vec2f(1.0, -1.0), depth, 1.0);
}

// Holds a spot against the host's depth. The subject's own pixels hide nothing: the rays have
// settled that already, and better.
fn test_frame(spot: ptr<function, Spot>) {
    let size = vec2f(textureDimensions(frame_depth));
    let clip = scene.to_clip * vec4f((*spot).position, 1.0);
    let pixel = floor((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * size);
    if clip.w <= 0.0 || any(pixel < vec2f()) || any(pixel >= size) {
        return;
    }
    let depth = textureLoad(frame_depth, vec2i(pixel), 0).x;
    let drawn = unproject(pixel + 0.5, size, depth);
    if drawn.w <= 1e-12 {
        return;
    }
    let shown = drawn.xyz / drawn.w;
    // How far off the depth's last bits can put that point.
    let nudged = unproject(pixel + 0.5, size, depth * (1.0 - 4e-7));
    let slack = job.gap + 4.0 * job.lift + distance(shown, nudged.xyz / max(nudged.w, 1e-12));

    let local = vec4f(shown, 1.0) * job.to_shape;
    var own = false;
    if all(abs(local) <= job.half_size + slack / job.stretch) {
        own = abs(dot(shown - (*spot).position, (*spot).normal)) <= slack;
        if !own {
            let step = vec4f(normalize(shown - job.eye) * 2.0 * slack, 0.0) * job.to_shape;
            own = meets_own_tree(Ray(local - step, step, 2.0));
        }
    }
    if own {
        (*spot).pixel = vec2i(pixel);
    } else if distance(shown, job.eye) + slack < distance((*spot).position, job.eye) {
        (*spot).state = BLOCKED;
    }
}

fn test_spot(index: u32) -> Spot {
    let first = load_words(geometry, job.first_spot + 2u * index);
    let second = load_words(geometry, job.first_spot + 2u * index + 1u);
    let local = bitcast<vec3f>(first.xyz);
    let local_eye = vec4f(job.eye, 1.0) * job.to_shape;
    let facing = dot(bitcast<vec3f>(second.xyz), normalize(local_eye - local));
    let local_normal = bitcast<vec3f>(second.xyz) * select(1.0, -1.0, facing < 0.0);
    // Its length tells how the transform changes the area here.
    let normal = (job.to_shape * local_normal).xyz * job.stretch;
    let position = vec4f(local, 1.0) * job.to_batch;
    var spot = Spot(
        position,
        normalize(normal),
        local + local_normal * (1e-5 * length(job.half_size)),
        local_normal,
        select(first.w, second.w, facing < 0.0) >> 24u,
        first.w,
        second.w & 0xffffffu,
        length(normal),
        SELF_HIDDEN,
        vec2i(-1),
    );
    if abs(facing) < EDGE_ON || meets_itself(spot, local_eye - spot.local_start, 1.0) {
        return spot;
    }
    spot.state = BLOCKED;
    let offset = position - job.eye;
    if max(abs(dot(offset, job.right)), abs(dot(offset, job.up))) > dot(offset, job.forward) {
        return spot;
    }
    let start = position + spot.normal * job.lift;
    if meets_candidates(job.first_blocker, job.first_shadow, Ray(start, job.eye - start, 1.0)) {
        return spot;
    }
    spot.state = SEEN;
    if HAS_FRAME && job.has_depth != 0u {
        test_frame(&spot);
    }
    return spot;
}

// The linear colour of a seen spot.
fn shade(spot: Spot) -> vec3f {
    var light = mix(scene.ground, scene.sky, 0.5 + 0.5 * spot.normal.y);
    let sunward = dot(spot.normal, scene.sun_direction);
    let start = spot.position + spot.normal * job.lift;
    if sunward > 0.0 && any(scene.sun != vec3f())
        && !meets_itself(spot, vec4f(scene.sun_direction, 0.0) * job.to_shape, 1e9)
        && !meets_candidates(job.first_shadow, job.end, Ray(start, scene.sun_direction, 1e9)) {
        light += scene.sun * sunward;
    }
    for (var index = 0u; index < scene.lamp_count; index++) {
        let lamp = scene.lamps[index];
        let offset = lamp.position - spot.position;
        let squared = max(dot(offset, offset), 1e-12);
        let fade = saturate(1.0 - squared / (lamp.radius * lamp.radius));
        light += lamp.color * (fade * fade * saturate(dot(spot.normal, offset) * inverseSqrt(squared)));
    }
    let root = unpack4x8unorm(spot.color).rgb;
    return light * root * root * job.color;
}

// CIELAB L* over 100, of a linear sRGB colour.
fn lightness(color: vec3f) -> f32 {
    let luminance = saturate(dot(color, vec3f(0.2126, 0.7152, 0.0722)));
    let dark = 216.0 / 24389.0;
    return select(1.16 * pow(max(luminance, dark), 1.0 / 3.0) - 0.16, luminance * 243.89 / 27.0, luminance <= dark);
}

// As `Lens::focus`.
fn focus(position: vec3f) -> f32 {
    let depth = max(dot(position - job.eye, job.forward), 1e-6);
    let blur = job.blur * (depth - job.focus_distance) / depth;
    return 1.0 / (1.0 + blur * blur);
}

// One column of workgroups for each job.
@compute @workgroup_size(64)
fn measure(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    job = jobs[group.x];
    // Whole, alone, seen and pictured; then lightness, focus and pictured lightness.
    var area = vec4f();
    var looks = vec3f();
    var index = group.y * 64u * RUN + lane;
    let end = min(index + 64u * RUN, job.spot_count);
    if index >= end {
        return;
    }
    loop {
        var spot = Spot();
        var next = index;
        loop {
            let tested = test_spot(next);
            if next == index || tested.state > spot.state {
                spot = tested;
            }
            next = tested.twin;
            continuing {
                break if next == 0u || spot.state == SEEN;
            }
        }
        area += spot.weight * vec4f(1.0, f32(spot.state != SELF_HIDDEN), f32(spot.state == SEEN), 0.0);
        if spot.state == SEEN {
            looks += spot.weight * vec3f(lightness(shade(spot)), focus(spot.position), 0.0);
            if HAS_FRAME && scene.has_color != 0u && spot.pixel.x >= 0 {
                area.w += spot.weight;
                looks.z += spot.weight * lightness(textureLoad(frame_color, spot.pixel, 0).rgb);
            }
        }
        if job.marks != NO_MARKS {
            marks[job.marks + index] = Mark(spot.position + scene.origin, job.spot_radius, spot.normal, spot.state);
        }
        index += 64u;
        if index >= end {
            break;
        }
    }
    let fixed_area = vec4u(area * ONE + 0.5);
    let fixed_looks = vec3u(looks * ONE + 0.5);
    atomicAdd(&sums[group.x].whole, fixed_area.x);
    if fixed_area.y > 0u {
        atomicAdd(&sums[group.x].alone, fixed_area.y);
        atomicAdd(&sums[group.x].seen, fixed_area.z);
        atomicAdd(&sums[group.x].lightness, fixed_looks.x);
        atomicAdd(&sums[group.x].focus, fixed_looks.y);
    }
    if fixed_area.w > 0u {
        atomicAdd(&sums[group.x].pictured, fixed_area.w);
        atomicAdd(&sums[group.x].pictured_lightness, fixed_looks.z);
    }
}
