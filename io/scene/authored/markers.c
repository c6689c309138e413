// Objects of the level file that a scene names: one as a point, or numbered copies or a line as a route's stops.
#include "scene/authored/authored.h"
#include "text/words.h"

#include <stdlib.h>
#include <string.h>

bool wend__io_index_objects(SceneReader* reader) {
    YamlReader* yaml = &reader->yaml;
    if (yaml->status == WEND_OK) {
        yaml->status = wend__io_open_level(reader->scene, yaml->error);
    }
    const wend_level_file* file = reader->scene->level_file;
    if (yaml->status != WEND_OK || file == NULL || yaml->origins != NULL) {
        return yaml->status == WEND_OK;
    }
    YamlOrigin* origins = wend__io_take(yaml->arena, COUNT_IN(file->objects, LevelObject), sizeof *origins);
    bool has_room = origins != NULL;
    const LevelObject* object = NULL;
    for (uint32_t i = 0; has_room && (object = wend__io_object(file, i)) != NULL; i++) {
        origins[i] = (YamlOrigin){reader->scene->level_path, object->name[0] != '\0' ? object->name : "the scene",
                                  object->source};
        // A name that several objects have stands for none.
        const bool is_taken = wend__io_names_find(&reader->object_names, object->name) != NULL;
        has_room = !object->is_placed || object->is_excluded || object->name[0] == '\0' ||
                   wend__io_names_set(yaml->arena, &reader->object_names, object->name, is_taken ? NULL : object);
    }
    yaml->origins = origins;
    return wend__io_yaml_memory(yaml, has_room);
}

bool wend__io_names_marker(SceneReader* reader, const YamlNode* node) {
    return node != NULL && node->kind == YAML_SCALAR && reader->yaml.origins != NULL &&
           wend__io_names_find(&reader->object_names, node->text) != NULL;
}

wend_marker wend__io_read_marker(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    const Name* found = wend__io_index_objects(reader) ? wend__io_names_find(&reader->object_names, node->text) : NULL;
    const LevelObject* object = found != NULL ? found->value : NULL;
    if (object != NULL) {
        return (wend_marker){.name = object->name, .position = object->position, .facing = object->facing};
    }
    if (found != NULL) {
        wend__io_yaml_fail(yaml, node->source, "%s has several objects called '%s'; rename one",
                           reader->scene->level_path, node->text);
    } else if (reader->object_names.count != 0) {
        wend__io_yaml_fail(yaml, node->source,
                           "'%s' needs three numbers, [x, y, z], or a marker, and %s has none called '%s'; %s",
                           node->key, reader->scene->level_path, node->text,
                           wend__io_hint_names(node->text, &reader->object_names).text);
    } else {
        wend__io_yaml_vec3(yaml, node, 0, 0);
    }
    return (wend_marker){0};
}

// An object whose name is a stem, with or without a number.
typedef struct Copy {
    NumberedName name;
    const LevelObject* object;
    uint32_t index;
} Copy;

static int compare_copies(const void* a, const void* b) {
    const Copy* first = a;
    const Copy* second = b;
    return (first->name.rank > second->name.rank) - (first->name.rank < second->name.rank);
}

static bool is_copy_of(const char* name, const char* stem, NumberedName* split) {
    const size_t length = strlen(stem);
    *split = strcmp(name, stem) == 0 ? (NumberedName){length, 0, NUMBERING_NONE} : wend__io_split_number(name);
    return split->stem_length == length && strncmp(name, stem, length) == 0;
}

static Buffer find_copies(SceneReader* reader, const char* stem) {
    Buffer found = {0};
    Copy copy;
    for (copy.index = 0; (copy.object = wend__io_object(reader->scene->level_file, copy.index)) != NULL; copy.index++) {
        if (!copy.object->is_excluded && is_copy_of(copy.object->name, stem, &copy.name)) {
            wend__io_yaml_memory(&reader->yaml, wend__io_append(reader->yaml.arena, &found, &copy, sizeof copy));
        }
    }
    if (found.data != NULL) {
        qsort(found.data, COUNT_IN(found, Copy), sizeof(Copy), compare_copies);
    }
    return found;
}

static void note_skipped(SceneReader* reader, const LevelObject* object, const char* route, const char* why) {
    wend__io_yaml_memory(&reader->yaml,
                         wend__io_scene_note(reader->scene, reader->scene->level_path, object->source,
                                             "'%s' is no stop of route '%s', since %s", object->name, route, why));
}

static const char* why_no_marker(const LevelObject* object) {
    if (object->has_mesh) {
        return "it has a mesh";
    }
    return object->has_children ? "it has children and no number" : "it lies too far out";
}

// Keeps the copies that are markers, and are numbered in the one way that comes first among them. Returns their count.
static uint32_t choose_stops(SceneReader* reader, Copy* copies, uint32_t count, const char* route) {
    Numbering chosen = NUMBERING_JOINED;
    bool has_markers = false;
    for (const Copy* copy = copies; copy < copies + count; copy++) {
        const bool is_marker = wend__io_is_marker(copy->object);
        chosen = is_marker && copy->name.numbering != NUMBERING_NONE && copy->name.numbering < chosen
                     ? copy->name.numbering
                     : chosen;
        has_markers |= is_marker;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count && has_markers; i++) {
        const LevelObject* object = copies[i].object;
        const LevelObject* child =
            object->has_children ? wend__io_object(reader->scene->level_file, copies[i].index + 1) : NULL;
        NumberedName split;
        if (!wend__io_is_marker(object)) {
            // An object that holds the stops, or a mesh that they are named after, was not meant as one.
            if (copies[i].name.numbering == chosen ||
                (!object->has_mesh && child != NULL && !is_copy_of(child->name, object->name, &split))) {
                note_skipped(reader, object, route, why_no_marker(object));
            }
        } else if (copies[i].name.numbering != NUMBERING_NONE && copies[i].name.numbering != chosen) {
            note_skipped(reader, object, route, "it is numbered in another way than the stops");
        } else {
            copies[kept++] = copies[i];
        }
    }
    return kept;
}

static void refuse_stem(SceneReader* reader, const char* route, const char* stem, wend_source source) {
    YamlReader* yaml = &reader->yaml;
    Names stems = {0};
    const wend_marker* marker = NULL;
    for (uint32_t i = 0; (marker = wend_level_file_get_marker(reader->scene->level_file, i)) != NULL; i++) {
        const char* other = wend__io_copy(yaml->arena, marker->name, wend__io_split_number(marker->name).stem_length);
        wend__io_yaml_memory(yaml, other != NULL && wend__io_names_set(yaml->arena, &stems, other, NULL));
    }
    const Hint hint = wend__io_hint_names(stem, &stems);
    wend__io_yaml_fail(yaml, source, "route '%s' needs 'stops', or empties called %s.001, %s.002 and so on in %s; %s",
                       route, stem, stem, reader->scene->level_path, hint.text);
}

void wend__io_read_marked_stops(SceneReader* reader, const char* stem, wend_source source, wend_scene_route* route) {
    YamlReader* yaml = &reader->yaml;
    if (!wend__io_index_objects(reader)) {
        return;
    }
    const Buffer found = find_copies(reader, stem);
    Copy* copies = found.data;
    const uint32_t markers = copies != NULL ? choose_stops(reader, copies, COUNT_IN(found, Copy), route->def.name) : 0;
    const bool is_line = markers == 0 && copies != NULL && copies->object->edges.size != 0;
    const Polyline line =
        is_line ? wend__io_follow_edges(yaml, copies->object, (wend_source){0, copies->index + 1}) : (Polyline){0};
    if (copies == NULL || markers + line.count == 0) {
        refuse_stem(reader, route->def.name, stem, source);
        return;
    }
    wend_stop* stops = wend__io_scene_take(reader, markers + line.count, sizeof *stops);
    wend_source* sources = wend__io_scene_take(reader, markers + line.count, sizeof *sources);
    for (uint32_t i = 0; i < markers + line.count && stops != NULL && sources != NULL; i++) {
        if (i > 0 && i < markers && copies[i].name.rank == copies[i - 1].name.rank) {
            wend__io_yaml_fail(yaml, source,
                               "the empties '%s' and '%s' have the same number, so their order is unknown",
                               copies[i - 1].object->name, copies[i].object->name);
        }
        stops[i].position = i < markers ? copies[i].object->position : line.points[i];
        sources[i] = source;
    }
    route->def.stops = stops;
    route->def.stop_count = markers + line.count;
    route->stop_sources = sources;
}

void wend__io_note_unmarked_copies(SceneReader* reader) {
    const wend_level_file* file = reader->scene->level_file;
    YamlReader* yaml = &reader->yaml;
    Names stems = {0};
    const LevelObject* object = NULL;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; yaml->status == WEND_OK && (object = wend__io_object(file, i)) != NULL; i++) {
            const bool counts = pass == 0 ? object->role == ROLE_STOP
                                          : object->role == ROLE_NONE && stems.count != 0 && wend__io_is_marker(object);
            const char* stem =
                counts ? wend__io_copy(yaml->arena, object->name, wend__io_split_number(object->name).stem_length) : "";
            wend__io_yaml_memory(
                yaml, stem != NULL && (!counts || pass == 1 || wend__io_names_set(yaml->arena, &stems, stem, NULL)));
            if (counts && pass == 1 && stem != NULL && wend__io_names_find(&stems, stem) != NULL) {
                note_skipped(reader, object, stem, "it lacks the property wend_stop");
            }
        }
    }
}
