// What watches the entities move: the index by place, and the leg feed. They change nothing in the world, so they are
// in no snapshot. Each belongs to one wend_world object, and stays with it through a restore or a copy. See
// src/observe.
#ifndef WEND_STATE_OBSERVERS_H
#define WEND_STATE_OBSERVERS_H

#include "base/pool.h"
#include "kernel/kernel.h"

enum {
    WHEEL_TURNS = 256,
};

// Where the index has an entity. All zero is nowhere.
typedef struct Filing {
    uint32_t entry; // its chunk times CHUNK_LANES, plus its lane; chunk 0 is never used
    uint32_t bucket;
    uint32_t turn;           // its list in `wheel`, plus one
    uint32_t next, previous; // slots in that list, plus one
} Filing;

typedef struct EntityIndex {
    ARRAY(Filing) filings; // by slot; its capacity is that of the whole index
    ARRAY(LegChunk) block;
    LegChunk* chunks;     // within `block`, from the start of a cache line
    uint32_t chunk_count; // that have ever been used
    Indices below;        // by chunk: the next chunk of its bucket, or the next free chunk; 0 for none
    Indices tops;         // by bucket: its newest entry, or 0. The chunks below that entry's are full
    Indices wheel;        // by turn: the first slot, plus one, of those that must then be filed again
    uint32_t free_chunk;
    uint32_t side_bits;         // the buckets are a square with 2 to the power of this on a side
    double cell, cells_a_metre; // the width of a cell in metres, and its inverse
    wend_ticks time, epoch;     // the world's, when the index last caught up
} EntityIndex;

typedef struct LegFeed {
    Indices known;           // by slot: the generation of the entity that was last taken, or 0
    ARRAY(uint64_t) changed; // a bit for each slot
    uint32_t changed_count;
    uint32_t first_word; // no bit is set before this word
} LegFeed;

// Where an entity was before a step in which it did more than go on along one leg.
typedef struct Whereabouts {
    wend_ticks step_end;
    wend_vec3 feet;
} Whereabouts;

typedef struct LastStep {
    ARRAY(Whereabouts) before; // by slot
    wend_ticks from;
} LastStep;

typedef struct Observers {
    bool any, indexes, feeds, interpolates;
    LastStep last_step;
    Indices next_moved; // by slot: the next slot, plus one, in the list that starts at TaskOutput.moved
    EntityIndex index;
    LegFeed feed;
} Observers;

static inline void entity_index_release(EntityIndex* index, const wend_allocator* allocator) {
    ARRAY_RELEASE(allocator, index->filings);
    ARRAY_RELEASE(allocator, index->block);
    ARRAY_RELEASE(allocator, index->below);
    ARRAY_RELEASE(allocator, index->tops);
    ARRAY_RELEASE(allocator, index->wheel);
}

static inline void leg_feed_release(LegFeed* feed, const wend_allocator* allocator) {
    ARRAY_RELEASE(allocator, feed->known);
    ARRAY_RELEASE(allocator, feed->changed);
    *feed = (LegFeed){0};
}

static inline void observers_release(Observers* observers, const wend_allocator* allocator) {
    ARRAY_RELEASE(allocator, observers->next_moved);
    ARRAY_RELEASE(allocator, observers->last_step.before);
    entity_index_release(&observers->index, allocator);
    leg_feed_release(&observers->feed, allocator);
}

#endif
