// Reads a classic FOV map exported by Fogline. The layers must be RGBA8, never sRGB.
// Positions are on the ground axes that fovmap.json names, in the engine's units.
// For GLSL 3.30, or GLSL ES 3.00 with highp floats.

// To bind the texture another way, define these two before this file.
#ifndef FOV_FETCH
uniform highp sampler2DArray fov_layers;
#define FOV_FETCH(at) texelFetch(fov_layers, at, 0)
#define FOV_SIZE textureSize(fov_layers, 0)
#endif

// "map" in fovmap.json.
struct FovMap {
    vec2 origin;
    float cell_size;
    float range;
    int directions;
    float offset;
};

struct FovViewer {
    vec2 position;
    // Of unit length.
    vec2 forward;
    float range;
    // The cone's whole width in degrees; 360 sees all round.
    float angle;
    // The radius that is seen all round, beside the cone.
    float near_radius;
};

float fov_share(vec2 texel, int direction) {
    vec4 shares = FOV_FETCH(ivec3(ivec2(texel), direction / 4));
    return shares[direction % 4];
}

// How far a viewer at `position` sees along the unit vector `toward`.
float fov_distance(FovMap map, vec2 position, vec2 toward) {
    vec2 size = vec2(FOV_SIZE.xy);
    vec2 at = (position - map.origin) / map.cell_size;
    if (any(lessThan(at, vec2(0.0))) || any(greaterThan(at, size))) {
        return 0.0;
    }
    float turn = fract(atan(toward.y, toward.x) / 6.28318531) * float(map.directions);
    vec2 first = floor(at - 0.5);
    float sum = 0.0;
    float total = 0.0;
    for (int index = 0; index < 4; index++) {
        vec2 corner = first + vec2(float(index % 2), float(index / 2));
        vec2 texel = clamp(corner, vec2(0.0), size - 1.0);
        float a = fov_share(texel, int(turn) % map.directions);
        float b = fov_share(texel, (int(turn) + 1) % map.directions);
        // A cell inside a wall holds 0, and is left out.
        if (a > 0.0) {
            float share = mix(a, b, fract(turn));
            vec2 weights = 1.0 - abs(corner + 0.5 - at);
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
bool fov_visible(FovMap map, FovViewer viewer, vec2 spot) {
    float away = distance(spot, viewer.position);
    vec2 toward = away > 1.0e-6 ? (spot - viewer.position) / away : vec2(1.0, 0.0);
    bool in_cone = viewer.angle >= 360.0 || dot(toward, viewer.forward) >= cos(radians(viewer.angle) / 2.0);
    if (away > viewer.range || !(in_cone || away <= viewer.near_radius)) {
        return false;
    }
    float seen = fov_distance(map, viewer.position, toward);
    return seen > 0.0 && away < seen + map.offset;
}
