// Villagers keep one schedule: the field, the tavern, a stroll, the tavern again, and home.
#include "game.h"

#include <math.h>

// What a villager says in each slot of the day.
static const char* const GREETINGS[] = {
    "\"The turnips won't pull themselves.\"",
    "\"Time for a bite. There are only six seats, mind.\"",
    "\"Fine weather for a stroll.\"",
    "\"Keep out of the guards' yard, if you know what's good.\"",
    "\"It's late. Good night.\"",
};

static wend_seats add_benches(Game* game) {
    wend_seat places[6];
    for (int i = 0; i < 6; i++) {
        const float side = i < 3 ? -1 : 1;
        places[i] = (wend_seat){.position = {3 + (float)(i % 3), 0, 11 + 1.1F * side}, .facing = {0, 0, -side}};
    }
    const wend_vec3 queue[] = {{8.5F, 0, 11}, {8.5F, 0, 10}, {8.5F, 0, 9}, {8.5F, 0, 8}};
    wend_seats_def def = wend_seats_def_default();
    def.places = places;
    def.place_count = 6;
    def.queue = queue;
    def.queue_count = 4;
    wend_seats benches;
    must(wend_seats_create(game->world, &def, &benches, &error));
    return benches;
}

static wend_route add_stroll(Game* game) {
    const wend_stop stops[] = {{.position = {-10, 0, 0}, .wait = 6, .spread = 2.5F},
                               {.position = {4, 0, 0}, .wait = 6, .spread = 2.5F}};
    wend_route_def def = wend_route_def_default();
    def.stops = stops;
    def.stop_count = 2;
    wend_route stroll;
    must(wend_route_create(game->world, &def, &stroll, &error));
    return stroll;
}

void villagers_create(Game* game) {
    const wend_stop tavern = {.seats = add_benches(game)};
    const wend_slot slots[] = {
        {.hour = 6.5F, .place = {.position = {-26, 0, 0}, .spread = 4}},
        {.hour = 10, .place = tavern},
        {.hour = 14, .route = add_stroll(game)},
        {.hour = 18, .place = tavern},
        {.hour = 22, .place = {.position = {-13, 0, -11}, .spread = 2.5F}},
    };
    wend_schedule_def day = wend_schedule_def_default();
    day.slots = slots;
    day.slot_count = 5;

    wend_entity_def def = wend_entity_def_default();
    def.flags |= WEND_SOLID | WEND_AVOID | WEND_ODOMETER;
    def.gait = game->walk;
    def.speed_spread = 0.15F;
    must(wend_schedule_create(game->world, &day, &def.schedule, &error));
    for (int i = 0; i < VILLAGER_COUNT; i++) {
        def.seed = (uint64_t)i;
        def.delay = 2.5F * (float)i;
        must(wend_entity_create(game->world, &def, &game->villagers[i], &error));
    }
}

void villager_talk(Game* game, wend_entity villager) {
    const wend_entity_state state = state_of(game, villager);
    if (state.schedule.id == 0) {
        say(game, "\"Move along.\"");
        return;
    }
    must(wend_entity_pause(game->world, villager, &error));
    must(wend_entity_look_at(game->world, villager, game->player, &error));
    say(game, GREETINGS[state.slot]);
}

// A conversation ends when the player walks away.
void villagers_update(Game* game) {
    const wend_vec3 player = wend_entity_get_position(game->world, game->player);
    for (int i = 0; i < VILLAGER_COUNT; i++) {
        const wend_entity_state villager = state_of(game, game->villagers[i]);
        const float distance = hypotf(villager.position.x - player.x, villager.position.z - player.z);
        if (villager.activity == WEND_ACTIVITY_PAUSED && distance > 4) {
            must(wend_entity_resume(game->world, game->villagers[i], &error));
        }
    }
}
