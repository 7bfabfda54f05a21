// What calls.test.js does, in every engine's convention: calls F_ZIP DECK_ZIP
#include "engines.h"
#include <string.h>

#define REFUSED(call, cause) CHECK(!(call) && strstr(fogline_last_error(), cause))

enum { WIDTH = 48, HEIGHT = 36 };

static FoglineGame *game;
static size_t count;

static bool is_metres(float length, float metres) {
    return fabsf(length - metres * metre) < 0.001f * metre;
}

static bool sees(float x, float z) {
    bool seen;
    CHECK(fogline_game_unit_can_see(game, 1, at(x, 0, z), &seen));
    return seen;
}

// Unit 1 is between the F's arms. It sees unit 2, and the middle arm hides unit 3.
static void start(FoglineGame *opened) {
    fogline_game_free(game);
    game = opened;
    FoglineUnit units[] = {fogline_unit(1, 0, at(8, 0, 5.5f)), fogline_unit(2, 1, at(20, 0, 5.5f)), fogline_unit(3, 2, at(8, 0, 12))};
    units[0].yaw = 30;
    CHECK(fogline_game_set_units(game, units, 3) && fogline_game_settle(game));
}

static void read_back(void) {
    const char *text;
    CHECK(fogline_game_settings(game, &text) && strstr(text, "48") && fogline_game_set_settings(game, text));
    const FoglineUnit *units;
    CHECK(fogline_game_units(game, &units, &count) && count == 3 && is_at(units[2].position, at(8, 0, 12)));
    CHECK(fogline_game_shown_units(game, 0, &units, &count) && count == 2 && units[1].id == 2);
    CHECK(fogline_game_unit(game, 9, &units) && !units);
    CHECK(fogline_game_move_unit(game, 2, at(19, 7, 6), 40) && fogline_game_unit(game, 2, &units));
    CHECK(is_at(units->position, at(19, 0, 6)) && units->yaw == 40 && units->flags == 0);
    CHECK(fogline_game_move_unit_at(game, 2, at(19, 7, 6), 50) && fogline_game_unit(game, 2, &units));
    CHECK(is_at(units->position, at(19, 7, 6)) && units->yaw == 50 && units->flags == FOGLINE_UNIT_ELEVATED);
    REFUSED(fogline_game_move_unit(game, 9, at(1, 0, 1), 0), "no unit with the id 9");
    const FoglineViewer *viewer;
    CHECK(fogline_game_viewer(game, 1, &viewer) && is_at(viewer->position, at(8, 0, 5.5f)) && viewer->yaw == 30);
    CHECK(is_metres(viewer->range, 15) && is_metres(viewer->eye_height, 1.8f) && fogline_game_viewer(game, 9, &viewer) && !viewer);

    FoglineSenses senses = fogline_senses(), kept;
    senses.radar = 4 * metre;
    senses.flags = FOGLINE_SENSES_CLOAKED;
    CHECK(fogline_game_set_senses(game, 2, &senses) && fogline_game_senses(game, 2, &kept) && !memcmp(&senses, &kept, sizeof kept));
    const uint64_t crate = 5, *blocker;
    CHECK(fogline_game_set_body(game, 1, &crate, NULL) && fogline_game_body(game, 1, &blocker, &text) && *blocker == 5 && !text);
    CHECK(fogline_game_set_body(game, 2, NULL, "hut") && fogline_game_body(game, 2, &blocker, &text) && !blocker && !strcmp(text, "hut"));
    CHECK(fogline_game_body(game, 3, &blocker, &text) && !blocker && !text);

    uint16_t teams;
    uint32_t team;
    CHECK(fogline_game_set_allied(game, 0, 2, true) && fogline_game_teams_of(game, 0, &teams) && teams == 5);
    CHECK(fogline_game_viewpoint(game, &team) && team == 0 && fogline_game_set_viewpoint(game, FOGLINE_SPECTATOR));
    CHECK(fogline_game_viewpoint(game, &team) && team == FOGLINE_SPECTATOR);
    REFUSED(fogline_game_set_viewpoint(game, 16), "0 to 15");
    CHECK(fogline_game_clear_units(game) && fogline_game_units(game, &units, &count) && count == 0);
}

static void one_at_a_time(void) {
    bool found;
    uint64_t smoke;
    const FoglineBlocker crate = {5, at(12, 4, 5.5f), 0, 2 * metre, 3 * metre, 2 * metre, 0};
    CHECK(fogline_game_set_blocker_at(game, &crate) && sees(20, 5.5f) && fogline_game_set_blocker(game, &crate) && !sees(20, 5.5f));
    CHECK(fogline_game_remove_blocker(game, 5, &found) && found && fogline_game_remove_blocker(game, 5, &found) && !found);
    REFUSED(fogline_game_add_smoke_with_id(game, crate.position, false, metre, 3 * metre, 9, NULL), "NULL");
    CHECK(fogline_game_add_smoke_with_id(game, crate.position, true, metre, 3 * metre, 9, &smoke) && sees(20, 5.5f));
    CHECK(fogline_game_add_smoke_with_id(game, crate.position, false, metre, 3 * metre, 9, &smoke) && !sees(20, 5.5f));
    CHECK(fogline_game_remove_blocker(game, smoke, NULL) && sees(20, 5.5f));
    CHECK(fogline_game_add_smoke(game, crate.position, metre, 3 * metre, 9) && !sees(20, 5.5f));
    const FoglineArea gap = {at(9, 0, 8), at(7, 0, 9)};
    CHECK(!sees(8, 12) && fogline_game_add_breach(game, &gap) && sees(8, 12));
    const FoglineFlare *flare;
    CHECK(fogline_game_add_flare(game, 3, at(1, 0, 5), 2 * metre, 3) && fogline_game_update(game, 1, NULL));
    CHECK(fogline_game_flares(game, &flare, &count) && count == 1 && flare->team == 3 && flare->remaining == 2);
    CHECK(is_at(flare->position, at(1, 0, 5)) && is_metres(flare->radius, 2));
}

static void texels(void) {
    FoglineLayout layout;
    int32_t column, row;
    const uint8_t *bytes;
    const size_t seen = 11 * WIDTH + 40, hidden = 24 * WIDTH + 16;
    CHECK(fogline_game_layout(game, &layout) && layout.width == WIDTH && layout.height == HEIGHT);
    CHECK(is_at(add(add(layout.origin, layout.column_step, 40), layout.row_step, 11), at(20, -5, 5.5f)));
    CHECK(fogline_game_texel_at(game, at(20.2f, 0, 5.7f), &column, &row) && column == 40 && row == 11);
    CHECK(fogline_game_texel_at(game, at(-1, 0, 5), &column, &row) && column == -1 && row == -1);
    CHECK(fogline_game_team_sight(game, 0, &bytes, &count) && count == WIDTH * HEIGHT && bytes[seen] == 255 && bytes[hidden] == 0);
    CHECK(fogline_game_explored(game, 0, &bytes, &count) && count == WIDTH * HEIGHT && bytes[seen] == 255 && bytes[hidden] == 0);
    CHECK(fogline_game_explored(game, 7, &bytes, &count) && count == 0);
}

static void answer(void) {
    bool yes;
    FoglineUpdate update;
    const FoglineViewer *viewers;
    const FoglineProbe *probes;
    uint16_t answers[8];
    CHECK(fogline_game_advance(game, 0, &yes) && !yes && fogline_game_request_settle(game) && fogline_game_is_settled(game, &yes) && !yes);
    CHECK(fogline_game_advance(game, 0.25f, &yes) && yes && fogline_game_begin_update(game, &update) && update.seconds == 0.25f && update.view == 1);
    CHECK(fogline_game_viewers(game, &viewers, &count) && count == 3 && is_at(viewers[1].position, at(20, 0, 5.5f)));
    CHECK(fogline_game_probes(game, &probes, &count) && count < 8 && is_metres(probes->target_height, 1) && probes->threshold < 0);
    // The opposite of what the level would say.
    for (size_t index = 0; index < count; index++) answers[index] = is_at(probes[index].position, at(8, 0, 12));
    CHECK(fogline_game_finish_update(game, update.ticket, answers, count - 1, &yes) && !yes);
    CHECK(fogline_game_finish_update(game, update.ticket, answers, count, &yes) && yes && fogline_game_is_settled(game, &yes) && yes);
    const uint64_t *ids;
    CHECK(fogline_game_visible_units(game, 0, &ids, &count) && count == 1 && ids[0] == 3);

    FoglineLayout layout;
    uint8_t all[WIDTH * HEIGHT];
    memset(all, 255, sizeof all);
    CHECK(fogline_game_layout(game, &layout) && fogline_game_mirror_explored(game, 0, &layout, all, sizeof all, &yes) && yes);
    CHECK(fogline_game_is_explored(game, 0, at(1, 0, 5), &yes) && yes);
    layout.origin.x += 1;
    CHECK(fogline_game_mirror_explored(game, 0, &layout, all, sizeof all, &yes) && !yes);
}

static float along(const float row[4], FoglineVec3 p) {
    return row[0] * p.x + row[1] * p.y + row[2] * p.z + row[3];
}

// The sight of the highest piece over a point, as a shader finds it, or -1 where none stands.
static int shell_sight(const FoglineShading *shading, const FoglineShellFrame *frame, FoglineVec3 p) {
    float x = (along(shading->x, p) - frame->origin[0]) / frame->step[0], z = (along(shading->z, p) - frame->origin[2]) / frame->step[2];
    CHECK(x >= 0 && x < frame->width && z >= 0 && z < frame->height);
    uint16_t piece = frame->cells[4 * ((size_t)z * frame->width + (size_t)x)];
    CHECK(piece < frame->piece_rows * FOGLINE_PIECES_ACROSS);
    return piece ? frame->pieces[4 * piece + 2] : -1;
}

static void shade(FoglineMap *deck) {
    FoglineShading shading;
    FoglineShellFrame frame;
    CHECK(fogline_game_set_sight(game, deck) && sees(8, 12));
    const FoglineBlocker huts[] = {{5, at(18, 0, 3), 0, 2 * metre, 4 * metre, 2 * metre, 0}, {6, at(21, 0, 21), 0, 2 * metre, 4 * metre, 2 * metre, 0}};
    CHECK(fogline_game_set_blockers(game, huts, 2) && fogline_game_announce_changes(game));
    CHECK(fogline_game_set_settings(game, "{\"resolution\": 48, \"range\": 15, \"look\": \"outline\"}") && fogline_game_settle(game));
    CHECK(fogline_game_shading(game, &shading) && shading.look == FOGLINE_LOOK_OUTLINE && shading.texel == 0.5f && !shading.reveal_all);
    CHECK(shading.origin[1] == -40 && shading.extent[0] == 24 && shading.covered[0] * shading.covered[1] > 24 * 24);
    CHECK(fogline_game_shell_frame(game, 0, 0, &frame) && frame.changed_count == 1 && frame.changed->width == frame.width);
    CHECK(shell_sight(&shading, &frame, at(18, 4, 3)) == 255 && shell_sight(&shading, &frame, at(21, 4, 21)) == 0);
    CHECK(shell_sight(&shading, &frame, at(18, 0, 16)) == -1);
    CHECK(fogline_game_shell_frame(game, 0, frame.revision, &frame) && frame.changed_count == 0 && !frame.pieces);
}

int main(int argument_count, char **arguments) {
    CHECK(argument_count == 3);
    FoglineFile zip = read_file(arguments[1]);
    FoglineMap *deck = fogline_map_open(arguments[2]);
    REFUSED(fogline_game_open("nowhere.zip", 0), "nowhere.zip");
    REFUSED(fogline_game_from_zip(zip.bytes, zip.length, 99), "axes");
    for (engine = ENGINES; engine < ENGINES + ENGINE_COUNT; engine++) {
        metre = fabsf(engine->x.x);
        printf("axes %u\n", engine->axes);
        start(fogline_game_open(arguments[1], engine->axes));
        texels();
        answer();
        one_at_a_time();
        start(fogline_game_from_zip(zip.bytes, zip.length, engine->axes));
        read_back();
        start(fogline_game_open(arguments[1], engine->axes));
        shade(deck);
    }
}
