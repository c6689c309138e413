// The first tier that has a ticket is served. But a tier ages while it is passed over, and then goes first for a turn.
// So each tier keeps a share of the work, however much the tiers before it ask for.
#include "request/tiers.h"

#include "world/rebake.h"
#include "world/tracks.h"

// Metres, in a straight line, within which a goal is near.
#define NEAR_GOAL 32.0

// Each point of an entity's priority counts as having waited for this long.
#define PRIORITY_TICKS (10 * (wend_ticks)WEND_TICKS_PER_SECOND)

// The rest of a join goes before TIER_FAR once its legs last for less than this.
#define REST_MARGIN (3 * (wend_ticks)WEND_TICKS_PER_SECOND)

// The work that the tiers before a tier may do for each unit of its own.
enum {
    AGEING_RATIO = 8
};

bool wend__tier_reserve(wend_world* world, Tier tier) {
    Queue* queue = &world->queue;
    if (queue->filed.count < world->entities.count) {
        if (!ARRAY_RESERVE(&world->allocator, queue->filed, world->entities.count)) {
            return false;
        }
        memset(queue->filed.items + queue->filed.count, 0, world->entities.count - queue->filed.count);
        queue->filed.count = world->entities.count;
    }
    return ARRAY_RESERVE_MORE(&world->allocator, queue->tiers[tier].tickets, 1);
}

void wend__tier_push(Queue* queue, Tier tier, Ticket ticket) {
    TierQueue* own = &queue->tiers[tier];
    WEND_ASSERT(own->tickets.count < own->tickets.capacity && ticket.slot < queue->filed.count);
    if ((queue->filed.items[ticket.slot] & tier_bit(tier)) != 0) {
        return;
    }
    queue->filed.items[ticket.slot] |= tier_bit(tier);
    Ticket* heap = own->tickets.items;
    uint32_t place = own->tickets.count++;
    for (; place > 0 && heap[(place - 1) / 2].due > ticket.due; place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = ticket;
}

Ticket wend__tier_pop(Queue* queue, Tier tier) {
    TierQueue* own = &queue->tiers[tier];
    WEND_ASSERT(own->tickets.count > 0);
    Ticket* heap = own->tickets.items;
    const Ticket first = heap[0];
    const uint32_t count = --own->tickets.count;
    const Ticket last = heap[count];
    uint32_t place = 0;
    for (uint32_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child += heap[child + 1].due < heap[child].due; // at worst this reads `last`
        if (heap[child].due >= last.due) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = last;
    queue->filed.items[first.slot] &= (uint8_t)~tier_bit(tier);
    return first;
}

wend_ticks wend__ticket_due(wend_world* world, uint32_t slot) {
    Queue* queue = &world->queue;
    queue->stamp = queue->stamp < world->time ? world->time : queue->stamp + 1;
    return queue->stamp - entity_priority(world, slot) * PRIORITY_TICKS;
}

// False if the entity does not wait for a search.
static bool entity_choose_tier(const wend_world* world, uint32_t slot, Tier* tier) {
    if (!pool_in_use(&world->entity_pool, slot)) {
        return false;
    }
    const Pursuit* pursuit = entity_pursuit(world, slot);
    if (pursuit != NULL && pursuit->asking) {
        *tier = TIER_PURSUIT;
        return true;
    }
    if (!entity_awaits_path(world, slot)) {
        return false;
    }
    const Agent* agent = entity_agent(world, slot);
    const bool is_near =
        vec_distance(agent->mover.feet, vec_from(progress_leg(world, &agent->progress)->end)) <= NEAR_GOAL;
    *tier = is_near ? TIER_NEAR : TIER_FAR;
    *tier = progress_root(world, &agent->progress)->kind == TRACK_WANDER ? TIER_WANDER : *tier;
    return true;
}

bool wend__tiers_file(wend_world* world) {
    Indices* asked = &world->queue.slots;
    for (uint32_t i = 0; i < asked->count; i++) {
        const uint32_t slot = asked->items[i];
        Tier tier = TIER_FAR;
        if (!entity_choose_tier(world, slot, &tier)) {
            continue;
        }
        if (!wend__tier_reserve(world, tier)) {
            asked->count -= i;
            memmove(asked->items, asked->items + i, asked->count * sizeof *asked->items);
            return false;
        }
        wend__tier_push(&world->queue, tier, (Ticket){wend__ticket_due(world, slot), slot, 0});
    }
    asked->count = 0;
    return true;
}

// Rests wait for stale tiles, unless they are so late that they are of no more use and need only be dropped.
static bool tier_can_be_served(const wend_world* world, Tier tier) {
    const Queue* queue = &world->queue;
    return !queue_tier_is_empty(queue, tier) && (tier != TIER_REST || wend__world_stale_count(world) == 0 ||
                                                 queue->tiers[tier].tickets.items[0].due < world->time - REST_MARGIN);
}

bool wend__tiers_choose(const wend_world* world, Tier* tier) {
    const Queue* queue = &world->queue;
    bool found = false;
    int64_t longest = (int64_t)world->work_budget / 2;
    for (Tier each = TIER_PURSUIT; each <= TIER_REST; each++) {
        const TierQueue* own = &queue->tiers[each];
        if (tier_can_be_served(world, each) && (!found || own->passed_over > longest)) {
            *tier = each;
            longest = own->passed_over > longest ? own->passed_over : longest;
            found = true;
        }
    }
    // Rests that are pressing take the turns of the tiers that have only begun to wait.
    const TierQueue* rests = &queue->tiers[TIER_REST];
    if (found && *tier >= TIER_FAR && queue->tiers[*tier].passed_over <= (int64_t)world->work_budget / 2 &&
        tier_can_be_served(world, TIER_REST) && rests->tickets.items[0].due < world->time + REST_MARGIN) {
        *tier = TIER_REST;
    }
    return found;
}

void wend__tiers_count_turn(Queue* queue, Tier served, int64_t work, bool long_first) {
    for (Tier tier = TIER_PURSUIT; tier <= TIER_REST; tier++) {
        int64_t passed_over = queue->tiers[tier].passed_over;
        if (tier == served) {
            passed_over -= work * (long_first && tier == TIER_LONG ? 1 : AGEING_RATIO);
        } else if (tier == TIER_REST) { // ages only against pursuits and near goals; against the others it has its time
            passed_over += served < TIER_FAR ? work : 0;
        } else if (tier > served || (served == TIER_REST && tier >= TIER_FAR)) {
            passed_over += work;
        }
        passed_over = passed_over < MOST_PASSED_OVER ? passed_over : MOST_PASSED_OVER;
        queue->tiers[tier].passed_over = passed_over > 0 && !queue_tier_is_empty(queue, tier) ? passed_over : 0;
    }
}
