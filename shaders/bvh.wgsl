// Rays against triangles under a bounding volume hierarchy, which src/bvh.rs lays out in a table.
// Whoever includes this declares:
// - `BVH_SEAM`, the share of their size by which triangles overlap, so that no ray slips between two;
// - `fn bvh_is_solid(point: vec3f, row: u32) -> bool`, which says whether a hit there, on the triangle at `row`, counts.

const BVH_NODE_ROWS = 2u;
const BVH_TRIANGLE_ROWS = 3u;

// The points `start + t * along`, for t from 0 to `reach`.
struct Ray {
    start: vec3f,
    along: vec3f,
    reach: f32,
}

// The t at which a ray crosses the triangle at `row` from either side, or else its reach. The test is
// Möller and Trumbore's.
fn bvh_crossing(tree: texture_2d<u32>, row: u32, ray: Ray) -> f32 {
    let offset = ray.start - load_floats(tree, row).xyz;
    let first_edge = load_floats(tree, row + 1u).xyz;
    let second_edge = load_floats(tree, row + 2u).xyz;
    let p = cross(ray.along, second_edge);
    let q = cross(offset, first_edge);
    let determinant = dot(first_edge, p);
    // Two barycentric coordinates and t, each times `size`.
    let hit = vec3f(dot(offset, p), dot(ray.along, q), dot(second_edge, q)) * sign(determinant);
    let size = abs(determinant);
    let inside = min(min(hit.x, hit.y), size - hit.x - hit.y) >= -BVH_SEAM * size;
    return select(ray.reach, hit.z / max(size, 1e-30), inside && hit.z > 0.0);
}

// Moves `row` on to the triangles of the next leaf that a ray meets, and gives their number; 0 at `end`.
fn bvh_next_leaf(tree: texture_2d<u32>, row: ptr<function, u32>, end: u32, ray: Ray) -> u32 {
    let inverse = 1.0 / select(ray.along, vec3f(1e-20), abs(ray.along) < vec3f(1e-20));
    var triangles: u32;
    loop {
        let low = load_words(tree, *row);
        let high = load_words(tree, *row + 1u);
        let to_low = (bitcast<vec3f>(low.xyz) - ray.start) * inverse;
        let to_high = (bitcast<vec3f>(high.xyz) - ray.start) * inverse;
        let near = min(to_low, to_high);
        let far = max(to_low, to_high);
        let enter = max(max(near.x, near.y), max(near.z, 0.0));
        let leave = min(min(far.x, far.y), min(far.z, ray.reach));
        // The factor keeps rounding from losing a flat box.
        let meets = enter <= leave * 1.000001;
        *row += select(low.w, BVH_NODE_ROWS, meets);
        triangles = select(0u, high.w, meets);
        if triangles > 0u || *row >= end {
            break;
        }
    }
    return triangles;
}

// Whether a ray passes all triangles under the rows from `begin` up to `end`, which are whole subtrees.
fn bvh_clear(tree: texture_2d<u32>, begin: u32, end: u32, ray: Ray) -> bool {
    var row = begin;
    var blocked = false;
    // Boxes and triangles have a loop each, so that neighbouring rays do the same kind of work.
    loop {
        var triangles = bvh_next_leaf(tree, &row, end, ray);
        if triangles == 0u {
            break;
        }
        loop {
            let hit = bvh_crossing(tree, row, ray);
            blocked = hit < ray.reach && bvh_is_solid(ray.start + ray.along * hit, row);
            row += BVH_TRIANGLE_ROWS;
            triangles--;
            if blocked || triangles == 0u {
                break;
            }
        }
        if blocked || row >= end {
            break;
        }
    }
    return row >= end && !blocked;
}
