// Where entities will be after a long time, and putting them there.
#include "base/error.h"
#include "change/decks.h"
#include "entity/eject.h"
#include "move/tempo.h"
#include "outing/outing.h"
#include "step/step.h"
#include "wend/orders.h"
#include "world/tracks.h"

// Whether a skip moves an entity along its track. Errands and outings stand still meanwhile.
static bool progress_keeps_time(const wend_world* world, const Progress* progress) {
    return progress->track != NO_INDEX && !track_is_errand(progress_root(world, progress)) &&
           entity_outing(world, progress->slot) == NULL;
}

static bool walker_keeps_time(const wend_world* world, const Agent* agent) {
    return !agent->interrupts.paused && agent->mode == MODE_ON_LEGS && !agent_is_blocked(agent) &&
           progress_keeps_time(world, &agent->progress) && !progress_is_off_grid(world, &agent->progress) &&
           !leg_is_invalid(progress_leg(world, &agent->progress));
}

// Takes a walker along its legs by the clock. The cursor is on the walker's progress.
// True if a shape was where that ends, as it can be on a plain polyline.
static bool walker_skip(const Cursor* cursor, Agent* agent, Interval interval) {
    const wend_world* world = cursor->world;
    LegState state;
    wend__agent_is_on_leg(world, agent, true, &state);
    wend__clock_set_state(world, &agent->progress, state, interval.from);
    const uint64_t ahead = leg_odometer_left(progress_leg(world, &agent->progress), state.remaining);
    wend__clock_advance(cursor, interval.to);
    state = wend__clock_get_state(world, &agent->progress, interval.to);
    agent->progress.wait_end = state.wait_end;
    agent->stuck_ticks = 0;
    const Leg* leg = progress_leg(world, &agent->progress);
    Mover mover = {.feet = progress_place(world, &agent->progress, cursor->routine, state, interval.to)};
    if (cursor->walked != NULL) {
        *cursor->walked += ahead - leg_odometer_left(leg, state.remaining);
    }
    if (entity_gait(world, agent->progress.slot) != NULL) {
        const Vec rate = leg_is_invalid(leg) ? (Vec){0} : wend__progress_rate(world, &agent->progress, state.remaining);
        agent->velocity = vec_round(vec_scale(rate, agent->progress.speed));
        agent->progress.facing = leg_settle_facing(leg, agent->progress.facing, state.remaining);
        mover.footing = agent_only_eases(world, agent) ? agent->mover.footing : mover.footing;
        cursor->output->needs_update = true;
    }
    if (leg_is_link(leg)) {
        agent->mover = mover;
        return false;
    }
    return wend__agent_put(world, agent, world->entities.items[agent->progress.slot].flags, mover);
}

// How much later something ends that a skip puts off. A platform goes on, so a ride on it is only put off by what the
// skip has left once the rider has landed.
static wend_ticks skip_delay(bool rides, wend_ticks end, Interval interval) {
    if (!rides) {
        return interval.to - interval.from;
    }
    return end < interval.to ? interval.to - end : 0;
}

static bool progress_rides(const wend_world* world, const Progress* progress) {
    return progress->track != NO_INDEX && progress_leg(world, progress)->kind == LEG_RIDE;
}

// For a walker that does not keep time.
static void walker_put_off(wend_world* world, Agent* agent, Interval interval, TaskOutput* output) {
    Transit* transit = &agent->interrupts.transit;
    const bool rides_leg = agent_link_leg(world, agent) != NULL && progress_rides(world, &agent->progress);
    if (!agent->interrupts.paused && agent->progress.wait_end > interval.from) {
        agent->progress.wait_end += skip_delay(rides_leg, agent->progress.wait_end, interval);
    }
    if (transit->link.id != 0) {
        transit->end += skip_delay(transit->arc.kind == WEND_LINK_RIDE, transit->end, interval);
    }
    if (rides_leg) {
        const Cursor cursor = cursor_of(world, &agent->progress, output);
        agent_place_on_link_leg(&cursor, agent, interval.to);
    } else if (transit->arc.kind == WEND_LINK_RIDE) {
        agent_place_on_link(world, agent, transit, interval.to);
    } else {
        return;
    }
    observe_in_task(world, agent->progress.slot, output);
}

// The fast path's errands keep their places by starting that much later.
static void fast_put_off_errands(wend_world* world, Interval interval) {
    for (uint32_t row = 0; row < world->fast.count; row++) {
        Progress* progress = &world->fast.progress[row];
        const double pace = speed_pace(progress->speed);
        if (!progress_keeps_time(world, progress) && !leg_is_held(progress_leg(world, progress), pace)) {
            const wend_ticks end = progress->start + leg_time(progress_leg(world, progress), pace);
            progress->start += skip_delay(progress_rides(world, progress), end, interval);
            wend__fast_refresh(world, row);
        }
    }
}

// Brings every NPC that is to keep time onto its legs. False if memory ran out.
static bool world_settle_for_skip(wend_world* world, Interval interval) {
    return wend__avoid_stop(world) && wend__seats_prepare_skip(world, interval.to) && wend__outings_stand_up(world) &&
           wend__step_catch_up(world) && wend__decks_reserve(world);
}

// An investigation's times run on from where they were.
static void outings_put_off(wend_world* world, wend_ticks by) {
    for (uint32_t i = 0; i < world->seating.outings.count; i++) {
        Outing* outing = &world->seating.outings.items[i];
        if (outing->slot != NO_INDEX && outing->kind == OUTING_INVESTIGATE && !entity_is_paused(world, outing->slot)) {
            outing->since += by;
            outing->until += by;
        }
    }
}

wend_status wend_world_skip(wend_world* world, double seconds, wend_error* error) {
    Interval interval = {0};
    const wend_status status = wend__step_interval(world, seconds, &interval, error);
    if (status != WEND_OK) {
        return status;
    }
    if (!world_settle_for_skip(world, interval) ||
        !ARRAY_RESERVE_MORE(&world->allocator, world->pending_events,
                            min_u(world->listener_count, world->agents[GROUP_WALKERS].count))) {
        return FAIL_MEMORY(error);
    }
    const wend_ticks skipped = interval.to - interval.from;
    wend__step_set_clock(world, interval.to);
    world->observers.last_step.from = interval.to;
    fast_put_off_errands(world, interval);
    outings_put_off(world, skipped);
    TaskOutput output = output_empty();
    output.silent = true;
    wend__fast_step(world, 0, world->fast.count, interval.to, &output);
    output.list = DEFERRED_WALKERS;
    for (uint32_t row = 0; row < world->agents[GROUP_WALKERS].count; row++) {
        Agent* agent = &world->agents[GROUP_WALKERS].items[row];
        row_set_sleep(world, GROUP_WALKERS, row, SLEEP_AWAKE);
        if (walker_keeps_time(world, agent)) {
            const Cursor cursor = cursor_of(world, &agent->progress, &output);
            if (walker_skip(&cursor, agent, interval)) {
                wend__agent_report_ejection(world, agent, (wend_door){0}, (wend_obstacle){0});
                agent_defer_update(agent, &output);
            }
            observe_in_task(world, agent->progress.slot, &output);
        } else {
            walker_put_off(world, agent, interval, &output);
        }
    }
    world->events.count = 0;
    wend__step_watch(world, interval, &output, 1, NULL);
    wend__step_collect(world, &output, 1);
    wend__decks_move(world, interval);
    wend__step_finish(world, true);
    return WEND_OK;
}

wend_status wend_entity_predict(const wend_world* world, wend_entity entity, wend_ticks time, wend_vec3* position,
                                wend_error* error) {
    uint32_t slot = 0;
    wend_status status = position != NULL ? wend__entity_find(world, entity, &slot, error) : FAIL_NULL(error);
    if (status != WEND_OK || (status = wend__step_check_time(world, time, error)) != WEND_OK) {
        return status;
    }
    *position = wend_entity_get_position(world, entity);
    TaskOutput output = {.dry_run = true, .silent = true};
    CursorCopy copy;
    Cursor cursor = cursor_copy(cursor_of(world, entity_progress(world, slot), &output), &copy);
    if (entity_group(world, slot) == GROUP_FAST && progress_keeps_time(world, cursor.progress)) {
        wend__clock_advance(&cursor, time);
        *position = vec_round(progress_place(world, cursor.progress, cursor.routine,
                                             wend__clock_get_state(world, cursor.progress, time), time));
    } else if (entity_group(world, slot) == GROUP_WALKERS && walker_keeps_time(world, entity_agent(world, slot))) {
        Agent agent = *entity_agent(world, slot);
        cursor.progress = &agent.progress;
        walker_skip(&cursor, &agent, (Interval){world->time, time});
        *position = vec_round(agent.mover.feet);
    }
    return WEND_OK;
}
