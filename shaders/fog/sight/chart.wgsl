// The layer of floors that an invocation works on, and its chart in the atlas. Positions are always the world's, and
// texels the atlas's. With one storey there is only the ground's chart, and nothing need be entered.

const MOST_LAYERS = 64u;

// src/fog/sight/charts.rs fills it.
struct Chart {
    // Where the atlas's corner lies, if this chart is laid on its floors.
    origin: vec2f,
    // Its first and its last texel.
    first: vec2f,
    last: vec2f,
    // World Y of its lowest and its highest floor.
    lowest: f32,
    highest: f32,
    // The shorter side of the columns that its regions are found in.
    column_side: f32,
    // 1 if no obstacle without faces is thin enough for the offset to cross it.
    is_thick: u32,
    layer: u32,
    padding: u32,
}

@group(0) @binding(3) var<uniform> charts: array<Chart, MOST_LAYERS>;
// The height of each texel's floor, where that is stepped or an upper one.
@group(0) @binding(4) var grounds: texture_2d<f32>;

var<private> entered_chart: Chart;

fn enter_layer(layer: u32) {
    if HAS_STOREYS {
        entered_chart = charts[layer];
    }
}

fn chart() -> Chart {
    if HAS_STOREYS {
        return entered_chart;
    }
    return charts[0];
}

fn is_upper() -> bool {
    return HAS_STOREYS && entered_chart.layer != 0u;
}

// Whether every boundary of sight on this layer is a face's shadow.
fn has_only_faces() -> bool {
    return ONLY_FACES && !is_upper();
}

fn center_of(texel: vec2u) -> vec2f {
    return chart().origin + (vec2f(texel) + 0.5) * scene.texel;
}

// The chart's texel that holds a point, or the nearest.
fn texel_at(point: vec2f) -> vec2u {
    return vec2u(clamp((point - chart().origin) / scene.texel, chart().first, chart().last));
}

// World Y of an upper layer's floor; NONE where it has none.
fn upper_floor(point: vec2f) -> f32 {
    let at = floor((point - chart().origin) / scene.texel);
    let within = clamp(at, chart().first, chart().last);
    return select(NONE, textureLoad(grounds, vec2u(within), 0).r, all(at == within));
}

// What targets stand on at a point of a sweep. Where an upper layer has no floor, the height `before` goes on.
fn floor_along(point: vec2f, before: f32) -> f32 {
    if is_upper() {
        let here = upper_floor(point);
        return select(before, here, here > NONE);
    }
    return level_ground(point);
}

// Metres along a ray beyond which an upper layer has no floor in range.
fn end_of_floors(ray: SweepRay) -> f32 {
    let corner = chart().origin - ray.eye.xz;
    let inverse = 1.0 / select(ray.direction, vec2f(1e-12), abs(ray.direction) < vec2f(1e-12));
    let to_first = (corner + chart().first * scene.texel) * inverse;
    let to_last = (corner + (chart().last + 1.0) * scene.texel) * inverse;
    let enter = greatest(vec4f(min(to_first, to_last), 0.0, 0.0));
    let leave = least(vec4f(max(to_first, to_last), ray.range, ray.range));
    let stride = max(scene.texel, chart().column_side);
    var distance = leave;
    while distance >= enter && upper_floor(ray.eye.xz + ray.direction * distance) <= NONE {
        distance -= stride;
    }
    return select(0.0, min(distance + stride, ray.range), distance >= enter);
}
