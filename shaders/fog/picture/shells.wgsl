// The fog of each piece, a pixel each: sight and explored state at the start of the fade (rg) and at its end (ba).

struct Shells {
    count: u32,
    // Pieces of a later revision are new, and do not fade in.
    lit: u32,
    // How far the last fade had come, from 0 to 1.
    faded: f32,
    padding: u32,
}

const PIECES_ACROSS = 256u;
// A piece's record has its revision, and then its feet, each a texel's x and y in 16 bits.
const RECORD_WORDS = 64u;
const NO_FOOT = 0xffffffffu;

@group(0) @binding(0) var<uniform> shells: Shells;
@group(0) @binding(1) var records: texture_2d<u32>;
@group(0) @binding(2) var raw: texture_2d<f32>;
@group(0) @binding(3) var states: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn keep(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(states, vec2u(position.xy), 0);
}

fn record_word(piece: u32, word: u32) -> u32 {
    return load_words(records, (piece * RECORD_WORDS + word) / 4u)[word % 4u];
}

@fragment
fn light(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2u(position.xy);
    let piece = pixel.y * PIECES_ACROSS + pixel.x;
    if piece >= shells.count {
        return vec4f(0.0);
    }
    var end = vec2f(0.0);
    for (var word = 1u; word < RECORD_WORDS && min(end.x, end.y) < 1.0; word++) {
        let foot = record_word(piece, word);
        if foot == NO_FOOT {
            break;
        }
        end = max(end, textureLoad(raw, vec2u(foot & 0xffffu, foot >> 16u), 0).rg);
    }
    let last = textureLoad(states, pixel, 0);
    return vec4f(select(mix(last.rg, last.ba, shells.faded), end, record_word(piece, 0u) > shells.lit), end);
}
