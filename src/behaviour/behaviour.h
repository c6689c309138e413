// The systems that take NPCs off their routes. A step first updates their goals, on one thread, and then moves them.
#ifndef WEND_BEHAVIOUR_BEHAVIOUR_H
#define WEND_BEHAVIOUR_BEHAVIOUR_H

#include "behaviour/steering.h"

// The distance from one follower to the next in single file, in radii.
#define SINGLE_FILE_GAP 2.4

// The functions that return bool are false if memory ran out.

// Gives a wanderer its next stop, or changes nothing.
bool wend__wanderer_go_on(wend_world* world, uint32_t slot);

// Has each pursuit look at its target, and ask for a trail if it needs one. Hordes add their work to `work_done`.
bool wend__pursuits_update_goals(wend_world* world);

// Finds the hordes, and grows their trees with up to half of the budget.
bool wend__hordes_update(wend_world* world);

typedef enum Guidance {
    GUIDANCE_NONE,  // the chaser must search for itself
    GUIDANCE_LATER, // its horde's tree has yet to reach it
    GUIDANCE_GIVEN,
} Guidance;

// Gives a chaser the next corners of its way, if it is in a horde.
Guidance wend__horde_guide(wend_world* world, Pursuit* pursuit, const Location* here);

// Ends an entity's pursuit or outing, or changes nothing.
bool wend__pursuit_end(wend_world* world, uint32_t slot);

// Notes what a follower's leader is doing.
void wend__follower_copy_orders(const wend_world* world, Pursuit* pursuit);

// Sets a follower's goal to its place in the formation. False if that has no ground, and the goal is only the nearest.
bool wend__follower_update_goal(const wend_world* world, Pursuit* pursuit);

// Works out each follower's place in single file, and how wide its formation is.
bool wend__formations_arrange(wend_world* world);

// When a leader is gone, makes its first follower take over its orders and lead the other followers.
bool wend__followers_replace_leader(wend_world* world, wend_entity leader);

void wend__pursuer_step(const wend_world* world, Agent* agent, Interval interval, TaskOutput* output);

double wend__pursuer_speed(const Pursuit* pursuit, const Agent* agent);
Preference wend__pursuer_preference(const wend_world* world, const Agent* agent, double seconds);
Destination wend__pursuer_destination(const wend_world* world, const Agent* agent);

#endif
