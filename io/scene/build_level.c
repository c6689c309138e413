// The stage from a description to a level.
#include "scene/description.h"

#include "level_file/import.h"
#include "level_file/units.h"

#include <string.h>

static Owner owner_of_file_shape(const wend_scene* scene, uint32_t index) {
    return scene->file_owners != NULL ? scene->file_owners[index] : (Owner){0};
}

static wend_status fill_level(const wend_scene* scene, const wend_level_file* file, wend_level* level,
                              wend_error* error) {
    const wend_scene_shape* boxes = scene->shapes.data;
    for (uint32_t i = 0; i < scene->level_box_count; i++) {
        const wend_status status = wend_level_add_box(level, boxes[i].box, error);
        if (status != WEND_OK) {
            wend__io_locate(error, scene->def.path, boxes[i].source);
            return status;
        }
    }
    const uint32_t first_id = wend__io_last_shape_id(scene) + 1;
    for (uint32_t i = 0; i < wend_level_file_get_shape_count(file); i++) {
        const bool stays = owner_of_file_shape(scene, i).kind == OWNER_LEVEL;
        const wend_status status =
            stays ? wend__io_add_file_shape(level, file, i, first_id + i, scene->file_no_ground, error) : WEND_OK;
        if (status != WEND_OK) {
            wend__io_locate_in_scene(scene, scene->level_source, error);
            return status;
        }
    }
    return wend_level_build(level, error);
}

static wend_status list_shapes(wend_scene* scene, const wend_level_file* file, wend_error* error) {
    const uint32_t count = wend_level_file_get_shape_count(file);
    if (!wend__io_reserve(&scene->arena, &scene->shapes, count * sizeof(wend_scene_shape))) {
        return FAIL_MEMORY(error);
    }
    wend_scene_shape* shapes = (wend_scene_shape*)scene->shapes.data + COUNT_IN(scene->shapes, wend_scene_shape);
    for (uint32_t i = 0; i < count; i++) {
        const wend_named_mesh* mesh = wend__io_shape_mesh(file, i);
        const Owner owner = owner_of_file_shape(scene, i);
        shapes[i] = (wend_scene_shape){.name = wend_level_file_get_shape_name(file, i),
                                       .mesh = mesh != NULL ? &mesh->mesh : NULL,
                                       .source = scene->level_source,
                                       .solid = wend_level_file_get_solid(file, i),
                                       .door = owner.kind == OWNER_DOOR ? owner.index : WEND_NO_INDEX,
                                       .platform = owner.kind == OWNER_PLATFORM ? owner.index : WEND_NO_INDEX,
                                       .obstacle = owner.kind == OWNER_OBSTACLE ? owner.index : WEND_NO_INDEX};
    }
    scene->shapes.size += count * sizeof *shapes;
    return WEND_OK;
}

// False if memory has run out.
static bool take_notes(wend_scene* scene, const wend_level_file* file) {
    bool kept = true;
    const char* note = NULL;
    for (uint32_t i = 0; kept && (note = wend_level_file_get_note(file, i)) != NULL; i++) {
        kept = wend__io_scene_note(scene, NULL, NOWHERE, "%s", note);
    }
    const UnitAdvice advice = wend__io_advise_before_bake(file, &scene->def.level);
    if (advice.refuses) {
        scene->bake_refusal = wend__io_copy(&scene->arena, advice.text, strlen(advice.text));
        return kept && scene->bake_refusal != NULL;
    }
    return kept &&
           (advice.text[0] == '\0' || wend__io_scene_note(scene, scene->level_path, NOWHERE, "%s", advice.text));
}

static wend_status build_level(wend_scene* scene, wend_error* error) {
    wend_level_def def = wend_level_def_default();
    def.allocator = scene->def.allocator;
    const wend_level_file* file = scene->level_file;
    wend_level* level = NULL;
    wend_status status = wend_level_create(&def, &level, error);
    if (status == WEND_OK) {
        status = fill_level(scene, file, level, error);
    }
    if (status == WEND_OK && file != NULL) {
        status = take_notes(scene, file) ? list_shapes(scene, file, error) : FAIL_MEMORY(error);
    }
    if (status != WEND_OK) {
        wend_level_destroy(level);
        return status;
    }
    scene->built_level = level;
    scene->level = level;
    wend__io_drop_patrols(scene);
    return WEND_OK;
}

wend_status wend_scene_build_level(wend_scene* scene, wend_error* error) {
    if (scene == NULL) {
        return FAIL_NULL(error);
    }
    if (scene->level != NULL || !wend__io_has_level(scene)) {
        return WEND_OK;
    }
    if (scene->loaded != NULL) {
        scene->level = wend_navgrid_get_level(scene->loaded);
        return WEND_OK;
    }
    const wend_status status = wend__io_open_level(scene, error);
    return status == WEND_OK ? build_level(scene, error) : status;
}
