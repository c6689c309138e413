// Laying the legs of a join along the path that was found for it.
#ifndef WEND_REQUEST_JOIN_LEGS_H
#define WEND_REQUEST_JOIN_LEGS_H

#include "world/tracks.h"

typedef struct JoinPlan {
    AgentMode mode; // the mode that the agent is to have; only MODE_ON_LEGS takes a join
    const PathResult* path;
    bool on_grid; // false if the agent must first walk to the path's start, with collision
    bool abuts;   // it counts as `on_grid`, but a short proven move lies between it and the path's start
    bool arrives; // the path reaches the end of the leg that the agent heads for, or `goes_on` to there
} JoinPlan;

// The leg whose end an entity on its route heads for. On an outing, it is a leg that stands at the outing's goal.
static inline Leg progress_goal_leg(const wend_world* world, const Progress* progress) {
    const Outing* outing = entity_outing(world, progress->slot);
    return outing_has_goal(outing)
               ? (Leg){.end = outing->goal, .kind = LEG_END, .heading = outing->heading, .turns = outing->faces}
               : *progress_leg(world, progress);
}

// The most plain legs that a path adds. The leg that a join leads onto may end off the surface, within its band.
static inline uint32_t path_most_legs(const PathResult* path) {
    return path->waypoints.count + 2 * path->landings.count + 1;
}

// Whether the rest of a path is to be joined on later.
bool wend__plan_goes_on(const wend_world* world, const Progress* onto, JoinPlan plan);

// Appends a path to a join that leads `onto` a leg. `agent` is the NPC if it is at the path's start now, and else null.
// This uses the world's search, so the path may not be read afterwards. False if memory ran out.
bool wend__join_follow(wend_world* world, Track* join, const Progress* onto, const Agent* agent, JoinPlan plan);

#endif
