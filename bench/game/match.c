// match.js for the C library: match MAP SETTINGS POSES UNITS TEAMS MOVING BLOCKERS
#define _POSIX_C_SOURCE 199309L
#include "../../bindings/tests/check.h"
#include <time.h>

enum { FRAMES_IN_COST = 3 };

typedef struct {
    float x, z, heading;
} Pose;

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void place(FoglineGame *game, int id, int teams, Pose pose) {
    FoglineUnit unit = fogline_unit((uint64_t)id, (uint32_t)(id % teams), (FoglineVec3){pose.x, 0, pose.z});
    unit.yaw = pose.heading;
    CHECK(fogline_game_set_unit(game, &unit));
}

// As `sizeOf` in scenes.js.
static FoglineBlocker box(int id, Pose pose) {
    float width = (float)(1 + id % 3), height = 1.5f + (float)(id % 4) / 2;
    return (FoglineBlocker){(uint64_t)id, {pose.x, 0, pose.z}, pose.heading, width, height, 2, 0};
}

int main(int count, char **arguments) {
    CHECK(count == 8);
    int units = atoi(arguments[4]), teams = atoi(arguments[5]), moving = atoi(arguments[6]), blockers = atoi(arguments[7]);
    FoglineGame *game = fogline_game_new(fogline_map_open(arguments[1]), arguments[2], FOGLINE_AXES_GLTF);
    FoglineFile file = read_file(arguments[3]);
    FoglineBlocker *boxes = calloc((size_t)blockers + 1, sizeof *boxes);
    const Pose *poses = (const Pose *)file.bytes, *end = poses + file.length / sizeof *poses;
    CHECK(game && boxes);
    for (int id = 0; id < units; id++) place(game, id, teams, poses[id]);

    for (const char *separator = "{\"costs\": ["; poses < end; separator = ", ") {
        double began = milliseconds();
        for (int frame = 0; frame < FRAMES_IN_COST; frame++, poses += units + blockers) {
            const uint8_t *fog;
            const uint64_t *ids;
            const FoglineEvent *events;
            size_t length;
            for (int id = 0; id < moving; id++) place(game, id, teams, poses[id]);
            for (int id = 0; id < blockers; id++) boxes[id] = box(id, poses[units + id]);
            CHECK(fogline_game_set_blockers(game, boxes, (size_t)blockers));
            CHECK(fogline_game_update(game, 1.0f / 60, NULL));
            CHECK(fogline_game_fog(game, 0, false, &fog, &length));
            CHECK(fogline_game_visible_units(game, 0, &ids, &length));
            CHECK(fogline_game_take_events(game, &events, &length));
        }
        printf("%s%f", separator, milliseconds() - began);
    }
    puts("]}");
}
