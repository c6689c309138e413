#include "view/sim/path_query.h"

#include "common/report.h"
#include "view/sim/faults.h"
#include "view/support/text.h"

static wend_status explain(PathQuery* path_query, const Sim* sim, wend_error* error) {
    // The bakes of an explanation would be wasted on a navgrid that is about to change.
    if (wend_world_get_info(sim->world).stale_count > 0) {
        WRITE(path_query->reason, "Tiles are waiting for a rebake.");
        return WEND_OK;
    }
    const wend_status status = wend_explain_path(sim_navgrid_now(sim), path_query->ends[0], path_query->ends[1], NULL,
                                                 &path_query->why, error);
    if (path_query->why.cause != WEND_CAUSE_NONE) {
        write_explanation(path_query->reason, sizeof path_query->reason, sim->scene, &path_query->why);
    } else {
        WRITE(path_query->reason, "The links between the two places lead only the other way.");
    }
    return status;
}

static wend_status search(PathQuery* path_query, const Sim* sim, wend_error* error) {
    const wend_navgrid* navgrid = sim_navgrid_now(sim);
    wend_status status = path_query->search == NULL ? wend_search_create(NULL, &path_query->search, error) : WEND_OK;
    wend_path_options options = wend_path_options_default();
    const double start = stopwatch();
    if (status == WEND_OK) {
        status = wend_search_path(path_query->search, navgrid, path_query->ends[0], path_query->ends[1], &options,
                                  &path_query->path, error);
    }
    path_query->seconds = stopwatch() - start;
    if (status != WEND_OK) {
        return status;
    }
    path_query->status = path_query->path.status;
    if (path_query->status == WEND_PATH_OK) {
        return WEND_OK;
    }
    options.partial = true;
    status = wend_search_path(path_query->search, navgrid, path_query->ends[0], path_query->ends[1], &options,
                              &path_query->path, error);
    return status == WEND_OK ? explain(path_query, sim, error) : status;
}

void path_query_refresh(PathQuery* path_query, const Sim* sim) {
    path_query->changes = wend_world_get_info(sim->world).changes_version;
    path_query->path = (wend_path){0};
    path_query->why = (wend_explanation){0};
    path_query->status = WEND_PATH_START_OFF_GRID;
    wend_error error = {.message = "There is no navgrid."};
    if (path_query->end_count == 2 && (sim->navgrid == NULL || search(path_query, sim, &error) != WEND_OK)) {
        WRITE(path_query->reason, "%s", error.message);
    }
}

void path_query_add_end(PathQuery* path_query, const Sim* sim, wend_vec3 point) {
    path_query->end_count %= 2;
    path_query->ends[path_query->end_count++] = point;
    path_query_refresh(path_query, sim);
}

void path_query_release(PathQuery* path_query) {
    wend_search_destroy(path_query->search);
}
