#include "common/stages.h"

#include "common/report.h"
#include "wend/text.h"

#include <string.h>

void stages_report_notes(Stages* stages) {
    for (const char* note; (note = wend_scene_get_note(stages->scene, stages->note_count)) != NULL;
         stages->note_count++) {
        report("note: %s", note);
    }
}

// The notes come first, since they often explain the failure.
static bool finish_stage(Stages* stages, double start, wend_status status, const wend_error* error) {
    stages->seconds = stopwatch() - start;
    stages_report_notes(stages);
    if (status != WEND_OK) {
        report("%s", error->message);
    }
    if (status == WEND_ERROR_NO_PATH) {
        report("'wend check %s' lists every such fault, with its cause and a remedy",
               wend_scene_get_info(stages->scene).path);
    }
    return status == WEND_OK;
}

bool stages_load(Stages* stages, wend_scene_def def, uint32_t thread_count) {
    stages->pool = pool_create(thread_count);
    if (stages->pool == NULL) {
        return REFUSE("cannot start %u threads", thread_count);
    }
    def.jobs = pool_jobs(stages->pool);
    progress_attach(&stages->progress, &def);
    const double start = stopwatch();
    wend_error error;
    wend_status status = wend_scene_read(&def, &stages->scene, &error);
    if (status == WEND_OK) {
        status = wend_scene_build_level(stages->scene, &error);
    }
    return finish_stage(stages, start, status, &error);
}

// The name of one of a scene's bodies or filters, or null past the last.
typedef const char* NameAt(const wend_scene* scene, uint32_t index);

static const char* body_name(const wend_scene* scene, uint32_t index) {
    const wend_scene_body* body = wend_scene_get_body(scene, index);
    return body != NULL ? body->name : NULL;
}

static const char* filter_name(const wend_scene* scene, uint32_t index) {
    const wend_scene_filter* filter = wend_scene_get_filter(scene, index);
    return filter != NULL ? filter->name : NULL;
}

static bool find_named(const wend_scene* scene, const char* what, NameAt* name_at, const char* name, uint32_t* index) {
    wend_suggestion suggestion = {.word = name};
    *index = 0;
    for (const char* candidate; (candidate = name_at(scene, *index)) != NULL; ++*index) {
        if (strcmp(candidate, name) == 0) {
            return true;
        }
        wend_suggestion_offer(&suggestion, candidate);
    }
    const char* path = wend_scene_get_info(scene).path;
    return suggestion.best != NULL ? REFUSE("%s has no %s '%s'; did you mean '%s'?", path, what, name, suggestion.best)
                                   : REFUSE("%s has no %s '%s'", path, what, name);
}

bool stages_find_body(const Stages* stages, const char* name, uint32_t* index) {
    return find_named(stages->scene, "body", body_name, name, index);
}

bool stages_find_filter(const Stages* stages, const char* name, uint32_t* index) {
    return find_named(stages->scene, "filter", filter_name, name, index);
}

bool stages_bake(Stages* stages, const char* body, const wend_navgrid** navgrid) {
    uint32_t index = 0;
    if (body != NULL && !stages_find_body(stages, body, &index)) {
        return false;
    }
    const double start = stopwatch();
    wend_error error;
    const wend_status status = wend_scene_bake(stages->scene, index, &error);
    *navgrid = wend_scene_get_body(stages->scene, index)->navgrid;
    return finish_stage(stages, start, status, &error);
}

bool stages_check(Stages* stages, wend_check** check) {
    const double start = stopwatch();
    wend_error error;
    const wend_status status = wend_scene_check(stages->scene, check, &error);
    return finish_stage(stages, start, status, &error);
}

bool stages_run(Stages* stages, wend_status (*stage)(wend_scene*, wend_error*)) {
    const double start = stopwatch();
    wend_error error;
    const wend_status status = stage(stages->scene, &error);
    return finish_stage(stages, start, status, &error);
}

bool stages_skip(Stages* stages, double seconds) {
    wend_error error;
    return wend_scene_skip(stages->scene, seconds, &error) == WEND_OK || REFUSE("%s", error.message);
}

void stages_destroy(Stages* stages) {
    wend_scene_destroy(stages->scene);
    pool_destroy(stages->pool);
}
