// The queue of requests: planning, in turn and within a budget, for the entities that need a path.
#ifndef WEND_REQUEST_QUEUE_H
#define WEND_REQUEST_QUEUE_H

#include "entity/mode.h"

typedef enum Answer {
    ANSWER_READY,
    ANSWER_LATER,   // the search has used up its slice
    ANSWER_CHANGED, // the entity was moved, or asks for something else, in the middle of its search
    ANSWER_FAILED,  // memory ran out
} Answer;

// Searches for one slice. If queue_resumes, this goes on with the search in progress, which keeps the goal that it
// began with. With ANSWER_READY it gives the path, which lasts until the next search.
Answer wend__queue_search(wend_world* world, const Request* request, const PathResult** path);

// Makes the first turn of a request's search, apart from the queue. False if memory ran out.
bool wend__request_search(const wend_world* world, wend_search* search, const Request* request,
                          SearchProgress* progress);

// Brings the sliced search back to where it was, after a restore. False if memory ran out.
bool wend__queue_replay(wend_world* world);

// These answer the entity whose turn it is: with a join to the leg that it heads for, with more legs for its join, or
// with a trail.
Answer wend__join_answer(wend_world* world, uint32_t slot);
Answer wend__rest_answer(wend_world* world, uint32_t slot);
Answer wend__trail_answer(wend_world* world, Pursuit* pursuit);

// The search that each answer would begin with. False if it would make none.
bool wend__join_request(const wend_world* world, uint32_t slot, Request* request);
bool wend__rest_request(const wend_world* world, uint32_t slot, Request* request);
bool wend__trail_request(const wend_world* world, const Pursuit* pursuit, Request* request);

// Whether an entity walks a join whose rest is yet to be planned.
static inline bool entity_awaits_rest(const wend_world* world, uint32_t slot) {
    const Progress* progress = entity_progress(world, slot);
    const Track* track = progress->track != NO_INDEX ? world_track(world, progress->track) : NULL;
    return track != NULL && track->goes_on && progress->leg + 1 < track->course.legs.count;
}

// Answers an entity that has just been given an errand or a wander if a straight walk takes it there, and otherwise
// files its request. If memory runs out, the request is left for the next step.
void wend__queue_admit(wend_world* world, uint32_t slot);

// Plans for the entities in the queue until the budget is used up or, with `only`, until the sliced search has ended.
// What is not used stays in `*budget`. False if memory ran out.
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
