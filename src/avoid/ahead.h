// Looking ahead along an NPC's legs or its trail.
#ifndef WEND_AVOID_AHEAD_H
#define WEND_AVOID_AHEAD_H

#include "behaviour/steering.h"

// The leg after an NPC's present leg, which must not be a LEG_END. It may be on the track that its track leads onto.
const Leg* wend__leg_after(const wend_world* world, const Progress* progress);

// The next point at which an NPC on its legs must be exactly, if that is within a few legs.
Destination wend__legs_destination(const wend_world* world, const Progress* progress, Vec2 feet);

// The next points of the path of an agent that follows its legs or a trail, as far as its destination.
Way wend__agent_way(const wend_world* world, const Agent* agent);

static inline bool leg_goes_on(const Leg* next) {
    return leg_moves(next) && !leg_is_invalid(next) && leg_length(next) > 0;
}

// Whether the point that a join would lead to is so near that the join would have to go out and come back, for room to
// brake, to turn and to gather speed. That detour could lead into the same bodies again and again.
bool wend__agent_is_on_last_stretch(const wend_world* world, const Agent* agent);

#endif
