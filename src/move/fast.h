// The fast path: NPCs whose place is a function of the clock.
#ifndef WEND_MOVE_FAST_H
#define WEND_MOVE_FAST_H

#include "move/cursor.h"
#include "observe/observe.h"
#include "world/fast_table.h"

// Sets a row's columns from its progress, whose leg must not have ended before the world's time. Not for a task.
void wend__fast_refresh(wend_world* world, uint32_t row);

// Moves the epoch to that of `time`.
void wend__fast_move_epoch(wend_world* world, wend_ticks time);

// Gives the rows from `first`, which starts a block, up to `end` the legs that they have at `time`. A dry run only
// works out the output's `changes`, which the real run then makes. In a real run `time` is the world's time.
void wend__fast_step(wend_world* world, uint32_t first, uint32_t end, wend_ticks time, TaskOutput* output);

#endif
