// The characters that the viewer draws, and their animations.
#ifndef WEND_VIEW_CHARACTERS_H
#define WEND_VIEW_CHARACTERS_H

#include "wend/scene.h"

typedef enum Character {
    CHARACTER_PLAYER,
    CHARACTER_GUARD,
    CHARACTER_MERCHANT,
    CHARACTER_MONK,
    CHARACTER_CHILD,
    // The rest are villagers.
    CHARACTER_FARMER,
    CHARACTER_MAID,
    CHARACTER_WOODSMAN,
    CHARACTER_GRANDMOTHER,
    CHARACTER_BAKER,
    CHARACTER_COUNT
} Character;

// The rows of a sprite sheet: the poses of the walk, and then those of standing.
enum {
    WALK_POSES = 8,
    IDLE_POSES = 2,
    POSE_COUNT = WALK_POSES + IDLE_POSES,
    DIRECTION_COUNT = 8,
};

typedef enum Gait {
    GAIT_IDLE,
    GAIT_WALK,
    GAIT_RUN,
    GAIT_COUNT
} Gait;

// Scenes have no sprites, so a word in a group's name, or in its route's or schedule's, picks the character. Where none
// does it gives CHARACTER_COUNT.
Character character_for_group(const wend_scene* scene, const wend_scene_group* group);

// One of the villagers, always the same for the same NPC.
Character character_of_villager(uint32_t npc);

// Adds an animation for each gait.
wend_status character_add_animations(wend_world* world, wend_animation gaits[GAIT_COUNT], wend_error* error);

// The pose for a frame's `image`. The animations that a scene's stops play have no pictures here, and show as standing.
uint8_t character_pose(uint32_t image);

#endif
