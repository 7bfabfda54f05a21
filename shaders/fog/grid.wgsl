// How raw sight is stored: one bit a texel. A word is a tile of 8 x 4 texels, and 4 x 8 tiles are a
// block of 32 x 32 texels, the unit in which changes are tracked. The 16 teams lie 4 x 4 in one texture.

const TILE = vec2u(8u, 4u);
const TILES_IN_BLOCK = vec2u(4u, 8u);
const BLOCK = 32u;

// Where `at` of a team lies in a texture that gives each team `size` texels.
fn of_team(team: u32, size: vec2u, at: vec2u) -> vec2u {
    return vec2u(team & 3u, team >> 2u) * size + at;
}

fn tile_of(texel: vec2u) -> vec2u {
    return texel >> vec2u(3u, 2u);
}

// The bit of its tile's word that holds a texel.
fn bit_of(texel: vec2u) -> u32 {
    return (texel.x & 7u) | ((texel.y & 3u) << 3u);
}

// A rectangle of a block's texels in one word: its first column and row (xy), and those past its last (zw).
fn pack_rect(rect: vec4u) -> u32 {
    return rect.x | (rect.y << 8u) | (rect.z << 16u) | (rect.w << 24u);
}

fn unpack_rect(word: u32) -> vec4u {
    return vec4u(word, word >> 8u, word >> 16u, word >> 24u) & vec4u(0xffu);
}

// Where entry `index` of a list lies in the texture that holds it.
fn table_at(index: u32) -> vec2u {
    return vec2u(index & 2047u, index >> 11u);
}
