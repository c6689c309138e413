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

#endif
