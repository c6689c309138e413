// The table of NPCs on the fast path, and the clock that its float columns count by.
#ifndef WEND_WORLD_FAST_TABLE_H
#define WEND_WORLD_FAST_TABLE_H

#include "world/state.h"

// The columns count seconds from the epoch: the world's time, rounded down to a multiple of this.
enum {
    EPOCH_SECONDS = 64
};

#define EPOCH_TICKS ((wend_ticks)EPOCH_SECONDS * WEND_TICKS_PER_SECOND)

// Makes room for exactly `capacity` NPCs, if that is more than there is.
bool wend__fast_reserve(FastTable* table, const wend_allocator* allocator, uint32_t capacity);
void wend__fast_release(FastTable* table, const wend_allocator* allocator);
void wend__fast_copy(Copier* copier, FastTable* to, const FastTable* from);

// Adds a row whose columns are yet to be set, and returns it. Room must have been made.
uint32_t wend__fast_add(wend_world* world, const Progress* progress);

// Removes a row, and fills the gap with another.
void wend__fast_remove(wend_world* world, uint32_t row);

// Converts ticks since the epoch to the seconds that the columns count in.
static inline float epoch_clock(wend_ticks since_epoch) {
    return (float)((double)since_epoch * (1.0 / WEND_TICKS_PER_SECOND));
}

#endif
