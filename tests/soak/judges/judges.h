// The judges. To add one, write its two functions, keep what it remembers in Actor, and list it in game.c.
#ifndef WEND_TESTS_SOAK_JUDGES_H
#define WEND_TESTS_SOAK_JUDGES_H

#include "soak/game.h"

// Both are called for every living entity. `effects` are those of the operation that bear on this entity.
typedef struct Judge {
    void (*after_op)(Game* game, Actor* actor, const Op* op, uint32_t effects);
    void (*after_step)(Game* game, Actor* actor, double seconds);
} Judge;

extern const Judge place_judge, motion_judge, event_judge, body_judge, progress_judge;

// Judges the order of the last step's events, and tells each actor what it has heard.
void events_hear(Game* game);

void bodies_hear_squeeze(Game* game, Actor* actor, const wend_event* event);

// The game goes on in a world that is restored from a snapshot. The original stays as its twin for some steps, gets the
// same calls, and must give the same bits.
void twin_begin(Game* game, wend_world_def def, uint32_t steps);
void twin_step(Game* game, double seconds);
void twin_end(Game* game);

// Stops the players and changes nothing more, until every entity has shown that it is not stuck.
void await_settling(Game* game);

// Where an NPC's pursuit, route, schedule or errand now sends it, and the filter that it must keep to.
typedef struct Goal {
    wend_vec3 at;
    wend_filter filter;
    bool is_unknown;
} Goal;

Goal goal_of(Game* game, const Actor* actor);

// The metres of a path from an NPC to a point in the world as it now stands, or infinity if none is certain.
double way_length(Game* game, const Actor* actor, Goal goal);

#endif
