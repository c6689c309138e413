// What the readers of a scene's sections share: memory, names, and references by name.
#include "scene/read/reader.h"

#include <string.h>

void* wend_io_scene_take(SceneReader* reader, size_t count, size_t size) {
    void* items = wend_io_take(&reader->scene->arena, count, size);
    wend_io_yaml_memory(&reader->yaml, items != NULL);
    return items;
}

const char* wend_io_scene_keep(SceneReader* reader, const char* text) {
    if (text == NULL) {
        return NULL;
    }
    const char* copy = wend_io_copy(&reader->scene->arena, text, strlen(text));
    wend_io_yaml_memory(&reader->yaml, copy != NULL);
    return copy;
}

void wend_io_claim_name(SceneReader* reader, Names* names, const YamlNode* name, const char* what) {
    const Name* earlier = wend_io_names_find(names, name->text);
    if (earlier != NULL) {
        wend_io_yaml_fail(&reader->yaml, name->source, "the %s on line %u is already called '%s'", what,
                          ((const YamlNode*)earlier->value)->source.line, name->text);
    } else {
        wend_io_yaml_memory(&reader->yaml, wend_io_names_set(reader->yaml.arena, names, name->text, name));
    }
}

uint32_t wend_io_read_reference(YamlReader* yaml, const YamlNode* node, const Names* names, const char* what) {
    const char* name = wend_io_yaml_text(yaml, node);
    if (name == NULL) {
        return WEND_NO_INDEX;
    }
    const Name* found = wend_io_names_find(names, name);
    if (found == NULL) {
        const Hint hint = wend_io_hint_names(name, names);
        wend_io_yaml_fail(yaml, node->source, "there is no %s called '%s'; %s", what, name, hint.text);
        return WEND_NO_INDEX;
    }
    return (uint32_t)(found - names->items);
}

bool wend_io_expect_on_level(SceneReader* reader, const YamlNode* node) {
    if (node == NULL || !wend_io_yaml_expect(&reader->yaml, node, YAML_MAP) || node->count == 0) {
        return false;
    }
    if (!wend_io_has_level(reader->scene)) {
        wend_io_yaml_fail(&reader->yaml, node->key_source, "'%s' need a 'level', and this scene has none", node->key);
    }
    return reader->yaml.status == WEND_OK;
}
