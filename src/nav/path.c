// The public face of the search.
#include "base/error.h"
#include "nav/search.h"

wend_path_options wend_path_options_default(void) {
    return (wend_path_options){.reach = (float)SNAP_REACH};
}

wend_status wend_search_create(const wend_allocator* allocator, wend_search** search, wend_error* error) {
    if (search == NULL) {
        return FAIL_NULL(error);
    }
    *search = NULL;
    wend_search empty = {0};
    if (wend_allocator_take(allocator, &empty.allocator, error) != WEND_OK) {
        return WEND_ERROR_INVALID;
    }
    *search = wend_allocate(&empty.allocator, sizeof empty);
    if (*search == NULL) {
        return FAIL_MEMORY(error);
    }
    **search = empty;
    return WEND_OK;
}

void wend_search_release(wend_search* search) {
    const wend_allocator* allocator = &search->allocator;
    ARRAY_RELEASE(allocator, search->nodes);
    ARRAY_RELEASE(allocator, search->open);
    ARRAY_RELEASE(allocator, search->slots);
    ARRAY_RELEASE(allocator, search->corridor);
    ARRAY_RELEASE(allocator, search->spare_corridor);
    ARRAY_RELEASE(allocator, search->bends);
    ARRAY_RELEASE(allocator, search->posts);
    ARRAY_RELEASE(allocator, search->waypoints);
}

void wend_search_destroy(wend_search* search) {
    if (search != NULL) {
        const wend_allocator allocator = search->allocator;
        wend_search_release(search);
        wend_release(&allocator, search, sizeof *search);
    }
}

bool wend_search_finish(wend_search* search, const Location* start, const Location* goal) {
    const wend_navgrid* grid = search->quest.grid;
    search->waypoints.count = 0;
    return search->corridor.count == 0 ||
           (ARRAY_PUSH(&search->allocator, search->waypoints, vec_round(start->position)) &&
            wend_search_straighten(search, grid, start->at) && wend_search_drape(search, grid, start, goal));
}

bool wend_search_between(wend_search* search, const wend_navgrid* grid, const Location* start, const Location* goal) {
    wend_search_begin(search, grid, start, goal);
    return wend_search_continue(search, UINT64_MAX) && wend_search_finish(search, start, goal);
}

wend_status wend_search_path(wend_search* search, const wend_navgrid* navgrid, wend_vec3 from, wend_vec3 to,
                             const wend_path_options* options, wend_path* path, wend_error* error) {
    if (search == NULL || navgrid == NULL || path == NULL) {
        return FAIL_NULL(error);
    }
    const double reach = options != NULL ? options->reach : SNAP_REACH;
    if (!isfinite((double)from.x + from.y + from.z + to.x + to.y + to.z + reach) || reach < 0) {
        return FAIL(error, WEND_ERROR_INVALID, "a path's ends must be finite, and its reach finite and not negative");
    }
    Location start;
    Location goal;
    if (!wend_navgrid_locate(navgrid, vec_from(from), reach, &start)) {
        *path = (wend_path){.status = WEND_PATH_START_OFF_GRID};
        return WEND_OK;
    }
    const uint32_t part = navgrid_region(navgrid, start.region)->part;
    wend_path_status status = WEND_PATH_GOAL_OFF_GRID;
    if (wend_navgrid_locate(navgrid, vec_from(to), reach, &goal)) {
        status = navgrid_region(navgrid, goal.region)->part == part ? WEND_PATH_OK : WEND_PATH_UNREACHABLE;
    }
    if (status != WEND_PATH_OK && options != NULL && options->partial &&
        wend_navgrid_locate_anywhere(navgrid, vec_from(to), part, &goal)) {
        status = WEND_PATH_PARTIAL;
    }
    if (status != WEND_PATH_OK && status != WEND_PATH_PARTIAL) {
        *path = (wend_path){.status = status};
        return WEND_OK;
    }
    if (!wend_search_between(search, navgrid, &start, &goal)) {
        return FAIL_MEMORY(error);
    }
    *path = (wend_path){.status = search->waypoints.count > 0 ? status : WEND_PATH_UNREACHABLE,
                        .waypoint_count = search->waypoints.count,
                        .waypoints = search->waypoints.count > 0 ? search->waypoints.items : NULL};
    for (uint32_t i = 1; i < path->waypoint_count; i++) {
        path->length += vec_distance(vec_from(path->waypoints[i - 1]), vec_from(path->waypoints[i]));
    }
    return WEND_OK;
}

const char* wend_path_status_name(wend_path_status status) {
    switch (status) {
    case WEND_PATH_OK:
        return "ok";
    case WEND_PATH_UNREACHABLE:
        return "unreachable";
    case WEND_PATH_START_OFF_GRID:
        return "start-off-grid";
    case WEND_PATH_GOAL_OFF_GRID:
        return "goal-off-grid";
    case WEND_PATH_PARTIAL:
        return "partial";
    case WEND_PATH_PENDING:
        return "pending";
    }
    return "unknown";
}
