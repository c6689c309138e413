// Rebaking the stale tiles of the world's navgrids.
#ifndef WEND_WORLD_REBAKE_H
#define WEND_WORLD_REBAKE_H

#include "world/state.h"

uint32_t wend__world_stale_count(const wend_world* world);

// Whether any tile or distance table is stale.
bool wend__world_needs_rebaking(const wend_world* world);

// Rebakes stale tiles while there is credit, then updates stale distance tables, and takes their cost from it. False if
// memory ran out.
bool wend__world_rebake(wend_world* world, int64_t* credit);

// Rebakes at once the stale tiles that touch a box, in every navgrid. False if memory ran out.
bool wend__world_rebake_within(wend_world* world, wend_bounds box);

// Rebakes at once the stale tiles that a stop could snap to.
static inline bool world_rebake_at_stop(wend_world* world, wend_vec3 stop) {
    return !vec_in_range(stop) ||
           wend__world_rebake_within(world, bounds_of_segment(vec_from(stop), vec_from(stop), SNAP_REACH));
}

static inline bool world_rebake_all(wend_world* world) {
    int64_t credit = INT64_MAX / 2;
    return wend__world_rebake(world, &credit);
}

#endif
