// The queue of entities that wait for a search. Only these functions put an entity into it or take one out.
#ifndef WEND_WORLD_REQUESTS_H
#define WEND_WORLD_REQUESTS_H

#include "search/search.h"
#include "world/pursuit.h"

// What an entity asks the search for.
typedef struct Request {
    uint32_t navgrid, filter;
    uint32_t plug_tag; // of the plugs to keep clear of, or 0
    bool pursues;      // the answer is a pursuit's trail, and may be partial
    bool goes_near;    // shut doors are walls, and the answer may be partial
    Location from, to;
} Request;

typedef struct Queue {
    Indices slots; // the waiting entities, from `first` on; any that no longer waits is passed over
    uint32_t first;
    uint32_t waiting; // how many entities wait
    int64_t credit;   // the work that this step may still do or, if negative, that the next step owes

    // The search in progress is for the first entity. A snapshot keeps only its request and its count of expansions,
    // since making as many expansions again gives the same state.
    uint64_t expansions;
    Request request;

    bool has_flips; // some door has `flipped`
    bool begun;     // `search` holds the search in progress, which need not be replayed
    wend_search* search;
} Queue;

// Puts an entity at the back of the queue. It asks for a trail for `pursuit` or, if that is null, for a join. Room must
// have been made.
static inline void request_push(Queue* queue, uint32_t slot, Pursuit* pursuit) {
    WEND_ASSERT(queue->slots.count < queue->slots.capacity && (pursuit == NULL || !pursuit->asking));
    queue->slots.items[queue->slots.count++] = slot;
    queue->waiting++;
    if (pursuit != NULL) {
        pursuit->asking = true;
    }
}

// Ends the request of a pursuit, if it has one, or with null the request of an agent that stops awaiting a path. The
// entity's place in the queue stays, and is passed over.
static inline void request_cancel(Queue* queue, Pursuit* pursuit) {
    if (pursuit == NULL || pursuit->asking) {
        WEND_ASSERT(queue->waiting > 0);
        queue->waiting--;
    }
    if (pursuit != NULL) {
        pursuit->asking = false;
    }
}

// The search in progress points into the navgrids, so it must start again when they change.
static inline void queue_drop_search(Queue* queue) {
    queue->expansions = 0;
    queue->begun = false;
}

// Goes on to the next entity. With `again` the first entity takes a new place at the back. False if memory ran out.
static inline bool queue_advance(Queue* queue, const wend_allocator* allocator, bool again) {
    const uint32_t slot = queue->slots.items[queue->first];
    if (again && !ARRAY_PUSH(allocator, queue->slots, slot)) {
        return false;
    }
    queue->first++;
    queue_drop_search(queue);
    return true;
}

// Drops the places that have been served, once they are the greater part.
static inline void queue_compact(Queue* queue) {
    if (queue->first > queue->slots.count / 2) {
        queue->slots.count -= queue->first;
        memmove(queue->slots.items, queue->slots.items + queue->first, queue->slots.count * sizeof(uint32_t));
        queue->first = 0;
    }
}

#endif
