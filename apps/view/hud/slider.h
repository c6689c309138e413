// The time slider: the present day from midnight to midnight, along the foot of the picture.
#ifndef WEND_VIEW_SLIDER_H
#define WEND_VIEW_SLIDER_H

#include "view/render/overlay.h"
#include "view/viewer.h"

typedef struct SliderLayout {
    Rectangle panel; // All of it takes the pointer.
    Rectangle track;
} SliderLayout;

SliderLayout slider_layout(const Viewer* viewer);

// The time at the left end, which on the first day may be before 0. It stays while the slider is held, so that a drag
// past either end goes into the next or the last day.
wend_ticks slider_origin(const Viewer* viewer);

// Takes hold of the slider, if it is under the pointer.
bool slider_grab(Viewer* viewer, vec2s pointer);

// Jumps to the time under the pointer.
void slider_drag(Viewer* viewer, vec2s pointer);

#endif
