// The stages from a description to a level and its navgrids.
#include "scene/description.h"

#include "level_file/import.h"

// Says where the scene names its level file. A plain level file has already named itself.
static void locate_level_error(const wend_scene* scene, wend_source source, wend_error* error) {
    if (source.line != 0) {
        wend_io_locate(error, scene->def.path, source);
    }
}

static wend_status read_level_file(const wend_scene* scene, wend_level_file** file, wend_error* error) {
    wend_level_file_def def = wend_level_file_def_default();
    def.path = scene->level_path;
    def.options = scene->def.level;
    def.allocator = scene->def.allocator;
    uint32_t unmatched = UINT32_MAX;
    const wend_status status = wend_io_read_level_file(&def, file, &unmatched, error);
    if (status != WEND_OK) {
        const bool is_name = unmatched != UINT32_MAX && scene->exclude_sources != NULL;
        locate_level_error(scene, is_name ? scene->exclude_sources[unmatched] : scene->level_source, error);
    }
    return status;
}

static wend_status fill_level(const wend_scene* scene, const wend_level_file* file, wend_level* level,
                              wend_error* error) {
    for (uint32_t i = 0; i < scene->shape_count; i++) {
        const wend_status status = wend_level_add_box(level, scene->shapes[i].box, error);
        if (status != WEND_OK) {
            wend_io_locate(error, scene->def.path, scene->shapes[i].source);
            return status;
        }
    }
    const wend_status status = file != NULL ? wend_level_add_file(level, file, scene->shape_count + 1, error) : WEND_OK;
    if (status != WEND_OK) {
        locate_level_error(scene, scene->level_source, error);
        return status;
    }
    return wend_level_build(level, error);
}

static wend_status list_shapes(wend_scene* scene, const wend_level_file* file, wend_error* error) {
    const uint32_t box_count = scene->shape_count;
    const uint32_t file_count = wend_level_file_get_shape_count(file);
    wend_scene_shape* shapes = wend_io_take(&scene->arena, (size_t)box_count + file_count, sizeof *shapes);
    if (shapes == NULL) {
        return FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < box_count; i++) {
        shapes[i] = scene->shapes[i];
    }
    for (uint32_t i = 0; i < file_count; i++) {
        const wend_named_mesh* mesh = wend_level_file_get_mesh(file, i);
        const wend_named_solid* solid = wend_level_file_get_solid(file, i);
        shapes[box_count + i] = (wend_scene_shape){.name = wend_level_file_get_shape_name(file, i),
                                                   .mesh = mesh != NULL ? &mesh->mesh : NULL,
                                                   .source = scene->level_source,
                                                   .solid = solid};
    }
    scene->shapes = shapes;
    scene->shape_count += file_count;
    return WEND_OK;
}

wend_status wend_scene_build_level(wend_scene* scene, wend_error* error) {
    if (scene == NULL) {
        return FAIL_NULL(error);
    }
    if (scene->level != NULL || (scene->level_path == NULL && scene->shape_count == 0)) {
        return WEND_OK;
    }
    wend_level_def def = wend_level_def_default();
    def.allocator = scene->def.allocator;
    wend_level_file* file = NULL;
    wend_level* level = NULL;
    wend_status status = scene->level_path != NULL ? read_level_file(scene, &file, error) : WEND_OK;
    if (status == WEND_OK) {
        status = wend_level_create(&def, &level, error);
    }
    if (status == WEND_OK) {
        status = fill_level(scene, file, level, error);
    }
    if (status == WEND_OK && file != NULL) {
        status = list_shapes(scene, file, error);
    }
    if (status != WEND_OK) {
        wend_level_destroy(level);
        wend_level_file_destroy(file);
        return status;
    }
    scene->level_file = file;
    scene->level = level;
    return WEND_OK;
}

wend_status wend_scene_bake(wend_scene* scene, uint32_t body, wend_error* error) {
    const wend_status status = wend_scene_build_level(scene, error);
    if (status != WEND_OK) {
        return status;
    }
    if (body >= scene->body_count) {
        return FAIL_IN(error, WEND_ERROR_INVALID, scene->def.path, "has no body %u", body);
    }
    if (scene->level == NULL) {
        return FAIL_IN(error, WEND_ERROR_INVALID, scene->def.path, "has no level");
    }
    wend_scene_body* baked = &scene->bodies[body];
    if (baked->navgrid != NULL) {
        return WEND_OK;
    }
    wend_navgrid_def def = wend_navgrid_def_default();
    def.body = baked->body;
    def.cell = baked->cell;
    def.allocator = scene->def.allocator;
    def.jobs = scene->def.jobs;
    def.progress = scene->def.progress;
    def.progress_context = scene->def.progress_context;
    wend_error cause;
    if (wend_navgrid_bake(scene->level, &def, &scene->navgrids[body], &cause) != WEND_OK) {
        return FAIL_AT(error, cause.status, scene->def.path, baked->source, "body '%s': %s", baked->name,
                       cause.message);
    }
    baked->navgrid = scene->navgrids[body];
    return WEND_OK;
}

wend_status wend_scene_bake_used(wend_scene* scene, wend_error* error) {
    wend_status status = wend_scene_build_level(scene, error);
    for (uint32_t i = 0; status == WEND_OK && scene->level != NULL && i < scene->group_count; i++) {
        const wend_scene_group* group = &scene->groups[i];
        if (group->count != 0 && (scene->routes[group->route].def.plan || group->join)) {
            status = wend_scene_bake(scene, group->body, error);
        }
    }
    return status;
}
