// One team's explored state. The instance is the team.

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) team: u32) -> TeamVertex {
    let latest = textureLoad(stamps, of_team(team, canvas.blocks, block_of(index)), 0);
    return damage_vertex(index, team, latest.r, latest.g);
}

// Blended by maximum.
@fragment
fn remember(in: TeamVertex) -> @location(0) vec4f {
    return vec4f(seen_at(in));
}

// Subtracted.
@fragment
fn forget() -> @location(0) vec4f {
    return vec4f(canvas.forgotten);
}

// Carries the state over from another resolution.
@fragment
fn resample(in: TeamVertex) -> @location(0) vec4f {
    let old = textureDimensions(source);
    let scale = f32(max(old.x, old.y)) / f32(max(canvas.size.x, canvas.size.y));
    return textureLoad(source, min(vec2u(in.position.xy * scale), old - 1u), 0);
}

// Carries it over from another atlas. `guide` has the low and high bytes of the column and the row that each texel
// comes from, counted from 1, or else 0.
@fragment
fn carry(in: TeamVertex) -> @location(0) vec4f {
    let bytes = vec4u(round(textureLoad(guide, vec2u(in.position.xy), 0) * 255.0));
    let texel = bytes.xz + bytes.yw * 256u;
    return textureLoad(source, max(texel, vec2u(1u)) - 1u, 0) * f32(texel.x != 0u);
}
