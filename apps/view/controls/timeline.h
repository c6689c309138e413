// Moving through time other than by frames: skips, going back, and the quick save.
#ifndef WEND_VIEW_TIMELINE_H
#define WEND_VIEW_TIMELINE_H

#include "view/sim/player.h"
#include "view/support/list.h"

typedef struct Viewer Viewer;

// A snapshot, with what the viewer knows about it.
typedef struct Bookmark {
    LIST(uint8_t) bytes; // Empty until it is set.
    Player player;
    bool collide;
} Bookmark;

typedef struct Timeline {
    Bookmark start; // The scene as it was loaded, with sprites but no player.
    Bookmark saved;
} Timeline;

// Starts a timeline at a world that has just been loaded.
void timeline_begin(Timeline* timeline, const wend_world* world);
void timeline_release(Timeline* timeline);

// Goes to a later time by a skip, and to an earlier one by a skip from the start, which forgets every order and change.
// The player stays where it is.
void timeline_jump(Viewer* viewer, wend_ticks time);

// As timeline_jump, by some hours of the world's day, forward or back.
void timeline_jump_hours(Viewer* viewer, double hours);

// Goes to a later time, and steps through the last of the way, so that the NPCs that a skip does not move have moved
// too.
void timeline_play_to(Viewer* viewer, wend_ticks time);

void timeline_save(Viewer* viewer);
void timeline_load(Viewer* viewer);

#endif
