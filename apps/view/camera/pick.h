// What is under the pointer. Whatever is above the cut is not there.
#ifndef WEND_VIEW_PICK_H
#define WEND_VIEW_PICK_H

#include "view/sim/crowd.h"
#include "view/sim/props.h"

typedef struct Pick {
    bool on_level;
    bool on_ground;  // The level is flat enough there to stand on.
    wend_vec3 point; // Where the level is, if it is.
    Prop prop;       // What that point is on, or an open door in front of it.
    wend_entity npc; // The nearest in front of the level, or null.
} Pick;

// The level alone, without doors and obstacles.
Pick pick_bare_level(const Sim* sim, const View* view, float cut, vec2s pixel);

// The level as it stands, and its props.
Pick pick_level_and_props(const Sim* sim, const View* view, float cut, vec2s pixel);

// Those, and the NPCs.
Pick pick_at(const Sim* sim, const Crowd* crowd, const View* view, float cut, vec2s pixel);

#endif
