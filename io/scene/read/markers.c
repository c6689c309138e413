// A route's stops from the level file's markers: NAME.001, NAME.002 and so on, as Blender numbers copies of an empty.
#include "scene/read/reader.h"

#include <stdlib.h>
#include <string.h>

typedef struct NumberedMarker {
    unsigned long long number;
    const wend_marker* marker;
} NumberedMarker;

// The length of a name without its number.
static size_t stem_length(const char* name) {
    size_t length = strlen(name);
    const size_t whole = length;
    while (length > 0 && name[length - 1] >= '0' && name[length - 1] <= '9') {
        length--;
    }
    return length > 1 && length < whole && (name[length - 1] == '.' || name[length - 1] == '_') ? length - 1 : whole;
}

// The first empty has no number, and goes before its copies.
static bool number_marker(const wend_marker* marker, const char* stem, NumberedMarker* numbered) {
    const size_t length = strlen(stem);
    *numbered = (NumberedMarker){0, marker};
    if (stem_length(marker->name) == length && marker->name[length] != '\0' &&
        memcmp(marker->name, stem, length) == 0) {
        numbered->number = strtoull(marker->name + length + 1, NULL, 10) + 1;
        return true;
    }
    return strcmp(marker->name, stem) == 0;
}

static int compare_numbers(const void* a, const void* b) {
    const NumberedMarker* first = a;
    const NumberedMarker* second = b;
    return (first->number > second->number) - (first->number < second->number);
}

static void refuse_stem(SceneReader* reader, const char* route, const char* stem, wend_source source) {
    YamlReader* yaml = &reader->yaml;
    Names stems = {0};
    const wend_marker* marker = NULL;
    for (uint32_t i = 0; (marker = wend_level_file_get_marker(reader->scene->level_file, i)) != NULL; i++) {
        const char* other = wend__io_copy(yaml->arena, marker->name, stem_length(marker->name));
        wend__io_yaml_memory(yaml, other != NULL && wend__io_names_set(yaml->arena, &stems, other, NULL));
    }
    const Hint hint = wend__io_hint_names(stem, &stems);
    wend__io_yaml_fail(yaml, source, "route '%s' needs 'stops', or empties called %s.001, %s.002 and so on in %s; %s",
                       route, stem, stem, reader->scene->level_path, hint.text);
}

// In order of their numbers.
static Buffer find_markers(SceneReader* reader, const char* stem) {
    Buffer found = {0};
    const wend_marker* marker = NULL;
    for (uint32_t i = 0; (marker = wend_level_file_get_marker(reader->scene->level_file, i)) != NULL; i++) {
        NumberedMarker numbered;
        if (number_marker(marker, stem, &numbered)) {
            wend__io_yaml_memory(&reader->yaml,
                                 wend__io_append(reader->yaml.arena, &found, &numbered, sizeof numbered));
        }
    }
    if (found.data != NULL) {
        qsort(found.data, COUNT_IN(found, NumberedMarker), sizeof(NumberedMarker), compare_numbers);
    }
    return found;
}

void wend__io_read_marked_stops(SceneReader* reader, const char* stem, wend_source source, wend_scene_route* route) {
    YamlReader* yaml = &reader->yaml;
    if (yaml->status != WEND_OK || (yaml->status = wend__io_open_level(reader->scene, yaml->error)) != WEND_OK) {
        return;
    }
    const Buffer found = find_markers(reader, stem);
    const NumberedMarker* markers = found.data;
    if (markers == NULL) {
        refuse_stem(reader, route->def.name, stem, source);
        return;
    }
    const uint32_t count = COUNT_IN(found, NumberedMarker);
    wend_stop* stops = wend__io_scene_take(reader, count, sizeof *stops);
    wend_source* sources = wend__io_scene_take(reader, count, sizeof *sources);
    for (uint32_t i = 0; i < count && stops != NULL && sources != NULL; i++) {
        if (i > 0 && markers[i].number == markers[i - 1].number) {
            wend__io_yaml_fail(yaml, source,
                               "the empties '%s' and '%s' have the same number, so their order is unknown",
                               markers[i - 1].marker->name, markers[i].marker->name);
        }
        stops[i].position = markers[i].marker->position;
        sources[i] = source;
    }
    route->def.stops = stops;
    route->def.stop_count = count;
    route->stop_sources = sources;
}
