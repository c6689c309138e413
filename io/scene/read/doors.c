// The `doors` section, and the doors that a TrenchBroom map brings.
#include "scene/read/reader.h"

#include "level_file/import.h"
#include "text/words.h"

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
        *box = wend__io_read_extent(reader, node, "a door");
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
    wend__io_claim_shapes(reader, shapes, (Owner){OWNER_DOOR, index});
    const bool is_own = def->shapes.box_count != 0 || (shapes != NULL && !source_is_authored(shapes->source));
    const bool has_openers = wend__io_yaml_first(wend__io_yaml_get(node, "opens_for")) != NULL;
    def->open = wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "open"), (is_own || map_doors_open) && !has_openers);
    def->open_time = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(node, "open_time"), 0, 60, def->open_time);
    def->wait = wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "wait"), false);
}

// The brushes of a map's door go to the scene's door of that name, unless `shapes` has taken them for another.
static void adopt_doors(SceneReader* reader, bool open) {
    wend_scene* scene = reader->scene;
    for (uint32_t i = 0; i < wend__io_named_shape_count(scene->level_file); i++) {
        const LevelObject* offered = wend__io_shape_object(scene->level_file, i);
        if (!offered->is_map_door || !wend__io_open_file_owners(reader) || scene->file_owners[i].kind != OWNER_LEVEL) {
            continue;
        }
        const Name* known = wend__io_names_find(&reader->door_names, offered->name);
        scene->file_owners[i] =
            (Owner){OWNER_DOOR, known != NULL ? (uint32_t)(known - reader->door_names.items) : scene->door_count};
        if (known == NULL) {
            add_door(reader, offered->name, scene->level_path, offered->source)->def.open = open;
        }
    }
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
    wend__io_gather_file_shapes(reader);
    for (uint32_t i = 0; i < scene->door_count && yaml->status == WEND_OK; i++) {
        require_shapes(reader, &scene->doors[i]);
    }
}
