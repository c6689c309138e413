#include "view/describe.h"

#include "view/layers.h"

#include <stdio.h>
#include <string.h>

#define WRITE(array, ...) (void)snprintf(array, sizeof(array), __VA_ARGS__)
#define APPEND(array, ...) (void)snprintf((array) + strlen(array), sizeof(array) - strlen(array), __VA_ARGS__)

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

TimeText describe_time(const Stage* stage, wend_ticks time) {
    if (stage->has_clock) {
        const wend_day_time now = wend_world_get_day_time(stage->world);
        const double days = wend_ticks_to_seconds(time - wend_world_get_time(stage->world)) / now.day_length;
        return describe_hour(now.hour + 24 * (days - floor(days)));
    }
    TimeText seconds;
    WRITE(seconds.text, "%.1f s", wend_ticks_to_seconds(time));
    return seconds;
}

static const char* activity_name(wend_activity activity) {
    static const char* const names[] = {
        [WEND_ACTIVITY_WALKING] = "walking to",         [WEND_ACTIVITY_WAITING] = "waiting at",
        [WEND_ACTIVITY_JOINING] = "joining at",         [WEND_ACTIVITY_FINISHED] = "finished at",
        [WEND_ACTIVITY_BLOCKED] = "blocked before",     [WEND_ACTIVITY_SEARCHING] = "searching for a way to",
        [WEND_ACTIVITY_PAUSED] = "paused at or before",
    };
    return (uint32_t)activity < COUNT_OF(names) ? names[activity] : "near";
}

static void add_route(const Stage* stage, const wend_entity_state* state, Description* description) {
    static const char* const modes[] = {
        [WEND_ROUTE_LOOP] = "loop", [WEND_ROUTE_PING_PONG] = "ping-pong", [WEND_ROUTE_ONCE] = "once"};
    wend_route_info route;
    if (wend_route_get_info(stage->world, state->route, &route, NULL) != WEND_OK) {
        return;
    }
    APPEND(description->text, "route '%s': %s, %u stops, %.1f m, %s\n", route.name, modes[route.mode], route.stop_count,
           route.length, route.proven ? "proven" : "unproven");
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
static void add_schedule(const Stage* stage, const wend_entity_state* state, Description* description) {
    const wend_scene_schedule* schedule = find_schedule(stage->scene, state->schedule);
    if (schedule == NULL || state->slot >= schedule->slot_count) {
        return;
    }
    APPEND(description->text, "schedule '%s': slot %u, of %u\n", schedule->name, state->slot, schedule->slot_count);
    for (uint32_t i = 0; i < 2 && i < schedule->slot_count; i++) {
        const wend_scene_slot* slot = &schedule->slots[(state->slot + i) % schedule->slot_count];
        const wend_scene_route* route = wend_scene_get_route(stage->scene, slot->route);
        const wend_vec3 place = slot->place.position;
        APPEND(description->text, "%s %s ", i == 0 ? "since" : "from", describe_hour(slot->hour).text);
        if (route != NULL) {
            APPEND(description->text, "on '%s'\n", route->def.name);
        } else {
            APPEND(description->text, "at %.1f, %.1f, %.1f\n", place.x, place.y, place.z);
        }
    }
}

// Only the scene's own have names.
static void add_animation(const Stage* stage, const wend_entity_state* state, Description* description) {
    const wend_scene_animation* animation = NULL;
    for (uint32_t i = 0; (animation = wend_scene_get_animation(stage->scene, i)) != NULL; i++) {
        if (animation->handle.id == state->animation.id) {
            APPEND(description->text, "playing '%s', image %u\n", animation->name, state->frame);
        }
    }
}

static bool describe_npc(const Stage* stage, wend_entity npc, Description* description) {
    wend_entity_state state;
    if (wend_entity_get_state(stage->world, npc, &state, NULL) != WEND_OK) {
        return false;
    }
    wend_scene_get_npc_name(stage->scene, state.user, description->title, sizeof description->title);
    if (state.activity == WEND_ACTIVITY_FREE) {
        WRITE(description->text, "free\n");
    } else if (state.route.id != 0) {
        WRITE(description->text, "%s stop %u\n", activity_name(state.activity), state.stop);
    } else {
        WRITE(description->text, "%s its place\n", activity_name(state.activity));
    }
    add_route(stage, &state, description);
    add_schedule(stage, &state, description);
    add_animation(stage, &state, description);
    APPEND(description->text, "%s, %.2f m/s\nat %.2f, %.2f, %.2f",
           (state.flags & WEND_NOCLIP) != 0 ? "noclip" : "collision", state.speed, state.position.x, state.position.y,
           state.position.z);
    return true;
}

static void describe_probe(const Probe* probe, Description* description) {
    const wend_vec3 from = probe->ends[0];
    const wend_vec3 to = probe->ends[1];
    if (probe->end_count == 1) {
        WRITE(description->title, "Click the goal");
        WRITE(description->text, "from %.2f, %.2f, %.2f", from.x, from.y, from.z);
    } else if (probe->status == WEND_PATH_OK) {
        WRITE(description->title, "Path of %.2f m", probe->path.length);
        WRITE(description->text, "%u waypoints, found in %.0f \u00B5s\nfrom %.2f, %.2f, %.2f\nto %.2f, %.2f, %.2f",
              probe->path.waypoint_count, 1e6 * probe->seconds, from.x, from.y, from.z, to.x, to.y, to.z);
    } else {
        WRITE(description->title, "No path: %s", wend_path_status_name(probe->status));
        WRITE(description->text, "%s", probe->reason);
    }
}

bool describe_marks(const Viewer* viewer, Description* description) {
    if (viewer->probe.end_count > 0) {
        describe_probe(&viewer->probe, description);
        return true;
    }
    return describe_npc(&viewer->stage, viewer->selected, description);
}

static void print_line(const char* key, const char* text) {
    (void)printf("%s: ", key);
    for (; *text != '\0'; text++) {
        (void)putchar(*text == '\n' ? ' ' : *text);
    }
    (void)putchar('\n');
}

static void print_view(const Viewer* viewer) {
    const Camera* camera = &viewer->camera;
    (void)printf("size: %dx%d\ntarget: %.3f,%.3f,%.3f\norbit: %.2f,%.2f,%.3f\n", viewer->width, viewer->height,
                 camera->target.x, camera->target.y, camera->target.z, camera->yaw, camera->pitch, camera->distance);
    (void)printf(isinf(viewer->cut) ? "cut: none\n" : "cut: %.3f\n", viewer->cut);
    const char* separator = "layers: ";
    for (int i = 0; i < LAYER_COUNT; i++) {
        if ((viewer->layers & named_layers[i].bits) != 0) {
            (void)printf("%s%s", separator, named_layers[i].name);
            separator = ",";
        }
    }
    (void)puts(viewer->layers == 0 ? "layers: none" : "");
}

static void print_selected(const Viewer* viewer) {
    if (viewer->selected.id != 0) {
        const wend_vec3 feet = wend_entity_get_position(viewer->stage.world, viewer->selected);
        (void)printf("npc: %.3f,%.3f,%.3f\n", feet.x, feet.y, feet.z);
    }
    for (uint32_t i = 0; i < viewer->journal.count; i++) {
        const Entry* entry = &viewer->journal.entries[i];
        (void)printf("event: %s %s\n", describe_time(&viewer->stage, entry->time).text, entry->text);
    }
}

void print_state(const Viewer* viewer) {
    const wend_world* world = viewer->stage.world;
    print_view(viewer);
    (void)printf("time: %.6f\npace: %g\n", wend_ticks_to_seconds(wend_world_get_time(world)),
                 viewer->clock.paused ? 0 : viewer->clock.scale);
    if (viewer->stage.has_clock) {
        print_line("clock", describe_clock(world).text);
    }
    (void)printf("searching: %u\n", wend_world_get_info(world).searching_count);
    (void)printf("npcs: %u\nfast_npcs: %u\nsprites: %u\nfaults: %u\n", viewer->stage.npc_count,
                 wend_world_get_info(world).fast_count, viewer->crowd.figures.count, viewer->faults.count);
    if (viewer->player.entity.id != 0) {
        const wend_vec3 feet = wend_entity_get_position(world, viewer->player.entity);
        (void)printf("player: %.3f,%.3f,%.3f\n", feet.x, feet.y, feet.z);
    }
    Description description;
    if (describe_marks(viewer, &description)) {
        print_line("selected", description.title);
        print_line("detail", description.text);
    }
    print_selected(viewer);
    if (viewer->error.status != WEND_OK) {
        print_line("error", viewer->error.message);
    }
    (void)putchar('\n');
    (void)fflush(stdout);
}
