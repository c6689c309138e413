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

wend_event_kinds wend_io_usual_events(const wend_scene* scene, uint32_t index) {
    const wend_scene_group* group = &scene->groups[index];
    if (wend_io_is_scripted(scene, index)) {
        return WEND_EVENT_NAMED | WEND_EVENT_BLOCKED;
    }
    const bool names = route_names_event(scene, group->route) || schedule_names_event(scene, group->schedule);
    const bool can_block = group->join || group->wanders || (group->flags & WEND_NOCLIP) == 0;
    return (names ? WEND_EVENT_NAMED : 0) | (can_block ? WEND_EVENT_BLOCKED : 0);
}
