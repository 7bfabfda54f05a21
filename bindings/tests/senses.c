// Hiding and finding in every engine's convention.
#include "engines.h"
#include <string.h>

#define SETTINGS "{\"resolution\": 20, \"range\": 20"

static FoglineGame *game;

// Sets the units anew, as a game does on every frame, and says whether 1 at (2, 4) spots 2 at (12, 4).
static bool spots(void) {
    FoglineUnit units[] = {fogline_unit(1, 0, at(2, 0, 4)), fogline_unit(2, 1, at(12, 0, 4))};
    bool seen;
    CHECK(fogline_game_set_units(game, units, 2) && fogline_game_set_unit(game, units + 1));
    CHECK(fogline_game_settle(game) && fogline_game_is_visible(game, 0, 2, &seen));
    return seen;
}

static bool spots_with(FoglineSenses viewer, FoglineSenses target) {
    CHECK(fogline_game_set_senses(game, 1, &viewer) && fogline_game_set_senses(game, 2, &target));
    return spots();
}

static void senses(void) {
    const FoglineEvent *events;
    const FoglineVec3 *points;
    const uint64_t *ids;
    size_t count;
    CHECK(spots() && fogline_game_seen_by(game, 2, &ids, &count) && count == 1 && *ids == 1);
    CHECK(!fogline_game_take_events_by(game, &events, NULL, &count));
    CHECK(fogline_game_take_events_by(game, &events, &ids, &count) && count == 2 && ids[0] == 3 - events[0].unit);

    FoglineSenses viewer = fogline_senses(), target = fogline_senses();
    target.flags = FOGLINE_SENSES_CLOAKED;
    viewer.detect = 9 * metre;
    viewer.radar = 11 * metre;
    CHECK(!spots_with(viewer, target) && fogline_game_contacts(game, 0, &points, &count) && count == 1 && is_at(*points, at(12, 0, 4)));
    CHECK(fogline_game_take_events_by(game, &events, &ids, &count) && count == 1 && *ids == FOGLINE_NO_UNIT);
    target.jammer = metre;
    CHECK(!spots_with(viewer, target) && fogline_game_contacts(game, 0, &points, &count) && count == 0);
    viewer.detect = 11 * metre;
    CHECK(spots_with(viewer, target));
    viewer.detect = NAN;
    CHECK(!fogline_game_set_senses(game, 1, &viewer) && strstr(fogline_last_error(), "detect") && spots());
    CHECK(!fogline_game_set_senses(game, 9, &target) && strstr(fogline_last_error(), "no unit"));

    FoglineBlocker crate = {.id = 5, .position = at(11, 0, 4), .width = metre, .height = 0.9f * metre, .depth = metre};
    viewer = target = fogline_senses();
    target.target_height = 0.5f * metre;
    CHECK(fogline_game_set_blockers(game, &crate, 1) && !spots_with(viewer, target) && spots_with(viewer, viewer));
    crate.position = at(2, 0, 4);
    crate.height = 3 * metre;
    CHECK(fogline_game_set_blockers(game, &crate, 1) && !spots() && fogline_game_set_body(game, 1, &crate.id, NULL) && spots());
    CHECK(!fogline_game_set_body(game, 1, &crate.id, "hut") && fogline_game_set_body(game, 1, NULL, "hut") && !spots());
    CHECK(fogline_game_set_body(game, 1, NULL, NULL) && fogline_game_set_blockers(game, NULL, 0));
}

static void zones(void) {
    FoglineVec3 corners[] = {at(5, 7, 0), at(8, 7, 0), at(8, 7, 8), at(5, 7, 8)};
    FoglineZone zone = fogline_zone(7, FOGLINE_ZONE_FOREST, corners, 4);
    CHECK(fogline_game_set_zones(game, &zone, 1) && spots());
    zone.depth = metre;
    CHECK(fogline_game_set_zones(game, &zone, 1) && !spots());

    const FoglineZone *list;
    const FoglineRing *rings;
    size_t count;
    CHECK(fogline_game_zones(game, &list, &count) && count == 1 && list->id == 7 && list->kind == FOGLINE_ZONE_FOREST);
    CHECK(list->height == 8 * metre && list->depth == metre && is_at(list->points[2], at(8, 0, 8)));
    CHECK(fogline_game_outline(game, 1, 0.5f * metre, &rings, &count) && count == 1);
    float farthest = 0;
    for (size_t index = 0; index < rings->point_count; index++) farthest = fmaxf(farthest, rings->points[index].x / engine->x.x - 100);
    CHECK(fabsf(farthest - 6) < 0.1f);

    zone.flags = FOGLINE_ZONE_IS_ELEVATED;
    CHECK(fogline_game_set_zones(game, &zone, 1) && spots() && fogline_game_zones(game, &list, &count) && is_at(list->points[2], corners[2]));
    zone.kind = 9;
    CHECK(!fogline_game_set_zones(game, &zone, 1) && strstr(fogline_last_error(), "zone 7: expected a FOGLINE_ZONE kind"));
    CHECK(fogline_game_set_zones(game, NULL, 0));
}

static void lights(void) {
    FoglineLight lamp = {.id = 3, .position = at(12, 9, 6), .range = metre};
    CHECK(fogline_game_set_settings(game, SETTINGS ", \"darkness\": true}") && fogline_game_set_lights(game, &lamp, 1) && !spots());
    lamp.range = 3 * metre;
    const FoglineLight *list;
    size_t count;
    CHECK(fogline_game_set_lights(game, &lamp, 1) && spots() && fogline_game_lights(game, &list, &count));
    CHECK(count == 1 && list->range == lamp.range && is_at(list->position, at(12, 0, 6)));

    FoglineSenses owl = fogline_senses(), none = fogline_senses();
    owl.darkvision = 11 * metre;
    CHECK(fogline_game_set_lights(game, NULL, 0) && spots_with(owl, none) && !spots_with(none, none));
    CHECK(fogline_game_reveal_unit(game, 2, 0, 1) && spots());
}

int main(void) {
    for (engine = ENGINES; engine < ENGINES + ENGINE_COUNT; engine++) {
        metre = fabsf(engine->x.x);
        printf("axes %u\n", engine->axes);
        FoglineLevel level = {.ground_width = 20, .ground_depth = 8};
        FoglineMap *map = fogline_map_bake_level(&level, engine->axes, "{\"origin\": [100, 5, -40], \"cellSize\": 1, \"range\": 20, \"directions\": 90}");
        CHECK(map && (game = fogline_game_new(map, SETTINGS "}", engine->axes)));
        senses();
        zones();
        lights();
        fogline_game_free(game);
        fogline_map_free(map);
    }
}
