// A tile of one team's raw sight, and what the level holds under it. A set of its texels is one word.

const ALL = 0xffffffffu;

@group(2) @binding(3) var bits: texture_storage_2d<r32uint, read_write>;

struct Tile {
    at: vec2u,
    team: u32,
    // The centre of its first texel.
    corner: vec2f,
    // Sets of its texels, as `survey` has them.
    ground: u32,
    walls: u32,
    cliffs: u32,
    in_region: u32,
    // What the last update lit. A viewer that has not changed since can light nothing else.
    before: u32,
    region: u32,
    // Metres around it that are free of walls.
    room: f32,
}

// `place` is the tile's column, row and team.
fn load_tile(place: vec3u) -> Tile {
    let facts = textureLoad(survey, place.xy, 0);
    var tile: Tile;
    tile.at = place.xy;
    tile.team = place.z;
    tile.corner = center_of(place.xy * TILE);
    tile.ground = facts.x;
    tile.walls = select(0u, facts.y & ~facts.x, WALLS);
    tile.cliffs = facts.y & facts.x;
    tile.in_region = facts.z;
    tile.before = textureLoad(bits, of_team(place.z, scene.blocks * TILES_IN_BLOCK, place.xy)).r;
    tile.region = facts.w & 0xffffu;
    tile.room = (f32(facts.w >> 16u) - 1.0) / max(scene.column_scale.x, scene.column_scale.y);
    return tile;
}

fn store_tile(tile: Tile, seen: u32) {
    if tile.before != seen {
        textureStore(bits, of_team(tile.team, scene.blocks * TILES_IN_BLOCK, tile.at), vec4u(seen));
        add_damage(tile.team, tile.at, tile.before ^ seen);
    }
}

// The texels that a viewer, or any after it in a list, may light.
fn within_reach(tile: Tile, viewer: Viewer) -> u32 {
    return select(tile.before, ALL, viewer.fresh) & (tile.ground | tile.walls);
}

// The texels of a tile within `metres` of a viewer; none if that is negative.
fn texels_within(tile: Tile, viewer: Viewer, metres: f32) -> u32 {
    let at = (viewer.position - tile.corner) / scene.texel;
    let range = max(metres, -1.0) / scene.texel;
    let across = vec4f(0.0, 1.0, 2.0, 3.0) - at.y;
    let square = range * abs(range) - across * across;
    let half = sqrt(max(square, vec4f(0.0)));
    let first = vec4u(clamp(ceil(at.x - half), vec4f(0.0), vec4f(8.0)));
    let end = vec4u(clamp(floor(at.x + half) + 1.0, vec4f(0.0), vec4f(8.0)));
    let runs = (vec4u(0xffu) << first) & ~(vec4u(0xffu) << end) & vec4u(0xffu);
    let rows = select(runs, vec4u(0u), square < vec4f(0.0));
    return rows.x | (rows.y << 8u) | (rows.z << 16u) | (rows.w << 24u);
}

// The ground texels of a tile that no wall can seal off from a region.
fn joined_in(tile: Tile, region: u32) -> u32 {
    return select(0u, tile.in_region, tile.region == region) | select(0u, tile.cliffs, is_coarse());
}

// The same for a viewer.
fn joined_to(tile: Tile, viewer: Viewer) -> u32 {
    let region = select(viewer.region, scene.open_region, viewer.region == 0u);
    return select(joined_in(tile, region), tile.ground, viewer.source == DISC);
}

// The lowest bit of a word that is not 0, and the texel of a tile that it stands for.
struct Pick {
    bit: u32,
    texel: vec2u,
}

fn pick(texels: u32) -> Pick {
    let index = firstTrailingBit(texels);
    return Pick(1u << index, vec2u(index & 7u, index >> 3u));
}
