// Elevations and the floor lookup in every engine's convention, on terrain under a deck.
#include "engines.h"
#include <math.h>

#define DECK 3

static bool sees_at(FoglineGame *game, FoglineVec3 feet) {
    bool team, unit;
    CHECK(fogline_game_can_see_at(game, 0, feet, &team) && fogline_game_unit_can_see_at(game, 1, feet, &unit) && team == unit);
    return team;
}

static float dot(const float *row, FoglineVec3 p) {
    return row[0] * p.x + row[1] * p.y + row[2] * p.z + row[3];
}

// The sight that a shader finds at a point under or on the deck.
static int fog_at(FoglineGame *game, FoglineVec3 p) {
    FoglineLook look;
    FoglineFloorLookup lookup;
    CHECK(fogline_game_look(game, &look) && fogline_game_floor_lookup(game, &lookup) && lookup.width > 0);
    const float *texels = lookup.texels;
    size_t column = (size_t)((dot(lookup.z, p) - texels[1]) * texels[2]) * (size_t)texels[4] + (size_t)((dot(lookup.x, p) - texels[0]) * texels[2]);
    const float *entry = texels + 4 * (size_t)texels[8 + column];
    while (entry[0] > dot(lookup.y, p)) entry += 8;
    CHECK(dot(look.u, p) < lookup.u_end && dot(look.v, p) < lookup.v_end);
    float u = dot(look.u, p) + entry[4] * lookup.u_per_metre, v = dot(look.v, p) + entry[5] * lookup.v_per_metre;
    const uint8_t *bytes;
    size_t length;
    CHECK(fogline_game_fog(game, 0, false, &bytes, &length) && u > 0 && u < 1 && v > 0 && v < 1);
    return bytes[2 * ((size_t)(v * look.height) * look.width + (size_t)(u * look.width))];
}

static FoglineGame *new_game(void) {
    static const float flat[25 * 25];
    const FoglineVec3 corners[] = {at(4, DECK, 4), at(4, DECK, 16), at(18, DECK, 16), at(18, DECK, 4)};
    const uint32_t windings[2][6] = {{0, 1, 2, 0, 2, 3}, {0, 2, 1, 0, 3, 2}};
    // Front faces run clockwise on the map in these.
    bool clockwise = engine->axes == FOGLINE_AXES_UNITY || engine->axes == FOGLINE_AXES_UNITY_IMAGE || engine->axes == FOGLINE_AXES_GODOT;
    const FoglineObject deck = {"deck", corners, 4, windings[clockwise], 6, NULL};
    const char *options = "{\"origin\": [100, 5, -40], \"cellSize\": 1, \"range\": 12, \"floor\": \"all\"}";
    FoglineMap *map = fogline_map_bake_scene(flat, NULL, 25, 25, &deck, 1, engine->axes, options);
    FoglineGame *game = fogline_game_new(map, "{\"resolution\": 96, \"sigma\": 0, \"range\": 12}", engine->axes);
    fogline_map_free(map);
    return game;
}

static void play(FoglineGame *game) {
    const FoglineVec3 above = at(13.5f, DECK, 10.5f), below = at(13.5f, 0, 10.5f), *points;
    size_t count;
    CHECK(fogline_game_floors(game, above, &points, &count) && count == 2 && is_at(points[0], below) && is_at(points[1], above));

    // Without the flag, a unit's height is passed over.
    FoglineUnit units[] = {fogline_unit(1, 0, at(8, DECK, 10.5f)), fogline_unit(2, 1, above)};
    units[1].flags = FOGLINE_UNIT_ELEVATED;
    CHECK(fogline_game_set_units(game, units, 2) && fogline_game_settle(game));
    CHECK(sees_at(game, below) && !sees_at(game, above) && fog_at(game, below) == 255 && fog_at(game, above) == 0);
    units[0].flags = FOGLINE_UNIT_ELEVATED;
    CHECK(fogline_game_set_units(game, units, 2) && fogline_game_reset_explored(game) && fogline_game_settle(game));
    CHECK(!sees_at(game, below) && sees_at(game, above) && fog_at(game, below) == 0 && fog_at(game, above) == 255);
    bool explored;
    CHECK(fogline_game_is_explored_at(game, 0, above, &explored) && explored);
    CHECK(fogline_game_is_explored(game, 0, above, &explored) && !explored);

    int found = 0;
    CHECK(fogline_game_visible_floor_tiles(game, 1, metre, &points, &count));
    for (size_t index = 0; index < count; index++) found += is_at(points[index], above);
    CHECK(fogline_game_visible_tiles(game, 1, metre, &points, &count));
    for (size_t index = 0; index < count; index++) found += is_at(points[index], above);
    CHECK(found == 2);

    const FoglineBlocker crate = {9, at(11, DECK, 10.5f), 0, metre, 2 * metre, metre, 0}, *known;
    CHECK(fogline_game_set_blockers(game, &crate, 1) && sees_at(game, above));
    CHECK(fogline_game_set_blockers_at(game, &crate, 1) && !sees_at(game, above) && fogline_game_settle(game));
    CHECK(fogline_game_known_blockers(game, 0, &known, &count) && count == 1 && is_at(known->position, crate.position));
    const FoglineUnit *ghost;
    CHECK(fogline_game_ghosts(game, 0, &ghost, &count) && count == 1 && is_at(ghost->position, above) && ghost->flags == FOGLINE_UNIT_ELEVATED);
    const FoglineEvent *events;
    CHECK(fogline_game_take_events(game, &events, &count) && count == 4);
    for (size_t index = 0; index < count; index++) CHECK(is_at(events[index].position, units[events[index].unit - 1].position));
    CHECK(fogline_game_set_blockers(game, NULL, 0) && fogline_game_add_smoke_at(game, crate.position, metre, 2 * metre, 5) && !sees_at(game, above));
    fogline_game_free(game);
}

int main(void) {
    for (engine = ENGINES; engine < ENGINES + ENGINE_COUNT; engine++) {
        metre = fabsf(engine->x.x);
        printf("axes %u\n", engine->axes);
        play(new_game());
    }
}
