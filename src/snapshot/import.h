// A .went as it has been read: definitions for the public calls, with handles of the world that it comes into.
#ifndef WEND_SNAPSHOT_IMPORT_H
#define WEND_SNAPSHOT_IMPORT_H

#include "snapshot/exported.h"
#include "wend/orders.h"
#include "world/state.h"

// A route, an errand, or one slot of a schedule. Its names point into the data.
typedef struct ImportedRoute {
    wend_route_def def;
    ARRAY(wend_stop) stops;
    float hour;    // of a slot
    bool is_place; // of a slot
} ImportedRoute;

typedef struct Import {
    wend_entity_def def;
    wend_ticks played; // of its animation
    uint64_t walked;
    bool paused;

    ExportedOrders orders;
    ARRAY(ImportedRoute) routes;
    bool is_planned;      // the route or the schedule was planned on a navgrid
    float radius, height; // of that navgrid's body
    wend_filter filter;   // of the route or the schedule
    uint32_t stop;
    bool reversed, goes_near;
    wend_wander_def wander;

    bool pursues, has_target;
    Pursuit pursuit; // only its kind and its settings
} Import;

// Reads a .went, and gives the world the gaits, filters and animations that it lacks. Release the import whether or not
// this succeeds.
wend_status wend__import_read(Import* import, wend_world* world, const void* data, size_t size, wend_error* error);
void wend__import_release(Import* import, const wend_allocator* allocator);

// Metres within which two worlds' stops or seats count as the same.
#define SAME_PLACE 0.05

#endif
