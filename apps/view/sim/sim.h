// The simulation that the viewer shows: a scene and its world, built as far as the scene's errors allow.
#ifndef WEND_VIEW_SIM_H
#define WEND_VIEW_SIM_H

#include "view/support/list.h"

#include "wend/scene.h"

#define PLAYER_USER UINT64_MAX // The player's `user` value.

typedef struct Sim {
    wend_scene* scene;
    const wend_level* level;     // Without doors and obstacles. Null for a scene without one.
    const wend_navgrid* navgrid; // Of the default body. Null without a level, or if the bake failed.
    wend_body body;              // The default body, which the player and clicked paths have.
    wend_world* world;
    uint32_t npc_count; // At the start. An NPC's `user` is below it.
    bool has_clock;     // The time of day matters.
    bool complete;      // False where the bake or a route failed. The world is then our own, without NPCs.
} Sim;

typedef enum SimResult {
    SIM_COMPLETE,
    SIM_PARTIAL, // There is an error, and a level to show it on.
    SIM_FAILED,  // There is an error, and nothing to close.
} SimResult;

SimResult sim_open(Sim* sim, const wend_scene_def* def, wend_error* error);

// Frees a simulation, or does nothing if it is all zero.
void sim_close(Sim* sim);

// The level and the navgrid as they now stand, or null. A restore ends them, so they are not to be kept.
const wend_level* sim_level_now(const Sim* sim);
const wend_navgrid* sim_navgrid_now(const Sim* sim);

// Whether the world has taken the level's shapes with an id away.
bool sim_has_demolished(const Sim* sim, uint32_t id);

// The ids that it has taken away, in rising order. Free its items.
typedef LIST(uint32_t) ShapeIds;
ShapeIds sim_list_demolished(const Sim* sim);
bool shape_ids_have(const ShapeIds* ids, uint32_t id);

// What to call an entity: an NPC's name in quotes, or "you". Empty for one that is gone.
typedef struct EntityName {
    char text[128];
} EntityName;

EntityName sim_name_entity(const Sim* sim, wend_entity entity);

// The scene's link with a handle, or null.
const wend_scene_link* sim_find_link(const Sim* sim, wend_link handle);

// These go through the scene, so that its script is applied.
wend_status sim_step_to(const Sim* sim, wend_ticks time, wend_error* error);
wend_status sim_skip(const Sim* sim, wend_ticks span, wend_error* error);
wend_status sim_restore(const Sim* sim, const void* data, size_t size, wend_error* error);

#endif
