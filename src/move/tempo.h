// The tempo of an NPC with a gait: the speed at which it plays its legs. On the fast path that is its own speed. After
// a pause, a change of speed or a return to its legs, the NPC is a walker while its tempo eases towards its speed.
//
// The tempo is not stored. It is the NPC's velocity over the leg's rate.
#ifndef WEND_MOVE_TEMPO_H
#define WEND_MOVE_TEMPO_H

#include "move/cursor.h"

// An NPC at rest sets out once its facing is within this angle of its way.
#define READY_ANGLE (HALF_TURN / 15)

// The velocity at a tempo of 1 of an entity that has some metres left of its leg or, if that leg does not move, is
// about to set out on the next.
Vec wend__progress_rate(const wend_world* world, const Progress* progress, double remaining);

// Finds an agent's tempo. False if its velocity does not lie along its leg.
bool wend__agent_find_tempo(const wend_world* world, const Agent* agent, double remaining, double* tempo);

// Whether an agent that is about to set out from rest by the clock faces its way, or has a halt in which to turn.
bool wend__agent_is_ready(const wend_world* world, const Agent* agent, double remaining);

// The tempo after some seconds of easing towards the agent's speed, with the acceleration that its leg leaves over.
// `*mean` gets the mean tempo of that time.
double wend__agent_ease_tempo(const wend_world* world, const Agent* agent, double remaining, double tempo,
                              double seconds, double* mean);

// Takes back as much of a step's easing, from the tempo `before` to `eased`, as would change the agent's velocity by
// more than its gait allows. The easing is chosen at the start of the step, and the legs may need more by its end.
// `rate` is that at the end of the step, and the agent's velocity is still that of the start.
double wend__agent_hold_tempo(const wend_world* world, const Agent* agent, Vec rate, double before, double eased,
                              double seconds);

// The share of its tempo that an entity keeps when its join ends. It is less than 1 if the join is too short to get up
// to the speed of the route, and 1 off a join.
double wend__join_tempo_share(const wend_world* world, const Progress* progress);

// Whether an NPC with a gait would come to rest on a stale tile if it braked now. No path may lead onto such a tile, so
// a path that was planned now would have to brake harder.
bool wend__agent_brakes_onto_stale_tile(const wend_world* world, const Agent* agent, const wend_navgrid* grid);

static inline bool tempo_is_settled(double tempo, double speed) {
    return fabs(tempo - speed) <= 2e-3 * speed + 1e-6;
}

// Whether an agent on its leg, where some metres remain, can go on by the clock with no jump in its velocity.
static inline bool agent_keeps_clock(const wend_world* world, const Agent* agent, double remaining) {
    double tempo = 0;
    return entity_gait(world, agent->progress.slot) == NULL ||
           (wend__join_tempo_share(world, &agent->progress) == 1 &&
            (!wend__agent_find_tempo(world, agent, remaining, &tempo) ||
             tempo_is_settled(tempo, agent->progress.speed)));
}

#endif
