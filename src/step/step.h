// The parts of a step that a skip shares.
#ifndef WEND_STEP_STEP_H
#define WEND_STEP_STEP_H

#include "avoid/avoid.h"

wend_status wend__step_check_time(const wend_world* world, wend_ticks time, wend_error* error);

// Checks `seconds`, and gives the interval from the world's time to that much later.
wend_status wend__step_interval(const wend_world* world, double seconds, Interval* interval, wend_error* error);

void wend__step_set_clock(wend_world* world, wend_ticks time);

// Rebakes, mends and searches, in that order, within a budget. False if memory ran out.
bool wend__step_work(wend_world* world, int64_t budget);

// Tells the observers what the tasks have moved, and does their deferred work.
void wend__step_collect(wend_world* world, const TaskOutput* outputs, uint32_t count);

// Does all the work that waits, whatever the budget. False if memory ran out.
bool wend__step_catch_up(wend_world* world);

// What watches the entities once they have moved, and may report events in the same step: the doors and the players'
// contacts. `own` takes those events, and is null in a skip.
void wend__step_watch(wend_world* world, Interval interval, const TaskOutput* outputs, uint32_t count, TaskOutput* own);

// The most events that wend__step_watch reports.
static inline uint32_t step_watch_event_count(const wend_world* world) {
    return 2 * world->overlay->props.opening_count + world->solids.near.count;
}

// Updates the outings and the looks, which comes last in a step. With `at_once` it does so as after a skip.
void wend__step_finish(wend_world* world, bool at_once);

#endif
