// Serving the queue of requests, one turn at a time. Work beyond a step's budget is owed by the next step.
//
// A request's first turn may search for as long as one step's budget. A search that needs more moves to TIER_LONG,
// where one search at a time is sliced over steps while the other tiers are served around it.
#include "request/queue.h"

#include "entity/mode.h"
#include "move/agents.h"
#include "request/foresight.h"
#include "request/tiers.h"
#include "world/members.h"
#include "world/sleep.h"
#include "world/tracks.h"

enum {
    LONG_SEARCH_WORK = 1 << 16, // after which a sliced search first makes way for others; four times as much each time
    LONG_SLICES = 4,            // into which a step's budget is cut for the sliced search
    LONG_QUEUE = 32,            // tickets
    WORK_TURN = 30, // for finding a request's ends and storing its entity, in a world too large for the caches
    LEAST_LONG_SLICE = 4 * WORK_TURN, // or a small budget would all go on the turns
    LEAST_SHRUNK_GROUP = 1024,        // agents
};

static Answer queue_answer(wend_world* world, uint32_t slot) {
    world->queue.credit--;
    if (!pool_in_use(&world->entity_pool, slot)) {
        return ANSWER_READY;
    }
    Pursuit* pursuit = entity_pursuit(world, slot);
    const bool pursues = pursuit != NULL && pursuit->asking;
    const bool joins = entity_awaits_path(world, slot);
    if (!pursues && !joins && !entity_awaits_rest(world, slot)) {
        return ANSWER_READY;
    }
    world->queue.credit -= WORK_TURN;
    if (!ARRAY_RESERVE_MORE(&world->allocator, world->pending_events, entity_events(world, slot) != 0 ? 2 : 0)) {
        return ANSWER_FAILED;
    }
    if (pursues) {
        return wend__trail_answer(world, pursuit);
    }
    return joins ? wend__join_answer(world, slot) : wend__rest_answer(world, slot);
}

// Gives the first ticket of a tier its first turn.
static bool queue_serve_first(wend_world* world, Tier tier) {
    Queue* queue = &world->queue;
    if (!wend__tier_reserve(world, TIER_LONG)) {
        return false;
    }
    const bool slices = queue_tier_is_empty(queue, TIER_LONG);
    queue->serving.foreseen = wend__foresee(world, tier);
    Ticket ticket = wend__tier_pop(queue, tier);
    const Answer answer = queue_answer(world, ticket.slot);
    queue->serving.foreseen = NULL;
    if (answer == ANSWER_FAILED) {
        wend__tier_push(queue, tier, ticket);
    } else if (answer == ANSWER_LATER) {
        ticket.due = wend__ticket_due(world, ticket.slot);
        if (slices) {
            queue->running = ticket;
            queue->has_running = true;
        } else {
            wend__tier_push(queue, TIER_LONG, ticket);
        }
    }
    return answer != ANSWER_FAILED;
}

// A search that has gone on for very long makes way for those that have had less, and later starts again.
static void queue_preempt(wend_world* world) {
    Queue* queue = &world->queue;
    const uint32_t doublings = 2 * queue->running.tries;
    if (queue->running.tries == MAX_TRIES || queue->tiers[TIER_LONG].tickets.count == 0 ||
        queue->expansions * WORK_EXPANSION < (uint64_t)LONG_SEARCH_WORK << doublings) {
        return;
    }
    const wend_ticks due = world->time + (WEND_TICKS_PER_SECOND << (doublings + 2));
    if (queue->tiers[TIER_LONG].tickets.items[0].due < due) {
        wend__tier_push(queue, TIER_LONG, (Ticket){due, queue->running.slot, queue->running.tries + 1});
        queue->has_running = false;
        queue_drop_search(queue);
    }
}

// Gives the sliced search a turn.
static bool queue_serve_long(wend_world* world) {
    Queue* queue = &world->queue;
    if (!wend__tier_reserve(world, TIER_LONG)) {
        return false;
    }
    if (!queue->has_running) {
        queue->running = wend__tier_pop(queue, TIER_LONG);
        queue->has_running = true;
    }
    const int64_t slice = queue->serving.slice;
    const int64_t share = queue->credit < slice / LONG_SLICES ? queue->credit : slice / LONG_SLICES;
    queue->serving.slice = share > LEAST_LONG_SLICE ? share : LEAST_LONG_SLICE;
    queue->serving.is_long_turn = true;
    const Answer answer = queue_answer(world, queue->running.slot);
    queue->serving.is_long_turn = false;
    queue->serving.slice = slice;
    if (answer == ANSWER_LATER) {
        queue_preempt(world);
    } else if (answer != ANSWER_FAILED) {
        queue->has_running = false;
        queue_drop_search(queue);
    }
    // An entity that was moved goes to the back, or it could hold up the rest for ever.
    if (answer == ANSWER_CHANGED) {
        const uint32_t slot = queue->running.slot;
        wend__tier_push(queue, TIER_LONG, (Ticket){wend__ticket_due(world, slot), slot, 0});
    }
    return answer != ANSWER_FAILED;
}

// The seconds that the far goals and the rests will take at this budget.
static double queue_backlog(const Queue* queue, int64_t budget) {
    const double count = (double)queue->tiers[TIER_FAR].tickets.count + queue->tiers[TIER_REST].tickets.count;
    return count * queue->far_work / (double)budget * wend_ticks_to_seconds(queue->serving.step);
}

// A crowd that has stood and then waited leaves two large tables nearly empty. If memory runs out they stay so.
static void world_shrink_groups(wend_world* world) {
    for (Group group = GROUP_WALKERS; group < GROUP_FAST; group++) {
        Agents* agents = &world->agents[group];
        if (agents->capacity > LEAST_SHRUNK_GROUP && agents->count < agents->capacity / 16) {
            (void)ARRAY_RESIZE(&world->allocator, *agents, agents->capacity / 8);
        }
    }
}

bool wend__queue_serve(wend_world* world, int64_t* budget, bool only) {
    Queue* queue = &world->queue;
    queue->credit = (queue->credit < 0 ? queue->credit : 0) + *budget;
    const int64_t granted = queue->credit;
    bool ok = wend__tiers_file(world);
    queue->serving.slice = *budget > world->work_budget ? *budget : world->work_budget;
    queue->serving.backlog = *budget <= world->work_budget ? queue_backlog(queue, world->work_budget) : 0;
    const uint32_t far_count = queue->tiers[TIER_FAR].tickets.count;
    const bool is_long = far_count + queue->tiers[TIER_REST].tickets.count >= LONG_QUEUE;
    Tier tier = TIER_FAR;
    while (ok && queue->credit > 0 && (!only || queue->expansions > 0) && wend__tiers_choose(world, &tier)) {
        const int64_t before = queue->credit;
        queue->serving.shares = is_long && (tier == TIER_FAR || tier == TIER_REST);
        ok = tier == TIER_LONG ? queue_serve_long(world) : queue_serve_first(world, tier);
        const int64_t work = before - queue->credit;
        wend__tiers_count_turn(queue, tier, work, only);
        if (tier == TIER_FAR && work > WORK_TURN) {
            const int64_t mean = queue->far_work != 0 ? (15 * (int64_t)queue->far_work + work) / 16 : work;
            queue->far_work = mean < INT32_MAX ? (uint32_t)mean : INT32_MAX;
        }
    }
    foresight_clear(queue->foresight);
    queue->sharing.way_count = queue->sharing.points.count = 0;
    if (far_count > 0 && queue_tier_is_empty(queue, TIER_FAR)) {
        world_shrink_groups(world);
    }
    world_count_work(world, granted - queue->credit);
    *budget = queue->credit > 0 ? queue->credit : 0;
    queue->credit = queue->credit < 0 && !queue_is_empty(queue) ? queue->credit : 0;
    queue->serving = (Serving){.step = queue->serving.step};
    return ok;
}

// Takes the memory that the answers to a long queue will need, so that no step has to move a large array. A join that
// is cut needs the entity links.
static bool queue_reserve_answers(wend_world* world) {
    const uint32_t waiting = world->queue.waiting;
    return ARRAY_RESERVE_MORE(&world->allocator, world->tracks, waiting) &&
           wend__group_reserve(world, GROUP_FAST, waiting) &&
           (world->queue.tiers[TIER_FAR].tickets.count < LONG_QUEUE || wend__world_need_entity_links(world));
}

void wend__queue_admit(wend_world* world, uint32_t slot) {
    Queue* queue = &world->queue;
    if (entity_awaits_path(world, slot)) {
        const int64_t credit = queue->credit;
        queue->serving = (Serving){.slice = LONG_SEARCH_WORK, .at_once = true};
        queue_answer(world, slot);
        queue->serving = (Serving){0};
        queue->credit = credit;
    }
    if (wend__tiers_file(world) && queue->waiting >= LONG_QUEUE) {
        queue_reserve_answers(world);
    }
}

static bool agent_waits_at_shut_door(const wend_world* world, const Agent* agent) {
    const Prop* door = props_find(&world->overlay->props, agent->blockage.door.id, PROP_DOOR);
    return agent->blockage.waits_for_door && door != NULL && door->shut;
}

bool wend__queue_retry(wend_world* world) {
    Agents* walkers = &world->agents[GROUP_WALKERS];
    for (uint32_t row = 0; row < walkers->count; row++) {
        if (row_sleep(world, GROUP_WALKERS, row) == SLEEP_IDLE) {
            continue;
        }
        Agent* agent = &walkers->items[row];
        Pursuit* pursuit = entity_pursuit(world, agent->progress.slot);
        if (agent->mode != MODE_AWAITING_REPAIR ? agent_waits_at_shut_door(world, agent)
                                                : world_lacks_sector(world, agent->blockage.sector)) {
            continue;
        }
        if (agent->mode == MODE_PURSUING && agent_is_blocked(agent)) { // it tries again to get onto the navgrid
            agent->stuck_ticks = BLOCKED_TICKS / 2;
        }
        if (pursuit != NULL && pursuit->end == TRAIL_SHORT) {
            pursuit->end = TRAIL_NONE;
        }
        if (agent->mode == MODE_NO_PATH ||
            (agent->mode == MODE_AWAITING_REPAIR && !progress_root(world, &agent->progress)->pending)) {
            if (!ARRAY_RESERVE_MORE(&world->allocator, world->queue.slots, 1)) {
                return false;
            }
            agent_set_mode(agent, MODE_AWAITING_PATH, BY_RETRY);
            agent_halt(world, agent);
            observe_entity(world, agent->progress.slot);
            request_push(&world->queue, agent->progress.slot, NULL);
        }
    }
    world->repairs.opened = false;
    return true;
}
