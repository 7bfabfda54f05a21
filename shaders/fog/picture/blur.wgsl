// One direction of a centred Gaussian. Bit 0 of the instance chooses the vertical, and bit 1 marks
// the last pass, which writes only where the earlier ones have left whole results.

struct BlurVertex {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) axis: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) kind: u32) -> BlurVertex {
    let latest = textureLoad(stamps, block_of(index), 0);
    let stamp = select(latest.b, latest.g, (kind & 2u) != 0u);
    let axis = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), (kind & 1u) != 0u);
    return BlurVertex(corner_of(index, canvas.shrink, stamp == canvas.stamp, redraws_all()), axis);
}

// Averages the fog texels under a blurred texel, four to a tap.
@fragment
fn shrink(in: BlurVertex) -> @location(0) vec4f {
    let taps = min(canvas.shrink / 2u, 16u);
    let corner = floor(in.position.xy);
    let scale = f32(canvas.shrink) / vec2f(canvas.size);
    var sum = vec4f(0.0);
    for (var y = 0u; y < taps; y++) {
        for (var x = 0u; x < taps; x++) {
            let at = corner + (vec2f(vec2u(x, y)) + 0.5) / f32(taps);
            sum += textureSampleLevel(source, bilinear, at * scale, 0.0);
        }
    }
    return sum / f32(taps * taps);
}

fn blurred(in: BlurVertex) -> vec2f {
    let texel = 1.0 / vec2f(textureDimensions(source));
    let center = in.position.xy * texel;
    var sum = textureLoad(source, vec2u(in.position.xy), 0).rg * canvas.center_weight;
    for (var tap = 0u; tap < canvas.taps; tap++) {
        let along = in.axis * texel * canvas.kernel[tap].x;
        let before = textureSampleLevel(source, bilinear, center - along, 0.0).rg;
        let after = textureSampleLevel(source, bilinear, center + along, 0.0).rg;
        sum += (before + after) * canvas.kernel[tap].y;
    }
    return sum;
}

@fragment
fn blur(in: BlurVertex) -> @location(0) vec4f {
    return vec4f(blurred(in), 0.0, 1.0);
}

// The last pass of a normalised convolution. `guide` is the share of the blur's weight that falls on a floor.
@fragment
fn blur_and_normalise(in: BlurVertex) -> @location(0) vec4f {
    return vec4f(blurred(in) / max(textureLoad(guide, vec2u(in.position.xy), 0).r, 1.0 / 255.0), 0.0, 1.0);
}
