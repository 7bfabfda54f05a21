// What the render passes share. Each draws one quad a block and collapses those that need no work.
// Updates are numbered, and a block's stamp is the number of the last update that changed it.
// Beside it lies the block's damage: the rectangle around the texels which that update changed.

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
// What a pass needs to know of the atlas, on a level with storeys.
@group(0) @binding(5) var guide: texture_2d<f32>;

// The block that a vertex belongs to.
fn block_of(vertex: u32) -> vec2u {
    let index = vertex / 6u;
    return vec2u(index % canvas.blocks.x, index / canvas.blocks.x);
}

// 0 or 1 on each axis, for a corner of a quad's two triangles.
fn side_of(vertex: u32) -> vec2u {
    var corners = array(vec2u(0u, 0u), vec2u(1u, 0u), vec2u(1u, 1u), vec2u(0u, 0u), vec2u(1u, 1u), vec2u(0u, 1u));
    return corners[vertex % 6u];
}

fn to_clip(uv: vec2f, drawn: bool) -> vec4f {
    return select(vec4f(2.0, 2.0, 0.0, 1.0), vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), drawn);
}

// A corner of a block's quad, in a target whose texels are `shrink` fog texels wide. With `whole`,
// the first quad covers the target.
fn corner_of(vertex: u32, shrink: u32, drawn: bool, whole: bool) -> vec4f {
    let corner = side_of(vertex);
    let at = block_of(vertex) + corner;
    let covered = vec2f((canvas.size + shrink - 1u) / shrink * shrink);
    let inner = select(vec2f(at * BLOCK) / covered, vec2f(1.0), at == canvas.blocks);
    return to_clip(select(inner, vec2f(corner), whole), drawn || whole);
}

fn redraws_all() -> bool {
    return canvas.everything == canvas.stamp;
}

struct TeamVertex {
    @builtin(position) position: vec4f,
    // Where the team's words begin in `bits`.
    @location(0) @interpolate(flat, either) first_word: vec2u,
}

// A corner of the quad over a block's damage, if this update made it, in a target of the fog's size.
fn damage_vertex(vertex: u32, team: u32, stamp: u32, damage: u32) -> TeamVertex {
    let rect = unpack_bytes(damage);
    let texel = block_of(vertex) * BLOCK + select(rect.xy, rect.zw, side_of(vertex) == vec2u(1u));
    let uv = select(vec2f(min(texel, canvas.size)) / vec2f(canvas.size), vec2f(side_of(vertex)), redraws_all());
    let first_word = of_team(team, canvas.blocks * WORDS_IN_BLOCK, vec2u(0u));
    return TeamVertex(to_clip(uv, stamp == canvas.stamp || redraws_all()), first_word);
}

// 1 where the team sees a fragment's texel, else 0.
fn seen_at(in: TeamVertex) -> f32 {
    let texel = vec2u(vec2i(in.position.xy));
    let word = textureLoad(bits, in.first_word + word_of(texel), 0).r;
    return f32(has_bit(word, bit_of(texel)));
}
