// Turns each profile into triangles, by joining span i of each direction to span i of the next.
// Directions whose boundaries lie on a line share their triangles, since thin ones rasterise slowly.

// Texels by which an edge may stray from the outline, on average.
const TOLERANCE = 0.25;

struct DrawArguments {
    vertices: atomic<u32>,
    instances: u32,
    first_vertex: u32,
    first_instance: u32,
}

@group(1) @binding(0) var<storage, read_write> draw: DrawArguments;
@group(1) @binding(1) var<storage, read_write> triangles: array<array<vec2f, 3>>;

// One lit span of one direction, as points relative to the viewer. A missing one lies on the rim.
struct Span {
    near: vec2f,
    far: vec2f,
    // Whether the direction has a span beyond this one.
    more: bool,
}

fn span_at(slot: u32, direction: i32, index: i32) -> Span {
    let range = frame.viewers[slot].z;
    let wrapped = select(direction, 0, direction == i32(frame.directions));
    var hidden = Hidden(0.0, 0.0, true);
    var near = 0.0;
    for (var before = 0; before <= index; before++) {
        near = hidden.end;
        if hidden.more {
            hidden = hidden_interval(profile_of(slot), wrapped, before, boundary_step(range));
        } else {
            hidden = Hidden(range, range, false);
        }
    }
    let axis = unit_vector(f32(wrapped) / frame.directions);
    return Span(axis * min(near, range), axis * min(hidden.start + frame.offset, range), hidden.end < range);
}

fn emit_triangle(center: vec2f, a: vec2f, b: vec2f, c: vec2f) {
    let index = atomicAdd(&draw.vertices, 3u) / 3u;
    triangles[index] = array(to_clip(center + a), to_clip(center + b), to_clip(center + c));
}

// Fills between two spans, leaving out a triangle with no area.
fn emit_between(center: vec2f, first: Span, last: Span) {
    if any(first.near != first.far) {
        emit_triangle(center, first.near, first.far, last.far);
    }
    if any(last.near != last.far) && any(first.near != last.near) {
        emit_triangle(center, first.near, last.far, last.near);
    }
}

fn triangle_area(a: vec2f, b: vec2f, c: vec2f) -> f32 {
    return abs(determinant(mat2x2f(b - a, c - a))) * 0.5;
}

// Emits span `index` from one direction to another, and returns whether any has a further span.
// Edges grow until the area between them and the outline is too large (Wall and Danielsson).
fn emit_spans(slot: u32, first: i32, last: i32, index: i32) -> bool {
    let center = frame.viewers[slot].xy;
    var anchor = span_at(slot, first, index);
    var previous = anchor;
    var more = anchor.more;
    var strayed = vec2f(0.0);
    for (var direction = first + 1; direction <= last; direction++) {
        let next = span_at(slot, direction, index);
        strayed.x += triangle_area(anchor.near, previous.near, next.near);
        strayed.y += triangle_area(anchor.far, previous.far, next.far);
        let lengths = vec2f(distance(anchor.near, next.near), distance(anchor.far, next.far));
        if any(strayed > lengths * TOLERANCE) {
            emit_between(center, anchor, previous);
            anchor = previous;
            strayed = vec2f(0.0);
        }
        previous = next;
        more |= next.more;
    }
    emit_between(center, anchor, previous);
    return more;
}

// A workgroup is a viewer, and an invocation a sector.
@compute @workgroup_size(SECTORS)
fn triangulate(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) sector: u32) {
    let ends = vec2i(vec2u(sector, sector + 1u) * u32(frame.directions) / SECTORS);
    var more = true;
    for (var index = 0; index <= INTERVALS && more; index++) {
        more = emit_spans(group.x, ends.x, ends.y, index);
    }
}

@vertex
fn vertex(@location(0) position: vec2f) -> @builtin(position) vec4f {
    return vec4f(position, 0.0, 1.0);
}

@fragment
fn fragment() -> @location(0) vec4f {
    return vec4f(1.0);
}
