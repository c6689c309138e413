// The `level` section: a file with its options, and boxes.
#include "scene/description.h"

#include "level_file/import.h"
#include "text/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Relative to the scene's folder. A scene from Windows may have backslashes.
static const char* resolve_path(SceneReader* reader, const char* path) {
    const char* scene_path = reader->scene->def.path;
    const size_t folder = path[0] == '/' ? 0 : (size_t)(wend_io_base_name(scene_path) - scene_path);
    const size_t length = strlen(path);
    char* resolved = wend_io_scene_take(reader, folder + length + 1, 1);
    if (resolved == NULL) {
        return NULL;
    }
    memcpy(resolved, scene_path, folder);
    memcpy(resolved + folder, path, length + 1);
    for (char* slash = strchr(resolved + folder, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return resolved;
}

// One name, or a list of them.
static void read_exclude(SceneReader* reader, const YamlNode* node) {
    const bool is_list = node->kind == YAML_LIST;
    const uint32_t count = is_list ? node->count : 1;
    const char** names = wend_io_scene_take(reader, count, sizeof *names);
    wend_source* sources = wend_io_scene_take(reader, count, sizeof *sources);
    if (names == NULL || sources == NULL) {
        return;
    }
    const YamlNode* item = is_list ? node->first : node;
    for (uint32_t i = 0; i < count; i++, item = item->next) {
        names[i] = wend_io_scene_keep(reader, wend_io_yaml_text(&reader->yaml, item));
        sources[i] = item->source;
    }
    wend_scene* scene = reader->scene;
    if (scene->def.level.exclude_count == 0) {
        scene->def.level.exclude = names;
        scene->def.level.exclude_count = count;
        scene->exclude_sources = sources;
    }
}

static void read_image(SceneReader* reader, const YamlNode* level) {
    static const char* const words[] = {"heightmap", "walls", NULL};
    static const wend_image_kind kinds[] = {WEND_IMAGE_HEIGHTMAP, WEND_IMAGE_WALLS};
    wend_level_options* options = &reader->scene->def.level;
    const YamlNode* image = wend_io_yaml_get(level, "image");
    const wend_image_kind kind = kinds[wend_io_yaml_choice(&reader->yaml, image, words, 0)];
    if (image != NULL && options->image == WEND_IMAGE_DEFAULT) {
        options->image = kind;
    }
    const wend_vec3 size = wend_io_yaml_vec3(&reader->yaml, wend_io_yaml_get(level, "size"), 1e-9, 1e9);
    if (!wend_io_has_size(options)) {
        options->size = size;
    }
}

static void read_file(SceneReader* reader, const YamlNode* level, const YamlNode* file) {
    static const char* const axes[] = {"y", "z", NULL};
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    const char* path = wend_io_yaml_text(yaml, file);
    scene->level_path = path != NULL ? resolve_path(reader, path) : NULL;
    scene->level_source = file->source;

    // The file's values are checked even where the caller's replace them.
    const double scale = wend_io_yaml_number(yaml, wend_io_yaml_get(level, "scale"), 1e-9, 1e9, 0);
    if (scene->def.level.scale == 0) {
        scene->def.level.scale = scale;
    }
    const YamlNode* up = wend_io_yaml_get(level, "up");
    const bool z_up = wend_io_yaml_choice(yaml, up, axes, 0) == 1;
    if (up != NULL && scene->def.level.up == WEND_UP_DEFAULT) {
        scene->def.level.up = z_up ? WEND_UP_Z : WEND_UP_Y;
    }
    const YamlNode* exclude = wend_io_yaml_get(level, "exclude");
    if (exclude != NULL && exclude->kind != YAML_NOTHING) {
        read_exclude(reader, exclude);
    }
}

static void refuse_file_options(YamlReader* yaml, const YamlNode* level) {
    for (const YamlNode* entry = level->first; entry != NULL; entry = entry->next) {
        if (!wend_io_same_word(entry->key, "boxes")) {
            wend_io_yaml_fail(yaml, entry->key_source, "'%s' applies to a 'file', and this level has none", entry->key);
        }
    }
}

static uint32_t read_color(YamlReader* yaml, const YamlNode* node) {
    const char* text = node->text;
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6) {
        wend_io_yaml_fail(yaml, node->source, "'color' needs \"#rrggbb\", in quotes because # starts a comment");
        return 0;
    }
    return (uint32_t)strtoul(text + 1, NULL, 16);
}

static void read_box(SceneReader* reader, const YamlNode* node, Names* names, uint32_t index) {
    static const char* const keys[] = {"center", "size", "rotation", "name", "color", NULL};
    const double far = WEND_MAX_COORDINATE;
    YamlReader* yaml = &reader->yaml;
    wend_box* box = wend_io_scene_take(reader, 1, sizeof *box);
    if (box == NULL || !wend_io_yaml_keys(yaml, node, "a box", keys)) {
        return;
    }
    box->center = wend_io_yaml_vec3(yaml, wend_io_yaml_require(yaml, node, "a box", "center"), -far, far);
    box->size = wend_io_yaml_vec3(yaml, wend_io_yaml_require(yaml, node, "a box", "size"), 0, 2 * far);
    box->rotation = wend_io_yaml_vec3(yaml, wend_io_yaml_get(node, "rotation"), -1e6, 1e6);
    box->id = index + 1;

    char numbered[32];
    (void)snprintf(numbered, sizeof numbered, "boxes[%u]", index);
    const YamlNode* name = wend_io_yaml_get(node, "name");
    const bool named = name != NULL && wend_io_yaml_text(yaml, name) != NULL;
    if (named) {
        wend_io_claim_name(reader, names, name, "box");
    }
    const YamlNode* color = wend_io_yaml_get(node, "color");
    reader->scene->shapes[index] = (wend_scene_shape){.name = wend_io_scene_keep(reader, named ? name->text : numbered),
                                                      .box = box,
                                                      .has_color = color != NULL,
                                                      .color = color != NULL ? read_color(yaml, color) : 0,
                                                      .source = node->source};
}

static void read_boxes(SceneReader* reader, const YamlNode* list) {
    wend_scene* scene = reader->scene;
    Names names = {0};
    scene->shapes = wend_io_scene_take(reader, list->count, sizeof *scene->shapes);
    for (const YamlNode* item = list->first; item != NULL && reader->yaml.status == WEND_OK; item = item->next) {
        read_box(reader, item, &names, scene->shape_count++);
    }
}

void wend_io_read_level(SceneReader* reader, const YamlNode* node) {
    static const char* const keys[] = {"file", "scale", "up", "exclude", "image", "size", "monsters", "boxes", NULL};
    YamlReader* yaml = &reader->yaml;
    if (node == NULL || node->kind == YAML_NOTHING || !wend_io_yaml_keys(yaml, node, "the level", keys)) {
        return;
    }
    const YamlNode* file = wend_io_yaml_get(node, "file");
    if (file != NULL) {
        read_file(reader, node, file);
        read_image(reader, node);
    } else {
        refuse_file_options(yaml, node);
    }
    const YamlNode* boxes = wend_io_yaml_get(node, "boxes");
    if (boxes != NULL && wend_io_yaml_expect(yaml, boxes, YAML_LIST)) {
        read_boxes(reader, boxes);
    }
}
