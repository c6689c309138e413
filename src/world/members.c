#include "world/members.h"
#include "world/track_index.h"

bool wend__members_reserve(wend_world* world) {
    if (!ARRAY_RESERVE(&world->allocator, world->entity_links, world->entities.capacity) ||
        !ARRAY_RESERVE(&world->allocator, world->traits, world->entities.capacity) ||
        !ARRAY_RESERVE(&world->allocator, world->tracks.places, world->tracks.capacity) ||
        !ARRAY_RESERVE(&world->allocator, world->queue.filed, world->entities.capacity) ||
        !ARRAY_RESIZE(&world->allocator, world->tracks.buckets, INDEX_BUCKETS)) {
        return false;
    }
    while (world->entity_links.count < world->entities.count) {
        world->entity_links.items[world->entity_links.count++] = (EntityLinks){0};
        world->traits.items[world->traits.count++] = (Traits){0};
    }
    world->tracks.buckets.count = INDEX_BUCKETS;
    memset(world->tracks.buckets.items, 0, ARRAY_BYTES(world->tracks.buckets));
    return true;
}

void wend__members_link(wend_world* world) {
    world->has_entity_links = true;
    world->tracks.places.count = world->tracks.count;
    for (uint32_t i = 0; i < world->tracks.count; i++) {
        world->tracks.places.items[i] = (TrackPlace){.length = NOT_ENTERED};
        if (track_exists(world, i)) {
            wend__track_index_add(world, i);
        }
    }
    for (uint32_t slot = 0; slot < world->entities.count; slot++) {
        if (pool_in_use(&world->entity_pool, slot)) {
            wend__members_join(world, slot, entity_progress(world, slot)->track);
        }
    }
}

bool wend__world_need_entity_links(wend_world* world) {
    if (!world->has_entity_links && wend__members_reserve(world)) {
        wend__members_link(world);
    }
    return world->has_entity_links;
}

static uint32_t* track_set_first_member(const wend_world* world, uint32_t track) {
    return &world_track(world, world_track(world, track)->root)->first_member;
}

void wend__members_join(wend_world* world, uint32_t slot, uint32_t track) {
    if (!world->has_entity_links || track == NO_INDEX) {
        return;
    }
    EntityLinks* entity_links = world->entity_links.items;
    uint32_t* first = track_set_first_member(world, track);
    entity_links[slot].next = *first;
    entity_links[slot].previous = 0;
    if (*first != 0) {
        entity_links[*first - 1].previous = slot + 1;
    }
    *first = slot + 1;
}

void wend__members_leave(wend_world* world, uint32_t slot, uint32_t track) {
    if (!world->has_entity_links || track == NO_INDEX) {
        return;
    }
    EntityLinks* entity_links = world->entity_links.items;
    const EntityLinks links = entity_links[slot];
    *(links.previous != 0 ? &entity_links[links.previous - 1].next : track_set_first_member(world, track)) = links.next;
    if (links.next != 0) {
        entity_links[links.next - 1].previous = links.previous;
    }
}

void wend__members_set_avoider(wend_world* world, uint32_t slot, bool avoids) {
    if (!world->has_entity_links || avoids == (world->entity_links.items[slot].avoider != 0)) {
        return;
    }
    Indices* avoiders = &world->avoidance.avoiders;
    EntityLinks* links = &world->entity_links.items[slot];
    if (avoids) {
        WEND_ASSERT(avoiders->count < avoiders->capacity);
        avoiders->items[avoiders->count++] = slot;
        links->avoider = avoiders->count;
        return;
    }
    const uint32_t last = avoiders->items[--avoiders->count];
    avoiders->items[links->avoider - 1] = last;
    world->entity_links.items[last].avoider = links->avoider;
    links->avoider = 0;
}

void wend__members_end_pursuit(wend_world* world, uint32_t slot) {
    Pursuit* pursuit = entity_pursuit(world, slot);
    if (pursuit != NULL) {
        request_cancel(&world->queue, pursuit);
        world->arranged &= pursuit->kind != PURSUIT_FOLLOW;
        *pursuit = world->pursuits.items[--world->pursuits.count];
        world->entity_links.items[pursuit->slot].pursuit = world->entity_links.items[slot].pursuit;
        world->entity_links.items[slot].pursuit = 0;
    }
}

void wend__entity_end_outing(wend_world* world, uint32_t slot) {
    Outing* outing = entity_outing(world, slot);
    if (outing != NULL) {
        outing->kind = OUTING_NONE;
        if (outing->sat == 0) {
            outing->slot = NO_INDEX;
            entity_manner(world, slot)->outing = 0;
        }
    }
}

bool wend__members_list(wend_world* world, uint32_t root) {
    if (!ARRAY_RESERVE_MORE(&world->allocator, world->members, world_track(world, root)->users)) {
        return false;
    }
    for (uint32_t i = world_track(world, root)->first_member; i != 0; i = world->entity_links.items[i - 1].next) {
        WEND_ASSERT(world->members.count < world->members.capacity);
        world->members.items[world->members.count++] = i - 1;
    }
    return true;
}
