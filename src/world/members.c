#include "world/members.h"

bool wend__ties_reserve(wend_world* world) {
    if (!ARRAY_RESERVE(&world->allocator, world->ties, world->entities.capacity) ||
        !ARRAY_RESIZE(&world->allocator, world->buckets, INDEX_BUCKETS)) {
        return false;
    }
    while (world->ties.count < world->entities.count) {
        world->ties.items[world->ties.count++] = (Tie){0};
    }
    memset(world->buckets.items, 0, ARRAY_BYTES(world->buckets));
    return true;
}

void wend__ties_link(wend_world* world) {
    world->has_ties = true;
    for (uint32_t i = 0; i < world->tracks.count; i++) {
        if (track_exists(world, i)) {
            wend__index_file(world, i);
        }
    }
    for (uint32_t slot = 0; slot < world->entities.count; slot++) {
        if (pool_in_use(&world->entity_pool, slot)) {
            wend__ties_join(world, slot, entity_progress(world, slot)->track);
        }
    }
}

bool wend__world_need_ties(wend_world* world) {
    if (!world->has_ties && wend__ties_reserve(world)) {
        wend__ties_link(world);
    }
    return world->has_ties;
}

static uint32_t* family_first_member(const wend_world* world, uint32_t track) {
    return &world->tracks.items[world->tracks.items[track].head].first_member;
}

void wend__ties_join(wend_world* world, uint32_t slot, uint32_t track) {
    if (!world->has_ties || track == NO_INDEX) {
        return;
    }
    Tie* ties = world->ties.items;
    uint32_t* first = family_first_member(world, track);
    ties[slot].next = *first;
    ties[slot].previous = 0;
    if (*first != 0) {
        ties[*first - 1].previous = slot + 1;
    }
    *first = slot + 1;
}

void wend__ties_leave(wend_world* world, uint32_t slot, uint32_t track) {
    if (!world->has_ties || track == NO_INDEX) {
        return;
    }
    Tie* ties = world->ties.items;
    const Tie tie = ties[slot];
    *(tie.previous != 0 ? &ties[tie.previous - 1].next : family_first_member(world, track)) = tie.next;
    if (tie.next != 0) {
        ties[tie.next - 1].previous = tie.previous;
    }
}

void wend__ties_set_avoider(wend_world* world, uint32_t slot, bool avoids) {
    if (!world->has_ties || avoids == (world->ties.items[slot].avoider != 0)) {
        return;
    }
    Indices* avoiders = &world->avoidance.avoiders;
    Tie* tie = &world->ties.items[slot];
    if (avoids) {
        avoiders->items[avoiders->count++] = slot;
        tie->avoider = avoiders->count;
        return;
    }
    const uint32_t last = avoiders->items[--avoiders->count];
    avoiders->items[tie->avoider - 1] = last;
    world->ties.items[last].avoider = tie->avoider;
    tie->avoider = 0;
}

void wend__ties_end_pursuit(wend_world* world, uint32_t slot) {
    Pursuit* pursuit = entity_pursuit(world, slot);
    if (pursuit != NULL) {
        world->queue.waiting -= pursuit->asking;
        world->arranged &= pursuit->kind != PURSUIT_FOLLOW;
        *pursuit = world->pursuits.items[--world->pursuits.count];
        world->ties.items[pursuit->slot].pursuit = world->ties.items[slot].pursuit;
        world->ties.items[slot].pursuit = 0;
    }
}

bool wend__ties_list_members(wend_world* world, uint32_t head) {
    if (!ARRAY_RESERVE_MORE(&world->allocator, world->members, world->tracks.items[head].users)) {
        return false;
    }
    for (uint32_t i = world->tracks.items[head].first_member; i != 0; i = world->ties.items[i - 1].next) {
        world->members.items[world->members.count++] = i - 1;
    }
    return true;
}
