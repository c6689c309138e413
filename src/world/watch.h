// The watched entities: those whose leg holds a door open, rides a platform or leads to seats. A step updates the
// doors, the riders and the seats from this list alone, so any other NPC costs them nothing.
//
// The list is derived, and a snapshot does not keep it. It holds every entity on such a leg, and perhaps others.
#ifndef WEND_WORLD_WATCH_H
#define WEND_WORLD_WATCH_H

#include "base/sort.h"
#include "world/tracks.h"

static inline bool world_watches(const wend_world* world) {
    return world->overlay->props.opening_count + world->seating.groups.count + world->overlay->platform_pool.used > 0;
}

static inline bool progress_is_watched(const wend_world* world, const Progress* progress) {
    return progress->track != NO_INDEX &&
           (progress_leg(world, progress)->doorway || progress_leg(world, progress)->kind == LEG_RIDE ||
            (progress_stop(world, progress)->seats != 0 && entity_outing(world, progress->slot) == NULL));
}

// Makes room for every entity, and one more, to be watched. False if memory ran out.
static inline bool watch_reserve(wend_world* world) {
    return ARRAY_RESERVE(&world->allocator, world->watched, (uint64_t)world->entities.count + 1);
}

// Lists an entity if its leg is watched. Room must have been made.
static inline void watch_entity(wend_world* world, uint32_t slot) {
    if (!world_watches(world) || !progress_is_watched(world, entity_progress(world, slot))) {
        return;
    }
    EntityLinks* links = &world->entity_links.items[slot];
    if (!links->watched) {
        WEND_ASSERT(world->watched.count < world->watched.capacity);
        world->watched.items[world->watched.count++] = slot;
    }
    links->watched = links->changed_leg = true;
}

// The order of the list depends on the world's past, which a snapshot does not keep. So code whose result depends on
// that order sorts the list first. Storing an agent may add to it.
static inline void watch_sort(wend_world* world) {
    world->watched.count = wend__sort_unique(world->watched.items, world->watched.count);
}

// Takes an entity that is being destroyed off the list.
static inline void watch_forget(wend_world* world, uint32_t slot) {
    for (uint32_t i = 0; world->has_entity_links && world->entity_links.items[slot].watched; i++) {
        if (world->watched.items[i] == slot) {
            world->watched.items[i] = world->watched.items[--world->watched.count];
            world->entity_links.items[slot].watched = false;
        }
    }
}

#endif
