#include "change/clutter.h"

#include <stdlib.h>
#include <string.h>

static void add_to_world(wend_world* world, const wend_box* box, bool is_door) {
    const wend_shapes shapes = {.boxes = box, .box_count = 1};
    wend_error error;
    if (is_door) {
        wend_door_def def = wend_door_def_default();
        def.shapes = shapes;
        def.open = false;
        wend_door door;
        require(wend_door_create(world, &def, &door, &error), &error);
    } else {
        wend_obstacle_def def = wend_obstacle_def_default();
        def.shapes = shapes;
        wend_obstacle crate;
        require(wend_obstacle_create(world, &def, &crate, &error), &error);
    }
}

Clutter clutter_create(const Town* town, const wend_navgrid* navgrid, uint32_t count, uint64_t seed) {
    Clutter clutter = {.town = *town, .first_added = town->box_count};
    clutter.town.boxes = allocate((size_t)town->box_count + count, sizeof *town->boxes);
    memcpy(clutter.town.boxes, town->boxes, town->box_count * sizeof *town->boxes);
    wend_world_def def = wend_world_def_default();
    def.navgrid = navgrid;
    wend_error error;
    require(wend_world_create(&def, &clutter.world, &error), &error);
    for (uint32_t i = 0; i < count; i++) {
        // Each box keeps clear of the earlier ones too, so that they close off no ground.
        const wend_box box = town_street_box(&clutter.town, town->size / 2, (seed << 32) + i);
        clutter.town.boxes[clutter.town.box_count++] = box;
        add_to_world(clutter.world, &box, i % 3 == 0);
    }
    require(wend_world_catch_up(clutter.world, &error), &error);
    return clutter;
}

void clutter_free(Clutter* clutter) {
    wend_world_destroy(clutter->world);
    town_free(&clutter->town);
    *clutter = (Clutter){0};
}

bool clutter_covers(const Clutter* clutter, wend_vec3 point) {
    for (uint32_t i = clutter->first_added; i < clutter->town.box_count; i++) {
        const wend_box* box = &clutter->town.boxes[i];
        if (distance_in_plan(box->center, point) < 1.5 * box->size.x) {
            return true;
        }
    }
    return false;
}

Soup clutter_soup(const Clutter* clutter) {
    wend_level* level = town_level(&clutter->town);
    const Soup soup = soup_of_level(level);
    wend_level_destroy(level);
    return soup;
}
