// SDL's events, turned into what the viewer does.
#ifndef WEND_VIEW_INPUT_H
#define WEND_VIEW_INPUT_H

#include "view/viewer.h"

typedef struct Input {
    vec2s pointer;         // Pixels of the picture.
    vec2s pressed_at;      // Where the left button went down.
    bool dragged;          // The pointer has moved too far from `pressed_at` for a click.
    wend_obstacle carried; // The obstacle that is being dragged, or null.
    bool slid;             // The dragged obstacle or slider has yet to catch up with the pointer.
} Input;

// Handles every waiting event. `density` is the picture's pixels in one of the window's units.
void input_handle_events(Input* input, Viewer* viewer, float density);

// Applies the keys that are held for `elapsed` seconds, and says what they ask of the player.
Stride input_read_held_keys(Viewer* viewer, double elapsed);

#endif
