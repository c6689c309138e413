// The queue of requests: planning, in turn and within a budget, for the entities that need a path.
#ifndef WEND_REQUEST_QUEUE_H
#define WEND_REQUEST_QUEUE_H

#include "entity/mode.h"

typedef enum Answer {
    ANSWER_READY,
    ANSWER_LATER,   // the credit ran out
    ANSWER_CHANGED, // the entity was moved, or asks for something else, in the middle of its search
    ANSWER_FAILED,  // memory ran out
} Answer;

// Goes on with the search in progress, which keeps the goal that it began with, or else begins a search for `request`.
// With ANSWER_READY it gives the path, which lasts until the next search.
Answer wend__queue_search(wend_world* world, const Request* request, const PathResult** path);

// These answer the first entity in the queue: with a join to the leg that it heads for, or with a trail.
Answer wend__join_answer(wend_world* world, uint32_t slot);
Answer wend__trail_answer(wend_world* world, Pursuit* pursuit);

// Plans for the entities in the queue, or `only` for the first, until the budget is used up. What is not used stays in
// `*budget`. False if memory ran out.
bool wend__queue_serve(wend_world* world, int64_t* budget, bool only);

// Queues the agents in MODE_NO_PATH and MODE_AWAITING_REPAIR again, and drops the trails that fell short. False if
// memory ran out.
bool wend__queue_retry(wend_world* world);

// The first shut door on a path, or null.
static inline wend_door path_door(const wend_world* world, const PathResult* path) {
    const uint32_t door = path->outcome.door;
    return (wend_door){door != NO_INDEX ? pool_handle(&world->overlay->props.pool, door) : 0};
}

static inline void world_count_work(wend_world* world, int64_t work) {
    const int64_t total = world->work_done + (work > 0 ? work : 0);
    world->work_done = total < UINT32_MAX ? (uint32_t)total : UINT32_MAX;
}

#endif
