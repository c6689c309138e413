// The `doors` section, and the doors that a TrenchBroom map brings.
#include "scene/read/reader.h"

#include "level_file/import.h"
#include "text/words.h"

#include <string.h>

// Makes room to say whose each of the level file's shapes is. False on failure.
static bool open_file_doors(SceneReader* reader) {
    wend_scene* scene = reader->scene;
    if (reader->yaml.status == WEND_OK) {
        reader->yaml.status = wend__io_open_level(scene, reader->yaml.error);
    }
    if (reader->yaml.status == WEND_OK && scene->file_doors == NULL) {
        const uint32_t count = wend_level_file_get_shape_count(scene->level_file);
        scene->file_doors = wend__io_scene_take(reader, count, sizeof *scene->file_doors);
        for (uint32_t i = 0; i < count && scene->file_doors != NULL; i++) {
            scene->file_doors[i] = WEND_NO_INDEX;
        }
    }
    return reader->yaml.status == WEND_OK;
}

// Meshes and brushes have names. What a picture or a .wnav holds has none, and cannot be taken apart.
static uint32_t named_shape_count(const wend_level_file* file) {
    return file != NULL ? COUNT_IN(file->meshes, wend_named_mesh) + COUNT_IN(file->solids, wend_named_solid) : 0;
}

static void refuse_shape(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    const wend_level_file* file = reader->scene->level_file;
    if (named_shape_count(file) == 0) {
        wend__io_yaml_fail(
            yaml, node->source,
            "'shapes' are meshes or brushes of a level file, and this level has none; give the door 'boxes'");
        return;
    }
    Names names = {0};
    for (uint32_t i = 0; i < named_shape_count(file); i++) {
        wend__io_yaml_memory(yaml,
                             wend__io_names_set(yaml->arena, &names, wend_level_file_get_shape_name(file, i), NULL));
    }
    wend__io_yaml_fail(yaml, node->source, "%s has no shape called '%s'; %s", reader->scene->level_path, node->text,
                       wend__io_hint_names(node->text, &names).text);
}

// Gives a door every shape of the level file that has a name.
static void claim_shapes(SceneReader* reader, const YamlNode* node, uint32_t door) {
    wend_scene* scene = reader->scene;
    const char* name = wend__io_yaml_text(&reader->yaml, node);
    if (name == NULL || !open_file_doors(reader)) {
        return;
    }
    bool found = false;
    for (uint32_t i = 0; i < named_shape_count(scene->level_file); i++) {
        if (strcmp(wend_level_file_get_shape_name(scene->level_file, i), name) != 0) {
            continue;
        }
        if (scene->file_doors[i] != WEND_NO_INDEX) {
            wend__io_yaml_fail(&reader->yaml, node->source, "'%s' is already a part of door '%s'", name,
                               scene->doors[scene->file_doors[i]].def.name);
        }
        scene->file_doors[i] = door;
        found = true;
    }
    if (!found) {
        refuse_shape(reader, node);
    }
}

// One box, several `boxes`, or none.
static wend_shapes read_door_boxes(SceneReader* reader, const YamlNode* node, uint32_t index) {
    YamlReader* yaml = &reader->yaml;
    wend_scene_shape shape = wend__io_painted_shape(yaml, node, reader->scene->doors[index].def.name);
    shape.door = index;
    const YamlNode* boxes = wend__io_yaml_get(node, "boxes");
    if (wend__io_yaml_get(node, "center") == NULL && wend__io_yaml_get(node, "size") == NULL &&
        wend__io_yaml_get(node, "rotation") == NULL) {
        return wend__io_read_boxes(reader, boxes, shape);
    }
    if (boxes != NULL) {
        wend__io_yaml_fail(yaml, boxes->key_source,
                           "a door with 'boxes' has no 'center', 'size' or 'rotation' of its own");
    }
    wend_box* box = wend__io_scene_take(reader, 1, sizeof *box);
    if (box != NULL) {
        *box = wend__io_read_extent(yaml, node, "a door");
        wend__io_list_box(reader, node, shape, box);
    }
    return (wend_shapes){.boxes = box, .box_count = 1};
}

static wend_scene_door* add_door(SceneReader* reader, const char* name, const char* path, wend_source source) {
    wend_scene_door* door = &reader->scene->doors[reader->scene->door_count++];
    *door = (wend_scene_door){.def = wend_door_def_default(), .source = source, .path = path};
    door->def.name = wend__io_scene_keep(reader, name);
    wend__io_yaml_memory(&reader->yaml, wend__io_names_set(reader->yaml.arena, &reader->door_names, name, NULL));
    return door;
}

static void read_door(SceneReader* reader, const YamlNode* node, bool map_doors_open) {
    static const char* const keys[] = {"center", "size", "rotation",  "color",     "boxes", "shapes",
                                       "open",   "wait", "opens_for", "open_time", NULL};
    YamlReader* yaml = &reader->yaml;
    const uint32_t index = reader->scene->door_count;
    wend_door_def* def = &add_door(reader, node->key, reader->scene->def.path, node->key_source)->def;
    if (!wend__io_yaml_keys(yaml, node, "a door", keys)) {
        return;
    }
    def->shapes = read_door_boxes(reader, node, index);
    const YamlNode* shapes = wend__io_yaml_get(node, "shapes");
    for (const YamlNode* item = wend__io_yaml_first(shapes); item != NULL; item = wend__io_yaml_next(shapes, item)) {
        claim_shapes(reader, item, index);
    }
    const bool is_own = def->shapes.box_count != 0 || shapes != NULL;
    const bool has_openers = wend__io_yaml_first(wend__io_yaml_get(node, "opens_for")) != NULL;
    def->open = wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "open"), (is_own || map_doors_open) && !has_openers);
    def->open_time = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(node, "open_time"), 0, 60, def->open_time);
    def->wait = wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "wait"), false);
}

// The brushes of a map's door go to the scene's door of that name, unless `shapes` has taken them for another.
static void adopt_doors(SceneReader* reader, bool open) {
    wend_scene* scene = reader->scene;
    const wend_named_solid* solid = NULL;
    for (uint32_t i = 0; (solid = wend_level_file_get_solid(scene->level_file, i)) != NULL; i++) {
        if (solid->door == WEND_NO_INDEX || !open_file_doors(reader) || scene->file_doors[i] != WEND_NO_INDEX) {
            continue;
        }
        const wend_named_door* offered = wend_level_file_get_door(scene->level_file, solid->door);
        const Name* known = wend__io_names_find(&reader->door_names, offered->name);
        scene->file_doors[i] = known != NULL ? (uint32_t)(known - reader->door_names.items) : scene->door_count;
        if (known == NULL) {
            add_door(reader, offered->name, scene->level_path, offered->source)->def.open = open;
        }
    }
}

// Copies the level file's shapes to their doors, with the ids that they have in the scene.
static void gather_file_shapes(SceneReader* reader) {
    wend_scene* scene = reader->scene;
    const uint32_t first_id = wend__io_last_shape_id(scene) + 1;
    Buffer* gathered = wend__io_take(reader->yaml.arena, scene->door_count, sizeof *gathered);
    bool has_room = gathered != NULL;
    for (uint32_t i = 0; i < named_shape_count(scene->level_file) && has_room; i++) {
        if (scene->file_doors[i] == WEND_NO_INDEX) {
            continue;
        }
        Buffer* items = &gathered[scene->file_doors[i]];
        wend_shapes* shapes = &scene->doors[scene->file_doors[i]].def.shapes;
        const wend_named_mesh* named = wend_level_file_get_mesh(scene->level_file, i);
        if (named != NULL) {
            wend_mesh mesh = named->mesh;
            mesh.id = first_id + i;
            has_room = wend__io_append(&scene->arena, items, &mesh, sizeof mesh);
            shapes->meshes = items->data;
            shapes->mesh_count++;
        } else {
            wend_convex convex = wend_level_file_get_solid(scene->level_file, i)->convex;
            convex.id = first_id + i;
            has_room = wend__io_append(&scene->arena, items, &convex, sizeof convex);
            shapes->convexes = items->data;
            shapes->convex_count++;
        }
    }
    wend__io_yaml_memory(&reader->yaml, has_room);
}

static void require_shapes(SceneReader* reader, const wend_scene_door* door) {
    YamlReader* yaml = &reader->yaml;
    const wend_shapes* shapes = &door->def.shapes;
    if (shapes->box_count != 0 || shapes->convex_count != 0 || shapes->mesh_count != 0) {
        return;
    }
    Names names = {0};
    const wend_named_door* offered = NULL;
    for (uint32_t i = 0; (offered = wend_level_file_get_door(reader->scene->level_file, i)) != NULL; i++) {
        wend__io_yaml_memory(yaml, wend__io_names_set(yaml->arena, &names, offered->name, NULL));
    }
    wend__io_yaml_fail(yaml, door->source, "door '%s' needs a 'center' and a 'size', 'boxes' or 'shapes'%s%s",
                       door->def.name, names.count != 0 ? ", or the name of one of the map's doors; " : "",
                       names.count != 0 ? wend__io_hint_names(door->def.name, &names).text : "");
}

// `all`, or the names of filters. A filter that is called "all" goes in a list.
static void read_door_openers(SceneReader* reader, const YamlNode* node, wend_door_def* def) {
    if (node->kind == YAML_SCALAR && wend__io_same_word(node->text, "all")) {
        def->opens_for_all = true;
        return;
    }
    wend_filter* filters = wend__io_scene_take(reader, node->count + 1, sizeof *filters);
    def->opens_for = filters;
    for (const YamlNode* item = wend__io_yaml_first(node); item != NULL && filters != NULL;
         item = wend__io_yaml_next(node, item)) {
        wend__io_read_handle(reader, item, REFERENCE_FILTER, &filters[def->opens_for_count++].id);
    }
}

void wend__io_read_openers(SceneReader* reader, const YamlNode* doors) {
    uint32_t index = 0;
    for (const YamlNode* entry = doors != NULL ? doors->first : NULL; entry != NULL && reader->yaml.status == WEND_OK;
         entry = entry->next, index++) {
        const YamlNode* openers = wend__io_yaml_get(entry, "opens_for");
        if (openers != NULL) {
            read_door_openers(reader, openers, &reader->scene->doors[index].def);
        }
    }
}

void wend__io_read_doors(SceneReader* reader, const YamlNode* node, const YamlNode* level) {
    static const char* const states[] = {"open", "shut", NULL};
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    const bool open =
        wend__io_yaml_choice(yaml, level != NULL ? wend__io_yaml_get(level, "doors") : NULL, states, 0) == 0;
    const bool listed = wend__io_expect_on_level(reader, node);
    const uint32_t offered = scene->level_file != NULL ? COUNT_IN(scene->level_file->doors, wend_named_door) : 0;
    scene->doors = wend__io_scene_take(reader, (listed ? node->count : 0) + (size_t)offered, sizeof *scene->doors);
    for (const YamlNode* entry = listed ? node->first : NULL; entry != NULL && yaml->status == WEND_OK;
         entry = entry->next) {
        read_door(reader, entry, open);
    }
    adopt_doors(reader, open);
    if (yaml->status == WEND_OK && scene->file_doors != NULL) {
        gather_file_shapes(reader);
    }
    for (uint32_t i = 0; i < scene->door_count && yaml->status == WEND_OK; i++) {
        require_shapes(reader, &scene->doors[i]);
    }
}
