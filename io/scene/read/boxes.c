// Boxes, whether of the level, a door or an obstacle.
#include "scene/read/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t read_color(YamlReader* yaml, const YamlNode* node) {
    const char* text = node->text;
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6) {
        wend__io_yaml_fail(yaml, node->source, "'color' needs \"#rrggbb\", in quotes because # starts a comment");
        return 0;
    }
    return (uint32_t)strtoul(text + 1, NULL, 16);
}

static void paint(YamlReader* yaml, const YamlNode* node, wend_scene_shape* shape) {
    const YamlNode* color = wend__io_yaml_get(node, "color");
    if (color != NULL) {
        shape->has_color = true;
        shape->color = read_color(yaml, color);
    }
}

wend_scene_shape wend__io_painted_shape(YamlReader* yaml, const YamlNode* node, const char* name) {
    wend_scene_shape shape = {
        .name = name, .door = WEND_NO_INDEX, .obstacle = WEND_NO_INDEX, .platform = WEND_NO_INDEX};
    paint(yaml, node, &shape);
    return shape;
}

wend_vec3 wend__io_read_rotation(YamlReader* yaml, const YamlNode* node) {
    return wend__io_yaml_vec3(yaml, node, -1e6, 1e6);
}

wend_box wend__io_read_extent(SceneReader* reader, const YamlNode* node, const char* what) {
    YamlReader* yaml = &reader->yaml;
    wend_box box = {.center = wend__io_read_point(reader, wend__io_yaml_require(yaml, node, what, "center"))};
    box.size = wend__io_yaml_vec3(yaml, wend__io_yaml_require(yaml, node, what, "size"), 0, 2.0 * WEND_MAX_COORDINATE);
    box.rotation = wend__io_read_rotation(yaml, wend__io_yaml_get(node, "rotation"));
    return box;
}

void wend__io_list_box(SceneReader* reader, const YamlNode* node, wend_scene_shape shape, wend_box* box) {
    wend_scene* scene = reader->scene;
    // The core would refuse the box too, but only once the script adds the obstacle.
    if (shape.obstacle != WEND_NO_INDEX && (box->size.x == 0) + (box->size.y == 0) + (box->size.z == 0) > 1) {
        wend__io_yaml_fail(&reader->yaml, node->source, "only one of the three numbers of a 'size' may be 0");
    }
    paint(&reader->yaml, node, &shape);
    shape.box = box;
    shape.source = node->source;
    box->id = wend__io_last_shape_id(scene) + 1;
    wend__io_yaml_memory(&reader->yaml, wend__io_append(&scene->arena, &scene->shapes, &shape, sizeof shape));
}

static void read_box(SceneReader* reader, const YamlNode* node, wend_scene_shape shape, wend_box* box) {
    static const char* const keys[] = {"center", "size", "rotation", "name", "color", "ground", NULL};
    YamlReader* yaml = &reader->yaml;
    if (!wend__io_yaml_keys(yaml, node, "a box", keys)) {
        return;
    }
    *box = wend__io_read_extent(reader, node, "a box");
    box->no_ground = !wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "ground"), true);
    const YamlNode* name = wend__io_yaml_get(node, "name");
    if (name != NULL && wend__io_yaml_text(yaml, name) != NULL) {
        wend__io_claim_name(reader, &reader->box_names, name, "box");
        shape.name = wend__io_scene_keep(reader, name->text);
    } else if (shape.name == NULL) {
        char numbered[32];
        (void)snprintf(numbered, sizeof numbered, "boxes[%u]", COUNT_IN(reader->scene->shapes, wend_scene_shape));
        shape.name = wend__io_scene_keep(reader, numbered);
    }
    wend__io_list_box(reader, node, shape, box);
}

wend_shapes wend__io_read_boxes(SceneReader* reader, const YamlNode* list, wend_scene_shape shape) {
    if (list == NULL || !wend__io_yaml_expect(&reader->yaml, list, YAML_LIST)) {
        return (wend_shapes){0};
    }
    wend_box* boxes = wend__io_scene_take(reader, list->count, sizeof *boxes);
    wend_shapes shapes = {.boxes = boxes};
    for (const YamlNode* item = list->first; item != NULL && reader->yaml.status == WEND_OK; item = item->next) {
        read_box(reader, item, shape, &boxes[shapes.box_count++]);
    }
    return shapes;
}
