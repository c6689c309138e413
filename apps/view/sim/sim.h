// A scene, built as far as it will go.
#ifndef WEND_VIEW_STAGE_H
#define WEND_VIEW_STAGE_H

#include "wend/scene.h"

#define PLAYER_USER UINT64_MAX // The player's `user` value.

typedef struct Stage {
    wend_scene* scene;
    const wend_level* level;     // Without doors and obstacles. Null for a scene without one.
    const wend_navgrid* navgrid; // Of the default body. Null without a level, or if the bake failed.
    wend_body body;              // The default one, which the player and clicked paths have.
    wend_world* world;
    uint32_t npc_count; // At the start. An NPC's `user` is below it.
    bool has_clock;     // The time of day matters.
    bool complete;      // False where the bake or a route failed. The world is then our own, without NPCs.
} Stage;

typedef enum StageResult {
    STAGE_COMPLETE,
    STAGE_PARTIAL, // There is an error, and a level to show it on.
    STAGE_FAILED,  // There is an error, and nothing to close.
} StageResult;

StageResult stage_open(Stage* stage, const wend_scene_def* def, wend_error* error);

// Frees a stage, or does nothing for one that is all zero.
void stage_close(Stage* stage);

// The level and the navgrid as they now stand, or null. A restore ends them, so they are not to be kept.
const wend_level* stage_level_now(const Stage* stage);
const wend_navgrid* stage_navgrid_now(const Stage* stage);

// What to call an entity: an NPC's name in quotes, or "you". Empty for one that is gone.
typedef struct EntityName {
    char text[128];
} EntityName;

EntityName stage_name_entity(const Stage* stage, wend_entity entity);

// The scene's link with a handle, or null.
const wend_scene_link* stage_find_link(const Stage* stage, wend_link handle);

// These go through the scene, so that its script is applied.
wend_status stage_step_to(const Stage* stage, wend_ticks time, wend_error* error);
wend_status stage_skip(const Stage* stage, wend_ticks span, wend_error* error);
wend_status stage_restore(const Stage* stage, const void* data, size_t size, wend_error* error);

#endif
