// Avoidance. NPCs with WEND_AVOID steer round one another, and round every entity that has neither WAYPOINTS nor
// NOCLIP: the players.
//
// Such an NPC stays on its legs until someone is in its way. Then it is held to the navgrid, so it is still clear and
// grounded, and it returns to its legs once the way is free. One that has been stuck for some seconds squeezes past, so
// a crowd never jams for good. A step longer than 0.25 s avoids nobody.
#ifndef WEND_AVOID_H
#define WEND_AVOID_H

#include "world.h"

enum {
    WEND_MAX_INTERESTS = 4096, ///< Points of interest in one world.
};

/// Limits avoidance to within `distance` metres of some points, such as the players, until it is next called. Only the
/// NPCs of routes that pass so near are then looked at. A distance of 0, as in a new world, lifts the limit. The points
/// are copied.
WEND_API wend_status wend_world_set_interest(wend_world* world, const wend_vec3* points, uint32_t count, float distance,
                                             wend_error* error);

#endif
