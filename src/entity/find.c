// Finding entities by place. It is one vector pass over the positions, so no index has to be kept up in the step.
#include "base/vec.h"
#include "wend/read.h"

enum {
    FIND_BATCH = 1024
};

// Finds the entities that are in a box and within `radius` of its centre.
static uint32_t find_within(const wend_world* world, wend_bounds box, Vec center, double radius, wend_entity* out,
                            uint32_t capacity) {
    wend_vec3 positions[FIND_BATCH];
    uint32_t found = 0;
    for (uint32_t first = 0, count = FIND_BATCH; count == FIND_BATCH; first += FIND_BATCH) {
        count = wend_world_read_positions(world, first, FIND_BATCH, positions);
        for (uint32_t i = 0; i < count; i++) {
            if (bounds_hold(&box, positions[i]) && vec_distance(vec_from(positions[i]), center) <= radius) {
                wend_world_read_entities(world, first + i, found < capacity,
                                         found < capacity && out != NULL ? out + found : NULL);
                found++;
            }
        }
    }
    return found;
}

uint32_t wend_world_find_in_box(const wend_world* world, wend_bounds box, wend_entity* out, uint32_t capacity) {
    const bool is_box = box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z;
    return is_box ? find_within(world, box, (Vec){0}, INFINITY, out, capacity) : 0;
}

uint32_t wend_world_find_in_sphere(const wend_world* world, wend_vec3 center, float radius, wend_entity* out,
                                   uint32_t capacity) {
    const Vec middle = vec_from(center);
    if (!vec_within(middle, 1e9) || !(radius >= 0)) {
        return 0;
    }
    return find_within(world, bounds_of_segment(middle, middle, min_d(radius, 1e10)), middle, radius, out, capacity);
}
