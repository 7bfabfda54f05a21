// Sight (r) and explored state (g) of one team that is shown; teams combine by maximum.

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) team: u32) -> TeamVertex {
    let latest = textureLoad(stamps, block_of(index), 0);
    return damage_vertex(index, team, latest.r, latest.a);
}

@fragment
fn compose(in: TeamVertex) -> @location(0) vec4f {
    return vec4f(seen_at(in), textureLoad(source, vec2i(in.position.xy), 0).r, 0.0, 1.0);
}

// For a team with no explored state, or when nothing is remembered and so all counts as explored.
@fragment
fn compose_sight(in: TeamVertex) -> @location(0) vec4f {
    return vec4f(select(seen_at(in), 0.0, canvas.view == 0u), f32(canvas.remembers == 0u), 0.0, 1.0);
}
