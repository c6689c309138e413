// Errands whose stop gives way when there is no good path to it: a wanderer's, and one that goes as near as it can.
#ifndef WEND_REQUEST_ERRAND_H
#define WEND_REQUEST_ERRAND_H

#include "request/queue.h"

// A random point of a wanderer's circle, at the height of its centre.
Vec wend__wander_draw_point(Routine* routine);

// Moves the stop of such an errand, or the goal of an outing, if the path from `from` does not serve. `path` is null if
// the stop has no ground, and `arrives` says whether it gets there. False if the stop stays where it is.
bool wend__errand_give_way(wend_world* world, const Progress* progress, const Location* from, const PathResult* path,
                           bool arrives);

#endif
