// Which entities take part in a pass of avoidance, and a spatial hash that finds each one's neighbours.
#ifndef WEND_AVOID_NEIGHBOURS_H
#define WEND_AVOID_NEIGHBOURS_H

#include "world/state.h"

enum {
    MAX_NEIGHBOURS = 8
};

// The entities that take part, sorted by bucket in the world's `avoidance.sorted`. A square is as wide as the furthest
// that any of them looks.
typedef struct Neighbourhood {
    const Neighbour* all;
    const uint32_t* starts;
    uint32_t count;
    uint32_t mask; // turns a square into its bucket
    float range;   // the width of a square, in metres
} Neighbourhood;

// Lists the entities that take part, and sorts them into the hash. False if memory ran out.
bool wend__neighbours_gather(wend_world* world, Neighbourhood* neighbourhood);

// Writes up to MAX_NEIGHBOURS entities within range of `self`, nearest first, and returns how many.
uint32_t wend__neighbours_find(const Neighbourhood* neighbourhood, const Neighbour* self, const Neighbour** nearest);

#endif
