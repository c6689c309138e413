// The index of tracks by place, which leads from a change to the tracks near it. A world has it along with its entity
// links.
#ifndef WEND_WORLD_TRACK_INDEX_H
#define WEND_WORLD_TRACK_INDEX_H

#include "world/state.h"

enum {
    INDEX_BUCKETS = 1 << 14
};

// Grows a track's `reach` to hold its present bounds, and enters the track in the index by its reach.
void wend__track_index_add(wend_world* world, uint32_t index);
void wend__track_index_remove(wend_world* world, uint32_t index);

// Appends to the world's `found`, in no order, the tracks whose reach overlaps a box in XZ. False if memory ran out.
bool wend__track_index_find(wend_world* world, wend_bounds box);

#endif
