// Plays the scene that scene.test.js describes: scene MAP SETTINGS SCRIPT FOG_OUT
#include "check.h"
#include <inttypes.h>

int main(int count, char **arguments) {
    CHECK(count == 5);
    FoglineMap *map = fogline_map_open(arguments[1]);
    FoglineGame *game = fogline_game_new(map, (const char *)read_file(arguments[2]).bytes, FOGLINE_AXES_GLTF);
    FILE *script = fopen(arguments[3], "r"), *out = fopen(arguments[4], "wb");
    CHECK(game && script && out);
    char kind;
    float v[7];
    while (fscanf(script, " %c %f %f %f %f %f %f %f", &kind, v, v + 1, v + 2, v + 3, v + 4, v + 5, v + 6) == 8) {
        if (kind == 'u') {
            FoglineUnit unit = fogline_unit((uint64_t)v[0], (uint32_t)v[1], (FoglineVec3){v[2], 0, v[3]});
            unit.yaw = v[4], unit.range = v[5], unit.angle = v[6];
            CHECK(fogline_game_set_unit(game, &unit));
        } else if (kind == 'b') {
            FoglineBlocker blocker = {(uint64_t)v[0], {v[1], 0, v[2]}, v[3], v[4], v[5], v[6], 0};
            CHECK(fogline_game_set_blockers(game, &blocker, 1));
        } else {
            CHECK(fogline_game_settle(game));
        }
    }

    const uint64_t *ids;
    const uint8_t *fog;
    size_t length;
    CHECK(fogline_game_visible_units(game, 0, &ids, &length));
    for (size_t index = 0; index < length; index++) printf("%" PRIu64 " ", ids[index]);
    CHECK(fogline_game_fog(game, 0, false, &fog, &length) && fwrite(fog, 1, length, out) == length);
    fogline_game_free(game);
    fogline_map_free(map);
}
