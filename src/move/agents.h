// Moving the entities that are off the fast path. Each function takes one agent through the time from `from` to `to`.
#ifndef WEND_MOVE_AGENTS_H
#define WEND_MOVE_AGENTS_H

#include "move/cursor.h"
#include "world/sleep.h"
#include "world/tracks.h"

// A walker makes no headway while it covers less than this share of the distance that it means to.
#define HEADWAY_SHARE 0.05

// For how long a walker must make no headway before it counts as blocked.
#define BLOCKED_TICKS ((wend_ticks)WEND_TICKS_PER_SECOND)

typedef struct Interval {
    wend_ticks from, to;
} Interval;

// For an agent that follows its legs with collision, or stands. A dry run walks a copy without collision, which is
// never slower than the real walk.
void wend__walker_step(const wend_world* world, Agent* agent, Interval interval, TaskOutput* output);

// For an agent that is pushed, on a link or trapped. It reports at most one event.
void wend__interrupted_step(const wend_world* world, Agent* agent, Interval interval, TaskOutput* output);

// For an agent in MODE_SEATED.
void wend__seated_step(const wend_world* world, Agent* agent, Interval interval);

// Lists the solid entities near each player, for a step of some seconds. False if memory ran out.
bool wend__solids_gather(wend_world* world, double seconds);

// Moves a player by its velocity, round the solid entities that are near it.
void wend__slider_move_among_solids(const wend_world* world, Agent* agent, const SolidsNear* near, double seconds);

// Reports the contacts that began in a step: at most one for each player.
void wend__solids_report(const wend_world* world, TaskOutput* output);

void wend__slider_step(const wend_world* world, Agent* agent, Interval interval);
void wend__drifter_step(const wend_world* world, Agent* agent, Interval interval);

// Whether an agent that a step has just moved may sleep.
Sleep wend__agent_sleep(const wend_world* world, const Agent* agent, Group group);

static inline bool agent_is_blocked(const Agent* agent) {
    return agent->mode == MODE_NO_PATH || agent->stuck_ticks >= BLOCKED_TICKS;
}

// Whether a walker would be on the fast path but for its tempo; see move/tempo.h.
static inline bool agent_only_eases(const wend_world* world, const Agent* agent) {
    const Progress* progress = &agent->progress;
    return entity_gait(world, progress->slot) != NULL && entity_has_flag(world, progress->slot, WEND_NOCLIP) &&
           agent->mode == MODE_ON_LEGS && !agent->interrupts.paused && progress->track != NO_INDEX &&
           !progress_is_off_grid(world, progress);
}

// For a dry run: points a cursor at copies, and returns the copy of the agent.
static inline Agent* cursor_dry_run_agent(Cursor* cursor, const Agent* agent, Agent* copy, CursorCopy* cursor_room) {
    *cursor = cursor_copy(*cursor, cursor_room);
    *copy = *agent;
    cursor->progress = &copy->progress;
    return copy;
}

// Puts an agent where a link has it at some time.
static inline void agent_place_on_link(const wend_world* world, Agent* agent, const Transit* transit, wend_ticks time) {
    agent->mover = (Mover){transit_place(world, agent->progress.slot, transit, time), 0,
                           time < transit->end ? FOOTING_AIR : FOOTING_GROUND};
}

// The same for the link leg that a cursor, which is on the agent's progress, is at.
static inline void agent_place_on_link_leg(const Cursor* cursor, Agent* agent, wend_ticks time) {
    const Transit transit =
        leg_transit(progress_leg(cursor->world, &agent->progress), cursor->routine, agent->progress.wait_end);
    agent_place_on_link(cursor->world, agent, &transit, time);
}

// For an agent whose velocity was measured over a step that it spent partly on a link. If it has a gait and has landed,
// it sets out from rest, or it would fly on at the speed of the link.
static inline void agent_forget_link_velocity(const wend_world* world, Agent* agent) {
    if (entity_gait(world, agent->progress.slot) != NULL && !leg_is_link(progress_leg(world, &agent->progress))) {
        agent->velocity = (wend_vec3){0};
    }
}

// Whether a body comes near the space that a platform moves through.
static inline bool agent_is_near_deck(const wend_world* world, const Agent* agent) {
    Bvh decks = world->overlay->props.trees[PROP_DECK];
    if (decks.count == 0) {
        return false;
    }
    decks.next = NULL;
    decks.props = NULL;
    const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
    BvhWalk walk = bvh_walk(&decks, bounds_of_segment(agent->mover.feet, agent->mover.feet, metrics->headroom));
    return bvh_next(&walk);
}

// A sector within some metres of an agent that the world does not hold, or NO_INDEX.
static inline uint32_t agent_absent_sector(const wend_world* world, const Agent* agent, double metres) {
    return world->level != NULL && level_is_streamed(world->level)
               ? level_absent_sector(world->level, bounds_of_segment(agent->mover.feet, agent->mover.feet, metres))
               : NO_INDEX;
}

// Whether a walker follows a leg that is proven, and so could do without collision.
static inline bool walker_has_proven_leg(const wend_world* world, const Agent* agent) {
    const Progress* progress = &agent->progress;
    return agent->mode == MODE_ON_LEGS && progress_navgrid(world, progress) != NULL &&
           !progress_is_off_grid(world, progress);
}

// Has an agent's mode worked out anew after the step.
static inline void agent_defer_update(Agent* agent, TaskOutput* output) {
    agent_set_mode(agent, MODE_NEEDS_UPDATE, BY_STEP);
    output->needs_update = true;
}

static inline void agent_measure_velocity(Agent* agent, Vec before, Interval interval) {
    if (interval.to > interval.from) {
        const double seconds = wend_ticks_to_seconds(interval.to - interval.from);
        agent->velocity = vec_round(vec_scale(vec_sub(agent->mover.feet, before), 1 / seconds));
    }
}

#endif
