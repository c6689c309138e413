// What a world's doors and obstacles put between two places of one part.
#include "base/error.h"
#include "explain/probe.h"
#include "search/search.h"

#include <stdio.h>

// Finds the first shut door or obstacle on a path that was found without regard to them.
static bool path_meets_prop(const PathResult* path, const wend_navgrid* grid, Hit* hit) {
    const BodyMetrics* metrics = &grid->metrics;
    const wend_vec3* points = path->waypoints.items;
    for (uint32_t i = 1; i < path->waypoints.count; i++) {
        const Vec from = vec_from(points[i - 1]);
        // Wider by the cells that the navgrid may lose beside a shape.
        const Capsule capsule = {vec_raise(from, metrics->axis_low), vec_raise(from, metrics->axis_high),
                                 metrics->radius + (grid == path->grid ? 0 : 2 * grid->cell)};
        if (path_link_edge_to(path, i) == NULL && wend__cast_capsule(props_shapes(&grid->live->overlay->props), capsule,
                                                                     vec_sub(vec_from(points[i]), from), 0, hit)) {
            return true;
        }
    }
    return false;
}

// A path without waypoints if either end is off the navgrid. Null if memory ran out.
static const PathResult* search_between_places(wend_search* search, const wend_navgrid* grid, DoorRule doors,
                                               const wend_vec3* ends) {
    static const PathResult none = {0};
    Location at[2];
    return wend__navgrid_locate(grid, vec_from(ends[0]), SNAP_REACH, &at[0]) &&
                   wend__navgrid_locate(grid, vec_from(ends[1]), SNAP_REACH, &at[1])
               ? wend__search_between(search, grid, &(Rules){.doors = doors}, &at[0], &at[1])
               : &none;
}

static wend_explanation explain_prop(const PathResult* path, const wend_navgrid* grid, wend_vec3 from) {
    const bool is_door = path->grid == grid;
    wend_explanation out = {.cause = WEND_CAUSE_BLOCKED, .position = from};
    Hit hit;
    if (path_meets_prop(path, grid, &hit)) {
        out.position = vec_round(hit.point);
        out.id = level_shape(navgrid_solid_level(grid), hit.shape).id;
    }
    SAY(out.problem, "%s is in the way", is_door ? "a shut door" : "an obstacle");
    SAY(out.remedy, "%s", is_door ? "open it" : "move it");
    return out;
}

wend_status wend__explain_change(const wend_navgrid* grid, wend_vec3 from, wend_vec3 to,
                                 const wend_allocator* allocator, wend_explanation* explanation, wend_error* error) {
    *explanation = (wend_explanation){.position = to};
    wend_search* search = NULL;
    const wend_status status = navgrid_has_changed(grid) ? wend_search_create(allocator, &search, error) : WEND_OK;
    if (search == NULL) {
        return status;
    }
    const wend_vec3 ends[2] = {from, to};
    const PathResult* path = search_between_places(search, grid, DOORS_BAR, ends);
    if (path != NULL && path->waypoints.count == 0) {
        path = search_between_places(search, grid, DOORS_IGNORED, ends);
        if (path != NULL && path->waypoints.count == 0) {
            path = search_between_places(search, grid->live->base, DOORS_BAR, ends);
        }
        if (path != NULL && path->waypoints.count > 0) {
            *explanation = explain_prop(path, grid, from);
        }
    }
    const bool ok = path != NULL;
    wend_search_destroy(search);
    return ok ? WEND_OK : FAIL_MEMORY(error);
}
