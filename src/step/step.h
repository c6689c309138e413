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

#endif
