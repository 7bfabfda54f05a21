// Each engine's convention, by its own vectors, which share nothing with the library's table.
#include "check.h"
#include <math.h>

typedef struct {
    uint32_t axes;
    // The map's +X, +Y and +Z, a metre long, as the engine imports the level.
    FoglineVec3 x, y, z;
    // Its forward and its +X at yaw 0, and where a yaw of 90 degrees takes each.
    FoglineVec3 forward, forward_turned, side, side_turned;
    // Whether (b - a) x (c - a), as numbers, points out of a front face.
    bool outward;
} Engine;

static const Engine ENGINES[] = {
    {FOGLINE_AXES_GLTF, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, 1}, true},
    {FOGLINE_AXES_UNITY, {-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 1}, {1, 0, 0}, {1, 0, 0}, {0, 0, -1}, true},
    {FOGLINE_AXES_UNITY_TERRAIN, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 1}, {1, 0, 0}, {1, 0, 0}, {0, 0, -1}, true},
    {FOGLINE_AXES_GODOT, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, -1}, {-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, false},
    {FOGLINE_AXES_UNREAL, {100, 0, 0}, {0, 0, 100}, {0, 100, 0}, {1, 0, 0}, {0, 1, 0}, {1, 0, 0}, {0, 1, 0}, false},
    {FOGLINE_AXES_UNITY_IMAGE, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}, {1, 0, 0}, {1, 0, 0}, {0, 0, -1}, true},
};
enum { ENGINE_COUNT = sizeof ENGINES / sizeof *ENGINES };

static const Engine *engine;
static float metre;

static FoglineVec3 add(FoglineVec3 a, FoglineVec3 b, float times) {
    return (FoglineVec3){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static inline bool is_at(FoglineVec3 a, FoglineVec3 b) {
    FoglineVec3 miss = add(a, b, -1);
    return fabsf(miss.x) + fabsf(miss.y) + fabsf(miss.z) < 0.001f * metre;
}

// A point above the level's corner, which is at (100, 5, -40), in the engine.
static FoglineVec3 at(float x, float y, float z) {
    return add(add(add((FoglineVec3){0, 0, 0}, engine->x, 100 + x), engine->y, 5 + y), engine->z, z - 40);
}
