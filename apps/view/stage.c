#include "view/stage.h"

#include "common/report.h"
#include "wend/snapshot.h"

static bool build_navgrid_and_world(Stage* stage, wend_error* error) {
    if (stage->level != NULL && wend_scene_bake(stage->scene, 0, error) != WEND_OK) {
        return false;
    }
    stage->navgrid = wend_scene_get_body(stage->scene, 0)->navgrid;
    return wend_scene_build_world(stage->scene, error) == WEND_OK;
}

// So that the player can go and look at what is wrong.
static bool build_empty_world(Stage* stage) {
    wend_world_def def = wend_world_def_default();
    def.level = stage->level;
    def.navgrid = stage->navgrid;
    return wend_world_create(&def, &stage->world, NULL) == WEND_OK;
}

static void report_notes(const wend_scene* scene) {
    const char* note = NULL;
    for (uint32_t i = 0; (note = wend_scene_get_note(scene, i)) != NULL; i++) {
        report("note: %s", note);
    }
}

StageResult stage_open(Stage* stage, const wend_scene_def* def, wend_error* error) {
    *stage = (Stage){0};
    if (wend_scene_read(def, &stage->scene, error) != WEND_OK ||
        wend_scene_build_level(stage->scene, error) != WEND_OK) {
        stage_close(stage);
        return STAGE_FAILED;
    }
    stage->level = wend_scene_get_level(stage->scene);
    stage->body = wend_scene_get_body(stage->scene, 0)->body;
    stage->complete = build_navgrid_and_world(stage, error);
    report_notes(stage->scene);
    if (stage->complete) {
        stage->world = wend_scene_get_world(stage->scene);
        stage->npc_count = wend_scene_get_info(stage->scene).npc_count;
        stage->has_clock = wend_scene_get_info(stage->scene).has_clock;
        return STAGE_COMPLETE;
    }
    if (stage->level != NULL && error->status != WEND_ERROR_CANCELLED && build_empty_world(stage)) {
        return STAGE_PARTIAL;
    }
    stage_close(stage);
    return STAGE_FAILED;
}

void stage_close(Stage* stage) {
    if (!stage->complete) {
        wend_world_destroy(stage->world);
    }
    wend_scene_destroy(stage->scene);
    *stage = (Stage){0};
}

wend_status stage_step_to(const Stage* stage, wend_ticks time, wend_error* error) {
    return stage->complete ? wend_scene_step_to(stage->scene, time, error)
                           : wend_world_step_to(stage->world, time, error);
}

wend_status stage_skip(const Stage* stage, wend_ticks span, wend_error* error) {
    const double seconds = wend_ticks_to_seconds(span);
    return stage->complete ? wend_scene_skip(stage->scene, seconds, error)
                           : wend_world_skip(stage->world, seconds, error);
}

wend_status stage_restore(const Stage* stage, const void* data, size_t size, wend_error* error) {
    return stage->complete ? wend_scene_restore(stage->scene, data, size, error)
                           : wend_world_restore(stage->world, data, size, error);
}
