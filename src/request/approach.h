// Where an NPC that stands off the navgrid walks to, with collision, in order to get onto it.
#ifndef WEND_REQUEST_APPROACH_H
#define WEND_REQUEST_APPROACH_H

#include "entity/mode.h"

// Finds the ground beside the furniture that some feet stand on, in the part that a request's goal lies in. Feet that
// are off the navgrid belong to no part, so they may step down from the rim of a part of any size.
bool wend__furniture_find_way_down(const wend_navgrid* grid, Vec feet, bool on_grid, const Request* request,
                                   Location* ground);

// Moves a request's start, which is the nearest place to a mover that stands off the navgrid, to a place that the mover
// can walk to. If there is none, the start stays about where it is.
void wend__approach_choose(const wend_world* world, const Mover* mover, Request* request);

#endif
