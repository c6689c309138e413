// The index of entities by place.
//
// The plane is cut into square cells, which wrap round onto a square of buckets. An entity is filed in the bucket of
// its cell, with a copy of its columns, so that a query reads memory in runs and gets the bits that the columns would
// give. An entity may stray from its cell by INDEX_MARGIN. Its leg says when it will have done so, and a timing wheel
// then files it again. So a step looks only at the entities that change their leg or their cell.
#ifndef WEND_OBSERVE_INDEX_H
#define WEND_OBSERVE_INDEX_H

#include "world/state.h"

// Metres.
#define INDEX_MARGIN 0.5

// An entity that accelerates is filed by its tangent, and again before it is this many metres from that.
#define INDEX_DRIFT 0.125

// Where the feet are in a lane that holds no entity. It is outside every query, and its square is still finite.
#define INDEX_NOWHERE 1e18F

// Makes room for this many slots. False, with the index as it was, if memory ran out.
bool wend__index_reserve(wend_world* world, uint32_t slot_count);

// Empties the index, and files every entity.
void wend__index_rebuild(wend_world* world);

// Files an entity anew, or takes it out if its slot is free.
void wend__index_file(wend_world* world, uint32_t slot);

// Catches up with the world's time. Every entity whose leg has changed must have been filed.
void wend__index_follow_clock(wend_world* world);

// The cell along x or z that holds a coordinate.
static inline int32_t index_cell(const EntityIndex* index, double metres) {
    return floor_i(clamp_d(metres, -1e8, 1e8) * index->cells_a_metre);
}

static inline uint32_t index_bucket(const EntityIndex* index, int32_t x, int32_t z) {
    const uint32_t mask = (1U << index->side_bits) - 1;
    return ((uint32_t)z & mask) << index->side_bits | ((uint32_t)x & mask);
}

#endif
