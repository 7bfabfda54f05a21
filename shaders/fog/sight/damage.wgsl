// Tracks which texels of each block an update changes, so that the render passes redraw no others.

// A bit for each of a block's columns and rows in which a texel changed. Empty between updates.
struct Damage {
    columns: atomic<u32>,
    rows: atomic<u32>,
}

@group(2) @binding(4) var stamps: texture_storage_2d<rg32uint, write>;
@group(2) @binding(6) var<storage, read_write> damage: array<Damage>;

fn damage_index(block: Place) -> u32 {
    return (block.team * scene.blocks.y + block.at.y) * scene.blocks.x + block.at.x;
}

// Notes that `texels` of a word changed.
fn add_damage(word: Place, texels: u32) {
    let rows = unpack_bytes(texels);
    let changed_rows = select(vec4u(0u), vec4u(1u, 2u, 4u, 8u), rows != vec4u(0u));
    let corner = word.at % WORDS_IN_BLOCK * WORD;
    let index = damage_index(Place(word.at / WORDS_IN_BLOCK, word.team));
    atomicOr(&damage[index].columns, (rows.x | rows.y | rows.z | rows.w) << corner.x);
    atomicOr(&damage[index].rows, (changed_rows.x | changed_rows.y | changed_rows.z | changed_rows.w) << corner.y);
}

// Stamps a block that changed with this update's number and the rectangle around its damage.
fn stamp_damage(block: Place) {
    let index = damage_index(block);
    let changed = vec2u(atomicExchange(&damage[index].columns, 0u), atomicExchange(&damage[index].rows, 0u));
    if changed.x != 0u {
        let rect = pack_bytes(vec4u(firstTrailingBit(changed), firstLeadingBit(changed) + 1u));
        textureStore(stamps, of_team(block.team, scene.blocks, block.at), vec4u(scene.stamp, rect, 0u, 0u));
    }
}
