#include "view/sim/path_query.h"

#include "common/report.h"
#include "view/sim/faults.h"
#include "view/support/text.h"

static wend_status explain(Probe* probe, const Stage* stage, wend_error* error) {
    // The bakes of an explanation would be wasted on a navgrid that is about to change.
    if (wend_world_get_info(stage->world).stale_count > 0) {
        WRITE(probe->reason, "Tiles are waiting for a rebake.");
        return WEND_OK;
    }
    const wend_status status =
        wend_explain_path(stage_navgrid_now(stage), probe->ends[0], probe->ends[1], NULL, &probe->why, error);
    if (probe->why.cause != WEND_CAUSE_NONE) {
        write_explanation(probe->reason, sizeof probe->reason, stage->scene, &probe->why);
    } else {
        WRITE(probe->reason, "The links between the two places lead only the other way.");
    }
    return status;
}

static wend_status search(Probe* probe, const Stage* stage, wend_error* error) {
    const wend_navgrid* navgrid = stage_navgrid_now(stage);
    wend_status status = probe->search == NULL ? wend_search_create(NULL, &probe->search, error) : WEND_OK;
    wend_path_options options = wend_path_options_default();
    const double start = stopwatch();
    if (status == WEND_OK) {
        status =
            wend_search_path(probe->search, navgrid, probe->ends[0], probe->ends[1], &options, &probe->path, error);
    }
    probe->seconds = stopwatch() - start;
    if (status != WEND_OK) {
        return status;
    }
    probe->status = probe->path.status;
    if (probe->status == WEND_PATH_OK) {
        return WEND_OK;
    }
    options.partial = true;
    status = wend_search_path(probe->search, navgrid, probe->ends[0], probe->ends[1], &options, &probe->path, error);
    return status == WEND_OK ? explain(probe, stage, error) : status;
}

void probe_refresh(Probe* probe, const Stage* stage) {
    probe->changes = wend_world_get_info(stage->world).changes_version;
    probe->path = (wend_path){0};
    probe->why = (wend_explanation){0};
    probe->status = WEND_PATH_START_OFF_GRID;
    wend_error error = {.message = "There is no navgrid."};
    if (probe->end_count == 2 && (stage->navgrid == NULL || search(probe, stage, &error) != WEND_OK)) {
        WRITE(probe->reason, "%s", error.message);
    }
}

void probe_add_end(Probe* probe, const Stage* stage, wend_vec3 point) {
    probe->end_count %= 2;
    probe->ends[probe->end_count++] = point;
    probe_refresh(probe, stage);
}

void probe_release(Probe* probe) {
    wend_search_destroy(probe->search);
}
