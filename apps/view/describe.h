// The viewer's state in words, for the HUD and for scripts.
#ifndef WEND_VIEW_DESCRIBE_H
#define WEND_VIEW_DESCRIBE_H

#include "view/viewer.h"

typedef struct Description {
    char title[256];
    char text[2 * WEND_ERROR_CAPACITY];
} Description;

// Describes the selected NPC or else the clicked path. False if there is neither.
bool describe_marks(const Viewer* viewer, Description* description);

// Writes the state to stdout as lines of "key: value", and then an empty one.
void print_state(const Viewer* viewer);

#endif
