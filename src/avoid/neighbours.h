// Which entities take part in a pass of avoidance, and a spatial hash that finds each one's neighbours.
#ifndef WEND_AVOID_NEIGHBOURS_H
#define WEND_AVOID_NEIGHBOURS_H

#include "world/state.h"

enum {
    MAX_NEIGHBOURS = 8
};

// The entities that take part, sorted by bucket in the world's `avoidance.sorted`. A square is as wide as the furthest
// that most of them look.
typedef struct Neighbourhood {
    const Neighbour* all;
    const uint32_t* starts;
    uint32_t count;
    uint32_t mask; // turns a square into its bucket
    float range;   // the width of a square, in metres
} Neighbourhood;

// The neighbours of one entity, nearest first.
typedef struct Neighbours {
    const Neighbour* items[MAX_NEIGHBOURS];
    uint32_t count;
} Neighbours;

// Lists the entities that take part in `avoidance.gathered`, with their intents and their claims on links. False if
// memory ran out.
bool wend__neighbours_gather(wend_world* world, double seconds);

// Sorts the entities that were gathered into the hash. False if memory ran out.
bool wend__neighbours_sort(wend_world* world, Neighbourhood* neighbourhood);

// Finds the entities within range of `self`, other than itself.
void wend__neighbours_find(const Neighbourhood* neighbourhood, const Neighbour* self, Neighbours* nearby);

// The same as if `self` stood at another point.
void wend__neighbours_find_at(const Neighbourhood* neighbourhood, const Neighbour* self, wend_vec3 point,
                              Neighbours* nearby);

static inline Vec2 neighbour_xz(const Neighbour* neighbour) {
    return (Vec2){neighbour->x, neighbour->z};
}

// Whether a neighbour will stay where it is, whatever an NPC of some priority does.
static inline bool neighbour_is_fixed(const Neighbour* other, uint8_t priority) {
    return other->presence == PRESENCE_FIXED ||
           (other->presence == PRESENCE_YIELDS && other->stands && other->priority > priority);
}

#endif
