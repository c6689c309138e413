// The `obstacles` section.
#include "scene/read/reader.h"

// One box with a `size`, or several `boxes`. Either way they lie round the obstacle's centre, and turn with it.
static void read_obstacle(SceneReader* reader, const YamlNode* node, uint32_t index) {
    static const char* const keys[] = {"center", "size", "rotation", "color", "boxes", "present", "ground", NULL};
    YamlReader* yaml = &reader->yaml;
    wend_scene_obstacle* obstacle = &reader->scene->obstacles[index];
    *obstacle = (wend_scene_obstacle){.def = wend_obstacle_def_default(), .source = node->key_source};
    wend_obstacle_def* def = &obstacle->def;
    def->name = wend__io_scene_keep(reader, node->key);
    if (!wend__io_yaml_keys(yaml, node, "an obstacle", keys)) {
        return;
    }
    def->position = wend__io_read_point(yaml, wend__io_yaml_require(yaml, node, "an obstacle", "center"));
    def->rotation = wend__io_read_rotation(yaml, wend__io_yaml_get(node, "rotation"));
    obstacle->present = wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "present"), true);
    wend_scene_shape shape = wend__io_painted_shape(yaml, node, def->name);
    shape.obstacle = index;
    def->shapes = wend__io_read_boxes(reader, wend__io_yaml_get(node, "boxes"), shape);
    const bool has_size = wend__io_yaml_get(node, "size") != NULL;
    if (has_size == (def->shapes.box_count != 0)) {
        wend__io_yaml_fail(yaml, node->source, "an obstacle needs either a 'size' or some 'boxes'");
    }
    wend_box* box = has_size ? wend__io_scene_take(reader, 1, sizeof *box) : NULL;
    if (box != NULL) {
        box->size = wend__io_read_extent(yaml, node, "an obstacle").size;
        wend__io_list_box(reader, node, shape, box);
        def->shapes = (wend_shapes){.boxes = box, .box_count = 1};
    }
    const bool is_ground = wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "ground"), true);
    wend_box* boxes = (wend_box*)def->shapes.boxes; // the scene's own
    for (uint32_t i = 0; i < def->shapes.box_count; i++) {
        boxes[i].no_ground |= !is_ground;
    }
}

void wend__io_read_obstacles(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    if (!wend__io_expect_on_level(reader, node)) {
        return;
    }
    scene->obstacles = wend__io_scene_take(reader, node->count, sizeof *scene->obstacles);
    for (const YamlNode* entry = node->first; entry != NULL && yaml->status == WEND_OK; entry = entry->next) {
        read_obstacle(reader, entry, scene->obstacle_count++);
        wend__io_yaml_memory(yaml, wend__io_names_set(yaml->arena, &reader->obstacle_names, entry->key, NULL));
    }
}
