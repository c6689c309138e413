// Giving a world a scene's areas, filters, doors, obstacles, seats and links.
//
// Routes are planned with every door open, and with only the obstacles that they walk on as ground, such as a bridge.
// The shut doors and the other obstacles come afterwards, as changes to the world. So they block a route for a while
// instead of making it fail to compile, and the route is as designed once they have gone.
#ifndef WEND_IO_POPULATE_H
#define WEND_IO_POPULATE_H

#include "scene/compiled.h"

// Adds the areas, the filters, the doors all open, the platforms, the obstacles and the seats that the world lacks.
wend_status wend__io_furnish(Compiled* compiled, wend_error* error);

// The same for a new world, which keeps only the obstacles that are ground.
wend_status wend__io_populate(Compiled* compiled, wend_error* error);

// Notes the platforms that have a stop at which nobody can get on or off. False if memory has run out.
bool wend__io_note_unserved_stops(wend_scene* scene, const wend_world* world);

// Adds one of the scene's links. A failure has the core's message, without the link's name or line.
wend_status wend__io_add_link(Compiled* compiled, uint32_t link, wend_error* cause);

// Adds each obstacle that is present at the start and is not there yet.
wend_status wend__io_add_obstacles(Compiled* compiled, wend_error* error);

// Shuts the doors that the scene starts with shut.
wend_status wend__io_shut_doors(Compiled* compiled, wend_error* error);

// Takes away the obstacles that no stop, place or link needs as ground. The tiles must be up to date.
wend_status wend__io_lift_obstacles(Compiled* compiled, wend_error* error);

#endif
