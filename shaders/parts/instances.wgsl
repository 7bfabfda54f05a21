// Instances of models, as src/level/objects/upload.rs puts them in a table. Each is found by its first row, and has
// two for its box and the rows of its model's tree, three for its placing, and three for the inverse of its axes.

const BVH_SEAM = 1e-4;
// Metres by which a ray stops short, so that a target on a surface is not hidden by it.
const INSTANCES_SHORT = 2e-3;

// The instance that is being tested: from its model's space to the world.
var<private> instance_placing: mat4x3f;

struct InstanceBox {
    low: vec3f,
    high: vec3f,
    // The rows of the tree.
    begin: u32,
    end: u32,
}

fn instance_box(table: texture_2d<u32>, instance: u32) -> InstanceBox {
    let low = load_words(table, instance);
    let high = load_words(table, instance + 1u);
    return InstanceBox(bitcast<vec3f>(low.xyz), bitcast<vec3f>(high.xyz), low.w, high.w);
}

fn select_instance(table: texture_2d<u32>, instance: u32) {
    let x = load_floats(table, instance + 2u);
    let y = load_floats(table, instance + 3u);
    let z = load_floats(table, instance + 4u);
    instance_placing = mat4x3f(x.xyz, y.xyz, z.xyz, vec3f(x.w, y.w, z.w));
}

fn instance_inverse_axes(table: texture_2d<u32>, instance: u32) -> mat3x3f {
    let at = instance + 5u;
    return mat3x3f(load_floats(table, at).xyz, load_floats(table, at + 1u).xyz, load_floats(table, at + 2u).xyz);
}

// Whether the points `start + t * along` meet a box, for t from 0 to 1.
fn meets_box(low: vec3f, high: vec3f, start: vec3f, along: vec3f) -> bool {
    let inverse = 1.0 / select(along, vec3f(1e-20), abs(along) < vec3f(1e-20));
    let to_low = (low - start) * inverse;
    let to_high = (high - start) * inverse;
    return greatest(vec4f(min(to_low, to_high), 0.0)) <= least(vec4f(max(to_low, to_high), 1.0));
}

// The ray between two points of the world.
fn ray_between(start: vec3f, end: vec3f) -> Ray {
    return Ray(start, end - start, 1.0 - INSTANCES_SHORT / max(distance(start, end), INSTANCES_SHORT));
}

// Whether a ray passes all instances. `bvh_is_solid` is given points in the space of `instance_placing`.
fn instances_clear(table: texture_2d<u32>, trees: texture_2d<u32>, buckets: Buckets, ray: Ray) -> bool {
    let end = ray.start.xz + ray.along.xz;
    var search = begin_search(buckets, min(ray.start.xz, end), max(ray.start.xz, end));
    while next_found(table, buckets, &search) {
        let box = instance_box(table, search.found);
        if meets_box(box.low, box.high, ray.start, ray.along) {
            select_instance(table, search.found);
            let axes = instance_inverse_axes(table, search.found);
            let in_model = Ray(axes * (ray.start - instance_placing[3]), axes * ray.along, ray.reach);
            if !bvh_clear(trees, box.begin, box.end, in_model) {
                return false;
            }
        }
    }
    return search.entry > search.end;
}
