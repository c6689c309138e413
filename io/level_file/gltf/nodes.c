// A glTF's scene, as objects.
#include "level_file/gltf/gltf.h"
#include "text/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEPTH = 256,
    MAX_REPEATS = 100000, // Copies of nodes that have more than one parent.
};

// Replaces `values` if a node has the key.
static bool read_floats(Gltf* gltf, const json_t* node, const char* key, float* values, size_t count) {
    const json_t* list = json_object_get(node, key);
    for (size_t i = 0; i < count && list != NULL; i++) {
        if (json_array_size(list) != count || !json_is_number(json_array_get(list, i))) {
            wend__io_gltf_fail(gltf, WEND_ERROR_INVALID, "the %s of a node is not %zu numbers", key, count);
        }
        values[i] = (float)json_number_value(json_array_get(list, i));
    }
    return list != NULL;
}

static Transform node_transform(Gltf* gltf, const json_t* node) {
    float columns[16];
    if (read_floats(gltf, node, "matrix", columns, 16)) {
        Transform transform;
        for (int i = 0; i < 12; i++) {
            transform.rows[i % 3][i / 3] = columns[i / 3 * 4 + i % 3];
        }
        return transform;
    }
    float translation[] = {0, 0, 0};
    float rotation[] = {0, 0, 0, 1};
    float scale[] = {1, 1, 1};
    read_floats(gltf, node, "translation", translation, 3);
    read_floats(gltf, node, "rotation", rotation, 4);
    read_floats(gltf, node, "scale", scale, 3);
    return wend__io_transform_compose(translation, rotation, scale);
}

static void offer_extras(Gltf* gltf, LevelObject* object, const json_t* holder) {
    json_t* extras = json_object_get(holder, "extras");
    for (void* entry = json_object_iter(extras); entry != NULL; entry = json_object_iter_next(extras, entry)) {
        const char* key = json_object_iter_key(entry);
        const json_t* value = json_object_iter_value(entry);
        if (json_is_string(value)) {
            wend__io_offer_property(gltf->import, object, key, json_string_value(value));
        } else if (json_is_number(value)) {
            wend__io_offer_property(gltf->import, object, key,
                                    wend__io_format_number(json_number_value(value), 15).text);
        } else if (wend__io_is_for_wend(key) && !json_is_null(value)) {
            char* text = json_dumps(value, JSON_ENCODE_ANY);
            gltf->import->out_of_memory |= text == NULL;
            wend__io_offer_property(gltf->import, object, key, text != NULL ? text : "");
            free(text);
        }
    }
}

// An excluded node is still walked, since a name beneath it may be excluded too and must count as matched.
static void add_node(Gltf* gltf, const json_t* number, uint32_t parent, uint32_t depth, Buffer* nodes) {
    LevelImport* import = gltf->import;
    const uint32_t index = COUNT_IN(import->file->objects, LevelObject);
    const json_t* node = wend__io_gltf_item(gltf, "nodes", number);
    if (depth == MAX_DEPTH) {
        wend__io_gltf_fail(gltf, WEND_ERROR_LIMIT, "its nodes are more than %d deep, or form a ring", MAX_DEPTH);
    } else if (index > json_array_size(json_object_get(gltf->root, "nodes")) + MAX_REPEATS) {
        wend__io_gltf_fail(gltf, WEND_ERROR_LIMIT, "repeats nodes more than %d times; in glTF a node has one parent",
                           MAX_REPEATS);
    }
    const Transform local = node_transform(gltf, node);
    if (gltf->status != WEND_OK) {
        return;
    }
    char numbered[32];
    (void)snprintf(numbered, sizeof numbered, "nodes[%u]", gltf_index(number));
    const char* name = json_string_value(json_object_get(node, "name"));
    LevelObject* object =
        wend__io_add_object(import, name != NULL && name[0] != '\0' ? name : numbered, parent, &local);
    if (object == NULL || !wend__io_append(&import->scratch, nodes, &node, sizeof(const json_t*))) {
        gltf->status = FAIL_MEMORY(import->error);
        return;
    }
    uint32_t* first = &gltf->node_objects[gltf_index(number)];
    *first = *first != 0 ? *first : index + 1;
    object->is_excluded = wend__io_is_excluded(import, object->name, strlen(object->name));
    object->has_mesh = json_object_get(node, "mesh") != NULL;
    if (object->has_mesh) {
        offer_extras(gltf, object, wend__io_gltf_item(gltf, "meshes", json_object_get(node, "mesh")));
    }
    offer_extras(gltf, object, node);
    const json_t* children = json_object_get(node, "children");
    for (size_t i = 0; i < json_array_size(children) && gltf->status == WEND_OK; i++) {
        add_node(gltf, json_array_get(children, i), index, depth + 1, nodes);
    }
}

// The scene's own properties are sections of a scene file. They get an object that holds no others.
static void add_scene_properties(Gltf* gltf, const json_t* scene) {
    const Transform identity = transform_identity();
    LevelObject* object = wend__io_add_object(gltf->import, "", WEND_NO_INDEX, &identity);
    gltf->import->out_of_memory |= object == NULL;
    if (object != NULL) {
        offer_extras(gltf, object, scene);
        wend__io_set_property(gltf->import, object, "scene", object->properties.size != 0 ? "true" : "false");
    }
}

static void note_material_properties(const Gltf* gltf) {
    const json_t* materials = json_object_get(gltf->root, "materials");
    for (size_t i = 0; i < json_array_size(materials); i++) {
        json_t* extras = json_object_get(json_array_get(materials, i), "extras");
        for (void* entry = json_object_iter(extras); entry != NULL; entry = json_object_iter_next(extras, entry)) {
            if (wend__io_is_for_wend(json_object_iter_key(entry))) {
                wend__io_note(gltf->import, NOWHERE, "%s of a material is skipped; give it to the objects",
                              json_object_iter_key(entry));
            }
        }
    }
}

static void note_extensions(const Gltf* gltf) {
    static const char* const known[] = {"_materials_",        "_texture_",      "_lights_",  "_techniques_",
                                        "_animation_",        "_xmp",           "_meshopt_", "_draco_mesh",
                                        "_mesh_quantization", "_gpu_instancing"};
    const json_t* list = json_object_get(gltf->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char* name = json_string_value(json_array_get(list, i));
        bool is_known = name == NULL;
        for (size_t k = 0; k < sizeof known / sizeof known[0] && !is_known; k++) {
            is_known = strstr(name, known[k]) != NULL;
        }
        if (!is_known) {
            wend__io_note(gltf->import, NOWHERE,
                          "requires %s, which wend does not know; if that changes its geometry, the level is wrong",
                          name);
        }
    }
}

static void read_scene(Gltf* gltf) {
    const json_t* chosen = json_object_get(gltf->root, "scene");
    const json_t* scene = chosen != NULL ? wend__io_gltf_item(gltf, "scenes", chosen)
                                         : json_array_get(json_object_get(gltf->root, "scenes"), 0);
    if (scene == NULL) {
        wend__io_gltf_fail(gltf, WEND_ERROR_INVALID, "has no scene, so it has no faces");
        return;
    }
    wend__io_use_units(gltf->import, 1, WEND_UP_Y);
    Buffer nodes = {0};
    const json_t* roots = json_object_get(scene, "nodes");
    for (size_t i = 0; i < json_array_size(roots) && gltf->status == WEND_OK; i++) {
        add_node(gltf, json_array_get(roots, i), WEND_NO_INDEX, 0, &nodes);
    }
    add_scene_properties(gltf, scene);
    wend__io_apply_engine_names(gltf->import);
    wend__io_settle_tree(gltf->import);
    const uint32_t count = COUNT_IN(nodes, const json_t*);
    // The first pass only counts, so that a file past the limit is refused before it takes memory.
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < count && gltf->status == WEND_OK; i++) {
            wend__io_gltf_visit_mesh(gltf, i, ((const json_t* const*)nodes.data)[i], pass == 0);
        }
    }
    note_material_properties(gltf);
    note_extensions(gltf);
}

wend_status wend__io_import_gltf(LevelImport* import) {
    Gltf gltf = {.import = import};
    wend__io_gltf_open(&gltf);
    // Version 1 is another format, whose lists are keyed by name.
    if (gltf.status == WEND_OK && json_is_object(json_object_get(gltf.root, "nodes"))) {
        gltf.status = wend__io_import_assimp(import);
    } else if (gltf.status == WEND_OK) {
        read_scene(&gltf);
    }
    json_decref(gltf.root);
    return gltf.status;
}
