// Moving entities between the groups. An entity is loaded as a copy, an Agent, whatever its group. The caller changes
// the copy and stores it. Storing works out the mode, as state/agent.h describes, and the group that follows from it.
#ifndef WEND_ENTITY_MODE_H
#define WEND_ENTITY_MODE_H

#include "move/fast.h"

// How far an entity looks for the navgrid: these metres plus its own width.
#define RETURN_REACH 3.0

// The navgrid's nearest place to some feet. Furniture may hide the floor from feet that stand on it, so the body's
// middle gets a look too. The filter says which shut doors they may be in.
static inline bool navgrid_locate_feet(const wend_navgrid* grid, uint32_t filter, Vec feet, Location* location) {
    const double reach = RETURN_REACH + 2 * grid->metrics.radius;
    return wend__navgrid_locate_as(grid, filter, feet, reach, location) ||
           wend__navgrid_locate_as(grid, filter, vec_raise(feet, grid->metrics.axis_high), reach, location);
}

// Whether an agent that has a link to finish still stands at its start, and waits for a platform.
static inline bool transit_is_awaited(const wend_world* world, const Transit* transit) {
    return transit->link.id != 0 && transit->end - transit->duration > world->time;
}

// Whether a pursuer waits for a platform. No leg shows that ride, and the agent gives it up if it is loaded and stored.
static inline bool entity_awaits_ride(const wend_world* world, uint32_t slot) {
    return entity_group(world, slot) != GROUP_FAST &&
           transit_is_awaited(world, &entity_agent(world, slot)->interrupts.transit);
}

static inline bool entity_is_on_join(const wend_world* world, uint32_t slot) {
    const uint32_t track = entity_progress(world, slot)->track;
    return track != NO_INDEX && world_track(world, track)->kind == TRACK_JOIN;
}

// Wraps a call that fails only if memory runs out, where the room that it needs has been reserved.
#define RESERVED(call) reserved_check(call)

static inline void reserved_check(bool had_room) {
    WEND_ASSERT(had_room);
}

// The mode and the group that an entity is to have, worked out before anything changes.
typedef struct Placement {
    Agent agent;
    Group group;
    LegState state;   // for the fast path
    bool was_waiting; // the agent was in MODE_AWAITING_PATH, and keeps its place in the queue if it still is
} Placement;

// Whether the feet can reach a location's surface by a vertical line that keeps the promise. Both ends of that line are
// clear and grounded if the band holds them, or if the mover has stood them there.
static inline bool feet_are_on_grid(const wend_navgrid* grid, const Mover* mover, const Location* location) {
    const Vec feet = mover->feet;
    const double margin = grid->metrics.skin + vec_rounding(feet);
    const HeightRange range = location->range;
    const bool in_band = feet.y >= range.low - margin && feet.y <= range.high + margin;
    const bool stood = mover->footing == FOOTING_GROUND && fabs(feet.y - range.surface) <= grid->metrics.step + margin;
    return vec2_distance(vec2_xz(feet), vec2_xz(location->position)) <= margin && (in_band || stood);
}

// The direction in which feet that are off the navgrid walk to a location. If they are right above it, a rim carries
// them, and they walk away from that. Zero if there is no such direction.
Vec2 wend__feet_way_to(const wend_navgrid* grid, Vec feet, const Location* location);

// Whether an agent follows its legs, so that its progress says where it is.
static inline bool agent_is_on_its_way(const wend_world* world, const Agent* agent) {
    return agent->progress.track != NO_INDEX && !agent->interrupts.paused &&
           (agent->mode == MODE_ON_LEGS || agent->mode == MODE_AVOIDING) &&
           entity_has_flag(world, agent->progress.slot, WEND_WAYPOINTS);
}

// Whether an agent with WAYPOINTS stands off its legs: it is paused, has no route, or has said that it has no path.
static inline bool agent_stands_by(const Agent* agent) {
    return agent->mode == MODE_ON_LEGS ? agent->interrupts.paused || agent->progress.track == NO_INDEX
                                       : agent->mode == MODE_NO_PATH && agent->blockage.reported;
}

// The leg that an agent is on if that is a valid link, or else null.
static inline const Leg* agent_link_leg(const wend_world* world, const Agent* agent) {
    const Leg* leg = agent_is_on_its_way(world, agent) ? progress_leg(world, &agent->progress) : NULL;
    return leg != NULL && leg_is_link(leg) && !leg_is_invalid(leg) ? leg : NULL;
}

// Stops an agent that leaves its way. One with a gait keeps its velocity, and brakes or turns from there.
static inline void agent_halt(const wend_world* world, Agent* agent) {
    const bool has_momentum = entity_gait(world, agent->progress.slot) != NULL && agent->mover.footing != FOOTING_AIR &&
                              agent->mode != MODE_SEATED;
    agent->velocity = has_momentum ? agent->velocity : (wend_vec3){0};
}

// A copy of an entity, wherever it is stored.
Agent wend__entity_copy(const wend_world* world, uint32_t slot);

// A copy of an entity to change and store. If the entity is on a join or a transfer, the copy heads for the leg that
// this leads onto. If it is on a link, the link becomes the copy's `transit`.
Agent wend__agent_load(const wend_world* world, uint32_t slot);

// Whether the feet are on their leg, to within rounding. With `in_xz` their height may be off by a step. Either way,
// `*state` is set for the nearest point of the leg.
bool wend__agent_is_on_leg(const wend_world* world, const Agent* agent, bool in_xz, LegState* state);

// Makes room for more entities in a group. False if memory ran out.
bool wend__group_reserve(wend_world* world, Group group, uint32_t more);

// Works out where an agent with these flags belongs, and makes room for it. False if memory ran out.
bool wend__placement_prepare(wend_world* world, const Agent* given, wend_flags flags, Placement* placement);

// Stores an entity that is in no group. It cannot fail.
void wend__placement_commit(wend_world* world, const Placement* placement);

// Takes an entity out of its group, and frees its join. It keeps its use of its route.
void wend__agent_remove(wend_world* world, uint32_t slot);

// Stores a walker, or a copy of an NPC on the fast path, in a mode that the caller has chosen. It keeps its join. With
// `on_leg`, its state on a proven leg, an NPC with NOCLIP goes onto the fast path, once its tempo allows. Room must
// have been made.
void wend__agent_store_as(wend_world* world, const Agent* agent, AgentMode mode, ModeCause cause,
                          const LegState* on_leg);

// Gives an NPC on the fast path other flags, with which it moves exactly as it did. Room must have been made.
void wend__fast_entity_reflag(wend_world* world, uint32_t slot, wend_flags flags);

// Has a loaded walker search for a path to the end of its leg, even if it is on that leg. Room must have been made.
void wend__agent_await_path(wend_world* world, const Agent* agent);

// Makes room for `count` entities each to be stored anew and to raise one event. False if memory ran out.
bool wend__world_reserve_stores(wend_world* world, uint32_t count);

// Loads an entity and stores it unchanged, which works out its mode anew. False if memory ran out.
bool wend__agent_update_mode(wend_world* world, uint32_t slot);

// Stores a loaded agent in the mode and the group that it now belongs in. False, with nothing changed, if memory ran
// out.
bool wend__agent_store(wend_world* world, const Agent* agent, wend_flags flags);

#endif
