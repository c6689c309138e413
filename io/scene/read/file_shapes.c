// Shapes of the level file that a scene names: to be a door or a platform, or to be demolished.
#include <string.h>

#include "level_file/import.h"
#include "scene/read/reader.h"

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

// Meshes and brushes have names. What a picture or a .wnav holds has none, and cannot be taken apart.
static uint32_t named_shape_count(const wend_level_file* file) {
    return file != NULL ? COUNT_IN(file->meshes, wend_named_mesh) + COUNT_IN(file->solids, wend_named_solid) : 0;
}

static void offer_file_shapes(SceneReader* reader, Names* names) {
    const wend_level_file* file = reader->scene->level_file;
    for (uint32_t i = 0; i < named_shape_count(file); i++) {
        const char* name = wend_level_file_get_shape_name(file, i);
        wend__io_yaml_memory(&reader->yaml, wend__io_names_set(reader->yaml.arena, names, name, NULL));
    }
}

static void refuse_shape(SceneReader* reader, const YamlNode* node, Owner owner) {
    if (named_shape_count(reader->scene->level_file) == 0) {
        wend__io_yaml_fail(
            &reader->yaml, node->source,
            "'shapes' are meshes or brushes of a level file, and this level has none; give the %s 'boxes'",
            owner.kind == OWNER_DOOR ? "door" : "platform");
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
        wend__io_yaml_fail(&reader->yaml, node->source, "'%s' is already a part of %s '%s'", node->text,
                           owner.kind == OWNER_DOOR ? "door" : "platform",
                           owner.kind == OWNER_DOOR ? scene->doors[owner.index].def.name
                                                    : scene->platforms[owner.index].def.name);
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
        for (uint32_t i = 0; i < named_shape_count(scene->level_file); i++) {
            if (strcmp(wend_level_file_get_shape_name(scene->level_file, i), name) == 0) {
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

// A file has meshes or solids, and never both.
static bool shapes_take(wend_scene* scene, wend_shapes* shapes, Buffer* items, uint32_t index, uint32_t id) {
    const wend_named_mesh* named = wend_level_file_get_mesh(scene->level_file, index);
    if (named != NULL) {
        wend_mesh mesh = named->mesh;
        mesh.id = id;
        const bool has_room = wend__io_append(&scene->arena, items, &mesh, sizeof mesh);
        shapes->meshes = items->data;
        shapes->mesh_count++;
        return has_room;
    }
    wend_convex convex = wend_level_file_get_solid(scene->level_file, index)->convex;
    convex.id = id;
    const bool has_room = wend__io_append(&scene->arena, items, &convex, sizeof convex);
    shapes->convexes = items->data;
    shapes->convex_count++;
    return has_room;
}

void wend__io_gather_file_shapes(SceneReader* reader) {
    wend_scene* scene = reader->scene;
    if (reader->yaml.status != WEND_OK || scene->file_owners == NULL) {
        return;
    }
    const uint32_t first_id = wend__io_last_shape_id(scene) + 1;
    Buffer* gathered =
        wend__io_take(reader->yaml.arena, (size_t)scene->door_count + scene->platform_count, sizeof(Buffer));
    bool has_room = gathered != NULL;
    for (uint32_t i = 0; i < named_shape_count(scene->level_file) && has_room; i++) {
        const Owner owner = scene->file_owners[i];
        if (owner.kind == OWNER_DOOR) {
            has_room =
                shapes_take(scene, &scene->doors[owner.index].def.shapes, &gathered[owner.index], i, first_id + i);
        } else if (owner.kind == OWNER_PLATFORM) {
            has_room = shapes_take(scene, &scene->platforms[owner.index].def.shapes,
                                   &gathered[scene->door_count + owner.index], i, first_id + i);
        }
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
                                       (strcmp(boxes[i].name, name) != 0 ||
                                        wend__io_append(&scene->arena, ids, &boxes[i].box->id, sizeof(uint32_t))));
    }
    for (uint32_t i = 0; i < named_shape_count(scene->level_file); i++) {
        const uint32_t id = wend__io_last_shape_id(scene) + 1 + i;
        if (strcmp(wend_level_file_get_shape_name(scene->level_file, i), name) == 0) {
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
