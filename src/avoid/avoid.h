// Local avoidance. A pass chooses velocities, and then the step moves each avoiding NPC.
#ifndef WEND_AVOID_AVOID_H
#define WEND_AVOID_AVOID_H

#include "behaviour/behaviour.h"

// The seconds without headway after which an NPC counts as wedged.
#define WEDGED_SECONDS 1.5

// Chooses a velocity for each NPC that has another in its way, and moves NPCs off their legs and back. False if memory
// ran out.
bool wend__avoid(wend_world* world, Interval interval);

// Whether a step is short enough for avoidance.
bool wend__step_avoids(Interval interval);

// Has every avoiding NPC return to its legs by a planned path. False if memory ran out.
bool wend__avoid_stop(wend_world* world);

// Moves an agent in MODE_AVOIDING through one step.
void wend__avoiding_step(const wend_world* world, Agent* agent, Interval interval, TaskOutput* output);

// The preferred velocity of an agent that follows its legs, loosely or exactly.
Preference wend__avoiding_preference(const wend_world* world, const Agent* agent, double seconds);

// Whether an NPC with a gait that would like a velocity may take it without turning to it first.
static inline bool agent_sidesteps(const Agent* agent, const Preference* preference, double radius) {
    return agent->avoid.dodging || preference->idle || agent->avoid.jam_seconds >= 1 ||
           vec2_distance(vec2_xz(agent->mover.feet), preference->aim) < 2 * radius;
}

// Moves an agent that stands by, and is `posted`, through one step.
void wend__aside_step(const wend_world* world, Agent* agent, Interval interval);

// The navgrid on which an agent that stands by can step aside, or NO_INDEX.
uint32_t wend__aside_navgrid(const wend_world* world, const Agent* agent);

// The preferred velocity of an agent that stands, and goes back to a point.
Preference wend__post_preference(const wend_world* world, const Agent* agent, Vec2 post, double seconds);

// Notes where an agent belongs, and that it faces there as it does now.
static inline void agent_take_post(Agent* agent, wend_vec3 post) {
    agent->avoid.post = post;
    agent->avoid.heading = (uint16_t)agent->progress.facing.bits;
    agent->avoid.posted = true;
}

// Counts an agent's headway, now that it is `distance` from the point that it heads for.
void wend__agent_count_strain(Agent* agent, double distance, double radius, double seconds);

// Turns a posted agent that has come to rest to face as it did at its post.
void wend__agent_face_post(const wend_world* world, Agent* agent, wend_ticks time);

#endif
