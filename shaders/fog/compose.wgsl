// Sight (r) and explored state (g) of one team that is shown; teams combine by maximum.

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) team: u32) -> TeamVertex {
    let stamp = textureLoad(stamps, block_of(index), 0).r;
    return TeamVertex(corner_of(index, 1u, stamp == canvas.stamp, redraws_all()), team);
}

@fragment
fn compose(in: TeamVertex) -> @location(0) vec4f {
    let texel = vec2u(in.position.xy);
    return vec4f(seen_by(in.team, texel), textureLoad(source, texel, 0).r, 0.0, 1.0);
}

// For a team with no explored state, or when nothing is remembered and so all counts as explored.
@fragment
fn compose_sight(in: TeamVertex) -> @location(0) vec4f {
    let shown = f32((canvas.view >> in.team) & 1u);
    return vec4f(seen_by(in.team, vec2u(in.position.xy)) * shown, f32(1u - canvas.remembers), 0.0, 1.0);
}
