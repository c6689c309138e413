// What is under the pointer. Whatever is above the cut is not there.
#ifndef WEND_VIEW_PICK_H
#define WEND_VIEW_PICK_H

#include "view/sim/crowd.h"
#include "view/sim/props.h"

typedef struct Pick {
    bool on_level;
    bool on_ground;  // The level is flat enough there to stand on.
    wend_vec3 point; // Where the pointer's ray hits the level, if `on_level`.
    uint32_t id;     // Of the shape that it hits.
    Prop prop;       // The door or obstacle that was hit, or an open door in front of the hit.
    wend_entity npc; // The nearest NPC in front of the level, or null.
} Pick;

// The level alone, without doors and obstacles.
Pick pick_bare_level(const Sim* sim, const View* view, float cut, vec2s pixel);

// The level with its doors and obstacles.
Pick pick_level_and_props(const Sim* sim, const View* view, float cut, vec2s pixel);

// The level, its doors and obstacles, and the NPCs.
Pick pick_at(const Sim* sim, const Crowd* crowd, const View* view, float cut, vec2s pixel);

#endif
