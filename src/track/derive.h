// Derived track sets. A route's or a schedule's handle names a set of plain legs. An NPC with a gait walks a copy that
// is shaped by that gait, and shares it with the NPCs of about its speed. An NPC whose stops have a spread walks a copy
// of its own, with its own places.
#ifndef WEND_TRACK_DERIVE_H
#define WEND_TRACK_DERIVE_H

#include "world/tracks.h"

// The NPC that a set is for.
typedef struct Wearer {
    uint32_t slot, lane;
    uint32_t gait; // as in Track
    float speed;
    uint32_t leaves; // the root of the set that it has walked so far, whose places it may take again; or NO_INDEX
} Wearer;

// The set that an NPC is to walk.
typedef struct Derived {
    uint32_t root;
    bool is_new;            // it has no users yet
    uint32_t mending_count; // of the world, before
} Derived;

// Finds or makes the set that an NPC is to walk for a root, or for NO_INDEX. That is the root itself unless the NPC
// needs another. What the limit of work leaves unplanned is left for mending. False if memory ran out.
bool wend__track_set_derive(wend_world* world, const Wearer* wearer, uint32_t origin, int64_t limit, Derived* derived);

// Takes back a derivation that no entity has used after all.
static inline void derived_undo(wend_world* world, const Derived* derived) {
    if (derived->is_new) {
        wend__track_free(world, derived->root);
        world->repairs.mending.count = derived->mending_count;
    }
}

// Whether legs that are shaped for one speed will do for another.
static inline bool gait_speed_serves(float shaped_for, float speed) {
    return speed <= 1.001F * shaped_for && (speed >= 0.6F * shaped_for || speed < 0.1F);
}

// The speed to shape an NPC's legs for.
static inline float gait_speed_for(double speed) {
    return (float)clamp_d(speed < 0.1 ? 1 : speed, 0.1, WEND_MAX_SPEED);
}

#endif
