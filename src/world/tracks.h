// The lives of the courses that a world owns.
#ifndef WEND_WORLD_TRACKS_H
#define WEND_WORLD_TRACKS_H

#include "world/state.h"

// Makes sure that the next wend_track_add cannot fail.
bool wend_track_reserve(wend_world* world);

// Takes over a track's course, and returns its index.
uint32_t wend_track_add(wend_world* world, const Track* track);

void wend_track_free(wend_world* world, uint32_t track);

// Frees the tracks on a list that is linked by `next_retired`.
void wend_tracks_free_retired(wend_world* world, uint32_t first);

// Gives up one use of a route's track.
void wend_track_let_go(wend_world* world, uint32_t track);

// Finds a route's track, or says why there is none.
wend_status wend_route_find(const wend_world* world, wend_route route, uint32_t* track, wend_error* error);

// The track of an entity's route, though it may be on a join. NO_INDEX without a route.
static inline uint32_t progress_route_track(const wend_world* world, const Progress* progress) {
    return progress->track != NO_INDEX && track_is_join(&world->tracks.items[progress->track])
               ? world->tracks.items[progress->track].onto
               : progress->track;
}

#endif
