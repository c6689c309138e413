// What is under the pointer.
#ifndef WEND_VIEW_PICK_H
#define WEND_VIEW_PICK_H

#include "view/crowd.h"

typedef struct Pick {
    bool on_level;
    wend_vec3 point; // Where the level is, if it is.
    wend_entity npc; // The nearest in front of the level, or null.
} Pick;

// Whatever is above the cut is not there.
Pick pick_at(const Stage* stage, const Crowd* crowd, const View* view, float cut, vec2s pixel);

#endif
