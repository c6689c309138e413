#include "world/tracks.h"

#include "base/error.h"

bool wend_track_reserve(wend_world* world) {
    return pool_reserve(&world->track_pool, &world->allocator) &&
           ARRAY_RESERVE(&world->allocator, world->tracks, (uint64_t)pool_peek(&world->track_pool) + 1);
}

uint32_t wend_track_add(wend_world* world, const Track* track) {
    const uint32_t index = pool_take(&world->track_pool, 0);
    world->tracks.count = world->track_pool.slots.count;
    world->tracks.items[index] = *track;
    return index;
}

void wend_track_free(wend_world* world, uint32_t track) {
    wend_course_release(&world->tracks.items[track].course, &world->allocator);
    pool_give_back(&world->track_pool, track);
}

void wend_tracks_free_retired(wend_world* world, uint32_t first) {
    for (uint32_t track = first; track != NO_INDEX; track = world->tracks.items[track].next_retired) {
        wend_track_free(world, track);
    }
}

void wend_track_let_go(wend_world* world, uint32_t track) {
    if (--world->tracks.items[track].users > 0) {
        return;
    }
    if (world->events.count == 0) {
        wend_track_free(world, track);
    } else { // an event may hold one of its names until the next step
        world->tracks.items[track].next_retired = world->retired;
        world->retired = track;
    }
}

wend_status wend_route_find(const wend_world* world, wend_route route, uint32_t* track, wend_error* error) {
    if (world == NULL) {
        return FAIL(error, WEND_ERROR_INVALID, "the world is null");
    }
    const uint32_t slot = pool_find(&world->route_pool, route.id);
    if (slot == NO_INDEX) {
        return FAIL(error, WEND_ERROR_HANDLE, "the route is %s", route.id == 0 ? "null" : "not in this world");
    }
    *track = world->route_pool.slots.items[slot].value;
    return WEND_OK;
}
