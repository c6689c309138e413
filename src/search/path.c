// The public calls of the search.
#include "base/error.h"
#include "nav/ledges.h"
#include "search/state.h"

wend_path_options wend_path_options_default(void) {
    return (wend_path_options){.reach = (float)SNAP_REACH};
}

wend_status wend_search_create(const wend_allocator* allocator, wend_search** search, wend_error* error) {
    if (search == NULL) {
        return FAIL_NULL(error);
    }
    *search = NULL;
    wend_search empty = {0};
    if (wend__allocator_take(allocator, &empty.allocator, error) != WEND_OK) {
        return WEND_ERROR_INVALID;
    }
    *search = wend__allocate(&empty.allocator, sizeof empty);
    if (*search == NULL) {
        return FAIL_MEMORY(error);
    }
    **search = empty;
    (*search)->query.allocator = &(*search)->allocator;
    return WEND_OK;
}

static void search_release(wend_search* search) {
    const wend_allocator* allocator = &search->allocator;
    ARRAY_RELEASE(allocator, search->nodes);
    ARRAY_RELEASE(allocator, search->open);
    ARRAY_RELEASE(allocator, search->slots);
    ARRAY_RELEASE(allocator, search->corridor);
    ARRAY_RELEASE(allocator, search->spare_corridor);
    ARRAY_RELEASE(allocator, search->detour);
    ARRAY_RELEASE(allocator, search->bends);
    ARRAY_RELEASE(allocator, search->samples);
    ARRAY_RELEASE(allocator, search->path.waypoints);
    ARRAY_RELEASE(allocator, search->whole_corridor);
    ARRAY_RELEASE(allocator, search->path.landings);
    ARRAY_RELEASE(allocator, search->links);
    query_release(&search->query);
    ARRAY_RELEASE(allocator, search->targets);
}

void wend_search_destroy(wend_search* search) {
    if (search != NULL) {
        const wend_allocator allocator = search->allocator;
        search_release(search);
        wend__release(&allocator, search, sizeof *search);
    }
}

// Fills in a path from what the search found.
static bool search_export(wend_search* search, wend_path_status status, wend_path* path) {
    const uint32_t count = search->path.waypoints.count;
    if (search->path.outcome.sector != 0) {
        *path = (wend_path){.status = WEND_PATH_ABSENT, .sector = search->path.outcome.sector - 1};
        return true;
    }
    if (count == 0 || search->path.outcome.stale) {
        *path = (wend_path){.status = count == 0 ? WEND_PATH_UNREACHABLE : WEND_PATH_PENDING};
        return true;
    }
    const bool has_links = search->path.landings.count > 0;
    if (has_links && !ARRAY_RESERVE(&search->allocator, search->links, count)) {
        return false;
    }
    *path = (wend_path){.status = search->path.outcome.partial ? WEND_PATH_PARTIAL : status,
                        .waypoint_count = count,
                        .waypoints = search->path.waypoints.items,
                        .links = has_links ? search->links.items : NULL};
    for (uint32_t i = 0; i < count && has_links; i++) {
        const LinkEdge* edge = path_link_edge_to(&search->path, i);
        search->links.items[i] = edge != NULL ? edge->link : (wend_link){0};
    }
    path->length = path_length(&search->path);
    return true;
}

wend_status wend__path_check_end(wend_vec3 end, wend_error* error) {
    return isfinite((double)end.x + end.y + end.z) ? WEND_OK
                                                   : FAIL(error, WEND_ERROR_INVALID, "a path's ends must be finite");
}

wend_status wend__path_options_read(const wend_navgrid* grid, const wend_path_options* options, wend_vec3 from,
                                    Rules* rules, double* reach, wend_error* error) {
    const wend_path_options usual = wend_path_options_default();
    options = options != NULL ? options : &usual;
    if (!RESERVED_IS_CLEAR(options, wend_path_options, error)) {
        return WEND_ERROR_INVALID;
    }
    if (!isfinite(options->reach) || options->reach < 0) {
        return FAIL(error, WEND_ERROR_INVALID, "a path's reach must be finite and not negative");
    }
    if (!navgrid_has_filter(grid, options->filter)) {
        return FAIL(error, WEND_ERROR_HANDLE, "the filter is not of this navgrid's world; see wend_world_get_navgrid");
    }
    *rules = (Rules){.filter = (uint32_t)options->filter.id, .partial = options->partial};
    *reach = options->reach;
    return wend__path_check_end(from, error);
}

// Whether an end of a path that has no ground may yet get some from a sector, which `path` then says.
static bool path_end_is_awaited(const wend_navgrid* grid, wend_vec3 end, double reach, wend_path* path) {
    const uint32_t sector = navgrid_awaited_near(grid, vec_from(end), reach);
    if (sector != NO_INDEX) {
        *path = (wend_path){.status = WEND_PATH_ABSENT, .sector = sector};
    }
    return sector != NO_INDEX;
}

wend_status wend_search_path(wend_search* search, const wend_navgrid* navgrid, wend_vec3 from, wend_vec3 to,
                             const wend_path_options* options, wend_path* path, wend_error* error) {
    if (search == NULL || navgrid == NULL || path == NULL) {
        return FAIL_NULL(error);
    }
    Rules rules;
    double reach = 0;
    wend_status checked = wend__path_options_read(navgrid, options, from, &rules, &reach, error);
    checked = checked == WEND_OK ? wend__path_check_end(to, error) : checked;
    if (checked != WEND_OK) {
        return checked;
    }
    Location start;
    Location goal;
    if (!wend__navgrid_locate(navgrid, vec_from(from), reach, &start)) {
        *path = (wend_path){.status = WEND_PATH_START_OFF_GRID};
        path_end_is_awaited(navgrid, from, reach, path);
        return WEND_OK;
    }
    const uint32_t part = region_merged_part(navgrid, start.region);
    wend_path_status status = WEND_PATH_GOAL_OFF_GRID;
    if (wend__navgrid_locate(navgrid, vec_from(to), reach, &goal)) {
        const uint32_t goal_part = region_merged_part(navgrid, goal.region);
        const bool connects =
            wend__location_prefer_part(navgrid, vec_from(to), reach, DOORS_BAR, part, &goal) ||
            wend__location_prefer_part(navgrid, vec_from(from), reach, DOORS_BAR, goal_part, &start) ||
            part_may_lead_to(navgrid, part, goal.region);
        // In a streamed level, only the search can tell whether a sector might join the parts.
        status = connects || level_is_streamed(navgrid->level) ? WEND_PATH_OK : WEND_PATH_UNREACHABLE;
    } else if (path_end_is_awaited(navgrid, to, reach, path)) {
        return WEND_OK;
    }
    if (status != WEND_PATH_OK && rules.partial && wend__navgrid_locate_anywhere(navgrid, vec_from(to), part, &goal)) {
        status = WEND_PATH_PARTIAL;
    }
    if (status != WEND_PATH_OK && status != WEND_PATH_PARTIAL) {
        *path = (wend_path){.status = status};
        return WEND_OK;
    }
    return wend__search_between(search, navgrid, &rules, &start, &goal) != NULL && search_export(search, status, path)
               ? WEND_OK
               : FAIL_MEMORY(error);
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
    case WEND_PATH_ABSENT:
        return "absent";
    }
    return "unknown";
}
