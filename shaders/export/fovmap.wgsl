// Reads a classic FOV map exported by Fogline. The layers must be rgba8unorm, never sRGB.
// Positions are on the ground axes that fovmap.json names, in the engine's units.

// "map" in fovmap.json.
struct FovMap {
    origin: vec2f,
    cell_size: f32,
    range: f32,
    directions: i32,
    offset: f32,
}

struct FovViewer {
    position: vec2f,
    // Of unit length.
    forward: vec2f,
    range: f32,
    // The cone's whole width in degrees; 360 sees all round.
    angle: f32,
    // The radius that is seen all round, beside the cone.
    near_radius: f32,
}

fn fov_share(layers: texture_2d_array<f32>, texel: vec2i, direction: i32) -> f32 {
    return textureLoad(layers, texel, direction / 4, 0)[direction % 4];
}

// How far a viewer at `position` sees along the unit vector `toward`.
fn fov_distance(layers: texture_2d_array<f32>, map: FovMap, position: vec2f, toward: vec2f) -> f32 {
    let size = vec2f(textureDimensions(layers));
    let at = (position - map.origin) / map.cell_size;
    if any(at < vec2f(0.0)) || any(at > size) {
        return 0.0;
    }
    let turn = fract(atan2(toward.y, toward.x) / 6.28318531) * f32(map.directions);
    let first = floor(at - 0.5);
    var sum = 0.0;
    var total = 0.0;
    for (var index = 0; index < 4; index++) {
        let corner = first + vec2f(f32(index % 2), f32(index / 2));
        let texel = clamp(corner, vec2f(0.0), size - 1.0);
        let a = fov_share(layers, vec2i(texel), i32(turn) % map.directions);
        let b = fov_share(layers, vec2i(texel), (i32(turn) + 1) % map.directions);
        // A cell inside a wall holds 0, and is left out.
        if a > 0.0 {
            let share = mix(a, b, fract(turn));
            let weights = 1.0 - abs(corner + 0.5 - at);
            let weight = weights.x * weights.y + 1.0e-4;
            // An obstacle is measured from the cell's centre; the range is not.
            let shift = select(0.0, dot(texel + 0.5 - at, toward) * map.cell_size, share < 0.999);
            sum += weight * (share * map.range + shift);
            total += weight;
        }
    }
    return max(sum / max(total, 1.0e-6), 0.0);
}

// Whether `viewer` sees the ground at `spot`.
fn fov_visible(layers: texture_2d_array<f32>, map: FovMap, viewer: FovViewer, spot: vec2f) -> bool {
    let away = distance(spot, viewer.position);
    let toward = select(vec2f(1.0, 0.0), (spot - viewer.position) / max(away, 1.0e-6), away > 1.0e-6);
    let in_cone = viewer.angle >= 360.0 || dot(toward, viewer.forward) >= cos(radians(viewer.angle) / 2.0);
    if away > viewer.range || !(in_cone || away <= viewer.near_radius) {
        return false;
    }
    let seen = fov_distance(layers, map, viewer.position, toward);
    return seen > 0.0 && away < seen + map.offset;
}
