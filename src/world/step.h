// The parts of a step that a skip shares.
#ifndef WEND_WORLD_STEP_H
#define WEND_WORLD_STEP_H

#include "world/agents.h"

// The clock stops short of where ticks would overflow.
#define LAST_TICK ((wend_ticks)1 << 61U)

wend_status wend_step_check_time(const wend_world* world, wend_ticks time, wend_error* error);

// From now to `seconds` later.
wend_status wend_step_interval(const wend_world* world, double seconds, Interval* interval, wend_error* error);

void wend_step_set_clock(wend_world* world, wend_ticks time);

// Gathers the events of the tasks, and does their chores.
void wend_step_collect(wend_world* world, const Report* reports, uint32_t count);

#endif
