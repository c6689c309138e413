// Laying a scene file over the scene that its level marks.
#include "scene/authored/authored.h"
#include "text/words.h"

#include <string.h>

// How far down a map is: the sections, a section's things by name, or a thing's keys.
typedef enum Depth {
    DEPTH_SECTIONS,
    DEPTH_THINGS,
    DEPTH_KEYS,
} Depth;

static YamlNode* copy_node(YamlReader* yaml, const YamlNode* node) {
    YamlNode* copy = wend__io_take(yaml->arena, 1, sizeof *copy);
    wend__io_yaml_memory(yaml, copy != NULL);
    return copy != NULL ? memcpy(copy, node, sizeof *copy) : NULL;
}

static void append_copy(YamlReader* yaml, YamlNode* parent, const YamlNode* child) {
    YamlNode* copy = copy_node(yaml, child);
    if (copy != NULL) {
        wend__io_yaml_append(parent, copy);
    }
}

// Whether a thing has a key that rules out another.
static bool has_rival(const YamlNode* thing, const char* key) {
    static const char* const rivals[][3] = {{"route", "schedule", "wander"},
                                            {"stops", "markers", ""},
                                            {"count", "position", ""},
                                            {"chase", "flee", "follow"}};
    bool found = false;
    for (size_t i = 0; i < sizeof rivals / sizeof rivals[0]; i++) {
        for (int k = 0; k < 9; k++) {
            found |= wend__io_same_word(key, rivals[i][k / 3]) && wend__io_yaml_get(thing, rivals[i][k % 3]) != NULL;
        }
    }
    return found;
}

// What an entry is matched by: its key, or an NPC's name. "" matches nothing.
static const char* entry_label(const YamlNode* parent, const YamlNode* entry) {
    const YamlNode* name = wend__io_yaml_get(entry, "name");
    return parent->kind == YAML_MAP ? entry->key : name != NULL ? name->text : "";
}

static bool can_merge(const YamlNode* under, const YamlNode* over, Depth depth) {
    return over->kind == under->kind && (over->kind == YAML_MAP || (over->kind == YAML_LIST && depth == DEPTH_THINGS));
}

static const YamlNode* merge_nodes(YamlReader* yaml, const YamlNode* under, const YamlNode* over, Depth depth) {
    if (over->kind == YAML_NOTHING) {
        return under;
    }
    YamlNode* merged = can_merge(under, over, depth) ? copy_node(yaml, over) : NULL;
    if (merged == NULL) {
        return over;
    }
    merged->first = merged->last = NULL;
    merged->count = 0;
    Names offered = {0};
    Names taken = {0};
    for (const YamlNode* entry = under->first; entry != NULL && depth == DEPTH_THINGS; entry = entry->next) {
        wend__io_yaml_memory(yaml, wend__io_names_set(yaml->arena, &offered, entry_label(under, entry), entry));
    }
    for (const YamlNode* entry = over->first; entry != NULL && yaml->status == WEND_OK; entry = entry->next) {
        const char* label = entry_label(over, entry);
        const Name* named = label[0] != '\0' ? wend__io_names_find(&offered, label) : NULL;
        const YamlNode* twin = depth == DEPTH_SECTIONS ? wend__io_yaml_get(under, label)
                               : named != NULL         ? named->value
                                                       : NULL;
        wend__io_yaml_memory(yaml,
                             twin == NULL || wend__io_names_set(yaml->arena, &taken, entry_label(under, twin), NULL));
        append_copy(yaml, merged, twin != NULL ? merge_nodes(yaml, twin, entry, depth + 1) : entry);
    }
    for (const YamlNode* entry = under->first; entry != NULL; entry = entry->next) {
        const bool is_replaced = depth == DEPTH_KEYS
                                     ? wend__io_yaml_get(over, entry->key) != NULL || has_rival(over, entry->key)
                                     : wend__io_names_find(&taken, entry_label(under, entry)) != NULL;
        if (!is_replaced) {
            append_copy(yaml, merged, entry);
        }
    }
    return merged;
}

const YamlNode* wend__io_merge_scenes(YamlReader* yaml, const YamlNode* under, const YamlNode* over) {
    return under->count == 0 ? over : merge_nodes(yaml, under, over, DEPTH_SECTIONS);
}
