// Finds where the fog of a world position lies, on a level with storeys: the twin of src/atlas/lookup.rs.
// `fog_floors` is the RGBA32F texture of the floor lookup.

struct FogFloor {
    // Metres from a place to its fog in its own layer (xy), and in one that it fades into on a ramp (zw).
    shifts: vec4f,
    // The second's share.
    weight: f32,
}

fn fog_floor_texel(index: u32) -> vec4f {
    let width = textureDimensions(fog_floors).x;
    return textureLoad(fog_floors, vec2u(index % width, index / width), 0);
}

// The highest floor at or below `world`.
fn fog_floor(world: vec3f) -> FogFloor {
    let frame = fog_floor_texel(0u);
    let count = fog_floor_texel(1u).xy;
    let at = floor((world.xz - frame.xy) * frame.z);
    if !(all(at >= vec2f(0.0)) && all(at < count)) {
        return FogFloor(vec4f(0.0), 0.0);
    }
    let column = u32(at.y * count.x + at.x);
    // A column's floors run from the highest down to the ground, which is below everything.
    var entry = u32(fog_floor_texel(2u + column / 4u)[column % 4u]);
    while fog_floor_texel(entry).x > max(world.y, -1e29) {
        entry += 2u;
    }
    return FogFloor(fog_floor_texel(entry + 1u), fog_floor_texel(entry).y);
}
