// Avoidance. NPCs with WEND_AVOID steer round one another, and round every entity that has neither WAYPOINTS nor
// NOCLIP: the players. They also steer round an entity that has WEND_AVOID without WAYPOINTS.
//
// Such an NPC follows the legs of its route until another entity is in its way. It then steers, constrained to the
// navgrid so that it is still clear and grounded, and returns to its legs once the way is free. An NPC that stands
// steps aside, and then returns to its place. NPCs take turns on links.
//
// An NPC never passes through a player. If players plug its way it takes another, or else stands still and reports
// WEND_EVENT_BLOCKED until the way opens. It passes through another NPC only in a deadlock, and reports
// WEND_EVENT_SQUEEZED. NPCs do not avoid in a step longer than 0.25 s. See also wend_entity_set_priority.
#ifndef WEND_AVOID_H
#define WEND_AVOID_H

#include "world.h"

enum {
    WEND_MAX_INTERESTS = 4096, ///< Points of interest in one world.
};

/// Limits avoidance to within `distance` metres of some points, such as the players, until the next call. Avoidance
/// then considers only the NPCs whose routes pass within that distance. A distance of 0, as in a new world, lifts the
/// limit. The points are copied.
WEND_API wend_status wend_world_set_interest(wend_world* world, const wend_vec3* points, uint32_t count, float distance,
                                             wend_error* error);

#endif
