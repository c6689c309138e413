#include "view/hud/state.h"

#include "common/format.h"
#include "view/hud/describe.h"
#include "view/render/layers.h"

#include <stdio.h>

static void print_line(const char* key, const char* text) {
    (void)printf("%s: ", key);
    print_name(stdout, text);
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
        const wend_vec3 feet = wend_entity_get_position(viewer->sim.world, viewer->selected);
        (void)printf("npc: %.3f,%.3f,%.3f\n", feet.x, feet.y, feet.z);
    }
    for (uint32_t i = 0; i < viewer->event_log.count; i++) {
        const Entry* entry = &viewer->event_log.entries[i];
        (void)printf("event: %s ", describe_time(&viewer->sim, entry->time).text);
        print_name(stdout, entry->text);
        (void)putchar('\n');
    }
}

static void print_changes(const wend_world* world) {
    const Props props = props_list(world);
    PropInfo prop;
    for (uint32_t i = 0; i < props.count && prop_get_info(world, props.items[i], &prop); i++) {
        const vec3s center = bounds_center(prop.bounds);
        const char* door = prop.solid ? "shut_door" : "open_door";
        char text[320];
        (void)snprintf(text, sizeof text, "%.3f,%.3f,%.3f %s", center.x, center.y, center.z, prop.name);
        print_line(props.items[i].door.id != 0 ? door : "obstacle", text);
    }
    free(props.items);
    const wend_world_info info = wend_world_get_info(world);
    (void)printf("stale_tiles: %u\nmending: %u\navoiding: %u\n", info.stale_count, info.mending_count,
                 info.avoiding_count);
}

void print_state(const Viewer* viewer) {
    const wend_world* world = viewer->sim.world;
    print_view(viewer);
    (void)printf("time: %.6f\npace: %g\n", wend_ticks_to_seconds(wend_world_get_time(world)),
                 viewer->clock.paused ? 0 : viewer->clock.scale);
    if (viewer->sim.has_clock) {
        print_line("clock", describe_clock(world).text);
    }
    print_changes(world);
    (void)printf("searching: %u\n", wend_world_get_info(world).searching_count);
    (void)printf("npcs: %u\nfast_npcs: %u\nsprites: %u\nfaults: %u\n", viewer_count_npcs(viewer),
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
