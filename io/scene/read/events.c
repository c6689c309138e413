// What NPCs report when their scene does not say. Listening has a price on the fast path, so each listens only for
// what can happen to it.
#include "scene/description.h"

static bool route_names_event(const wend_scene* scene, uint32_t route) {
    for (uint32_t i = 0; route != WEND_NO_INDEX && i < scene->routes[route].def.stop_count; i++) {
        if (scene->routes[route].def.stops[i].event != NULL) {
            return true;
        }
    }
    return false;
}

static bool schedule_names_event(const wend_scene* scene, uint32_t schedule) {
    for (uint32_t i = 0; schedule != WEND_NO_INDEX && i < scene->schedules[schedule].slot_count; i++) {
        const wend_scene_slot* slot = &scene->schedules[schedule].slots[i];
        if (slot->place.event != NULL || route_names_event(scene, slot->route)) {
            return true;
        }
    }
    return false;
}

static bool has_door_that_npcs_open(const wend_scene* scene) {
    for (uint32_t i = 0; i < scene->door_count; i++) {
        if (scene->doors[i].def.opens_for_all || scene->doors[i].def.opens_for_count != 0) {
            return true;
        }
    }
    return false;
}

static bool changes_shapes(const wend_scene* scene) {
    for (uint32_t i = 0; i < scene->action_count; i++) {
        if (scene->actions[i].verb == VERB_DEMOLISH) {
            return true;
        }
    }
    return scene->door_count + scene->obstacle_count + scene->platform_count != 0;
}

static wend_event_kinds events_of_places(const wend_scene* scene) {
    const wend_event_kinds of_shapes =
        WEND_EVENT_BLOCKED | WEND_EVENT_REROUTED | WEND_EVENT_DISPLACED | WEND_EVENT_TRAPPED;
    const wend_event_kinds of_links = WEND_EVENT_LINK_ENTERED | WEND_EVENT_LINK_LEFT;
    return (changes_shapes(scene) ? of_shapes : 0) | (scene->link_count + scene->platform_count != 0 ? of_links : 0) |
           (has_door_that_npcs_open(scene) ? WEND_EVENT_DOOR_OPENING | WEND_EVENT_DOOR_SHUTTING : 0) |
           (scene->seats_count != 0 ? WEND_EVENT_QUEUED | WEND_EVENT_PASSED_ON : 0);
}

static wend_event_kinds events_of_behaviours(const wend_scene* scene, uint32_t group) {
    for (uint32_t i = 0; i < scene->action_count; i++) {
        const Verb verb = scene->actions[i].verb;
        if (scene->actions[i].npcs.group == group &&
            (verb == VERB_CHASE || verb == VERB_FLEE || verb == VERB_INVESTIGATE || verb == VERB_FOLLOW)) {
            return WEND_EVENT_REACHED | WEND_EVENT_LOST;
        }
    }
    return 0;
}

wend_event_kinds wend__io_usual_events(const wend_scene* scene, uint32_t index) {
    const wend_scene_group* group = &scene->groups[index];
    const wend_event_kinds of_avoidance =
        (group->flags & WEND_AVOID) != 0 ? WEND_EVENT_BLOCKED | WEND_EVENT_SQUEEZED : 0;
    if (wend__io_is_scripted(scene, index)) {
        return WEND_EVENT_NAMED | WEND_EVENT_BLOCKED | events_of_behaviours(scene, index) | events_of_places(scene) |
               of_avoidance;
    }
    const bool names = route_names_event(scene, group->route) || schedule_names_event(scene, group->schedule);
    const bool can_block = group->join || group->wanders || (group->flags & WEND_NOCLIP) == 0;
    return (names ? WEND_EVENT_NAMED : 0) | (can_block ? WEND_EVENT_BLOCKED : 0) | events_of_places(scene) |
           of_avoidance;
}
