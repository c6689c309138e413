// Moving a scene through time.
//
// Between calls, every action up to and including the world's time has been applied, and no other. So the script has
// no state of its own, and a snapshot of the world is a snapshot of the scene.
#include "scene/description.h"

#include <math.h>

static wend_ticks scene_time(const wend_scene* scene) {
    return wend_world_get_time(scene->compiled.world);
}

// The first action after a time, or the count.
static uint32_t next_action(const wend_scene* scene, wend_ticks time) {
    uint32_t low = 0;
    uint32_t high = scene->action_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (scene->actions[middle].time <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Seconds in a double lose ticks after some weeks, but whole seconds and a fraction each keep them.
static wend_status skip_world_to(wend_world* world, wend_ticks time, wend_error* error) {
    wend_ticks gap = time - wend_world_get_time(world);
    wend_status status = WEND_OK;
    if (wend_ticks_from_seconds(wend_ticks_to_seconds(gap)) != gap) {
        const wend_ticks seconds = gap / WEND_TICKS_PER_SECOND;
        status = wend_world_skip(world, (double)seconds, error);
        gap %= WEND_TICKS_PER_SECOND;
    }
    return status == WEND_OK && gap != 0 ? wend_world_skip(world, wend_ticks_to_seconds(gap), error) : status;
}

// Skips to `end`, and applies the actions from `first` up to then. A `skip` action may put the end off.
static wend_status play_through(wend_scene* scene, uint32_t first, wend_ticks end, wend_error* error) {
    wend_status status = WEND_OK;
    for (uint32_t i = first; i < scene->action_count && scene->actions[i].time <= end && status == WEND_OK; i++) {
        const Action* action = &scene->actions[i];
        end = action->time + action->skip > end ? action->time + action->skip : end;
        status = skip_world_to(scene->compiled.world, action->time, error);
        if (status == WEND_OK) {
            status = wend__io_apply_action(scene, action, error);
        }
    }
    return status == WEND_OK ? skip_world_to(scene->compiled.world, end, error) : status;
}

wend_status wend__io_start_script(wend_scene* scene, wend_error* error) {
    return play_through(scene, 0, 0, error);
}

// The names are copied, since an action may free the route that holds them.
static wend_status gather_events(wend_scene* scene, wend_error* error) {
    const wend_events events = wend_world_get_events(scene->compiled.world);
    for (uint32_t i = 0; i < events.count; i++) {
        wend_event event = events.items[i];
        if (!wend__io_names_keep(&scene->arena, &scene->event_names, event.name)) {
            return FAIL_MEMORY(error);
        }
        event.name = wend__io_names_find(&scene->event_names, event.name)->text;
        if (!wend__io_append(&scene->arena, &scene->gathered, &event, sizeof event)) {
            return FAIL_MEMORY(error);
        }
    }
    return WEND_OK;
}

// Steps to the next action or to `time`, whichever is first.
static wend_status step_part(wend_scene* scene, wend_ticks time, wend_error* error) {
    const uint32_t next = next_action(scene, scene_time(scene));
    const bool acts = next < scene->action_count && scene->actions[next].time <= time;
    wend_status status = wend_world_step_to(scene->compiled.world, acts ? scene->actions[next].time : time, error);
    // The usual step has no action, and leaves its events where they are.
    scene->gathers = scene->gathers || acts;
    if (status == WEND_OK && scene->gathers) {
        status = gather_events(scene, error);
    }
    return status == WEND_OK && acts ? play_through(scene, next, scene_time(scene), error) : status;
}

wend_status wend__io_require_world(const wend_scene* scene, wend_error* error) {
    if (scene == NULL) {
        return FAIL_IN(error, WEND_ERROR_INVALID, NULL, "the scene is null");
    }
    if (scene->compiled.world == NULL) {
        return FAIL_IN(error, WEND_ERROR_INVALID, scene->def.path, "has no world yet; call wend_scene_build_world");
    }
    return WEND_OK;
}

void wend__io_forget_events(wend_scene* scene) {
    scene->gathered.size = 0;
    scene->gathers = false;
}

wend_status wend_scene_step_to(wend_scene* scene, wend_ticks time, wend_error* error) {
    wend_status status = wend__io_require_world(scene, error);
    if (status != WEND_OK) {
        return status;
    }
    // The world would refuse this time too, but only after the script had been played.
    if (time > wend_ticks_from_seconds(INFINITY)) {
        return FAIL_IN(error, WEND_ERROR_LIMIT, NULL, "the clock runs for a century at most, and not to %g s",
                       wend_ticks_to_seconds(time));
    }
    wend__io_forget_events(scene);
    do {
        status = step_part(scene, time, error);
    } while (status == WEND_OK && scene_time(scene) < time);
    return status == WEND_OK ? wend__io_watch_players(scene, error) : status;
}

wend_status wend_scene_skip(wend_scene* scene, double seconds, wend_error* error) {
    const wend_status status = wend__io_require_world(scene, error);
    if (status != WEND_OK) {
        return status;
    }
    if (!(seconds >= 0 && seconds <= MAX_SECONDS)) {
        return FAIL_IN(error, WEND_ERROR_INVALID, NULL, "a skip is from 0 to %d s, not %g", MAX_SECONDS, seconds);
    }
    wend__io_forget_events(scene);
    const wend_ticks now = scene_time(scene);
    return play_through(scene, next_action(scene, now), now + wend_ticks_from_seconds(seconds), error);
}

wend_events wend_scene_get_events(const wend_scene* scene) {
    if (scene == NULL || scene->compiled.world == NULL) {
        return (wend_events){0};
    }
    if (scene->gathers) {
        return (wend_events){scene->gathered.data, COUNT_IN(scene->gathered, wend_event)};
    }
    return wend_world_get_events(scene->compiled.world);
}
