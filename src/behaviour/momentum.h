// Keeping to a gait's limits while an NPC steers, where there are no legs to do it.
#ifndef WEND_BEHAVIOUR_MOMENTUM_H
#define WEND_BEHAVIOUR_MOMENTUM_H

#include "behaviour/steering.h"

// The velocity nearest to `wanted` that an NPC with a gait can have after some seconds. From rest it first turns on the
// spot, unless it `sidesteps`.
Vec2 wend__agent_ease_velocity(const wend_world* world, Agent* agent, Vec2 wanted, double seconds, bool sidesteps);

// The highest speed from which a gait slows to another within some metres. It leaves some acceleration for steering.
static inline double gait_approach_speed(const Gait* gait, double metres, double then) {
    return sqrt(then * then + 1.4 * gait->acceleration * metres);
}

// Whether an NPC with a gait still moves, though it has no way to follow.
static inline bool agent_brakes(const wend_world* world, const Agent* agent) {
    const bool has_no_way =
        agent->mode == MODE_AWAITING_PATH || agent->mode == MODE_NO_PATH || agent->mode == MODE_AWAITING_REPAIR ||
        (agent->mode == MODE_ON_LEGS && (agent->interrupts.paused || agent->progress.track == NO_INDEX));
    return entity_gait(world, agent->progress.slot) != NULL && has_no_way &&
           (agent->velocity.x != 0 || agent->velocity.z != 0) && agent->mover.footing != FOOTING_AIR &&
           entity_has_flag(world, agent->progress.slot, WEND_WAYPOINTS);
}

// Moves such an NPC through one step.
void wend__agent_brake(const wend_world* world, Agent* agent, Interval interval);

#endif
