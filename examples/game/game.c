// The frame: give orders, step the world, and hear what happened.
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

wend_error error;

// For the calls that fail only by a mistake in the game, such as a stop inside a wall.
void must(wend_status status) {
    if (status != WEND_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

void say(Game* game, const char* message) {
    game->message = message;
    game->message_seconds = 3;
}

wend_entity_state state_of(const Game* game, wend_entity entity) {
    wend_entity_state state;
    must(wend_entity_get_state(game->world, entity, &state, &error));
    return state;
}

void game_create(Game* game) {
    *game = (Game){0};
    village_create(game);
    wend_gait_def walk = wend_gait_def_default();
    walk.keep_right = 0.3F;
    must(wend_gait_create(game->world, &walk, &game->walk, &error));
    player_create(game);
    villagers_create(game);
    guards_create(game);
}

void game_update(Game* game, const Input* input, double seconds) {
    player_update(game, input);
    villagers_update(game);
    guards_update(game);
    must(wend_world_step(game->world, seconds, &error));

    const wend_events events = wend_world_get_events(game->world);
    for (uint32_t i = 0; i < events.count; i++) {
        if (events.items[i].kind == WEND_EVENT_TOUCHED) {
            say(game, "\"Mind where you're going!\"");
        } else {
            guard_hear(game, &events.items[i]);
        }
    }
    game->message_seconds -= seconds;
}

void game_destroy(Game* game) {
    wend_world_destroy(game->world);
    wend_navgrid_destroy(game->navgrid);
    wend_level_destroy(game->level);
}
