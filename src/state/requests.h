// The queue of entities that wait for a search. Only these functions put an entity into it or take one out.
#ifndef WEND_STATE_REQUESTS_H
#define WEND_STATE_REQUESTS_H

#include "search/search.h"
#include "state/pursuit.h"
#include "wend/path.h"

// What an entity asks the search for.
typedef struct Request {
    uint32_t navgrid, filter;
    uint32_t plug_tag; // of the plugs to keep clear of, or 0
    bool pursues;      // the answer is a pursuit's trail, and may be partial
    bool goes_near;    // shut doors are walls, and the answer may be partial
    float horizon;     // as in Rules
    Location from, to;
} Request;

// The classes of request, in the order in which they are served. Stored in snapshots: append only.
typedef enum Tier {
    TIER_PURSUIT = 0,
    TIER_NEAR = 1, // an errand or a join whose goal is near
    TIER_FAR = 2,  // any other errand or join
    TIER_LONG = 3, // a request of any kind whose search has outlasted its first slice
    TIER_WANDER = 4,
    TIER_REST = 5, // the rest of a join that `goes_on`
} Tier;

enum {
    TIER_COUNT = TIER_REST + 1,
    MAX_TRIES = 8,
};

// A place in a tier. It serves whatever its entity asks for when its turn comes, and is passed over if that is nothing.
typedef struct Ticket {
    wend_ticks due; // the earliest is served first
    uint32_t slot;
    uint32_t tries; // in TIER_LONG: how often the search has had to make way for others
} Ticket;

typedef struct TierQueue {
    ARRAY(Ticket) tickets; // a binary heap
    int64_t passed_over;   // the work that earlier tiers have done while this tier waited, and that it has not made up
} TierQueue;

// See world/foresight.h.
typedef struct Foresight Foresight;
struct Foreseen;

// How the request in hand is being served. It means nothing between steps.
typedef struct Serving {
    wend_ticks step;   // the length of the step
    int64_t slice;     // the work that a search may do in one turn
    double backlog;    // the seconds that the queue needs for the requests that it holds
    bool is_long_turn; // the request is the one that has the sliced search
    bool at_once;      // the request is answered as it is made if it is a straight walk, and otherwise not yet
    const struct Foreseen* foreseen; // a search that was made ahead for the request, or null
    bool shares;                     // the request may follow the way of another; see request/share.c
    bool has_shared;                 // the last such request did so
} Serving;

enum {
    SHARED_WAYS = 8
};

// A path that was found earlier in this step.
typedef struct SharedWay {
    Request request;
    uint32_t first, count; // its waypoints, in Sharing.points
    bool goes_on;
} SharedWay;

// The working memory of request/share.c. Nothing in it outlasts a step.
typedef struct Sharing {
    SharedWay ways[SHARED_WAYS];
    uint32_t way_count;
    ARRAY(wend_vec3) points;
    PathResult path; // has no landings
} Sharing;

typedef struct Queue {
    Indices slots; // the entities that have asked since the last requests were filed in their tiers
    TierQueue tiers[TIER_COUNT];
    ARRAY(uint8_t) filed; // by slot: a bit for each tier before TIER_REST in which the entity has a ticket
    wend_ticks stamp;     // the time of the last ticket; each is later than the one before
    uint32_t waiting;     // how many entities wait; an entity that still has legs to walk does not
    uint32_t far_work;    // the running mean of the work of a request in TIER_FAR
    int64_t credit;       // the work that this step may still do or, if negative, that the next step owes
    Serving serving;
    Sharing sharing;

    // One search at a time is sliced over steps, for the ticket `running` of TIER_LONG. A snapshot keeps only its
    // request and its count of expansions, since making as many expansions again gives the same state.
    bool has_running;
    Ticket running;
    uint64_t expansions;
    Request request;

    bool has_flips; // some door has `flipped`
    bool begun;     // `search` holds the search in progress, which need not be replayed
    wend_search* search;
    Foresight* foresight; // null until the job hook has been used for searches
} Queue;

// Puts an entity into the queue. It asks for a trail for `pursuit` or, if that is null, for a join. Room must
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

// Whether the request in hand goes on with a search that began in an earlier turn.
static inline bool queue_resumes(const Queue* queue) {
    return queue->serving.is_long_turn && queue->expansions > 0;
}

static inline bool queue_tier_is_empty(const Queue* queue, Tier tier) {
    return queue->tiers[tier].tickets.count == 0 && !(tier == TIER_LONG && queue->has_running);
}

static inline bool queue_is_empty(const Queue* queue) {
    uint32_t count = queue->slots.count | queue->has_running;
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++) {
        count |= queue->tiers[tier].tickets.count;
    }
    return count == 0;
}

#endif
