// The places whose ground a bake keeps, where a scene leaves out the rest.
#include "scene/description.h"

static bool add_place(Arena* arena, Buffer* places, wend_vec3 place) {
    return wend__io_append(arena, places, &place, sizeof place);
}

static bool action_has_place(const Action* action) {
    const Verb verb = action->verb;
    return verb == VERB_GO_TO || verb == VERB_GO_NEAR || verb == VERB_WANDER || verb == VERB_TELEPORT ||
           verb == VERB_INVESTIGATE || (verb == VERB_CHASE && action->target == WEND_NO_INDEX);
}

bool wend__io_keep_npc_places(wend_scene* scene) {
    bool kept = true;
    for (uint32_t i = 0; kept && i < scene->group_count; i++) {
        const wend_scene_group* group = &scene->groups[i];
        const bool is_led =
            group->route != WEND_NO_INDEX || group->schedule != WEND_NO_INDEX || wend__io_falls_in(group);
        kept = (!group->wanders || add_place(&scene->arena, &scene->places, group->wander.center)) &&
               (!(group->join || (!is_led && !group->wanders)) ||
                add_place(&scene->arena, &scene->places, group->position));
    }
    for (uint32_t i = 0; kept && i < scene->action_count; i++) {
        const Action* action = &scene->actions[i];
        kept = !action_has_place(action) || add_place(&scene->arena, &scene->places, action->place.position);
    }
    return kept;
}

// Routes are listed only now, since a map's patrols drop to the ground when the level is built.
bool wend__io_list_places(const wend_scene* scene, Arena* arena, Buffer* places) {
    bool listed = scene->places.size == 0 || wend__io_append(arena, places, scene->places.data, scene->places.size);
    for (uint32_t i = 0; i < scene->route_count; i++) {
        const wend_route_def* route = &scene->routes[i].def;
        for (uint32_t k = 0; listed && k < route->stop_count; k++) {
            listed = add_place(arena, places, route->stops[k].position);
        }
    }
    for (uint32_t i = 0; i < scene->schedule_count; i++) {
        const wend_scene_schedule* schedule = &scene->schedules[i];
        for (uint32_t k = 0; listed && k < schedule->slot_count; k++) {
            const wend_scene_slot* slot = &schedule->slots[k];
            listed = slot->route != WEND_NO_INDEX || add_place(arena, places, slot->place.position);
        }
    }
    for (uint32_t i = 0; listed && i < scene->link_count; i++) {
        listed = add_place(arena, places, scene->links[i].def.from) && add_place(arena, places, scene->links[i].def.to);
    }
    return listed;
}
