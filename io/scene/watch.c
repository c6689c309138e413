// NPCs that look at the players they see. Nothing is remembered, so a snapshot of the world holds all of it.
#include "scene/description.h"

#include "wend/read.h"
#include "wend/sense.h"

enum {
    MOST_PLAYERS = 16,
    WATCHING_CONE = 220, // Degrees: from the corner of the eye too.
};

// Lists the first entities that have neither WAYPOINTS nor NOCLIP, and returns how many.
static uint32_t list_players(const wend_world* world, wend_entity players[MOST_PLAYERS]) {
    uint32_t count = 0;
    wend_entity_state state;
    for (uint32_t i = wend_world_get_info(world).fast_count;
         count < MOST_PLAYERS && wend_world_read_entities(world, i, 1, &players[count]) == 1; i++) {
        count += wend_entity_get_state(world, players[count], &state, NULL) == WEND_OK &&
                 (state.flags & (WEND_WAYPOINTS | WEND_NOCLIP)) == 0;
    }
    return count;
}

static wend_status watch(wend_world* world, wend_entity npc, float range, const wend_entity* players, uint32_t count,
                         wend_error* error) {
    const wend_sight_def sight = {.range = range, .cone = WATCHING_CONE};
    for (uint32_t i = 0; i < count; i++) {
        if (wend_entity_sees(world, npc, players[i], &sight)) {
            return wend_entity_look_at(world, npc, players[i], error);
        }
    }
    return wend_entity_is_valid(world, npc) ? wend_entity_look_away(world, npc, error) : WEND_OK;
}

wend_status wend__io_watch_players(wend_scene* scene, wend_error* error) {
    wend_world* world = scene->compiled.world;
    wend_entity players[MOST_PLAYERS];
    uint32_t count = WEND_NO_INDEX;
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < scene->group_count; i++) {
        const wend_scene_group* group = &scene->groups[i];
        for (uint32_t k = 0; group->watch > 0 && k < group->count && status == WEND_OK; k++) {
            count = count == WEND_NO_INDEX ? list_players(world, players) : count;
            status = watch(world, scene->entities[group->first + k], group->watch, players, count, error);
        }
    }
    return status;
}
