// What a scene tells its user without failing.
#include "scene/description.h"

bool wend__io_scene_note(wend_scene* scene, const char* path, wend_source source, const char* format, ...) {
    wend_error note;
    va_list arguments;
    va_start(arguments, format);
    wend__io_report_list(&note, WEND_OK, path, source, format, arguments);
    va_end(arguments);
    return wend__io_names_keep(&scene->arena, &scene->notes, note.message);
}

const char* wend_scene_get_note(const wend_scene* scene, uint32_t index) {
    return scene != NULL && index < scene->notes.count ? scene->notes.items[index].text : NULL;
}
