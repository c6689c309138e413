// A scene compiled into a world. The animations and gaits are added at once, and each route or schedule on first use.
#ifndef WEND_IO_COMPILED_H
#define WEND_IO_COMPILED_H

#include "scene/roster.h"
#include "support/arena.h"
#include "wend/scene.h"

// A body and a filter: what a route or a schedule is planned for.
typedef struct Walker {
    uint32_t body;
    uint32_t filter; // Or WEND_NO_INDEX.
} Walker;

// Walkers are numbered: every body with every filter, and with none. 0 is the default body without a filter.
size_t wend__io_walker_count(const wend_scene* scene);
Walker wend__io_walker_at(const wend_scene* scene, size_t number);
Walker wend__io_walker_of(const wend_scene* scene, uint32_t group);

// The index into a table that has a row for each route or schedule, and a column for each walker.
size_t wend__io_walker_cell(const wend_scene* scene, uint32_t row, Walker walker);

typedef struct Compiled {
    const wend_scene* scene;
    Arena arena;
    wend_world* world;
    Buffer walks, timetables; // Of wend_scene_walk and wend_scene_timetable: what has been compiled so far.
    // Handles, indexed by wend__io_walker_cell. Each is null until it is compiled.
    wend_route* routes;
    wend_schedule* schedules;
    // Handles in the scene's order, once the world is populated (see populate.h).
    wend_gait* gaits;
    wend_animation* animations;
    wend_seats* seats;
    wend_filter* filters;
    wend_link* links;
    Buffer areas;        // Of wend_area.
    bool* ground;        // For each obstacle, whether routes are planned with it there.
    const Roster* saved; // Null, unless the world is a snapshot's and is being given what that lacks.
} Compiled;

// Whether a thing of the scene is still to be added to the world.
static inline bool compiled_lacks(const Compiled* compiled, Listed kind, uint32_t index) {
    return compiled->saved == NULL || compiled->saved->handles[kind][index] == 0;
}

// Adds the gaits and the animations that the world lacks.
wend_status wend__io_add_looks(Compiled* compiled, wend_error* error);

// Creates the world on the navgrids that are baked, with room for `capacity` NPCs. Close it even if this fails.
wend_status wend__io_open_compiled(wend_scene* scene, uint32_t capacity, Compiled* compiled, wend_error* error);

// Destroys the world, and leaves `compiled` all zero. The scene gets the handles of its own world back.
void wend__io_close_compiled(Compiled* compiled);

// A body's navgrid as it now stands in the world, or null if it is not baked.
const wend_navgrid* wend__io_compiled_navgrid(const Compiled* compiled, uint32_t body);

// The handle of one of the scene's filters, or a null handle for WEND_NO_INDEX.
wend_filter wend__io_compiled_filter(const Compiled* compiled, uint32_t filter);

// Each gives the handle for a walker, and compiles on first use. A failure names the line.
wend_status wend__io_compile_route(Compiled* compiled, uint32_t route, Walker walker, wend_route* handle,
                                   wend_error* error);
wend_status wend__io_compile_schedule(Compiled* compiled, uint32_t schedule, Walker walker, wend_schedule* handle,
                                      wend_error* error);

// A route's definition, to be planned for a walker.
wend_route_def wend__io_route_for_walker(const Compiled* compiled, uint32_t route, Walker walker);

// Where a slot begins: its place, or its route's first stop.
wend_vec3 wend__io_slot_start(const wend_scene* scene, const wend_scene_slot* slot);

#endif
