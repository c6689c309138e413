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

// Puts an agent at a share of the way along a link's arc.
static inline void agent_place_on_arc(Agent* agent, const LinkArc* arc, double share) {
    agent->mover = (Mover){wend__link_arc_position(arc, share), 0, share < 1 ? FOOTING_AIR : FOOTING_GROUND};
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
