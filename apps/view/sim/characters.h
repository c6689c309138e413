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
    CHARACTER_CARTER,
    // The rest are villagers.
    CHARACTER_FARMER,
    CHARACTER_MAID,
    CHARACTER_WOODSMAN,
    CHARACTER_GRANDMOTHER,
    CHARACTER_BAKER,
    CHARACTER_COUNT
} Character;

// The rows of a sprite sheet: the poses of the walk, then those of standing, and last that of sitting.
enum {
    WALK_POSES = 8,
    IDLE_POSES = 2,
    SEATED_POSE = WALK_POSES + IDLE_POSES,
    POSE_COUNT,
    DIRECTION_COUNT = 8,
};

typedef enum Cycle {
    CYCLE_IDLE,
    CYCLE_WALK,
    CYCLE_RUN,
    CYCLE_STRIDE, // A walk that plays by distance, for an NPC with a gait.
    CYCLE_COUNT
} Cycle;

// Scenes have no sprites, so a word in a group's name, or in its route's or schedule's, picks the character. Where none
// does it gives CHARACTER_COUNT.
Character character_for_group(const wend_scene* scene, const wend_scene_group* group);

// One of the villagers, always the same for the same NPC.
Character character_of_villager(uint32_t npc);

// Adds an animation for each cycle, for bodies of about some height.
wend_status character_add_animations(wend_world* world, float height, wend_animation cycles[CYCLE_COUNT],
                                     wend_error* error);

// The pose for a frame's `image`. The animations that a scene's stops play have no pictures here, and show as standing.
uint8_t character_pose(uint32_t image);

#endif
