// Lines on the ground with round ends, whose width is measured on the screen.

// In half widths of a wall's stroke: a tick's length, and a dash with and without the gap after it.
const TICK = 7.0;
const DASH_PERIOD = 11.0;
const DASH = 4.0;

struct Stroke {
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    // x: its width, in those of a wall's stroke. y: 1 for dashes. z: 1 for a tick, where `end` is only a direction.
    @location(2) style: vec3f,
    // sRGB, and opacity.
    @location(3) color: vec4f,
}

struct Strip {
    @builtin(position) clip: vec4f,
    // From the start, along the stroke and across it, in pixels.
    @location(0) at: vec2f,
    // Its length and half its width in pixels, and 1 for dashes.
    @location(1) shape: vec3f,
    @location(2) color: vec4f,
}

// Half the width of a wall's stroke, in pixels.
fn stroke_unit() -> f32 {
    return 0.75 * camera.pixel.z;
}

// `point` in NDC, after it has slid towards `other` as far as the near plane if it is behind that.
fn in_front(point: vec4f, other: vec4f) -> vec3f {
    let clip = mix(point, other, select(0.0, point.z / (point.z - other.z), point.z < 0.0));
    return clip.xyz / clip.w;
}

@vertex
fn place_stroke(@builtin(vertex_index) index: u32, stroke: Stroke) -> Strip {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    let first = pulled(stroke.start, 0.3);
    let second = pulled(stroke.end, 0.3);
    let start = in_front(first, second);
    let end = in_front(second, first);
    let way = (end.xy - start.xy) / camera.pixel.xy;
    let along = normalize(way + vec2f(1e-6, 0.0));
    let span = mix(length(way), TICK * stroke_unit(), stroke.style.z);
    let half = stroke.style.x * stroke_unit();
    // One more pixel all round holds the smooth edge.
    let at = vec2f(corner.x * span, 0.0) + (corner * 2.0 - 1.0) * (half + 1.0);
    let ndc = start.xy + (along * at.x + vec2f(-along.y, along.x) * at.y) * camera.pixel.xy;
    let depth = mix(start.z, end.z, corner.x * (1.0 - stroke.style.z));
    let clip = select(vec4f(ndc, depth, 1.0), vec4f(0.0, 0.0, -1.0, 1.0), max(first.z, second.z) < 0.0);
    return Strip(clip, at, vec3f(span, half, stroke.style.y), vec4f(decode(stroke.color.rgb), stroke.color.a));
}

@fragment
fn paint_stroke(in: Strip) -> @location(0) vec4f {
    let period = DASH_PERIOD * stroke_unit();
    let past_dash = abs(in.at.x - period * round(in.at.x / period)) - 0.5 * DASH * stroke_unit();
    let beyond = max(max(-in.at.x, in.at.x - in.shape.x), max(past_dash * in.shape.z, 0.0));
    let cover = saturate(in.shape.y + 0.5 - length(vec2f(beyond, in.at.y)));
    return vec4f(in.color.rgb, 1.0) * cover * in.color.a;
}
