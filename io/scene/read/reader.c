// What the readers of a scene's sections share: memory, names, and references by name.
#include "scene/read/reader.h"

#include <string.h>

void* wend__io_scene_take(SceneReader* reader, size_t count, size_t size) {
    void* items = wend__io_take(&reader->scene->arena, count, size);
    wend__io_yaml_memory(&reader->yaml, items != NULL);
    return items;
}

const char* wend__io_scene_keep(SceneReader* reader, const char* text) {
    if (text == NULL) {
        return NULL;
    }
    const char* copy = wend__io_copy(&reader->scene->arena, text, strlen(text));
    wend__io_yaml_memory(&reader->yaml, copy != NULL);
    return copy;
}

void wend__io_claim_name(SceneReader* reader, Names* names, const YamlNode* name, const char* what) {
    const Name* earlier = wend__io_names_find(names, name->text);
    if (earlier != NULL) {
        wend__io_yaml_fail(&reader->yaml, name->source, "the %s on line %u is already called '%s'", what,
                           ((const YamlNode*)earlier->value)->source.line, name->text);
    } else {
        wend__io_yaml_memory(&reader->yaml, wend__io_names_set(reader->yaml.arena, names, name->text, name));
    }
}

uint32_t wend__io_read_reference(YamlReader* yaml, const YamlNode* node, const Names* names, const char* what) {
    const char* name = wend__io_yaml_text(yaml, node);
    if (name == NULL) {
        return WEND_NO_INDEX;
    }
    const Name* found = wend__io_names_find(names, name);
    if (found == NULL) {
        const Hint hint = wend__io_hint_names(name, names);
        wend__io_yaml_fail(yaml, node->source, "there is no %s called '%s'; %s", what, name, hint.text);
        return WEND_NO_INDEX;
    }
    return (uint32_t)(found - names->items);
}

// The linter does not see that `id` is written through later.
// NOLINTNEXTLINE(readability-non-const-parameter)
uint32_t wend__io_read_handle(SceneReader* reader, const YamlNode* node, ReferenceKind kind, uint64_t* id) {
    static const char* const words[] = {
        [REFERENCE_ANIMATION] = "animation", [REFERENCE_FILTER] = "filter", [REFERENCE_SEATS] = "group of seats"};
    const Names* const names[] = {[REFERENCE_ANIMATION] = &reader->animation_names,
                                  [REFERENCE_FILTER] = &reader->filter_names,
                                  [REFERENCE_SEATS] = &reader->seats_names};
    wend_scene* scene = reader->scene;
    const Reference reference = {id, kind, wend__io_read_reference(&reader->yaml, node, names[kind], words[kind])};
    if (reference.index != WEND_NO_INDEX) {
        wend__io_yaml_memory(&reader->yaml,
                             wend__io_append(&scene->arena, &scene->references, &reference, sizeof reference));
    }
    return reference.index;
}

bool wend__io_expect_on_level(SceneReader* reader, const YamlNode* node) {
    if (node == NULL || !wend__io_yaml_expect(&reader->yaml, node, YAML_MAP) || node->count == 0) {
        return false;
    }
    if (!wend__io_has_level(reader->scene)) {
        wend__io_yaml_fail(&reader->yaml, node->key_source, "'%s' need a 'level', and this scene has none", node->key);
    }
    return reader->yaml.status == WEND_OK;
}

const char* const wend__io_section_keys[] = {"level",     "doors",  "obstacles", "links",      "areas",
                                             "filters",   "bodies", "clock",     "animations", "routes",
                                             "schedules", "npcs",   "avoid",     "script",     "index_entities",
                                             "gaits",     "seats",  "platforms", NULL};
