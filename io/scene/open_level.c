// Reading the file that a scene's level comes from: geometry, or a .wnav that is already baked.
#include "scene/description.h"

#include "level_file/import.h"
#include "text/file.h"
#include "text/words.h"
#include "wend/debug.h"
#include "wend/wnav.h"

void wend__io_locate_in_scene(const wend_scene* scene, wend_source source, wend_error* error) {
    if (source.line != 0) {
        wend__io_locate(error, scene->def.path, source);
    }
}

bool wend__io_has_level(const wend_scene* scene) {
    return scene->level_path != NULL || scene->level_box_count != 0;
}

bool wend__io_has_level_options(const wend_level_options* options) {
    return options->scale != 0 || options->up != WEND_UP_DEFAULT || options->exclude_count != 0 || options->with != 0 ||
           options->image != WEND_IMAGE_DEFAULT || wend__io_has_size(options);
}

static bool has_extension(const wend_scene* scene, const char* extension) {
    return scene->level_path != NULL && wend__io_same_word(wend__io_extension(scene->level_path), extension);
}

bool wend__io_level_describes(const wend_scene* scene) {
    return has_extension(scene, ".wnav") || has_extension(scene, ".map");
}

// Ids in the upper half of the range are passed over, which leaves room for the scene's own.
static void raise_highest_id(const wend_debug_triangle* triangles, uint32_t count, void* context) {
    uint32_t* highest = context;
    for (uint32_t i = 0; i < count; i++) {
        if (triangles[i].id > *highest && triangles[i].id <= INT32_MAX) {
            *highest = triangles[i].id;
        }
    }
}

static uint32_t highest_id(const wend_level* level) {
    uint32_t highest = 0;
    wend_debug_draw draw = wend_debug_draw_default();
    draw.triangles = raise_highest_id;
    draw.context = &highest;
    draw.layers = WEND_DEBUG_SHAPE_FACES;
    wend_debug_draw_level(&draw, level);
    return highest;
}

static wend_status load_baked(wend_scene* scene, wend_error* error) {
    const char* path = scene->level_path;
    if (wend__io_has_level_options(&scene->def.level) || scene->level_box_count != 0) {
        return FAIL_IN(error, WEND_ERROR_INVALID, path, "is already baked, so %s; bake it again from its source",
                       scene->level_box_count != 0 ? "boxes cannot be added to it"
                                                   : "scale, up, exclude, image, size and with cannot change it");
    }
    Arena scratch = {.allocator = scene->def.allocator};
    Buffer bytes;
    wend_status status = wend__io_read_bytes(&scratch, path, &bytes, error);
    if (status == WEND_OK) {
        status = wend_navgrid_load(bytes.data, bytes.size, &scene->def.allocator, &scene->loaded, error);
        if (status == WEND_OK) {
            scene->baked_ids = highest_id(wend_navgrid_get_level(scene->loaded));
        } else {
            wend__io_locate(error, path, NOWHERE);
        }
    }
    wend__io_release(&scratch);
    return status;
}

wend_status wend__io_open_level(wend_scene* scene, wend_error* error) {
    if (scene->level_path == NULL || scene->level_file != NULL || scene->loaded != NULL) {
        return WEND_OK;
    }
    const wend_level_file_def def = {
        .path = scene->level_path, .options = scene->def.level, .allocator = scene->def.allocator};
    uint32_t unmatched = UINT32_MAX;
    const wend_status status = has_extension(scene, ".wnav")
                                   ? load_baked(scene, error)
                                   : wend__io_read_level_file(&def, &scene->level_file, &unmatched, error);
    if (status != WEND_OK) {
        const bool is_name = unmatched != UINT32_MAX && scene->exclude_sources != NULL;
        wend__io_locate_in_scene(scene, is_name ? scene->exclude_sources[unmatched] : scene->level_source, error);
    }
    return status;
}

wend_body wend__io_usual_body(const wend_scene* scene) {
    if (scene->loaded != NULL) {
        return wend_navgrid_get_info(scene->loaded).body;
    }
    return scene->level_file != NULL ? scene->level_file->body : wend_body_default();
}
