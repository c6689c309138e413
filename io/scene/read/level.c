// The `level` section: a file with its options, and boxes.
#include "scene/read/reader.h"

#include "level_file/import.h"
#include "text/file.h"
#include "text/words.h"

#include "wend/text.h"

#include <string.h>

// One name, or a list of them.
static void read_exclude(SceneReader* reader, const YamlNode* node) {
    const bool is_list = node->kind == YAML_LIST;
    const uint32_t count = is_list ? node->count : 1;
    const char** names = wend__io_scene_take(reader, count, sizeof *names);
    wend_source* sources = wend__io_scene_take(reader, count, sizeof *sources);
    if (names == NULL || sources == NULL) {
        return;
    }
    const YamlNode* item = is_list ? node->first : node;
    for (uint32_t i = 0; i < count; i++, item = item->next) {
        names[i] = wend__io_scene_keep(reader, wend__io_yaml_text(&reader->yaml, item));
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
    const YamlNode* image = wend__io_yaml_get(level, "image");
    const wend_image_kind kind = kinds[wend__io_yaml_choice(&reader->yaml, image, words, 0)];
    if (image != NULL && options->image == WEND_IMAGE_DEFAULT) {
        options->image = kind;
    }
    const wend_vec3 size = wend__io_yaml_vec3(&reader->yaml, wend__io_yaml_get(level, "size"), 1e-9, 1e9);
    if (!wend__io_has_size(options)) {
        options->size = size;
    }
}

static wend_level_features read_features(YamlReader* yaml, const YamlNode* node) {
    const char* words[34] = {wend_level_feature_name(WEND_WITH_ALL)};
    for (uint32_t bit = 0; 1U << bit < WEND_WITH_ALL; bit++) {
        words[1 + bit] = wend_level_feature_name((wend_level_feature)(1U << bit));
    }
    wend_level_features features = 0;
    for (const YamlNode* item = wend__io_yaml_first(node); item != NULL; item = wend__io_yaml_next(node, item)) {
        const uint32_t choice = wend__io_yaml_choice(yaml, item, words, 0);
        features |= choice == 0 ? WEND_WITH_ALL : 1U << (choice - 1);
    }
    return features;
}

static void read_file(SceneReader* reader, const YamlNode* level, const YamlNode* file) {
    static const char* const axes[] = {"y", "z", NULL};
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    const char* path = wend__io_yaml_text(yaml, file);
    scene->level_path = path != NULL ? wend__io_path_beside(&scene->arena, scene->def.path, path) : NULL;
    wend__io_yaml_memory(yaml, path == NULL || scene->level_path != NULL);
    scene->level_source = file->source;

    // The file's values are checked even where the caller's replace them.
    const double scale = wend__io_yaml_number(yaml, wend__io_yaml_get(level, "scale"), 1e-9, 1e9, 0);
    if (scene->def.level.scale == 0) {
        scene->def.level.scale = scale;
    }
    const YamlNode* up = wend__io_yaml_get(level, "up");
    const bool z_up = wend__io_yaml_choice(yaml, up, axes, 0) == 1;
    if (up != NULL && scene->def.level.up == WEND_UP_DEFAULT) {
        scene->def.level.up = z_up ? WEND_UP_Z : WEND_UP_Y;
    }
    scene->def.level.with |= read_features(yaml, wend__io_yaml_get(level, "with"));
    const YamlNode* exclude = wend__io_yaml_get(level, "exclude");
    if (exclude != NULL && exclude->kind != YAML_NOTHING) {
        read_exclude(reader, exclude);
    }
}

// Marks every shape of the level file that has a name. The ground of a picture is all that there is to walk on.
static void mark_shapes(SceneReader* reader, const YamlNode* node) {
    wend_scene* scene = reader->scene;
    const wend_level_file* file = scene->level_file;
    const char* name = wend__io_yaml_text(&reader->yaml, node);
    const bool is_picture = file->meshes.size + file->solids.size == 0;
    Names names = {0};
    bool found = false;
    for (uint32_t i = is_picture; name != NULL && i < wend_level_file_get_shape_count(file); i++) {
        const char* own = wend_level_file_get_shape_name(file, i);
        const bool fits = wend__io_name_fits(own, name);
        scene->file_no_ground[i] |= fits;
        found |= fits;
        wend__io_yaml_memory(&reader->yaml, wend__io_names_set(reader->yaml.arena, &names, own, NULL));
    }
    if (name != NULL && !found) {
        wend__io_yaml_fail(&reader->yaml, node->source, "%s has no shape called '%s' to mark as no ground; %s",
                           scene->level_path, name, wend__io_hint_names(name, &names).text);
    }
}

static void read_no_ground(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    if (wend__io_yaml_first(node) == NULL || scene->level_path == NULL || yaml->status != WEND_OK) {
        return;
    }
    yaml->status = wend__io_open_level(scene, yaml->error);
    if (scene->level_file == NULL) {
        wend__io_yaml_fail(yaml, node->key_source, "%s is already baked, so 'no_ground' cannot change it",
                           scene->level_path);
        return;
    }
    scene->file_no_ground =
        wend__io_scene_take(reader, wend_level_file_get_shape_count(scene->level_file), sizeof(bool));
    for (const YamlNode* item = wend__io_yaml_first(node); item != NULL && yaml->status == WEND_OK;
         item = wend__io_yaml_next(node, item)) {
        mark_shapes(reader, item);
    }
}

void wend__io_give_place(SceneReader* reader, wend_vec3 place) {
    wend_scene* scene = reader->scene;
    scene->leaves_out = true;
    if (wend__io_yaml_memory(&reader->yaml, wend__io_append(&scene->arena, &scene->places, &place, sizeof place))) {
        scene->given_place_count++;
    }
}

// One point, or a list of them, which may be empty.
static void read_reachable_from(SceneReader* reader, const YamlNode* node) {
    if (node == NULL || (node->kind != YAML_SCALAR && !wend__io_yaml_expect(&reader->yaml, node, YAML_LIST))) {
        return;
    }
    reader->scene->leaves_out = true;
    double number = 0;
    if (node->kind == YAML_SCALAR ||
        (node->first != NULL && wend_text_to_number(node->first->text, strlen(node->first->text), &number))) {
        wend__io_give_place(reader, wend__io_read_point(reader, node));
        return;
    }
    for (const YamlNode* item = node->first; item != NULL; item = item->next) {
        wend__io_give_place(reader, wend__io_read_point(reader, item));
    }
}

static void refuse_file_options(YamlReader* yaml, const YamlNode* level) {
    for (const YamlNode* entry = level->first; entry != NULL; entry = entry->next) {
        if (!wend__io_same_word(entry->key, "boxes") && !wend__io_same_word(entry->key, "reachable_from")) {
            wend__io_yaml_fail(yaml, entry->key_source, "'%s' applies to a 'file', and this level has none",
                               entry->key);
        }
    }
}

void wend__io_read_level(SceneReader* reader, const YamlNode* node) {
    static const char* const keys[] = {"file",           "scale",    "up",         "exclude", "image",
                                       "size",           "monsters", "doors",      "boxes",   "no_ground",
                                       "reachable_from", "with",     "properties", NULL};
    YamlReader* yaml = &reader->yaml;
    if (node == NULL || node->kind == YAML_NOTHING || !wend__io_yaml_keys(yaml, node, "the level", keys)) {
        return;
    }
    const YamlNode* file = wend__io_yaml_get(node, "file");
    if (file != NULL) {
        read_file(reader, node, file);
        read_image(reader, node);
    } else {
        refuse_file_options(yaml, node);
    }
    const wend_scene_shape plain = wend__io_painted_shape(yaml, node, NULL);
    reader->scene->level_box_count = wend__io_read_boxes(reader, wend__io_yaml_get(node, "boxes"), plain).box_count;
    read_no_ground(reader, wend__io_yaml_get(node, "no_ground"));
    read_reachable_from(reader, wend__io_yaml_get(node, "reachable_from"));
}
