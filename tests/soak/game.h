// One play of the soak: a world that operations change, and that the judges look at after every operation and step.
#ifndef WEND_TESTS_SOAK_GAME_H
#define WEND_TESTS_SOAK_GAME_H

#include "common/report.h"
#include "soak/script.h"

// The first fault of a play, which ends it.
typedef struct Verdict {
    char kind[NAME_CAPACITY]; // empty for none. The shrinker keeps to one kind.
    char details[1200];
} Verdict;

// What the judges know of one entity.
typedef struct Actor {
    uint32_t slot;
    wend_entity entity;            // null for an empty slot
    wend_entity_state before, now; // either side of the latest operation or step
    wend_event_kinds heard;        // in the latest step
    bool is_fast;                  // on the fast path
    // judges/place.c
    wend_vec3 audited; // where the audit last looked
    bool needs_audit;
    bool trapped; // it reported TRAPPED, and has been in a shape ever since
    // judges/motion.c
    double shove; // metres a second that pushes have added, until it is at rest
    // judges/close.c
    double walked; // by its odometer
    // judges/events.c
    wend_event_kinds owed;   // by the next step
    wend_event_kind at_stop; // the later of ARRIVED and DEPARTED, or 0 if that is not known
    wend_ticks redirected;   // when an operation last made that unknown
    wend_vec3 stop_place;    // of the stop that it last arrived at, if that was on a route
    uint32_t last_stop;      // that stop, which a mend may have moved since
    wend_event_kind on_link; // the same for LINK_ENTERED and LINK_LEFT
    // judges/bodies.c, with a bit for each other slot
    uint32_t kept_apart; // the two have been apart, and both have been free to steer ever since
    uint32_t squeezes;   // it has reported SQUEEZED of that entity, and is still near it
    // judges/progress.c
    wend_vec3 anchor; // where it has stood, in one activity, for `still_seconds`
    double still_seconds;
    bool told_blocked;    // it has reported BLOCKED since it last had a new goal or reached one
    bool may_repeat;      // something has happened since that could block it anew
    wend_vec3 blocked_at; // where it reported that
    uint32_t arrivals;
} Actor;

typedef struct Tally {
    uint64_t ops, steps, audits;
} Tally;

struct Game {
    const Site* site; // before any patch
    Site patched;     // without a level until there is one
    Cast cast;
    Cast twin;           // without a world, except for a while after a snapshot
    uint32_t twin_steps; // that are left
    wend_world* retired; // the last twin, or null
    uint32_t work_budget;
    uint32_t thread_runs;
    Ledger ledger; // of both worlds
    wend_search* search;
    Actor actors[ENTITIES];
    wend_leg replica[ALL_ENTITIES]; // by a leg's `index`
    Verdict* verdict;
    Tally* tally;
    uint32_t narration; // 1 prints operations, events and changes of activity; 2 also every entity in every step
    // For drawing operations.
    uint64_t seed;
    const char* without; // operations and features to leave out, parted by commas
    wend_flags flags;    // that NPCs may have; without NOCLIP here, every NPC has it
    bool is_close;       // gaits, seats, spreads and doors that NPCs open may be drawn
    bool is_lasting;     // platforms, edits and patches may be drawn
    wend_place centre;   // of the neighbourhood
    double radius;
};

void game_begin(Game* game, const Site* site, Verdict* verdict, Tally* tally);
void game_end(Game* game);

// Replaces a cast's world with an empty one, for `body_count` bodies.
void game_make_world(Game* game, Cast* cast, wend_world_def def);

// Returns false if the operation was refused for an empty slot, and so did nothing.
bool game_play(Game* game, const Op* op);
void game_step(Game* game, double seconds);

// Records a fault, unless there is one already. `actor` may be null.
void convict(Game* game, const Actor* actor, const char* kind, const char* format, ...) PRINTF_LIKE(4);

static inline bool game_is_over(const Game* game) {
    return game->verdict->kind[0] != '\0';
}

static inline double game_seconds(const Game* game) {
    return wend_ticks_to_seconds(wend_world_get_time(game->cast.world));
}

// Null for an entity that is gone.
Actor* actor_of(Game* game, wend_entity entity);

const char* activity_name(wend_activity activity);

static inline bool is_npc(const wend_entity_state* state) {
    return (state->flags & WEND_WAYPOINTS) != 0;
}

static inline bool is_player(const wend_entity_state* state) {
    return (state->flags & (WEND_WAYPOINTS | WEND_NOCLIP)) == 0;
}

// The flags that say how an entity moves.
static inline wend_flags moving_flags(const wend_entity_state* state) {
    return state->flags & (WEND_WAYPOINTS | WEND_NOCLIP | WEND_AVOID);
}

// Whether it sits down, sits or gets up, on either side of the latest operation or step. None of that is proven.
static inline bool is_seated(const Actor* actor) {
    return actor->now.activity == WEND_ACTIVITY_SEATED || actor->before.activity == WEND_ACTIVITY_SEATED;
}

static inline bool is_ghost(const wend_entity_state* state) {
    return !is_npc(state) && !is_player(state);
}

static inline bool is_pursuing(const wend_entity_state* state) {
    return state->activity == WEND_ACTIVITY_CHASING || state->activity == WEND_ACTIVITY_FLEEING ||
           state->activity == WEND_ACTIVITY_FOLLOWING;
}

// It has gone over the edge of the level.
static inline bool has_fallen(const Game* game, const Actor* actor) {
    return actor->now.position.y < game->cast.site->bounds.min.y - 1;
}

#endif
