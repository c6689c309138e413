// What the readers of level formats share: units, notes, inputs and `exclude`.
#include "level_file/import.h"

#include "text/words.h"

#include <math.h>
#include <string.h>

double wend__io_use_units(LevelImport* import, double scale, wend_up up) {
    wend_level_options* options = &import->options;
    options->scale = options->scale != 0 ? options->scale : scale;
    options->up = options->up != WEND_UP_DEFAULT ? options->up : up;
    import->file->options = (wend_level_options){.scale = options->scale, .up = options->up};
    return options->scale;
}

void wend__io_note(LevelImport* import, wend_source source, const char* format, ...) {
    wend_error note;
    va_list arguments;
    va_start(arguments, format);
    wend__io_report_list(&note, WEND_OK, import->path, source, format, arguments);
    va_end(arguments);
    import->out_of_memory |= !wend__io_names_keep(&import->file->arena, &import->file->notes, note.message);
}

bool wend__io_is_excluded(LevelImport* import, const char* name, size_t length) {
    if (length == 0 || import->options.exclude_count == 0) {
        return false;
    }
    const char* copy = wend__io_copy(&import->scratch, name, length);
    if (copy == NULL || !wend__io_names_set(&import->scratch, &import->names, copy, NULL)) {
        import->out_of_memory = true;
        return false;
    }
    for (uint32_t i = 0; i < import->options.exclude_count; i++) {
        if (wend__io_name_fits(copy, import->options.exclude[i])) {
            return true;
        }
    }
    return false;
}

void wend__io_note_input(LevelImport* import, const char* path) {
    import->out_of_memory |= !wend__io_names_keep(&import->file->arena, &import->file->inputs, path);
}

wend_status wend__io_place_point(const LevelImport* import, const double point[3], const char* name,
                                 wend_vec3* placed) {
    const bool z_up = import->options.up == WEND_UP_Z;
    const double x = import->options.scale * point[0];
    const double y = import->options.scale * (z_up ? point[2] : point[1]);
    const double z = import->options.scale * (z_up ? -point[1] : point[2]);
    if (!isfinite(x) || !isfinite(y) || !isfinite(z)) {
        return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path, "'%s' has a vertex that is not finite", name);
    }
    if (fmax(fabs(x), fmax(fabs(y), fabs(z))) > WEND_MAX_COORDINATE) {
        return FAIL_IN(
            import->error, WEND_ERROR_LIMIT, import->path,
            "'%s' has a vertex at (%g, %g, %g), more than %d m from the origin; if the file is not in metres, "
            "give a scale, such as --scale 0.01 for centimetres; or exclude it",
            name, x, y, z, WEND_MAX_COORDINATE);
    }
    *placed = (wend_vec3){(float)x, (float)y, (float)z};
    return WEND_OK;
}

bool wend__io_try_point(const LevelImport* import, const double point[3], wend_vec3* placed) {
    const LevelImport quiet = {.options = import->options};
    return wend__io_place_point(&quiet, point, "", placed) == WEND_OK;
}

const char* wend_level_feature_name(wend_level_feature feature) {
    static const char* const names[] = {"engine-names", "lifts",        "teleporters",
                                        "liquids",      "double-doors", "floor-doors"};
    for (uint32_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        if ((uint32_t)feature == 1U << i) {
            return names[i];
        }
    }
    return feature == WEND_WITH_ALL ? "all" : "unknown";
}
