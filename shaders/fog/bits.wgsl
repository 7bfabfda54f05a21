// How raw sight is stored: one bit a texel. A word holds 8 x 4 texels, and 4 x 8 words are a block of
// 32 x 32 texels, the unit in which changes are tracked. The 16 teams lie 4 x 4 in one texture.

const WORD = vec2u(8u, 4u);
const BLOCK = 32u;
const WORDS_IN_BLOCK = BLOCK / WORD;
const TEAMS_ACROSS = 4u;

// Where `at` of a team lies in a texture that gives each team `size` texels.
fn of_team(team: u32, size: vec2u, at: vec2u) -> vec2u {
    return vec2u(team % TEAMS_ACROSS, team / TEAMS_ACROSS) * size + at;
}

fn word_of(texel: vec2u) -> vec2u {
    return texel / WORD;
}

// The bit of its word that holds a texel.
fn bit_of(texel: vec2u) -> u32 {
    return texel.x % WORD.x + texel.y % WORD.y * WORD.x;
}

// The texel within a word that a bit stands for.
fn texel_of(bit: u32) -> vec2u {
    return vec2u(bit % WORD.x, bit / WORD.x);
}

fn has_bit(bits: u32, bit: u32) -> bool {
    return ((bits >> bit) & 1u) == 1u;
}

// Four bytes in one word, the first lowest: the rows of a word's texels, or a rectangle in a block as
// its first column and row (xy) and those past its last (zw).
fn pack_bytes(bytes: vec4u) -> u32 {
    return bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u);
}

fn unpack_bytes(word: u32) -> vec4u {
    return vec4u(word, word >> 8u, word >> 16u, word >> 24u) & vec4u(0xffu);
}
