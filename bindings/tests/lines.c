// Lines, doors and lights in every engine's convention: lines HALL_VTT
#include "engines.h"
#include <string.h>

#define OPTIONS "{\"origin\": [100, 5, -40], \"cellSize\": 1, \"range\": 12, \"directions\": 90}"

// Plays on `level` with a viewer at (7, 4).
static FoglineGame *new_game(FoglineLevel level) {
    FoglineMap *map = fogline_map_bake_level(&level, engine->axes, OPTIONS);
    FoglineGame *game = map ? fogline_game_new(map, "{\"resolution\": 24}", engine->axes) : NULL;
    FoglineUnit unit = fogline_unit(1, 0, at(7, 0, 4));
    CHECK(game && fogline_game_set_unit(game, &unit));
    fogline_map_free(map);
    return game;
}

static bool sees(FoglineGame *game, float x) {
    bool seen;
    CHECK(fogline_game_settle(game) && fogline_game_can_see(game, 0, at(x, 0, 4), &seen));
    return seen;
}

static void doors(void) {
    FoglineVec3 posts[] = {at(4, 9, 3), at(4, 9, 5)};
    FoglineLine door = fogline_line(FOGLINE_LINE_DOOR, posts, 2);
    door.id = "gate";
    FoglineGame *game = new_game((FoglineLevel){.lines = &door, .line_count = 1, .ground_width = 11.5f, .ground_depth = 8});
    CHECK(!sees(game, 3.9f) && sees(game, 4.1f) && sees(game, 11.4f) && !sees(game, 11.6f));
    CHECK(fogline_game_set_door(game, "gate", true) && sees(game, 1));

    const FoglineLine *list;
    size_t count;
    CHECK(fogline_game_doors(game, &list, &count) && count == 1 && list->flags == FOGLINE_LINE_IS_OPEN && !strcmp(list->id, "gate"));
    CHECK(list->kind == FOGLINE_LINE_DOOR && list->point_count == 2 && is_at(list->points[1], at(4, 0, 5)) && list->height == 3 * metre);
    CHECK(fogline_game_known_doors(game, 1, &list, &count) && count == 1 && list->flags == 0);
    CHECK(fogline_game_lines(game, &list, &count) && fogline_game_set_lines(game, list, count) && sees(game, 1));
    CHECK(!fogline_game_set_door(game, "gaet", true) && strstr(fogline_last_error(), "gaet"));
    fogline_game_free(game);
}

static void kinds(void) {
    FoglineGame *game = new_game((FoglineLevel){.ground_width = 12, .ground_depth = 8});
    FoglineVec3 west[] = {at(4, 0, 0), at(4, 0, 8)}, east[] = {at(9, 0, 0), at(9, 0, 8)};
    FoglineLine lines[] = {fogline_line(FOGLINE_LINE_ONE_WAY, west, 2), fogline_line(FOGLINE_LINE_ONE_WAY, east, 2)};
    CHECK(fogline_game_set_lines(game, lines, 2) && sees(game, 1) && !sees(game, 11));
    lines[0].kind = FOGLINE_LINE_WINDOW;
    lines[0].sill = 1.7f * metre;
    lines[1].height = metre;
    CHECK(fogline_game_set_lines(game, lines, 2) && !sees(game, 1) && sees(game, 11));

    lines[1].kind = 9;
    CHECK(!fogline_game_set_lines(game, lines, 2) && strstr(fogline_last_error(), "line 1: expected a FOGLINE_LINE kind"));
    lines[1] = fogline_line(FOGLINE_LINE_WALL, NULL, 2);
    CHECK(!fogline_game_set_lines(game, lines, 2) && strstr(fogline_last_error(), "line 1: points is NULL"));
    CHECK(!fogline_map_bake_level(NULL, engine->axes, NULL) && !sees(game, 1));
    fogline_game_free(game);
}

static void lights(FoglineFile hall) {
    FoglineGame *game = new_game((FoglineLevel){.files = &hall, .file_count = 1});
    const FoglineLight *list;
    size_t count;
    CHECK(fogline_game_level_lights(game, &list, &count) && count == 1 && is_at(list->position, at(9, 0, 2)) && list->range == 5 * metre);
    CHECK(!sees(game, 1) && fogline_game_set_door(game, "0", true) && sees(game, 1));
    fogline_game_free(game);
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    for (engine = ENGINES; engine < ENGINES + ENGINE_COUNT; engine++) {
        metre = fabsf(engine->x.x);
        printf("axes %u\n", engine->axes);
        doors();
        kinds();
        lights(read_file(arguments[1]));
    }
}
