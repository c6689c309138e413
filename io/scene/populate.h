// Giving a world a scene's areas, filters, doors, obstacles and links.
//
// Routes are planned with every door open, and with no obstacles but those that are ground to them. What else the scene
// starts with comes afterwards, as a change: so it bars a route and does not refuse it, and the route is what it should
// be once that has gone. The steps below are in that order.
#ifndef WEND_IO_POPULATE_H
#define WEND_IO_POPULATE_H

#include "scene/compiled.h"

// Adds the areas, the filters, the doors all open, and the obstacles that are ground.
wend_status wend__io_populate(Compiled* compiled, wend_error* error);

// The message is the core's, without the link's name or line.
wend_status wend__io_add_link(Compiled* compiled, uint32_t link, wend_error* cause);

// Adds each obstacle that is present at the start and is not there yet.
wend_status wend__io_add_obstacles(Compiled* compiled, wend_error* error);

// Shuts the doors that start so.
wend_status wend__io_shut_doors(Compiled* compiled, wend_error* error);

// Takes away the obstacles that no stop, place or link needs as ground. The tiles must be up to date.
wend_status wend__io_lift_obstacles(Compiled* compiled, wend_error* error);

#endif
