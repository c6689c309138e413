#include "request/queue.h"

#include "world/rebake.h"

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
    if (!ARRAY_RESERVE_MORE(&world->allocator, world->pending_events,
                            world->entities.items[slot].events != 0 ? 2 : 0)) {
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
        if (answer == ANSWER_CHANGED) { // to the back, or it could hold up the rest for ever
            answer = ARRAY_PUSH(&world->allocator, queue->slots, slot) ? ANSWER_READY : ANSWER_FAILED;
        }
        if (answer == ANSWER_READY) {
            queue->first++;
            queue_drop_search(queue);
        }
    }
    world_count_work(world, granted - queue->credit);
    *budget = queue->credit > 0 ? queue->credit : 0;
    queue->credit = queue->credit < 0 && queue->first < queue->slots.count ? queue->credit : 0;
    if (queue->first > queue->slots.count / 2) {
        queue->slots.count -= queue->first;
        memmove(queue->slots.items, queue->slots.items + queue->first, queue->slots.count * sizeof(uint32_t));
        queue->first = 0;
    }
    return answer != ANSWER_FAILED;
}

static bool agent_waits_patiently(const wend_world* world, const Agent* agent) {
    const Prop* door = props_find(&world->overlay->props, agent->blockage.door.id, true);
    return agent->blockage.waits_for_door && door != NULL && door->shut;
}

bool wend__queue_retry(wend_world* world) {
    Agents* walkers = &world->agents[GROUP_WALKERS];
    for (uint32_t row = 0; row < walkers->count; row++) {
        Agent* agent = &walkers->items[row];
        Pursuit* pursuit = entity_pursuit(world, agent->progress.slot);
        if (agent_waits_patiently(world, agent) && agent->mode != MODE_AWAITING_REPAIR) {
            continue;
        }
        if (pursuit != NULL && pursuit->end == TRAIL_SHORT) {
            pursuit->end = TRAIL_NONE;
        }
        if (agent->mode == MODE_NO_PATH || agent->mode == MODE_AWAITING_REPAIR) {
            if (!ARRAY_PUSH(&world->allocator, world->queue.slots, agent->progress.slot)) {
                return false;
            }
            agent->mode = MODE_AWAITING_PATH;
            agent->velocity = (wend_vec3){0};
            world->queue.waiting++;
        }
    }
    world->repairs.opened = false;
    return true;
}
