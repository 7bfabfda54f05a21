// Tracks which texels of each block an update changes, so that the render passes redraw no others.

// A bit for each of a block's columns and rows in which a texel changed. Empty between updates.
struct Damage {
    columns: atomic<u32>,
    rows: atomic<u32>,
}

@group(2) @binding(4) var stamps: texture_storage_2d<rg32uint, write>;
@group(2) @binding(6) var<storage, read_write> damage: array<Damage>;

fn damage_index(team: u32, block: vec2u) -> u32 {
    return (team * scene.blocks.y + block.y) * scene.blocks.x + block.x;
}

// Notes that `texels` of a tile changed.
fn add_damage(team: u32, tile: vec2u, texels: u32) {
    let rows = (vec4u(texels) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(0xffu);
    let changed_rows = select(vec4u(0u), vec4u(1u, 2u, 4u, 8u), rows != vec4u(0u));
    let corner = tile % TILES_IN_BLOCK * TILE;
    let index = damage_index(team, tile / TILES_IN_BLOCK);
    atomicOr(&damage[index].columns, (rows.x | rows.y | rows.z | rows.w) << corner.x);
    atomicOr(&damage[index].rows, (changed_rows.x | changed_rows.y | changed_rows.z | changed_rows.w) << corner.y);
}

// Stamps a block that changed with this update's number and the rectangle around its damage.
fn stamp_damage(team: u32, block: vec2u) {
    let index = damage_index(team, block);
    let changed = vec2u(atomicExchange(&damage[index].columns, 0u), atomicExchange(&damage[index].rows, 0u));
    if changed.x != 0u {
        let rect = pack_rect(vec4u(firstTrailingBit(changed), firstLeadingBit(changed) + 1u));
        textureStore(stamps, of_team(team, scene.blocks, block), vec4u(scene.stamp, rect, 0u, 0u));
    }
}
