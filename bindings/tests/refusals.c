// Bad calls fail with a message, and leave the game as it was: refusals F_MAP
#include "check.h"
#include <math.h>
#include <string.h>

#define REFUSED(call, cause) CHECK(!(call) && strstr(fogline_last_error(), cause))

int main(int count, char **arguments) {
    CHECK(count == 2);
    FoglineFile file = read_file(arguments[1]);
    const float flat[4] = {0};
    const FoglineVec3 corner = {0, 0, 0};
    const uint32_t beyond[] = {0, 0, 7};
    REFUSED(fogline_map_open(NULL), "path is NULL");
    REFUSED(fogline_map_open("\xff"), "UTF-8");
    REFUSED(fogline_map_open(arguments[1]), "not a map");
    REFUSED(fogline_map_from_zip(file.bytes, file.length), "zip");
    REFUSED(fogline_map_from_zip(NULL, 9), "NULL");
    REFUSED(fogline_map_bake_files(&file, 1, "{"), "not JSON");
    REFUSED(fogline_map_bake_files(&file, 1, "{\"rnage\": 5}"), "rnage");
    REFUSED(fogline_map_bake_heights(flat, UINT32_MAX, UINT32_MAX, NULL), "over the limit");
    REFUSED(fogline_map_bake_walls(flat, 0, 0, NULL), "0");
    REFUSED(fogline_map_bake_triangles(&corner, 1, beyond, 3, FOGLINE_AXES_GODOT, NULL), "7");
    const FoglineObject torn = {"torn", &corner, 1, beyond, 3, NULL}, nameless = {NULL, &corner, 1, NULL, 0, NULL};
    REFUSED(fogline_map_bake_scene(flat, NULL, 2, 2, &torn, 1, 0, NULL), "\"torn\": a triangle uses vertex 7");
    REFUSED(fogline_map_bake_scene(NULL, NULL, 2, 2, NULL, 0, 0, NULL), "no triangles");

    FoglineMap *map = fogline_map_bake_files(&file, 1, "{\"cellSize\": 1}");
    REFUSED(fogline_game_new(NULL, NULL, 0), "map is NULL");
    REFUSED(fogline_game_new(map, NULL, 99), "axes");
    REFUSED(fogline_game_new(map, "{\"sigma\": 99}", 0), "sigma");
    REFUSED(fogline_game_new(map, "{\"version\": 99}", 0), "update Fogline");

    FoglineGame *game = fogline_game_new(map, "{\"resolution\": 48}", FOGLINE_AXES_GLTF);
    FoglineUnit units[] = {fogline_unit(1, 0, (FoglineVec3){8, 0, 5}), fogline_unit(2, 1, (FoglineVec3){12, 0, 5})};
    CHECK(fogline_game_set_units(game, units, 2));
    units[1].range = NAN;
    const FoglineArea nowhere = {{NAN, 0, 0}, {1, 0, 1}};
    const uint64_t *ids;
    size_t seen;
    float cover;
    REFUSED(fogline_game_set_units(game, units, 2), "unit 2: range");
    REFUSED(fogline_game_set_units(game, units, SIZE_MAX), "cannot be in memory");
    REFUSED(fogline_game_set_unit(game, NULL), "unit is NULL");
    REFUSED(fogline_game_set_allied(game, 0, 256, true), "0 to 15");
    REFUSED(fogline_game_set_breaches(game, &nowhere, 1), "not a rectangle");
    REFUSED(fogline_game_load_explored(game, file.bytes, file.length), "other kind of file");
    REFUSED(fogline_game_cover(game, 1, 3, &cover), "no unit with the id 3");
    REFUSED(fogline_game_visible_units(game, 0, NULL, &seen), "NULL");
    REFUSED(fogline_game_add_object(game, &nameless), "name is NULL");
    REFUSED(fogline_game_move_object(game, "a", NULL, NULL), "motion is NULL");
    REFUSED(fogline_game_set_terrain(game, 0, 0, flat, 2, 2), "no terrain");
    REFUSED(fogline_game_update(NULL, 1, NULL), "game is NULL");
    CHECK(fogline_game_update(game, NAN, NULL) && fogline_game_visible_units(game, 0, &ids, &seen));
    CHECK(seen == 1 && ids[0] == 2);

    fogline_game_free(game);
    fogline_game_free(NULL);
    fogline_map_free(map);
    fogline_map_free(NULL);
}
