// Shapes of the level file that a scene names: to be a door, an obstacle or a platform, or to be demolished.

#include "level_file/import.h"
#include "scene/read/reader.h"
#include "text/words.h"

static const char* const OWNER_WORDS[] = {
    [OWNER_DOOR] = "door", [OWNER_PLATFORM] = "platform", [OWNER_OBSTACLE] = "obstacle"};

static bool open_level(SceneReader* reader) {
    if (reader->yaml.status == WEND_OK) {
        reader->yaml.status = wend__io_open_level(reader->scene, reader->yaml.error);
    }
    return reader->yaml.status == WEND_OK;
}

bool wend__io_open_file_owners(SceneReader* reader) {
    wend_scene* scene = reader->scene;
    if (open_level(reader) && scene->file_owners == NULL) {
        scene->file_owners =
            wend__io_scene_take(reader, wend_level_file_get_shape_count(scene->level_file), sizeof(Owner));
    }
    return reader->yaml.status == WEND_OK;
}

// The name of a door, a platform or an obstacle, and its shapes.
static wend_shapes* owner_shapes(const wend_scene* scene, Owner owner, const char** name) {
    if (owner.kind == OWNER_DOOR) {
        *name = scene->doors[owner.index].def.name;
        return &scene->doors[owner.index].def.shapes;
    }
    const bool is_platform = owner.kind == OWNER_PLATFORM;
    *name = is_platform ? scene->platforms[owner.index].def.name : scene->obstacles[owner.index].def.name;
    return is_platform ? &scene->platforms[owner.index].def.shapes : &scene->obstacles[owner.index].def.shapes;
}

static void offer_file_shapes(SceneReader* reader, Names* names) {
    const wend_level_file* file = reader->scene->level_file;
    for (uint32_t i = 0; i < wend__io_named_shape_count(file); i++) {
        const char* name = wend_level_file_get_shape_name(file, i);
        wend__io_yaml_memory(&reader->yaml, wend__io_names_set(reader->yaml.arena, names, name, NULL));
    }
}

static void refuse_shape(SceneReader* reader, const YamlNode* node, Owner owner) {
    if (wend__io_named_shape_count(reader->scene->level_file) == 0) {
        wend__io_yaml_fail(
            &reader->yaml, node->source,
            "'shapes' are meshes or brushes of a level file, and this level has none; give the %s 'boxes'",
            OWNER_WORDS[owner.kind]);
        return;
    }
    Names names = {0};
    offer_file_shapes(reader, &names);
    wend__io_yaml_fail(&reader->yaml, node->source, "%s has no shape called '%s'; %s", reader->scene->level_path,
                       node->text, wend__io_hint_names(node->text, &names).text);
}

static void refuse_if_owned(SceneReader* reader, const YamlNode* node, uint32_t shape) {
    const wend_scene* scene = reader->scene;
    const Owner owner = scene->file_owners != NULL ? scene->file_owners[shape] : (Owner){0};
    if (owner.kind != OWNER_LEVEL) {
        const char* name = NULL;
        owner_shapes(scene, owner, &name);
        wend__io_yaml_fail(&reader->yaml, node->source, "'%s' is already a part of %s '%s'",
                           wend_level_file_get_shape_name(scene->level_file, shape), OWNER_WORDS[owner.kind], name);
    }
}

void wend__io_claim_shapes(SceneReader* reader, const YamlNode* names, Owner owner) {
    wend_scene* scene = reader->scene;
    for (const YamlNode* node = wend__io_yaml_first(names); node != NULL; node = wend__io_yaml_next(names, node)) {
        const char* name = wend__io_yaml_text(&reader->yaml, node);
        if (name == NULL || !wend__io_open_file_owners(reader)) {
            return;
        }
        bool found = false;
        const uint32_t end = node->shape != 0 ? node->shape : wend__io_named_shape_count(scene->level_file);
        for (uint32_t i = node->shape - (node->shape != 0); i < end; i++) {
            if (wend__io_name_fits(wend_level_file_get_shape_name(scene->level_file, i), name)) {
                refuse_if_owned(reader, node, i);
                scene->file_owners[i] = owner;
                found = true;
            }
        }
        if (!found) {
            refuse_shape(reader, node, owner);
        }
    }
}

wend_bounds wend__io_drawn_bounds(const wend_shapes* shapes) {
    wend_bounds box = wend__io_bounds_of(NULL, 0);
    for (uint32_t i = 0; i < shapes->mesh_count; i++) {
        box = wend__io_bounds_join(
            box, wend__io_bounds_of((const wend_vec3*)shapes->meshes[i].vertices, shapes->meshes[i].vertex_count));
    }
    for (uint32_t i = 0; i < shapes->convex_count; i++) {
        box =
            wend__io_bounds_join(box, wend__io_bounds_of(shapes->convexes[i].points, shapes->convexes[i].point_count));
    }
    return box;
}

void wend__io_gather_file_shapes(SceneReader* reader) {
    wend_scene* scene = reader->scene;
    if (reader->yaml.status != WEND_OK || scene->file_owners == NULL) {
        return;
    }
    const uint32_t first_id = wend__io_last_shape_id(scene) + 1;
    const uint32_t firsts[] = {[OWNER_DOOR] = 0,
                               [OWNER_PLATFORM] = scene->door_count,
                               [OWNER_OBSTACLE] = scene->door_count + scene->platform_count};
    ShapeList* lists =
        wend__io_take(reader->yaml.arena, (size_t)firsts[OWNER_OBSTACLE] + scene->obstacle_count, sizeof *lists);
    bool has_room = lists != NULL;
    for (uint32_t i = 0; i < wend__io_named_shape_count(scene->level_file) && has_room; i++) {
        const Owner owner = scene->file_owners[i];
        const char* name = NULL;
        has_room = owner.kind == OWNER_LEVEL ||
                   wend__io_list_shape(&scene->arena, &lists[firsts[owner.kind] + owner.index], scene->level_file, i,
                                       first_id + i, owner_shapes(scene, owner, &name));
    }
    wend__io_yaml_memory(&reader->yaml, has_room);
}

static void read_level_shape(SceneReader* reader, const YamlNode* node, Buffer* ids) {
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    const char* name = wend__io_yaml_text(yaml, node);
    if (name == NULL || !open_level(reader)) {
        return;
    }
    const size_t before = ids->size;
    const wend_scene_shape* boxes = scene->shapes.data;
    Names names = {0};
    for (uint32_t i = 0; i < scene->level_box_count; i++) {
        wend__io_yaml_memory(yaml, wend__io_names_set(yaml->arena, &names, boxes[i].name, NULL) &&
                                       (!wend__io_name_fits(boxes[i].name, name) ||
                                        wend__io_append(&scene->arena, ids, &boxes[i].box->id, sizeof(uint32_t))));
    }
    for (uint32_t i = 0; i < wend__io_named_shape_count(scene->level_file); i++) {
        const uint32_t id = wend__io_last_shape_id(scene) + 1 + i;
        if (wend__io_name_fits(wend_level_file_get_shape_name(scene->level_file, i), name)) {
            refuse_if_owned(reader, node, i);
            wend__io_yaml_memory(yaml, wend__io_append(&scene->arena, ids, &id, sizeof id));
        }
    }
    if (ids->size == before) {
        offer_file_shapes(reader, &names);
        wend__io_yaml_fail(yaml, node->source, "the level has no box, mesh or brush called '%s'%s%s", name,
                           names.count != 0 ? "; " : "",
                           names.count != 0 ? wend__io_hint_names(name, &names).text : "");
    }
}

void wend__io_read_level_shapes(SceneReader* reader, const YamlNode* names, Buffer* ids) {
    for (const YamlNode* node = wend__io_yaml_first(names); node != NULL; node = wend__io_yaml_next(names, node)) {
        read_level_shape(reader, node, ids);
    }
    if (ids->size == 0) {
        wend__io_yaml_fail(&reader->yaml, names->key_source, "'%s' needs the name of a part of the level", names->key);
    }
}
