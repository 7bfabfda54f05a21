// Every engine's convention, on f.map moved to (100, 5, -40): axes F_MAP
#include "engines.h"
#include <math.h>
#include <string.h>

static FoglineVec3 turned(FoglineVec3 from, FoglineVec3 axis, FoglineVec3 axis_turned, float yaw, float metres) {
    float angle = yaw * 3.14159265f / 180;
    return add(add(from, axis, cosf(angle) * metres * metre), axis_turned, sinf(angle) * metres * metre);
}

static bool sees(FoglineGame *game, FoglineVec3 position) {
    bool seen;
    CHECK(fogline_game_can_see(game, 0, position, &seen));
    return seen;
}

static int fog_at(FoglineGame *game, FoglineVec3 p) {
    FoglineLook look;
    const uint8_t *bytes;
    size_t length;
    CHECK(fogline_game_look(game, &look) && fogline_game_fog(game, 0, false, &bytes, &length));
    float u = look.u[0] * p.x + look.u[1] * p.y + look.u[2] * p.z + look.u[3];
    float v = look.v[0] * p.x + look.v[1] * p.y + look.v[2] * p.z + look.v[3];
    CHECK(length == 2 * look.width * look.height && u > 0 && u < 1 && v > 0 && v < 1);
    return bytes[2 * ((size_t)(v * look.height) * look.width + (size_t)(u * look.width))];
}

static void play(FoglineMap *map) {
    FoglineGame *game = fogline_game_new(map, "{\"resolution\": 96, \"sigma\": 0.1}", engine->axes);
    fogline_map_free(map);

    // From between the F's arms. A mirror or a turn of the level changes one of these.
    FoglineUnit units[] = {fogline_unit(1, 0, at(8, 0, 5.5f)), fogline_unit(2, 1, at(20, 0, 5.5f))};
    units[0].range = 14 * metre;
    units[1].yaw = 30;
    CHECK(fogline_game_set_units(game, units, 2) && fogline_game_settle(game));
    const float cases[][3] = {{20, 5.5f, 1}, {18, 10, 1}, {23, 5.5f, 0}, {8, 12, 0}, {2, 5.5f, 0}, {14, 0.7f, 0}};
    for (int index = 0; index < 6; index++) {
        FoglineVec3 point = at(cases[index][0], 0, cases[index][1]);
        CHECK(sees(game, point) == cases[index][2] && fog_at(game, point) == 255 * cases[index][2]);
    }

    // What comes back is in the engine's terms too.
    const FoglineUnit *ghosts;
    size_t count;
    units[0].range = 2 * metre;
    CHECK(fogline_game_set_unit(game, units) && fogline_game_settle(game) && fogline_game_ghosts(game, 0, &ghosts, &count));
    FoglineVec3 miss = add(ghosts->position, units[1].position, -1);
    CHECK(count == 1 && ghosts->yaw == 30 && fabsf(miss.x) + fabsf(miss.y) + fabsf(miss.z) < 0.001f * metre);

    FoglineUnit guard = fogline_unit(1, 0, at(18, 0, 12));
    for (guard.yaw = -60; guard.yaw < 300; guard.yaw += 90) {
        guard.angle = 40;
        CHECK(fogline_game_set_unit(game, &guard) && fogline_game_set_blockers(game, NULL, 0));
        for (int off = 0; off < 360; off += 30) {
            FoglineVec3 point = turned(guard.position, engine->forward, engine->forward_turned, guard.yaw + off, 4);
            CHECK(sees(game, point) == (off == 0));
        }
        // A plank that points away from the guard along its own width hides only what is in line.
        FoglineVec3 middle = turned(guard.position, engine->side, engine->side_turned, guard.yaw, 2.5f);
        FoglineBlocker plank = {9, middle, guard.yaw, 3 * metre, 3 * metre, 0.1f * metre, 0};
        guard.angle = 360;
        CHECK(fogline_game_set_unit(game, &guard) && fogline_game_set_blockers(game, &plank, 1));
        for (int off = -10; off <= 10; off += 10) {
            CHECK(sees(game, turned(guard.position, engine->side, engine->side_turned, guard.yaw + off, 5)) == (off != 0));
        }
    }
    fogline_game_free(game);
}

// The F as the engine holds it: a floor that faces up, and a sheet for each wall.
static FoglineMap *bake_triangles(void) {
    FoglineVec3 corners[16] = {at(0, 0, 0), at(0, 0, 18), at(24, 0, 18), at(24, 0, 0)};
    const float walls[][4] = {{4.5f, 2, 4.5f, 16}, {4, 2.5f, 16, 2.5f}, {4, 8.5f, 12, 8.5f}};
    for (int wall = 0; wall < 3; wall++) {
        const float *w = walls[wall];
        FoglineVec3 sheet[] = {at(w[0], 0, w[1]), at(w[0], 3, w[1]), at(w[2], 3, w[3]), at(w[2], 0, w[3])};
        memcpy(corners + 4 + 4 * wall, sheet, sizeof sheet);
    }
    FoglineVec3 a = add(corners[1], corners[0], -1), b = add(corners[2], corners[0], -1), up = engine->y;
    float along_up = (a.y * b.z - a.z * b.y) * up.x + (a.z * b.x - a.x * b.z) * up.y + (a.x * b.y - a.y * b.x) * up.z;
    const uint32_t windings[2][6] = {{0, 2, 1, 0, 3, 2}, {0, 1, 2, 0, 2, 3}};
    uint32_t indices[24];
    for (uint32_t index = 0; index < 24; index++) {
        indices[index] = index / 6 * 4 + windings[(along_up > 0) == engine->outward][index % 6];
    }
    const char *options = "{\"floor\": \"lowest\", \"cellSize\": 1, \"range\": 16}";
    return fogline_map_bake_triangles(corners, 16, indices, 24, engine->axes, options);
}

// A screen on flat terrain, placed and then moved by matrices in the engine's space.
static void edit(void) {
    const float flat[12 * 12] = {0};
    const FoglineVec3 zero = {0, 0, 0}, foot = at(5, 0, 5), step = add(zero, engine->x, 3);
    const FoglineVec3 corners[] = {add(zero, engine->z, -3), add(zero, engine->z, 3), add(zero, engine->y, 9)};
    const float place[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, foot.x, foot.y, foot.z, 1};
    const float motion[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, step.x, step.y, step.z, 1};
    const FoglineObject screen = {"screen", corners, 3, NULL, 0, place};
    const char *options = "{\"origin\": [100, 5, -40], \"cellSize\": 1, \"range\": 12}";
    FoglineMap *map = fogline_map_bake_scene(flat, NULL, 12, 12, &screen, 1, engine->axes, options);
    FoglineGame *game = fogline_game_new(map, "{\"resolution\": 24, \"range\": 12}", engine->axes);
    FoglineUnit unit = fogline_unit(1, 0, at(2, 0, 5));
    CHECK(fogline_game_set_unit(game, &unit) && sees(game, at(4, 0, 5)) && !sees(game, at(7, 0, 5)));
    CHECK(fogline_game_move_object(game, "screen", motion, NULL) && sees(game, at(7, 0, 5)) && !sees(game, at(9, 0, 5)));

    const FoglinePlacedObject *known;
    size_t count;
    CHECK(fogline_game_settle(game) && fogline_game_known_objects(game, 0, &known, &count) && count == 1);
    FoglineVec3 miss = add((FoglineVec3){known->matrix[12], known->matrix[13], known->matrix[14]}, at(8, 0, 5), -1);
    CHECK(!strcmp(known->name, "screen") && fabsf(miss.x) + fabsf(miss.y) + fabsf(miss.z) < 0.001f * metre);
    CHECK(fogline_game_add_object(game, &screen) && !sees(game, at(7, 0, 5)));
    CHECK(fogline_game_remove_object(game, "screen", NULL) && sees(game, at(9, 0, 5)));
    fogline_game_free(game);
    fogline_map_free(map);
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    FoglineFile file = read_file(arguments[1]);
    for (engine = ENGINES; engine < ENGINES + ENGINE_COUNT; engine++) {
        metre = fabsf(engine->x.x);
        printf("axes %u\n", engine->axes);
        play(fogline_map_bake_files(&file, 1, "{\"origin\": [100, 5, -40], \"cellSize\": 1}"));
        play(bake_triangles());
        edit();
    }
}
