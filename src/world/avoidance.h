// What a world keeps for avoidance.
#ifndef WEND_WORLD_AVOIDANCE_H
#define WEND_WORLD_AVOIDANCE_H

#include "base/pool.h"

// An entity that takes part in a pass of avoidance. Lengths are metres.
typedef struct Neighbour {
    float x, y, z;
    float radius, height;
    float velocity_x, velocity_z;
    float share; // the share of its radius that others must respect; falls to 0 in a long jam
    uint32_t slot;
    uint32_t square; // the square of the spatial hash that holds the entity
    bool stands;     // the entity does not mean to go anywhere
    bool yields;     // the entity avoids too, so each of a pair takes half of the effort
} Neighbour;

// An NPC that is to leave its legs, with a velocity, or return to them.
typedef struct ModeChange {
    uint32_t slot;
    bool leaves, crowded;
    wend_vec3 wanted;
} ModeChange;

typedef struct Avoidance {
    Indices avoiders; // the slots of the entities that have WEND_AVOID
    ARRAY(wend_vec3) interests;
    float distance;          // metres from a point of interest within which NPCs avoid; 0 for everywhere
    uint32_t avoiding_count; // agents in MODE_AVOIDING after the last pass

    // The rest is working memory.
    ARRAY(Neighbour) gathered, sorted;
    Indices starts; // where each bucket of the spatial hash starts in `sorted`
    ARRAY(ModeChange) mode_changes;
} Avoidance;

#endif
