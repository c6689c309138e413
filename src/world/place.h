// Moving entities between the groups. An entity is lifted out as an Agent, changed, and put where it then belongs.
#ifndef WEND_WORLD_PLACE_H
#define WEND_WORLD_PLACE_H

#include "world/fast.h"

// Where an entity is to go, worked out before anything changes.
typedef struct Placement {
    Agent agent; // on a leg of its route, unless it has a `join`
    Group group;
    LegState state; // for the fast path
    Track join;     // if it has legs
} Placement;

// A copy of an entity, wherever it is stored, that heads for a leg of its route and not of a join.
Agent wend_entity_lift(const wend_world* world, uint32_t slot);

// Works out how an agent with these flags gets to its route, and makes room for it. False if memory ran out.
bool wend_placement_prepare(wend_world* world, const Agent* agent, wend_flags flags, Placement* placement);

// Stores an entity that is in no group. It cannot fail.
void wend_placement_commit(wend_world* world, const Placement* placement);

// Takes an entity out of its group, and frees its join. It keeps its use of its route.
void wend_entity_unfile(wend_world* world, uint32_t slot);

// Lifts, prepares and stores anew. False, with nothing changed, if memory ran out.
bool wend_entity_refile(wend_world* world, const Agent* agent, wend_flags flags);

// Plans the join of a placement whose agent is off its leg, or gives the agent an errand. `proven` tells whether the
// fast path may take that join. False if memory ran out.
bool wend_placement_plan_join(wend_world* world, Placement* placement, bool* proven);

#endif
