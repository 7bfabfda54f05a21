// The level from above, under the fog, with units and the camera's outline.

struct Minimap {
    view_projection: mat4x4f,
    // The level's corner and extent, in x and z; likewise the fog texture's.
    level: vec4f,
    fog: vec4f,
    // Light left in unexplored and in explored ground, then the size of a pixel in uv.
    shade: vec4f,
    // x: height at which the camera's outline is drawn. y: a dot's radius in pixels.
    // z: the height under which the highest floor is shown.
    marks: vec4f,
}

@group(0) @binding(0) var<uniform> minimap: Minimap;
@group(0) @binding(1) var overview: texture_2d<f32>;
@group(0) @binding(2) var fog: texture_2d<f32>;
@group(0) @binding(3) var bilinear: sampler;
@group(0) @binding(4) var fog_floors: texture_2d<f32>;

fn fog_at(xz: vec2f) -> vec2f {
    return textureSampleLevel(fog, bilinear, (xz - minimap.fog.xy) / minimap.fog.zw, 0.0).rg;
}

@fragment
fn ground(in: Corner) -> @location(0) vec4f {
    let at = minimap.level.xy + in.uv * minimap.level.zw;
    let storey = fog_floor(vec3f(at.x, minimap.marks.z, at.y));
    let state = mix(fog_at(at + storey.shifts.xy), fog_at(at + storey.shifts.zw), storey.weight);
    let shade = mix(mix(minimap.shade.x, minimap.shade.y, state.g), 1.0, state.r);
    let backdrop = textureSampleLevel(overview, bilinear, in.uv, 0.0);
    var color = backdrop.rgb * shade;

    let clip = minimap.view_projection * vec4f(at.x, minimap.marks.x, at.y, 1.0);
    let outside = max(abs(clip.x), abs(clip.y)) - clip.w;
    let pixels = abs(outside) / max(length(vec2f(dpdx(outside), dpdy(outside))), 1e-9);
    color = mix(color, vec3f(0.8), saturate(1.0 - pixels) * 0.6);

    let margin = min(in.uv, 1.0 - in.uv) / minimap.shade.zw;
    return display(vec4f(select(color, vec3f(0.12, 0.15, 0.2), min(margin.x, margin.y) < 1.0), backdrop.a));
}

struct Dot {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn place_dot(@builtin(vertex_index) index: u32, @location(5) position: vec4f, @location(8) color: vec4f) -> Dot {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let uv = (position.xz - minimap.level.xy) / minimap.level.zw + corner * minimap.shade.zw * minimap.marks.y;
    return Dot(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), pow(color.rgb, vec3f(2.2)) * 1.3);
}

@fragment
fn paint_dot(in: Dot) -> @location(0) vec4f {
    return display(vec4f(in.color, 1.0));
}
