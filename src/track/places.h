// Choosing a place of its own for an NPC, round a point that others share.
#ifndef WEND_TRACK_PLACES_H
#define WEND_TRACK_PLACES_H

#include "world/tracks.h"

typedef struct PlaceRequest {
    const wend_navgrid* grid;
    uint32_t filter;
    wend_vec3 center;
    double radius; // metres
    uint64_t seed;
} PlaceRequest;

// Makes the world's `seating.claims` the places within reach of a request that NPCs have as their own stops, but for
// those of one track set. False if memory ran out.
bool wend__places_list_claims(wend_world* world, const PlaceRequest* request, uint32_t except);

// Draws a place in sight of the centre that keeps clear of the claims or, failing that, is as far from them as any.
wend_vec3 wend__place_choose(const wend_world* world, const PlaceRequest* request);

#endif
