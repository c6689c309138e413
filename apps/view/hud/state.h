// The viewer's state, for scripts.
#ifndef WEND_VIEW_STATE_H
#define WEND_VIEW_STATE_H

#include "view/viewer.h"

// Writes the state to stdout as lines of "key: value", and then an empty line.
void print_state(const Viewer* viewer);

#endif
