// Guards patrol their yard. They chase a trespasser whom they see, search where they lost him, and then go back.
#include "game.h"

void guards_create(Game* game) {
    const wend_stop stops[] = {{.position = {10, 0, -8}, .wait = 2},
                               {.position = {10, 0, -17.5F}},
                               {.position = {22, 0, -17.5F}, .wait = 2},
                               {.position = {22, 0, -8}}};
    wend_route_def patrol = wend_route_def_default();
    patrol.stops = stops;
    patrol.stop_count = 4;

    wend_entity_def def = wend_entity_def_default();
    def.flags |= WEND_SOLID | WEND_AVOID | WEND_ODOMETER;
    def.events = WEND_EVENT_REACHED;
    def.gait = game->walk;
    must(wend_route_create(game->world, &patrol, &def.route, &error));
    for (int i = 0; i < GUARD_COUNT; i++) {
        def.start_distance = 14.0 * i;
        must(wend_entity_create(game->world, &def, &game->guards[i], &error));
    }
}

static void chase(Game* game, wend_entity guard) {
    wend_chase_def def = wend_chase_def_default();
    def.target = game->player;
    def.speed = 3.6F;
    must(wend_entity_chase(game->world, guard, &def, &error));
}

static void search(Game* game, wend_entity guard, wend_vec3 last_seen) {
    wend_investigate_def def = wend_investigate_def_default();
    def.point = last_seen;
    def.radius = 4;
    def.duration = 10;
    must(wend_entity_investigate(game->world, guard, &def, &error));
}

static bool is_in_yard(wend_vec3 feet) {
    return feet.x > YARD.min.x && feet.x < YARD.max.x && feet.z > YARD.min.z && feet.z < YARD.max.z;
}

// A guard's activity is all the state that he needs.
void guards_update(Game* game) {
    const wend_entity_state player = state_of(game, game->player);
    for (int i = 0; i < GUARD_COUNT; i++) {
        const wend_entity guard = game->guards[i];
        const wend_activity activity = state_of(game, guard).activity;
        const bool is_alert = activity == WEND_ACTIVITY_CHASING || activity == WEND_ACTIVITY_INVESTIGATING;
        wend_sight_def sight = wend_sight_def_default();
        sight.cone = activity == WEND_ACTIVITY_CHASING ? 360 : 120;
        sight.range = is_alert || player.body.height > 1.5F ? 12 : 5;
        if (!wend_entity_sees(game->world, guard, game->player, &sight)) {
            if (activity == WEND_ACTIVITY_CHASING) {
                search(game, guard, player.position);
            }
        } else if (is_alert || is_in_yard(player.position)) {
            chase(game, guard);
        }
    }
}

void guard_hear(Game* game, const wend_event* event) {
    if (event->kind == WEND_EVENT_REACHED && event->other.id == game->player.id) {
        say(game, "\"Got you!\" The guards march you home.");
        must(wend_entity_teleport(game->world, game->player, PLAYER_START, &error));
        for (int i = 0; i < GUARD_COUNT; i++) {
            must(wend_entity_return(game->world, game->guards[i], &error));
        }
    }
}
