// The working memory of request/foresight.c. Nothing in it outlasts a step, or changes a result.
#ifndef WEND_WORLD_FORESIGHT_H
#define WEND_WORLD_FORESIGHT_H

#include "base/jobs.h"
#include "state/requests.h"

enum {
    BATCH_CAPACITY = 64
};

// The first turn of a search, made ahead of its ticket.
typedef struct Foreseen {
    uint32_t slot;
    uint32_t task; // whose search made it
    bool asks;     // the entity would search for `request`
    bool known;    // the rest is set
    bool ended;    // within the turn; only then is `path` set
    Request request;
    uint64_t expansions;
    PathResult path;
} Foreseen;

typedef struct Batch {
    Foreseen items[BATCH_CAPACITY];
    uint32_t count;
    int64_t mean_work; // of the last batch's searches
} Batch;

struct Foresight {
    wend_allocator allocator; // the world's
    wend_allocator gate;      // passes on to `allocator`, but refuses while `shut`
    bool shut;
    wend_search* searches[MAX_TASKS]; // one for each task; these and the paths allocate through `gate`
    Batch batches[TIER_COUNT];
};

// Does nothing for null.
static inline void foresight_destroy(Foresight* foresight) {
    if (foresight == NULL) {
        return;
    }
    const wend_allocator allocator = foresight->allocator;
    for (uint32_t i = 0; i < MAX_TASKS; i++) {
        wend_search_destroy(foresight->searches[i]);
    }
    for (uint32_t i = 0; i < TIER_COUNT * BATCH_CAPACITY; i++) {
        PathResult* path = &foresight->batches[i / BATCH_CAPACITY].items[i % BATCH_CAPACITY].path;
        ARRAY_RELEASE(&allocator, path->waypoints);
        ARRAY_RELEASE(&allocator, path->landings);
    }
    wend__release(&allocator, foresight, sizeof *foresight);
}

#endif
