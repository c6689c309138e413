// Local avoidance. A pass on one thread chooses velocities, and then the step moves each avoiding NPC.
#ifndef WEND_AVOID_AVOID_H
#define WEND_AVOID_AVOID_H

#include "behaviour/behaviour.h"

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

#endif
