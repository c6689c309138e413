// Moving entities between the groups. An entity is lifted out as an Agent, changed, and put where it then belongs.
#ifndef WEND_WORLD_PLACE_H
#define WEND_WORLD_PLACE_H

#include "world/fast.h"

// How far an entity looks for the navgrid: these metres, and its own width.
#define RETURN_REACH 3.0

static inline bool navgrid_locate_feet(const wend_navgrid* grid, Vec feet, Location* location) {
    return wend_navgrid_locate(grid, feet, RETURN_REACH + 2 * grid->gauge.radius, location);
}

// Where an entity is to go, worked out before anything changes.
typedef struct Placement {
    Agent agent;
    Group group;
    LegState state; // for the fast path
    bool enqueue;
} Placement;

// A copy of an entity, wherever it is stored, that heads for a leg of its route and not of a join or a transfer.
Agent wend_entity_lift(const wend_world* world, uint32_t slot);

// Whether the feet are on their leg, to within what rounding explains or, `in_plan`, a step. Either way it gives the
// state at the nearest point.
bool wend_agent_is_on_leg(const wend_world* world, const Agent* agent, bool in_plan, LegState* state);

// Makes room for more entities in a group. False if memory ran out.
bool wend_group_reserve(wend_world* world, Group group, uint32_t more);

// Works out where an agent with these flags belongs, and makes room for it. False if memory ran out.
bool wend_placement_prepare(wend_world* world, const Agent* agent, wend_flags flags, Placement* placement);

// Stores an entity that is in no group. It cannot fail.
void wend_placement_commit(wend_world* world, const Placement* placement);

// Takes an entity out of its group, and frees its join. It keeps its use of its route.
void wend_entity_unfile(wend_world* world, uint32_t slot);

// Prepares, and stores anew. False, with nothing changed, if memory ran out.
bool wend_entity_refile(wend_world* world, const Agent* agent, wend_flags flags);

// Where to send an entity.
typedef struct Sending {
    uint32_t head; // NO_INDEX takes its route away
    uint32_t stop; // or the next that is on
    bool reversed;
    bool carries_on; // it was heading for that stop already: if it is on the way there, or waits there, it stays so
    bool turns_back; // the same, but the other way along the leg
} Sending;

// False, with nothing changed, if memory ran out.
bool wend_entity_send(wend_world* world, uint32_t slot, Sending sending);

// The stop that an entity with a route came from.
uint32_t wend_entity_last_stop(const wend_world* world, uint32_t slot);

// Turns an entity that is on its way to the way of its leg, for when that did not start in a step.
void wend_entity_face_leg(const wend_world* world, uint32_t slot);

// Plans for the entities in the queue until the credit is used up. False if memory ran out.
bool wend_queue_serve(wend_world* world, int64_t budget);

// Gives a wanderer its next stop. False, with nothing changed, if memory ran out.
bool wend_wanderer_go_on(wend_world* world, uint32_t slot);

#endif
