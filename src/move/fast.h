// The fast path: NPCs whose place is a function of the clock.
#ifndef WEND_MOVE_FAST_H
#define WEND_MOVE_FAST_H

#include "move/cursor.h"

enum {
    EPOCH_SECONDS = 64
};
#define EPOCH_TICKS ((wend_ticks)EPOCH_SECONDS * WEND_TICKS_PER_SECOND)

// Makes room for exactly `capacity` NPCs, if that is more than there is.
bool wend__fast_reserve(FastTable* table, const wend_allocator* allocator, uint32_t capacity);
void wend__fast_release(FastTable* table, const wend_allocator* allocator);

// Fills the gap with the last row.
void wend__fast_remove(wend_world* world, uint32_t row);

// Sets a row's lanes from its progress, whose leg must not have ended before the world's time.
void wend__fast_refresh(const wend_world* world, uint32_t row);

// Moves the epoch to that of `time`.
void wend__fast_move_epoch(wend_world* world, wend_ticks time);

// Gives the rows from `first`, which starts a block, up to `end` the legs that they have at `time`. Unless this is a
// rehearsal, that is the world's time.
void wend__fast_step(wend_world* world, uint32_t first, uint32_t end, wend_ticks time, TaskOutput* output);

// Seconds from the epoch, as the lanes count them.
static inline float epoch_clock(wend_ticks since_epoch) {
    return (float)((double)since_epoch * (1.0 / WEND_TICKS_PER_SECOND));
}

#endif
