// The player walks, jumps and crouches, and uses what is ahead: a person, a bed or a door.
#include "game.h"

#include <math.h>

const wend_vec3 PLAYER_START = {-14, 0, 0};

void player_create(Game* game) {
    wend_entity_def def = wend_entity_def_default();
    def.flags = WEND_ODOMETER;
    def.events = WEND_EVENT_TOUCHED;
    def.position = PLAYER_START;
    def.facing = (wend_vec3){0, 0, -1};
    must(wend_entity_create(game->world, &def, &game->player, &error));
}

static void sleep_till_noon(Game* game) {
    const wend_day_time now = wend_world_get_day_time(game->world);
    const double hours = fmod(12 - now.hour + 24, 24);
    must(wend_world_skip(game->world, hours / 24 * now.day_length, &error));
    say(game, "You sleep till noon.");
}

// An open door has no shape for a ray to hit, so doors are found by their place.
static void use_door(Game* game, wend_vec3 feet) {
    for (int i = 0; i < DOOR_COUNT; i++) {
        wend_door_info door;
        must(wend_door_get_info(game->world, game->doors[i], &door, &error));
        if (hypotf((door.bounds.min.x + door.bounds.max.x) / 2 - feet.x, door.bounds.min.z - feet.z) < 2) {
            must(wend_door_set_open(game->world, game->doors[i], !door.open, &error));
        }
    }
}

static void use(Game* game, wend_vec3 feet, wend_vec3 look) {
    const wend_vec3 from = {feet.x, feet.y + 1, feet.z};
    const wend_vec3 to = {feet.x + 2.5F * look.x, feet.y + 0.2F, feet.z + 2.5F * look.z};
    const wend_selection others = {.except = game->player};
    wend_hit hit;
    wend_entity person;
    const bool found = wend_world_cast_ray(game->world, from, to, &others, &hit, &person);
    if (found && person.id != 0) {
        villager_talk(game, person);
    } else if (found && hit.id == STUFF_BED) {
        sleep_till_noon(game);
    } else {
        use_door(game, feet);
    }
}

void player_update(Game* game, const Input* input) {
    // Under a low roof there is no room to stand. The call then fails, and the player stays down.
    wend_body body = wend_body_default();
    body.height = input->crouch ? 1.1F : 1.8F;
    (void)wend_entity_set_body(game->world, game->player, &body, NULL);

    const wend_entity_state player = state_of(game, game->player);
    const float speed = player.body.height < 1.8F ? 1.6F : 4.2F;
    const float up = input->jump && player.grounded ? 4.6F : 0;
    const wend_vec3 velocity = {speed * input->move.x, up, speed * input->move.z};
    must(wend_entity_set_velocity(game->world, game->player, velocity, &error));
    if (input->use) {
        use(game, player.position, input->look);
    }
}
