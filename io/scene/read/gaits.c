// The `gaits` section.
#include "scene/read/reader.h"

static void read_figure(YamlReader* yaml, const YamlNode* map, const char* key, double least, double most,
                        float* figure) {
    *figure = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(map, key), least, most, *figure);
}

static wend_gait_def read_gait(YamlReader* yaml, const YamlNode* node) {
    static const char* const keys[] = {"margin",     "turn_radius", "acceleration", "turn_rate", "least_turn_radius",
                                       "keep_right", NULL};
    wend_gait_def def = wend_gait_def_default();
    if (node->kind != YAML_NOTHING && wend__io_yaml_keys(yaml, node, "a gait", keys)) {
        read_figure(yaml, node, "margin", 0, 10, &def.margin);
        read_figure(yaml, node, "turn_radius", 0, 50, &def.turn_radius);
        read_figure(yaml, node, "acceleration", 0.01, 1000, &def.acceleration);
        read_figure(yaml, node, "turn_rate", 6, 36000, &def.turn_rate);
        read_figure(yaml, node, "least_turn_radius", 0, 50, &def.least_turn_radius);
        read_figure(yaml, node, "keep_right", 0, 10, &def.keep_right);
    }
    return def;
}

void wend__io_read_gaits(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    if (node == NULL || !wend__io_yaml_expect(yaml, node, YAML_MAP)) {
        return;
    }
    if (node->count > WEND_MAX_GAITS) {
        wend__io_yaml_limit(yaml, node->key_source, "a scene has at most %d gaits", WEND_MAX_GAITS);
    }
    scene->gaits = wend__io_scene_take(reader, node->count, sizeof *scene->gaits);
    for (const YamlNode* entry = node->first; entry != NULL && yaml->status == WEND_OK; entry = entry->next) {
        scene->gaits[scene->gait_count++] = (wend_scene_gait){.name = wend__io_scene_keep(reader, entry->key),
                                                              .def = read_gait(yaml, entry),
                                                              .source = entry->key_source};
        wend__io_yaml_memory(yaml, wend__io_names_set(yaml->arena, &reader->gait_names, entry->key, NULL));
    }
}
