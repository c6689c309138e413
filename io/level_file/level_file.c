#include "level_file/assimp/assimp.h"

#include "support/defs.h"
#include "text/file.h"
#include "text/words.h"

#include <math.h>
#include <sys/stat.h>

typedef wend_status LevelReader(LevelImport* import);

// Moving AI grids and TrenchBroom maps share the extension .map.
static wend_status import_map(LevelImport* import) {
    char* text = NULL;
    const wend_status status =
        wend__io_read_text(&import->scratch, import->path, STRAY_BYTES_LATIN_1, &text, import->error);
    if (status != WEND_OK) {
        return status;
    }
    return wend__io_is_moving_ai(text) ? wend__io_import_moving_ai(import, text) : wend__io_import_quake(import, text);
}

// The one place that chooses a reader. Null if there is none.
static LevelReader* find_reader(const char* path) {
    static const struct {
        const char* extension;
        LevelReader* read;
    } formats[] = {
        {".obj", wend__io_import_obj}, {".gltf", wend__io_import_gltf}, {".glb", wend__io_import_gltf},
        {".map", import_map},          {".png", wend__io_import_png},   {".r16", wend__io_import_raw},
        {".raw", wend__io_import_raw},
    };
    const char* extension = wend__io_extension(path);
    for (size_t i = 0; i < sizeof formats / sizeof formats[0]; i++) {
        if (wend__io_same_word(extension, formats[i].extension)) {
            return formats[i].read;
        }
    }
    return wend__io_assimp_reads(extension) ? wend__io_import_assimp : NULL;
}

static wend_status check_options(const wend_level_options* options, wend_error* error) {
    if (!isfinite(options->scale) || options->scale < 0) {
        return FAIL_IN(error, WEND_ERROR_INVALID, NULL, "the scale must be more than 0, not %g", options->scale);
    }
    if (options->up != WEND_UP_DEFAULT && options->up != WEND_UP_Y && options->up != WEND_UP_Z) {
        return FAIL_IN(error, WEND_ERROR_INVALID, NULL, "the up axis must be Y or Z");
    }
    if (options->with > WEND_WITH_ALL) {
        return FAIL_IN(error, WEND_ERROR_INVALID, NULL, "`with` has a bit that is no wend_level_feature");
    }
    if ((uint32_t)options->image > WEND_IMAGE_WALLS) {
        return FAIL_IN(error, WEND_ERROR_INVALID, NULL, "the image must be a heightmap or walls");
    }
    for (uint32_t i = 0; i < options->exclude_count; i++) {
        if (options->exclude == NULL || options->exclude[i] == NULL) {
            return FAIL_IN(error, WEND_ERROR_INVALID, NULL, "excluded name %u is a null pointer", i);
        }
    }
    return WEND_OK;
}

static bool has_name_that_fits(const Names* names, const char* pattern) {
    for (uint32_t i = 0; i < names->count; i++) {
        if (wend__io_name_fits(names->items[i].text, pattern)) {
            return true;
        }
    }
    return false;
}

static wend_status check_result(const LevelImport* import, uint32_t* unmatched) {
    if (import->out_of_memory) {
        return FAIL_MEMORY(import->error);
    }
    for (uint32_t i = 0; i < import->options.exclude_count; i++) {
        const char* name = import->options.exclude[i];
        if (!has_name_that_fits(&import->names, name)) {
            const Hint hint = wend__io_hint_names(name, &import->names);
            *unmatched = i;
            return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path, "has no %s called '%s' to exclude; %s",
                           import->named_things, name, hint.text);
        }
    }
    const bool is_picture = import->file->heightmap.image.pixels != NULL || import->file->wall_map.image.pixels != NULL;
    if (is_picture && import->options.up == WEND_UP_Z) {
        return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path,
                       "is a plan seen from above, and has no up axis to choose");
    }
    if (wend_level_file_get_shape_count(import->file) == 0) {
        const bool is_map = wend__io_same_word(wend__io_extension(import->path), ".map");
        return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path, "has no %s%s",
                       is_map ? "solid brushes" : "faces",
                       import->options.exclude_count != 0 ? " but those that are excluded" : "");
    }
    return WEND_OK;
}

static wend_status refuse_format(LevelImport* import) {
    // If the file is missing or is a folder, say so, and not that its extension is unknown.
    Buffer bytes;
    const wend_status status = wend__io_read_bytes(&import->scratch, import->path, &bytes, import->error);
    if (status != WEND_OK) {
        return status;
    }
    const char* extension = wend__io_extension(import->path);
    if (wend__io_same_word(extension, ".wdir") || wend__io_same_word(extension, ".wsec")) {
        return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path,
                       "is part of a streamed level, which only a program can open; give the level itself, or a .wnav");
    }
    return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path,
                   "the extension is not that of a level (.obj, .gltf, .glb, .map, .png, .r16, .wnav, or another that "
                   "assimp reads) or of a scene (.yaml, .yml, .json)");
}

static wend_status run_import(LevelImport* import, uint32_t* unmatched) {
    LevelReader* read = find_reader(import->path);
    if (read == NULL) {
        return refuse_format(import);
    }
    if (read != wend__io_import_png && read != wend__io_import_raw &&
        (import->options.image != WEND_IMAGE_DEFAULT || wend__io_has_size(&import->options))) {
        return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path,
                       "image and size apply only to a PNG file, or a RAW heightmap");
    }
    struct stat facts;
    if (stat(import->path, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size == 0) {
        return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path, "is empty, so it has no faces");
    }
    wend__io_note_input(import, import->path);
    wend_status status = read(import);
    wend__io_note_cards(import);
    status = status == WEND_OK ? check_result(import, unmatched) : status;
    if (status == WEND_ERROR_INVALID && import->file->meshes.size == 0 && *unmatched == UINT32_MAX &&
        wend__io_same_word(wend__io_extension(import->path), ".blend")) {
        return FAIL_IN(
            import->error, status, import->path,
            "assimp finds no faces in this .blend file, as it reads only old ones; export it from Blender as "
            "glTF 2.0 (.glb), with Custom Properties ticked");
    }
    return status;
}

wend_status wend__io_read_level_file(const wend_level_file_def* def, wend_level_file** file, uint32_t* unmatched,
                                     wend_error* error) {
    wend_status status = check_options(&def->options, error);
    if (status != WEND_OK) {
        return status;
    }
    Arena arena = {.allocator = def->allocator};
    LevelImport import = {
        .path = def->path, .options = def->options, .scratch = arena, .named_things = "node or mesh", .error = error};
    import.file = wend__io_take(&arena, 1, sizeof *import.file);
    if (import.file == NULL) {
        return FAIL_MEMORY(error);
    }
    import.file->arena = arena;
    import.file->body = wend_body_default();
    status = run_import(&import, unmatched);
    wend__io_release(&import.scratch);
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
    if (file != NULL) {
        *file = NULL;
    }
    if (def == NULL || def->path == NULL || file == NULL) {
        return FAIL_NULL(error);
    }
    if (!IS_UNRESERVED(def, wend_level_file_def, error) || !IS_UNRESERVED(&def->options, wend_level_options, error) ||
        !wend__io_allocator_is_sound(&def->allocator, error)) {
        return WEND_ERROR_INVALID;
    }
    uint32_t unmatched = UINT32_MAX;
    return wend__io_read_level_file(def, file, &unmatched, error);
}

void wend_level_file_destroy(wend_level_file* file) {
    if (file != NULL) {
        wend__io_release(&file->arena);
    }
}
