#include "level_file/import.h"

#include "support/fail.h"
#include "text/file.h"
#include "text/words.h"

#include <math.h>
#include <string.h>

typedef struct LevelFormat {
    const char* extension;
    wend_status (*read)(LevelImport* import);
    double scale;
    wend_up up;
} LevelFormat;

// The one place that chooses a reader. Null if there is none.
static const LevelFormat* find_format(const char* path) {
    static const LevelFormat formats[] = {
        {".obj", wend_io_import_obj, 1, WEND_UP_Y},
        {".gltf", wend_io_import_gltf, 1, WEND_UP_Y},
        {".glb", wend_io_import_gltf, 1, WEND_UP_Y},
    };
    static const LevelFormat other = {"", wend_io_import_assimp, 1, WEND_UP_Y};
    const char* extension = wend_io_extension(path);
    for (size_t i = 0; i < sizeof formats / sizeof formats[0]; i++) {
        if (wend_io_same_word(extension, formats[i].extension)) {
            return &formats[i];
        }
    }
    return wend_io_assimp_reads(extension) ? &other : NULL;
}

bool wend_io_is_excluded(LevelImport* import, const char* name, size_t length) {
    if (length == 0 || import->options.exclude_count == 0) {
        return false;
    }
    const char* copy = wend_io_copy(&import->scratch, name, length);
    if (copy == NULL || !wend_io_names_set(&import->scratch, &import->names, copy, NULL)) {
        import->out_of_memory = true;
        return false;
    }
    for (uint32_t i = 0; i < import->options.exclude_count; i++) {
        if (strcmp(copy, import->options.exclude[i]) == 0) {
            return true;
        }
    }
    return false;
}

void wend_io_note_input(LevelImport* import, const char* path) {
    wend_level_file* file = import->file;
    if (wend_io_names_find(&file->inputs, path) == NULL) {
        const char* copy = wend_io_copy(&file->arena, path, strlen(path));
        import->out_of_memory |= copy == NULL || !wend_io_names_set(&file->arena, &file->inputs, copy, NULL);
    }
}

wend_status wend_io_place_point(const LevelImport* import, const double point[3], const char* name, wend_vec3* placed) {
    const bool z_up = import->options.up == WEND_UP_Z;
    const double x = import->options.scale * point[0];
    const double y = import->options.scale * (z_up ? point[2] : point[1]);
    const double z = import->options.scale * (z_up ? -point[1] : point[2]);
    if (!isfinite(x) || !isfinite(y) || !isfinite(z)) {
        return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path, "'%s' has a vertex that is not finite", name);
    }
    if (fmax(fabs(x), fmax(fabs(y), fabs(z))) > WEND_MAX_COORDINATE) {
        return FAIL_IN(import->error, WEND_ERROR_LIMIT, import->path,
                       "'%s' has a vertex at (%g, %g, %g), more than %d m from the origin; give a scale if the file "
                       "is not in metres, or exclude it",
                       name, x, y, z, WEND_MAX_COORDINATE);
    }
    *placed = (wend_vec3){(float)x, (float)y, (float)z};
    return WEND_OK;
}

static wend_status check_options(const wend_level_options* options, wend_error* error) {
    if (!isfinite(options->scale) || options->scale < 0) {
        return FAIL_IN(error, WEND_ERROR_INVALID, NULL, "the scale must be more than 0, not %g", options->scale);
    }
    if (options->up != WEND_UP_DEFAULT && options->up != WEND_UP_Y && options->up != WEND_UP_Z) {
        return FAIL_IN(error, WEND_ERROR_INVALID, NULL, "the up axis must be Y or Z");
    }
    for (uint32_t i = 0; i < options->exclude_count; i++) {
        if (options->exclude == NULL || options->exclude[i] == NULL) {
            return FAIL_IN(error, WEND_ERROR_INVALID, NULL, "excluded name %u is a null pointer", i);
        }
    }
    return WEND_OK;
}

static wend_status check_result(const LevelImport* import, uint32_t* unmatched) {
    if (import->out_of_memory) {
        return FAIL_MEMORY(import->error);
    }
    for (uint32_t i = 0; i < import->options.exclude_count; i++) {
        const char* name = import->options.exclude[i];
        if (wend_io_names_find(&import->names, name) == NULL) {
            const Hint hint = wend_io_hint_names(name, &import->names);
            *unmatched = i;
            return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path,
                           "has no node or mesh called '%s' to exclude; %s", name, hint.text);
        }
    }
    if (import->file->meshes.size == 0) {
        return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path, "has no faces%s",
                       import->options.exclude_count != 0 ? " but those that are excluded" : "");
    }
    return WEND_OK;
}

static wend_status refuse_format(LevelImport* import) {
    // That the file is missing, or is a folder, is the better thing to say.
    Buffer bytes;
    const wend_status status = wend_io_read_bytes(&import->scratch, import->path, &bytes, import->error);
    if (status != WEND_OK) {
        return status;
    }
    return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path,
                   "the extension is not that of a level (.obj, .gltf, .glb, or another that assimp reads) or of a "
                   "scene (.yaml, .yml, .json)");
}

static wend_status run_import(LevelImport* import, uint32_t* unmatched) {
    const LevelFormat* format = find_format(import->path);
    if (format == NULL) {
        return refuse_format(import);
    }
    if (import->options.scale == 0) {
        import->options.scale = format->scale;
    }
    if (import->options.up == WEND_UP_DEFAULT) {
        import->options.up = format->up;
    }
    wend_io_note_input(import, import->path);
    const wend_status status = format->read(import);
    return status == WEND_OK ? check_result(import, unmatched) : status;
}

wend_status wend_io_read_level_file(const wend_level_file_def* def, wend_level_file** file, uint32_t* unmatched,
                                    wend_error* error) {
    wend_status status = check_options(&def->options, error);
    if (status != WEND_OK) {
        return status;
    }
    Arena arena = {.allocator = def->allocator};
    LevelImport import = {.path = def->path, .options = def->options, .scratch = arena, .error = error};
    import.file = wend_io_take(&arena, 1, sizeof *import.file);
    if (import.file == NULL) {
        return FAIL_MEMORY(error);
    }
    import.file->arena = arena;
    status = run_import(&import, unmatched);
    wend_io_release(&import.scratch);
    if (status != WEND_OK) {
        wend_level_file_destroy(import.file);
        return status;
    }
    *file = import.file;
    return WEND_OK;
}

wend_level_file_def wend_level_file_def_default(void) {
    return (wend_level_file_def){0};
}

wend_status wend_level_file_read(const wend_level_file_def* def, wend_level_file** file, wend_error* error) {
    if (def == NULL || def->path == NULL || file == NULL) {
        return FAIL_NULL(error);
    }
    uint32_t unmatched = 0;
    return wend_io_read_level_file(def, file, &unmatched, error);
}

void wend_level_file_destroy(wend_level_file* file) {
    if (file != NULL) {
        wend_io_release(&file->arena);
    }
}

uint32_t wend_level_file_get_mesh_count(const wend_level_file* file) {
    return file != NULL ? (uint32_t)(file->meshes.size / sizeof(wend_named_mesh)) : 0;
}

const wend_named_mesh* wend_level_file_get_mesh(const wend_level_file* file, uint32_t index) {
    return index < wend_level_file_get_mesh_count(file) ? (const wend_named_mesh*)file->meshes.data + index : NULL;
}

const char* wend_level_file_get_input(const wend_level_file* file, uint32_t index) {
    return file != NULL && index < file->inputs.count ? file->inputs.items[index].text : NULL;
}

wend_status wend_level_add_file(wend_level* level, const wend_level_file* file, uint32_t first_id, wend_error* error) {
    if (level == NULL || file == NULL) {
        return FAIL_NULL(error);
    }
    const wend_named_mesh* meshes = file->meshes.data;
    for (uint32_t i = 0; i < wend_level_file_get_mesh_count(file); i++) {
        wend_mesh mesh = meshes[i].mesh;
        mesh.id = first_id + i;
        wend_error cause;
        if (wend_level_add_mesh(level, &mesh, &cause) != WEND_OK) {
            return FAIL_IN(error, cause.status, wend_level_file_get_input(file, 0), "'%s': %s", meshes[i].name,
                           cause.message);
        }
    }
    return WEND_OK;
}
