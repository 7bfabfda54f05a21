// What the render passes share. Each draws one quad a block and collapses those that need no work.
// Updates are numbered, and a block's stamp is the number of the last update that changed it.

struct Canvas {
    size: vec2u,
    blocks: vec2u,
    // The number of this update, and of the last one that changed every block.
    stamp: u32,
    everything: u32,
    // A bit for each team that is shown.
    view: u32,
    remembers: u32,
    // Blocks that the blur carries a change over.
    reach: u32,
    // Fog texels on the side of a blurred texel.
    shrink: u32,
    taps: u32,
    // Explored state that is forgotten in this update, from 0 to 1.
    forgotten: f32,
    // Stamps from which a fade still runs, and from which it ran at the last update.
    fading: u32,
    was_fading: u32,
    // How far the running fade has come, from 0 to 1.
    faded: f32,
    center_weight: f32,
    // Offset in texels (x) and weight (y) of each pair of blur taps.
    kernel: array<vec4f, 8>,
}

@group(0) @binding(0) var<uniform> canvas: Canvas;
@group(0) @binding(1) var stamps: texture_2d<u32>;
@group(0) @binding(2) var bits: texture_2d<u32>;
@group(0) @binding(3) var source: texture_2d<f32>;
@group(0) @binding(4) var bilinear: sampler;

// The block that a vertex belongs to.
fn block_of(vertex: u32) -> vec2u {
    let index = vertex / 6u;
    return vec2u(index % canvas.blocks.x, index / canvas.blocks.x);
}

// A corner of a block's quad, in a target whose texels are `shrink` fog texels wide. With `whole`,
// the first quad covers the target.
fn corner_of(vertex: u32, shrink: u32, drawn: bool, whole: bool) -> vec4f {
    let corner = vec2u(0x16u >> (vertex % 6u), 0x34u >> (vertex % 6u)) & vec2u(1u);
    let at = block_of(vertex) + corner;
    let covered = vec2f((canvas.size + shrink - 1u) / shrink * shrink);
    let inner = select(vec2f(at * BLOCK) / covered, vec2f(1.0), at == canvas.blocks);
    let uv = select(inner, vec2f(corner), whole);
    return select(vec4f(2.0, 2.0, 0.0, 1.0), vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), drawn || whole);
}

fn redraws_all() -> bool {
    return canvas.everything == canvas.stamp;
}

// 1 where a team sees a texel, else 0.
fn seen_by(team: u32, texel: vec2u) -> f32 {
    let word = textureLoad(bits, of_team(team, canvas.blocks * TILES_IN_BLOCK, tile_of(texel)), 0).r;
    return f32((word >> bit_of(texel)) & 1u);
}

struct TeamVertex {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) team: u32,
}
