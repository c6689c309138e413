// Creating and destroying a scene.
#include "scene/description.h"

#include "support/defs.h"

#include <math.h>

wend_scene_def wend_scene_def_default(void) {
    return (wend_scene_def){.body = {.radius = NAN, .height = NAN, .step = NAN, .slope = NAN, .cell = NAN}};
}

wend_status wend_scene_read(const wend_scene_def* def, wend_scene** scene, wend_error* error) {
    if (scene != NULL) {
        *scene = NULL;
    }
    if (def == NULL || def->path == NULL || scene == NULL) {
        return FAIL_NULL(error);
    }
    if (def->places == NULL && def->place_count > 0) {
        return FAIL_NULL(error);
    }
    if (!IS_UNRESERVED(def, wend_scene_def, error) || !IS_UNRESERVED(&def->level, wend_level_options, error) ||
        !IS_UNRESERVED(&def->body, wend_body_overrides, error) || !IS_UNRESERVED(&def->jobs, wend_jobs, error) ||
        !wend__io_allocator_is_sound(&def->allocator, error)) {
        return WEND_ERROR_INVALID;
    }
    Arena arena = {.allocator = def->allocator};
    wend_scene* made = wend__io_take(&arena, 1, sizeof *made);
    if (made == NULL) {
        return FAIL_MEMORY(error);
    }
    made->arena = arena;
    made->def = *def;
    const wend_status status = wend__io_describe_scene(made, error);
    if (status != WEND_OK) {
        wend_scene_destroy(made);
        return status;
    }
    *scene = made;
    return WEND_OK;
}

void wend_scene_destroy(wend_scene* scene) {
    if (scene == NULL) {
        return;
    }
    wend__io_close_compiled(&scene->compiled);
    for (uint32_t i = 0; i < scene->body_count; i++) {
        wend_navgrid_destroy(scene->navgrids[i]);
    }
    wend_navgrid_destroy(scene->loaded);
    wend_level_destroy(scene->built_level);
    wend_level_file_destroy(scene->level_file);
    wend__io_release(&scene->arena);
}
