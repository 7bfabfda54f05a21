// Before an update overwrites the blurred fog, what is on screen becomes the start of the next fade.
// Blended by alpha into the start of the last one.

struct FadeVertex {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) share: f32,
}

// Instance 1 copies everything.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) copies: u32) -> FadeVertex {
    let stamp = textureLoad(stamps, block_of(index), 0).g;
    let share = select(1.0, canvas.faded, stamp >= canvas.fading && copies == 0u);
    return FadeVertex(corner_of(index, canvas.shrink, stamp >= canvas.was_fading, copies == 1u), share);
}

@fragment
fn fade(in: FadeVertex) -> @location(0) vec4f {
    return vec4f(textureLoad(source, vec2u(in.position.xy), 0).rg, 0.0, in.share);
}
