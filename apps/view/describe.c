#include "view/describe.h"

#include "view/layers.h"

#include <stdio.h>

#define WRITE(array, ...) (void)snprintf(array, sizeof(array), __VA_ARGS__)

static const char* activity_name(wend_activity activity) {
    static const char* const names[] = {
        [WEND_ACTIVITY_FREE] = "free",
        [WEND_ACTIVITY_WALKING] = "walking to",
        [WEND_ACTIVITY_WAITING] = "waiting at",
        [WEND_ACTIVITY_JOINING] = "joining at",
        [WEND_ACTIVITY_FINISHED] = "finished at",
        [WEND_ACTIVITY_BLOCKED] = "blocked before",
    };
    return (uint32_t)activity < COUNT_OF(names) ? names[activity] : "near";
}

static bool describe_npc(const Stage* stage, wend_entity npc, Description* description) {
    static const char* const modes[] = {
        [WEND_ROUTE_LOOP] = "loop", [WEND_ROUTE_PING_PONG] = "ping-pong", [WEND_ROUTE_ONCE] = "once"};
    wend_entity_state state;
    wend_route_info route;
    if (wend_entity_get_state(stage->world, npc, &state, NULL) != WEND_OK ||
        wend_route_get_info(stage->world, state.route, &route, NULL) != WEND_OK) {
        return false;
    }
    wend_scene_get_npc_name(stage->scene, state.user, description->title, sizeof description->title);
    WRITE(description->text, "%s stop %u\nroute '%s': %s, %u stops, %.1f m, %s\n%s, %.2f m/s\nat %.2f, %.2f, %.2f",
          activity_name(state.activity), state.stop, route.name, modes[route.mode], route.stop_count, route.length,
          route.proven ? "proven" : "unproven", (state.flags & WEND_NOCLIP) != 0 ? "noclip" : "collision", state.speed,
          state.position.x, state.position.y, state.position.z);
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

void print_state(const Viewer* viewer) {
    const wend_world* world = viewer->stage.world;
    print_view(viewer);
    (void)printf("time: %.6f\npace: %g\n", wend_ticks_to_seconds(wend_world_get_time(world)),
                 viewer->clock.paused ? 0 : viewer->clock.scale);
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
    if (viewer->error.status != WEND_OK) {
        print_line("error", viewer->error.message);
    }
    (void)putchar('\n');
    (void)fflush(stdout);
}
