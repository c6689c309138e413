// What a world keeps for avoidance.
#ifndef WEND_WORLD_AVOIDANCE_H
#define WEND_WORLD_AVOIDANCE_H

#include "base/pool.h"

// One who takes part in a pass of avoidance. Lengths are metres.
typedef struct Neighbour {
    float x, y, z;
    float radius, height;
    float velocity_x, velocity_z;
    float share; // of its radius that it insists on
    uint32_t slot;
    uint32_t square; // that it is in
    bool stands;     // and does not mean to go anywhere
    bool yields;     // it steers too
} Neighbour;

// An NPC that is to leave its legs, with a velocity, or return to them.
typedef struct ModeChange {
    uint32_t slot;
    bool leaves, crowded;
    wend_vec3 wanted;
} ModeChange;

typedef struct Avoidance {
    Indices avoiders; // the slots of all that have AVOID
    ARRAY(wend_vec3) interests;
    float distance;
    uint32_t avoiding_count; // after the last pass

    // The rest is working memory.
    ARRAY(Neighbour) gathered, sorted;
    Indices starts; // of the buckets in `sorted`
    ARRAY(ModeChange) mode_changes;
} Avoidance;

#endif
