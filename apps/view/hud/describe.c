#include "view/hud/describe.h"

#include "view/support/text.h"

TimeText describe_hour(double hour) {
    // The allowance keeps a minute that rounding has just missed.
    const int minutes = (int)(hour * 60 + 1e-3);
    TimeText time;
    WRITE(time.text, "%02d:%02d", minutes / 60 % 24, minutes % 60);
    return time;
}

TimeText describe_clock(const wend_world* world) {
    const wend_day_time now = wend_world_get_day_time(world);
    TimeText time;
    WRITE(time.text, "Day %lld, %.5s", (long long)now.day + 1, describe_hour(fmin(now.hour, 23.99)).text);
    return time;
}

TimeText describe_time(const Sim* sim, wend_ticks time) {
    if (sim->has_clock) {
        const wend_day_time now = wend_world_get_day_time(sim->world);
        const double days = wend_ticks_to_seconds(time - wend_world_get_time(sim->world)) / now.day_length;
        return describe_hour(now.hour + 24 * (days - floor(days)));
    }
    TimeText seconds;
    WRITE(seconds.text, "%.1f s", wend_ticks_to_seconds(time));
    return seconds;
}

static const char* activity_name(wend_activity activity) {
    static const char* const names[] = {
        [WEND_ACTIVITY_WALKING] = "walking to",
        [WEND_ACTIVITY_WAITING] = "waiting at",
        [WEND_ACTIVITY_JOINING] = "joining at",
        [WEND_ACTIVITY_FINISHED] = "finished at",
        [WEND_ACTIVITY_BLOCKED] = "blocked before",
        [WEND_ACTIVITY_SEARCHING] = "searching for a way to",
        [WEND_ACTIVITY_PAUSED] = "paused at or before",
        [WEND_ACTIVITY_CHASING] = "chasing",
        [WEND_ACTIVITY_FLEEING] = "fleeing",
        [WEND_ACTIVITY_FOLLOWING] = "following",
        [WEND_ACTIVITY_SEATED] = "seated at",
        [WEND_ACTIVITY_QUEUEING] = "queueing for a seat at",
        [WEND_ACTIVITY_INVESTIGATING] = "investigating, on its way to",
    };
    return (uint32_t)activity < COUNT_OF(names) && names[activity] != NULL ? names[activity] : "near";
}

static void add_activity(const Sim* sim, const wend_entity_state* state, Description* description) {
    const char* activity = activity_name(state->activity);
    const EntityName target = sim_name_entity(sim, state->target);
    const bool has_behaviour = state->activity == WEND_ACTIVITY_CHASING || state->activity == WEND_ACTIVITY_FLEEING ||
                               state->activity == WEND_ACTIVITY_FOLLOWING;
    const wend_scene_link* link = sim_find_link(sim, state->link);
    if (link != NULL) {
        APPEND(description->text, "on the %s '%s'\n", wend_link_kind_name(link->def.kind), link->name);
    } else if (wend_link_is_ledge(state->link)) {
        APPEND(description->text, "dropping from a ledge\n");
    } else if (has_behaviour) {
        APPEND(description->text, "%s %s\n", activity, state->target.id != 0 ? target.text : "a point");
    } else if (state->activity == WEND_ACTIVITY_FREE || state->activity == WEND_ACTIVITY_PUSHED) {
        APPEND(description->text, "%s\n", state->activity == WEND_ACTIVITY_FREE ? "free" : "pushed");
    } else if (state->route.id != 0) {
        APPEND(description->text, "%s stop %u\n", activity, state->stop);
    } else {
        APPEND(description->text, "%s its place\n", activity);
    }
    if (!has_behaviour && state->target.id != 0) {
        APPEND(description->text, "its target is %s\n", target.text);
    }
    PropInfo door;
    if (prop_get_info(sim->world, (Prop){.door = state->door}, &door)) {
        APPEND(description->text, "waiting for '%s' to open\n", door.name);
    }
    if (state->avoiding) {
        APPEND(description->text, "steering round someone\n");
    }
}

static void add_route(const Sim* sim, const wend_entity_state* state, Description* description) {
    static const char* const modes[] = {
        [WEND_ROUTE_LOOP] = "loop", [WEND_ROUTE_PING_PONG] = "ping-pong", [WEND_ROUTE_ONCE] = "once"};
    wend_route_info route;
    if (wend_route_get_info(sim->world, state->route, &route, NULL) != WEND_OK) {
        return;
    }
    APPEND(description->text, "route '%s': %s, %u stops, %.1f m, %s\n", route.name, modes[route.mode], route.stop_count,
           route.length, route.proven ? "proven" : "unproven");
    if (route.barred) {
        APPEND(description->text, "the route is barred\n");
    }
    if (route.lane_count > 1) {
        APPEND(description->text, "lane %u, of %u\n", state->lane % route.lane_count, route.lane_count);
    }
}

static const wend_scene_schedule* find_schedule(const wend_scene* scene, wend_schedule handle) {
    const wend_scene_timetable* timetable = NULL;
    for (uint32_t i = 0; (timetable = wend_scene_get_timetable(scene, i)) != NULL; i++) {
        if (timetable->handle.id == handle.id) {
            return wend_scene_get_schedule(scene, timetable->schedule);
        }
    }
    return NULL;
}

// The present slot and the next.
static void add_schedule(const Sim* sim, const wend_entity_state* state, Description* description) {
    const wend_scene_schedule* schedule = find_schedule(sim->scene, state->schedule);
    if (schedule == NULL || state->slot >= schedule->slot_count) {
        return;
    }
    APPEND(description->text, "schedule '%s': slot %u, of %u\n", schedule->name, state->slot, schedule->slot_count);
    for (uint32_t i = 0; i < 2 && i < schedule->slot_count; i++) {
        const wend_scene_slot* slot = &schedule->slots[(state->slot + i) % schedule->slot_count];
        const wend_scene_route* route = wend_scene_get_route(sim->scene, slot->route);
        const wend_vec3 place = slot->place.position;
        APPEND(description->text, "%s %s ", i == 0 ? "since" : "from", describe_hour(slot->hour).text);
        if (route != NULL) {
            APPEND(description->text, "on '%s'\n", route->def.name);
        } else {
            APPEND(description->text, "at %.1f, %.1f, %.1f\n", place.x, place.y, place.z);
        }
    }
}

static void add_filter(const Sim* sim, const wend_entity_state* state, Description* description) {
    const wend_scene_filter* filter = NULL;
    for (uint32_t i = 0; (filter = wend_scene_get_filter(sim->scene, i)) != NULL; i++) {
        if (filter->handle.id == state->filter.id) {
            APPEND(description->text, "filter '%s'\n", filter->name);
        }
    }
}

// Only the scene's own animations have names.
static void add_animation(const Sim* sim, const wend_entity_state* state, Description* description) {
    const wend_scene_animation* animation = NULL;
    for (uint32_t i = 0; (animation = wend_scene_get_animation(sim->scene, i)) != NULL; i++) {
        if (animation->handle.id == state->animation.id) {
            APPEND(description->text, "playing '%s', image %u\n", animation->name, state->frame);
        }
    }
}

static bool describe_npc(const Sim* sim, wend_entity npc, Description* description) {
    wend_entity_state state;
    if (wend_entity_get_state(sim->world, npc, &state, NULL) != WEND_OK) {
        return false;
    }
    wend_scene_get_npc_name(sim->scene, state.user, description->title, sizeof description->title);
    description->text[0] = '\0';
    add_activity(sim, &state, description);
    add_route(sim, &state, description);
    add_schedule(sim, &state, description);
    add_filter(sim, &state, description);
    add_animation(sim, &state, description);
    APPEND(description->text, "%s, %s%.2f m/s\nat %.2f, %.2f, %.2f",
           (state.flags & WEND_NOCLIP) != 0 ? "noclip" : "collision", (state.flags & WEND_AVOID) != 0 ? "avoid, " : "",
           state.speed, state.position.x, state.position.y, state.position.z);
    return true;
}

static void describe_path_query(const PathQuery* path_query, Description* description) {
    const wend_vec3 from = path_query->ends[0];
    const wend_vec3 to = path_query->ends[1];
    if (path_query->end_count == 1) {
        WRITE(description->title, "Click the goal");
        WRITE(description->text, "from %.2f, %.2f, %.2f", from.x, from.y, from.z);
    } else if (path_query->status == WEND_PATH_OK) {
        WRITE(description->title, "Path of %.2f m", path_query->path.length);
        WRITE(description->text, "%u waypoints, found in %.0f \u00B5s\nfrom %.2f, %.2f, %.2f\nto %.2f, %.2f, %.2f",
              path_query->path.waypoint_count, 1e6 * path_query->seconds, from.x, from.y, from.z, to.x, to.y, to.z);
    } else {
        WRITE(description->title, "No path: %s", wend_path_status_name(path_query->status));
        WRITE(description->text, "%s", path_query->reason);
    }
}

bool describe_marks(const Viewer* viewer, Description* description) {
    if (viewer->path_query.end_count > 0) {
        describe_path_query(&viewer->path_query, description);
        return true;
    }
    return describe_npc(&viewer->sim, viewer->selected, description);
}
