// Serving the queue of requests, first come first served. Work beyond a step's budget is owed by the next step.
#include "request/queue.h"

static Answer queue_answer(wend_world* world, uint32_t slot) {
    if (!pool_in_use(&world->entity_pool, slot)) {
        return ANSWER_READY;
    }
    Pursuit* pursuit = entity_pursuit(world, slot);
    const bool pursues = pursuit != NULL && pursuit->asking;
    if (!pursues &&
        (entity_group(world, slot) != GROUP_WALKERS || entity_agent(world, slot)->mode != MODE_AWAITING_PATH)) {
        return ANSWER_READY;
    }
    world->queue.credit -= WORK_REQUEST;
    if (!ARRAY_RESERVE_MORE(&world->allocator, world->pending_events, entity_events(world, slot) != 0 ? 2 : 0)) {
        return ANSWER_FAILED;
    }
    return pursues ? wend__trail_answer(world, pursuit) : wend__join_answer(world, slot);
}

bool wend__queue_serve(wend_world* world, int64_t* budget, bool only) {
    Queue* queue = &world->queue;
    queue->credit = (queue->credit < 0 ? queue->credit : 0) + *budget;
    const int64_t granted = queue->credit;
    Answer answer = ANSWER_READY;
    const uint32_t end = only ? min_u(queue->first + 1, queue->slots.count) : NO_INDEX;
    while (answer == ANSWER_READY && queue->first < min_u(end, queue->slots.count) && queue->credit > 0) {
        const uint32_t slot = queue->slots.items[queue->first];
        answer = queue_answer(world, slot);
        // An entity that was moved goes to the back, or it could hold up the rest for ever.
        if (answer == ANSWER_READY || answer == ANSWER_CHANGED) {
            answer = queue_advance(queue, &world->allocator, answer == ANSWER_CHANGED) ? ANSWER_READY : ANSWER_FAILED;
        }
    }
    world_count_work(world, granted - queue->credit);
    *budget = queue->credit > 0 ? queue->credit : 0;
    queue->credit = queue->credit < 0 && queue->first < queue->slots.count ? queue->credit : 0;
    queue_compact(queue);
    return answer != ANSWER_FAILED;
}

static bool agent_waits_at_shut_door(const wend_world* world, const Agent* agent) {
    const Prop* door = props_find(&world->overlay->props, agent->blockage.door.id, true);
    return agent->blockage.waits_for_door && door != NULL && door->shut;
}

bool wend__queue_retry(wend_world* world) {
    Agents* walkers = &world->agents[GROUP_WALKERS];
    for (uint32_t row = 0; row < walkers->count; row++) {
        Agent* agent = &walkers->items[row];
        Pursuit* pursuit = entity_pursuit(world, agent->progress.slot);
        if (agent_waits_at_shut_door(world, agent) && agent->mode != MODE_AWAITING_REPAIR) {
            continue;
        }
        if (pursuit != NULL && pursuit->end == TRAIL_SHORT) {
            pursuit->end = TRAIL_NONE;
        }
        if (agent->mode == MODE_NO_PATH || agent->mode == MODE_AWAITING_REPAIR) {
            if (!ARRAY_RESERVE_MORE(&world->allocator, world->queue.slots, 1)) {
                return false;
            }
            agent_set_mode(agent, MODE_AWAITING_PATH, BY_RETRY);
            agent->velocity = (wend_vec3){0};
            request_push(&world->queue, agent->progress.slot, NULL);
        }
    }
    world->repairs.opened = false;
    return true;
}
