// What an entity's sprite shows.
#ifndef WEND_ENTITY_SPRITE_H
#define WEND_ENTITY_SPRITE_H

#include "world/state.h"

typedef struct Pose {
    uint32_t animation; // index in the world's `animations`, plus one; 0 for none
    uint32_t image;
    bool done; // the animation does not loop, and has ended
} Pose;

Pose wend__entity_pose(const wend_world* world, uint32_t slot);

// The clock that an entity's animation plays by: the world's time or, for one that plays by distance, a second for each
// metre that the entity has walked. `animation` is as in Entity.
wend_ticks wend__animation_clock(const wend_world* world, uint32_t slot, uint32_t animation);

// The handle must have been checked.
static inline bool animation_is_by_distance(const wend_world* world, wend_animation animation) {
    return animation.id != 0 && world->animations.items[animation.id - 1].by_distance;
}

#endif
