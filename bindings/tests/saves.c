// Loads a match and serves a client in every engine's axes: saves ZIP MATCH SNAPSHOT_OUT
#include "check.h"
#include <string.h>

int main(int count_of_arguments, char **arguments) {
    CHECK(count_of_arguments == 4);
    FoglineFile saved = read_file(arguments[2]);
    for (uint32_t axes = 0; axes <= FOGLINE_AXES_UNITY_IMAGE; axes++) {
        FoglineGame *game = fogline_game_open(arguments[1], axes);
        const uint8_t *bytes, *fog;
        size_t length, count;
        CHECK(!fogline_game_load(game, saved.bytes, 100) && strstr(fogline_last_error(), "cut short"));
        CHECK(fogline_game_load(game, saved.bytes, saved.length));
        CHECK(fogline_game_save(game, &bytes, &length) && length == saved.length && !memcmp(bytes, saved.bytes, length));

        CHECK(fogline_game_snapshot(game, 0, &bytes, &length));
        FILE *out = fopen(arguments[3], "wb");
        CHECK(fwrite(bytes, 1, length, out) == length && fclose(out) == 0);
        FoglineClient *client = fogline_client_new(bytes, length, axes);
        CHECK(client && fogline_game_delta(game, 0, &bytes, &length) && fogline_client_apply(client, bytes, length));
        CHECK(!fogline_client_apply(client, bytes, length) && strstr(fogline_last_error(), "snapshot"));
        CHECK(!fogline_client_new(bytes, length, axes) && !fogline_game_delta(game, FOGLINE_SPECTATOR, &bytes, &length));

        // A client has no ground, so only the height differs.
        const FoglineUnit *ours, *theirs;
        CHECK(fogline_client_units(client, &ours, &count) && count == 1 && ours->id == 1);
        CHECK(fogline_game_ghosts(game, 0, &theirs, &count) && fogline_client_ghosts(client, &ours, &count) && count == 1);
        CHECK(ours->id == 2 && ours->team == 1 && ours->yaw == theirs->yaw && ours->position.x == theirs->position.x);
        CHECK(axes == FOGLINE_AXES_UNREAL ? ours->position.y == theirs->position.y : ours->position.z == theirs->position.z);
        const FoglineVec3 *contacts;
        CHECK(fogline_client_contacts(client, &contacts, &count) && count == 1 && contacts->x == theirs->position.x);

        FoglineLook looks[2];
        FoglineShading shadings[2];
        FoglineFloorLookup floors;
        FoglineFogFrame frame;
        uint32_t team;
        const char *settings;
        CHECK(fogline_game_look(game, looks) && fogline_client_look(client, looks + 1) && !memcmp(looks, looks + 1, sizeof *looks));
        CHECK(fogline_game_shading(game, shadings) && fogline_client_shading(client, shadings + 1));
        CHECK(!memcmp(shadings, shadings + 1, sizeof *shadings));
        CHECK(fogline_client_floor_lookup(client, &floors) && floors.width == 0);
        CHECK(fogline_client_team(client, &team) && team == 0);
        CHECK(fogline_client_settings(client, &settings) && strstr(settings, "\"resolution\": 80"));
        CHECK(fogline_client_update(client, 1) && fogline_client_fog_frame(client, 0, &frame));
        CHECK(fogline_game_fog(game, 0, false, &fog, &length) && length == 2 * frame.width * frame.height);
        CHECK(!memcmp(fog, frame.current, length) && memchr(fog, 255, length));
        fogline_client_free(client);
        fogline_game_free(game);
    }
    return 0;
}
