// Reads a classic FOV map exported by Fogline. The layers must be RGBA8, never sRGB.
// Positions are on the ground axes that fovmap.json names, in the engine's units.

// "map" in fovmap.json.
struct FovMap {
    float2 origin;
    float cell_size;
    float range;
    int directions;
    float offset;
};

struct FovViewer {
    float2 position;
    // Of unit length.
    float2 forward;
    float range;
    // The cone's whole width in degrees; 360 sees all round.
    float angle;
    // The radius that is seen all round, beside the cone.
    float near_radius;
};

float fov_share(Texture2DArray<float4> layers, float2 texel, int direction) {
    float4 shares = layers.Load(int4(int2(texel), direction / 4, 0));
    return shares[direction % 4];
}

// How far a viewer at `position` sees along the unit vector `toward`.
float fov_distance(Texture2DArray<float4> layers, FovMap map, float2 position, float2 toward) {
    uint width, height, count;
    layers.GetDimensions(width, height, count);
    float2 size = float2(width, height);
    float2 at = (position - map.origin) / map.cell_size;
    if (any(at < 0.0) || any(at > size)) {
        return 0.0;
    }
    float turn = frac(atan2(toward.y, toward.x) / 6.28318531) * float(map.directions);
    float2 first = floor(at - 0.5);
    float sum = 0.0;
    float total = 0.0;
    for (int index = 0; index < 4; index++) {
        float2 corner = first + float2(float(index % 2), float(index / 2));
        float2 texel = clamp(corner, float2(0.0, 0.0), size - 1.0);
        float a = fov_share(layers, texel, int(turn) % map.directions);
        float b = fov_share(layers, texel, (int(turn) + 1) % map.directions);
        // A cell inside a wall holds 0, and is left out.
        if (a > 0.0) {
            float share = lerp(a, b, frac(turn));
            float2 weights = 1.0 - abs(corner + 0.5 - at);
            float weight = weights.x * weights.y + 1.0e-4;
            // An obstacle is measured from the cell's centre; the range is not.
            float shift = share < 0.999 ? dot(texel + 0.5 - at, toward) * map.cell_size : 0.0;
            sum += weight * (share * map.range + shift);
            total += weight;
        }
    }
    return max(sum / max(total, 1.0e-6), 0.0);
}

// Whether `viewer` sees the ground at `spot`.
bool fov_visible(Texture2DArray<float4> layers, FovMap map, FovViewer viewer, float2 spot) {
    float away = distance(spot, viewer.position);
    float2 toward = away > 1.0e-6 ? (spot - viewer.position) / away : float2(1.0, 0.0);
    bool in_cone = viewer.angle >= 360.0 || dot(toward, viewer.forward) >= cos(radians(viewer.angle) / 2.0);
    if (away > viewer.range || !(in_cone || away <= viewer.near_radius)) {
        return false;
    }
    float seen = fov_distance(layers, map, viewer.position, toward);
    return seen > 0.0 && away < seen + map.offset;
}
