// One team's explored state. The instance is the team.

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) team: u32) -> TeamVertex {
    let stamp = textureLoad(stamps, of_team(team, canvas.blocks, block_of(index)), 0).r;
    return TeamVertex(corner_of(index, 1u, stamp == canvas.stamp, redraws_all()), team);
}

// Blended by maximum.
@fragment
fn remember(in: TeamVertex) -> @location(0) vec4f {
    return vec4f(seen_by(in.team, vec2u(in.position.xy)));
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
