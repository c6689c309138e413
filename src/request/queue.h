// The search queue: planning, in turn and within a budget, for the entities that need a way.
#ifndef WEND_REQUEST_QUEUE_H
#define WEND_REQUEST_QUEUE_H

#include "entity/mode.h"

typedef enum Answer {
    ANSWER_READY,
    ANSWER_LATER,   // the credit ran out
    ANSWER_CHANGED, // it has been put somewhere else in the middle of its search
    ANSWER_FAILED,  // memory did
} Answer;

// Goes on with the search in hand, which keeps the goal that it began with, or else begins this one. Once it is ready
// it gives the path, which lasts until the next search.
Answer wend__queue_search(wend_world* world, const Request* request, const PathResult** path);

// These answer the first in the queue: with a way to the leg that it heads for, or with a trail.
Answer wend__join_answer(wend_world* world, uint32_t slot);
Answer wend__trail_answer(wend_world* world, Pursuit* pursuit);

// Plans for the entities in the queue, or `only` for the first, until the budget is used up, and leaves in it what is
// not. False if memory ran out.
bool wend__queue_serve(wend_world* world, int64_t* budget, bool only);

// Has those who were stranded or deferred ask again. False if memory ran out.
bool wend__queue_retry(wend_world* world);

// The door that a path came up against, or null.
static inline wend_door path_door(const wend_world* world, const PathResult* path) {
    const uint32_t door = path->outcome.door;
    return (wend_door){door != NO_INDEX ? pool_handle(&world->overlay->props.pool, door) : 0};
}

static inline void world_count_work(wend_world* world, int64_t work) {
    const int64_t total = world->work_done + (work > 0 ? work : 0);
    world->work_done = total < UINT32_MAX ? (uint32_t)total : UINT32_MAX;
}

#endif
