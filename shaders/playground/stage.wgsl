// Lays one stage of the technique, or the error against traced sight, over the finished picture.
// Colours are sRGB, with premultiplied alpha.

struct Params {
    inverse_view_projection: mat4x4f,
    // The world (x, z) of a texture's corner, then the reciprocal of its size in metres.
    shown_area: vec4f,
    sight_area: vec4f,
    // The camera's position, and the distance that the depth stage draws mid grey.
    eye: vec4f,
    stage: u32,
    errors: u32,
    // Two scalars, since WebGL2 wants a multiple of 16 bytes.
    spare_a: u32,
    spare_b: u32,
}

const STAGE_MAP = 1u;
const STAGE_SIGHT = 2u;
const STAGE_BLURRED = 3u;
const STAGE_DEPTH = 4u;
// Orange and sky blue from Okabe and Ito's palette, which colour-blind people tell apart.
const WRONGLY_SHOWN = vec3f(0.902, 0.624, 0.0);
const WRONGLY_HIDDEN = vec3f(0.337, 0.706, 0.914);

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var depth: texture_2d<f32>;
@group(0) @binding(2) var shown: texture_2d<f32>;
@group(0) @binding(3) var sight: texture_2d<f32>;
@group(0) @binding(4) var traced: texture_2d<f32>;
@group(0) @binding(5) var fog_floors: texture_2d<f32>;
@group(0) @binding(6) var linear: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) ndc: vec2f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let ndc = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Corner(vec4f(ndc, 0.0, 1.0), ndc);
}

fn nearest(size: vec2u, uv: vec2f) -> vec2i {
    return clamp(vec2i(uv * vec2f(size)), vec2i(0), vec2i(size) - 1);
}

// `shift` leads from `world` to its floor's fog.
fn stage_color(world: vec3f, shift: vec2f) -> vec4f {
    let uv = (world.xz + shift - params.shown_area.xy) * params.shown_area.zw;
    if params.stage == STAGE_DEPTH {
        let far = distance(world, params.eye.xyz) / params.eye.w;
        let band = 0.94 + 0.06 * step(0.5, fract(far * 24.0));
        return vec4f(vec3f(band / (1.0 + far * far * far * far)), 1.0);
    }
    // Texel centres give the unfiltered value.
    let size = textureDimensions(shown);
    let center = (vec2f(nearest(size, uv)) + 0.5) / vec2f(size);
    let value = textureSampleLevel(shown, linear, select(center, uv, params.stage == STAGE_BLURRED), 0.0).r;
    // The map's picture is of the ground alone.
    let is_shown = params.stage > STAGE_MAP || (params.stage == STAGE_MAP && all(shift == vec2f(0.0)));
    let cover = select(0.0, 0.82, is_shown);
    return vec4f(vec3f(value), 1.0) * cover;
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    let z = textureLoad(depth, nearest(textureDimensions(depth), corner.ndc * vec2f(0.5, -0.5) + 0.5), 0).r;
    if z >= 1.0 {
        return vec4f(0.0, 0.0, 0.0, f32(params.stage == STAGE_DEPTH));
    }
    let projected = params.inverse_view_projection * vec4f(corner.ndc, z, 1.0);
    let world = projected.xyz / projected.w;
    let shift = fog_floor(world).shifts.xy;
    if params.errors != 0u {
        let texel = nearest(textureDimensions(sight), (world.xz + shift - params.sight_area.xy) * params.sight_area.zw);
        let seen = textureLoad(sight, texel, 0).r > 0.5;
        if seen != (textureLoad(traced, texel, 0).r > 0.5) {
            return vec4f(select(WRONGLY_HIDDEN, WRONGLY_SHOWN, seen), 1.0);
        }
    }
    return stage_color(world, shift);
}
