// Who takes part in a pass of avoidance, and who is near whom.
#ifndef WEND_AVOID_NEIGHBOURS_H
#define WEND_AVOID_NEIGHBOURS_H

#include "world/state.h"

enum {
    MAX_NEIGHBOURS = 8
};

// Those that take part lie in the world's `sorted`, by squares that are as wide as anyone looks.
typedef struct Neighbourhood {
    const Neighbour* all;
    const uint32_t* starts;
    uint32_t count;
    uint32_t mask; // of a bucket
    float range;   // metres
} Neighbourhood;

// False if memory ran out.
bool wend__neighbours_gather(wend_world* world, Neighbourhood* neighbourhood);

// Writes the nearest of those in sight of one, nearest first, and returns how many.
uint32_t wend__neighbours_find(const Neighbourhood* neighbourhood, const Neighbour* self, const Neighbour** nearest);

#endif
