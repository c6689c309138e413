// The judges. To add one, write its two functions, keep what it remembers in Actor, and list it in game.c.
#ifndef WEND_TESTS_SOAK_JUDGES_H
#define WEND_TESTS_SOAK_JUDGES_H

#include "soak/game.h"

// Both are called for every living entity. `effects` are those of the operation that bear on this entity.
typedef struct Judge {
    void (*after_op)(Game* game, Actor* actor, const Op* op, uint32_t effects);
    void (*after_step)(Game* game, Actor* actor, double seconds);
} Judge;

extern const Judge place_judge, motion_judge, event_judge, body_judge, progress_judge, observer_judge, close_judge;

// The game's replica is kept from the leg feed alone. It begins again with each world that the game goes on in.
void replica_begin(Game* game);
void replica_follow(Game* game);

// Judges the queries of a sphere by a look at every entity.
void finds_compare(Game* game, wend_vec3 center, float radius);

// Judges the order of the last step's events, and tells each actor what it has heard.
void events_hear(Game* game);

void bodies_hear_squeeze(Game* game, Actor* actor, const wend_event* event);

enum {
    TWIN_THREADS = 1, // a new world has threads and the scalar kernel
    TWIN_COPIES = 2,  // by wend_world_copy, and not by a snapshot
    TWIN_REUSES = 4,  // into the last twin, which holds an older state, and not into a new world
};

// The game goes on in a world that is restored or copied. The original stays as its twin for some steps, gets the same
// calls, and must give the same bits.
void twin_begin(Game* game, wend_world_def def, uint32_t steps, uint32_t mode);
void twin_step(Game* game, double seconds);
void twin_end(Game* game);

// Whether a platform's way may have moved an entity, on either side of the latest step.
bool is_by_platform(const Game* game, const Actor* actor);

// Stops the players and changes nothing more, until every entity has shown that it is not stuck.
void await_settling(Game* game);

// Where an NPC's pursuit, route, schedule or errand now sends it, and the filter that it must keep to.
typedef struct Goal {
    wend_vec3 at;
    wend_filter filter;
    bool is_unknown;
} Goal;

Goal goal_of(Game* game, const Actor* actor);

// Whether an entity will stay where it is for an NPC that avoids.
bool never_gives_way(const Actor* other, const Actor* actor);

// The metres of a path from an NPC to a point in the world as it now stands, or infinity if none is certain.
double way_length(Game* game, const Actor* actor, Goal goal);

#endif
