// A world with a scene's animations, and with those of its routes and schedules that have been asked for.
#ifndef WEND_IO_COMPILED_H
#define WEND_IO_COMPILED_H

#include "support/arena.h"
#include "wend/scene.h"

typedef struct Compiled {
    const wend_scene* scene;
    Arena arena;
    wend_world* world;
    Buffer walks, timetables;
    // By route or schedule, and then by body. Null until it is compiled.
    wend_route* routes;
    wend_schedule* schedules;
} Compiled;

// Creates the world on the navgrids that are baked, with room for `capacity` NPCs. Close it even if this fails.
wend_status wend_io_open_compiled(wend_scene* scene, uint32_t capacity, Compiled* compiled, wend_error* error);

// Leaves it zero.
void wend_io_close_compiled(Compiled* compiled);

// Each gives the handle for a body, and compiles on first use. A failure names the line.
wend_status wend_io_compile_route(Compiled* compiled, uint32_t route, uint32_t body, wend_route* handle,
                                  wend_error* error);
wend_status wend_io_compile_schedule(Compiled* compiled, uint32_t schedule, uint32_t body, wend_schedule* handle,
                                     wend_error* error);

// A route's definition, to be planned for a body.
wend_route_def wend_io_route_for_body(const wend_scene* scene, uint32_t route, uint32_t body);

// Where a slot begins: its place, or its route's first stop.
wend_vec3 wend_io_slot_start(const wend_scene* scene, const wend_scene_slot* slot);

#endif
