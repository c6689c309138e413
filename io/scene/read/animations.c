// The `animations` section.
#include "scene/read/reader.h"

static const double USUAL_DURATION = 0.1; // Seconds.

static float read_duration(YamlReader* yaml, const YamlNode* map, double fallback) {
    return (float)wend__io_yaml_number(yaml, wend__io_yaml_get(map, "duration"), 1e-4, 1e6, fallback);
}

// An image's number, or a map with `image`.
static wend_frame read_frame(YamlReader* yaml, const YamlNode* node, float duration) {
    static const char* const keys[] = {"image", "duration", NULL};
    const YamlNode* image = node;
    if (node->kind == YAML_MAP && wend__io_yaml_keys(yaml, node, "a frame", keys)) {
        image = wend__io_yaml_require(yaml, node, "a frame", "image");
    }
    const uint32_t number = wend__io_yaml_whole(yaml, image, UINT32_MAX, 0);
    return (wend_frame){.image = number, .duration = read_duration(yaml, node, duration)};
}

static void read_animation(SceneReader* reader, const YamlNode* node, wend_scene_animation* animation) {
    static const char* const keys[] = {"frames", "duration", "loop", "by_distance", NULL};
    YamlReader* yaml = &reader->yaml;
    animation->name = wend__io_scene_keep(reader, node->key);
    animation->source = node->key_source;
    animation->def = wend_animation_def_default();
    if (!wend__io_yaml_keys(yaml, node, "an animation", keys)) {
        return;
    }
    const YamlNode* list = wend__io_yaml_get(node, "frames");
    if (list == NULL || !wend__io_yaml_expect(yaml, list, YAML_LIST) || list->count == 0) {
        wend__io_yaml_fail(yaml, node->key_source, "an animation needs 'frames', and at least one");
        return;
    }
    const float duration = read_duration(yaml, node, USUAL_DURATION);
    wend_frame* frames = wend__io_scene_take(reader, list->count, sizeof *frames);
    for (const YamlNode* item = list->first; item != NULL && frames != NULL; item = item->next) {
        frames[animation->def.frame_count++] = read_frame(yaml, item, duration);
    }
    animation->def.frames = frames;
    animation->def.by_distance = wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "by_distance"), false);
    animation->def.loop = wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "loop"), true);
}

void wend__io_read_animations(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    if (node == NULL || !wend__io_yaml_expect(yaml, node, YAML_MAP)) {
        return;
    }
    scene->animations = wend__io_scene_take(reader, node->count, sizeof *scene->animations);
    for (const YamlNode* entry = node->first; entry != NULL && yaml->status == WEND_OK; entry = entry->next) {
        read_animation(reader, entry, &scene->animations[scene->animation_count++]);
        wend__io_yaml_memory(yaml, wend__io_names_set(yaml->arena, &reader->animation_names, entry->key, NULL));
    }
}
