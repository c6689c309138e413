// The `obstacles` section.
#include "level_file/import.h"
#include "scene/read/reader.h"

// One box with a `size`, several `boxes`, or `shapes` of the level file. They lie round the obstacle's centre, and turn
// with it.
static void read_obstacle(SceneReader* reader, const YamlNode* node, uint32_t index) {
    static const char* const keys[] = {"center",  "size",   "rotation", "color", "boxes",
                                       "present", "ground", "shapes",   NULL};
    YamlReader* yaml = &reader->yaml;
    wend_scene_obstacle* obstacle = &reader->scene->obstacles[index];
    *obstacle = (wend_scene_obstacle){.def = wend_obstacle_def_default(), .source = node->key_source};
    wend_obstacle_def* def = &obstacle->def;
    def->name = wend__io_scene_keep(reader, node->key);
    if (!wend__io_yaml_keys(yaml, node, "an obstacle", keys)) {
        return;
    }
    const YamlNode* shapes = wend__io_yaml_first(wend__io_yaml_get(node, "shapes"));
    def->position =
        wend__io_read_point(reader, shapes != NULL ? wend__io_yaml_get(node, "center")
                                                   : wend__io_yaml_require(yaml, node, "an obstacle", "center"));
    wend__io_claim_shapes(reader, wend__io_yaml_get(node, "shapes"), (Owner){OWNER_OBSTACLE, index});
    def->rotation = wend__io_read_rotation(yaml, wend__io_yaml_get(node, "rotation"));
    obstacle->present = wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "present"), true);
    wend_scene_shape shape = wend__io_painted_shape(yaml, node, def->name);
    shape.obstacle = index;
    def->shapes = wend__io_read_boxes(reader, wend__io_yaml_get(node, "boxes"), shape);
    const bool has_size = wend__io_yaml_get(node, "size") != NULL;
    if (has_size + (def->shapes.box_count != 0) + (shapes != NULL) != 1) {
        wend__io_yaml_fail(yaml, node->source, "an obstacle needs either a 'size' or some 'boxes', or else 'shapes'");
    }
    wend_box* box = has_size ? wend__io_scene_take(reader, 1, sizeof *box) : NULL;
    if (box != NULL) {
        box->size = wend__io_read_extent(reader, node, "an obstacle").size;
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

static const wend_vec3* shift_points(SceneReader* reader, const wend_vec3* points, uint32_t count, wend_vec3 center) {
    wend_vec3* shifted = wend__io_scene_take(reader, count, sizeof *shifted);
    for (uint32_t i = 0; i < count && shifted != NULL; i++) {
        shifted[i] = (wend_vec3){points[i].x - center.x, points[i].y - center.y, points[i].z - center.z};
    }
    return shifted;
}

// Shapes of the level file are put round their own centre, which is where the obstacle is unless it has a `center`.
static void settle_obstacle(SceneReader* reader, const YamlNode* node, wend_obstacle_def* def) {
    const wend_vec3 center = bounds_center(wend__io_drawn_bounds(&def->shapes));
    const bool is_ground = wend__io_yaml_bool(&reader->yaml, wend__io_yaml_get(node, "ground"), true);
    def->position = wend__io_yaml_get(node, "center") == NULL ? center : def->position;
    wend_mesh* meshes = (wend_mesh*)def->shapes.meshes; // the scene's own
    for (wend_mesh* mesh = meshes; def->shapes.mesh_count != 0 && mesh < meshes + def->shapes.mesh_count; mesh++) {
        mesh->vertices =
            (const float*)shift_points(reader, (const wend_vec3*)mesh->vertices, mesh->vertex_count, center);
        mesh->no_ground |= !is_ground;
    }
    wend_convex* convexes = (wend_convex*)def->shapes.convexes;
    for (uint32_t i = 0; i < def->shapes.convex_count; i++) {
        convexes[i].points = shift_points(reader, convexes[i].points, convexes[i].point_count, center);
        convexes[i].no_ground |= !is_ground;
    }
}

void wend__io_settle_obstacles(SceneReader* reader, const YamlNode* node) {
    const YamlNode* entry = node != NULL ? node->first : NULL;
    for (uint32_t i = 0; entry != NULL && reader->yaml.status == WEND_OK; i++, entry = entry->next) {
        if (reader->scene->obstacles[i].def.shapes.box_count == 0) {
            settle_obstacle(reader, entry, &reader->scene->obstacles[i].def);
        }
    }
}
