// What the user does to doors, obstacles and walls. Each function shows its result in the HUD. Sizes follow the default
// body's.
#ifndef WEND_VIEW_CHANGES_H
#define WEND_VIEW_CHANGES_H

#include "view/viewer.h"

void change_toggle_door(Viewer* viewer, wend_door door);

// Puts a shut door across the narrowest gap at a place or, in the open, square to the camera.
void change_put_door(Viewer* viewer, wend_vec3 ground);

void change_drop_crate(Viewer* viewer, wend_vec3 ground);

// Stands an obstacle on another place.
void change_move_obstacle(Viewer* viewer, wend_obstacle obstacle, wend_vec3 ground);

// Removes the door or the obstacle that is picked, or else demolishes that shape of the level.
void change_remove(Viewer* viewer, const Pick* pick);

// Brings back all that has been demolished.
void change_rebuild(Viewer* viewer);

#endif
