// Flattens assimp's tree of nodes into objects and placed meshes.
//
// assimp's own validation is not run, since it refuses files for their lights and cameras. Every index that wend
// follows is checked here or in faces.c.
#include "level_file/assimp/assimp.h"
#include "text/file.h"
#include "text/words.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <math.h>
#include <string.h>

typedef struct TreeWalk {
    LevelImport* import;
    const struct aiScene* scene;
    bool excludes; // Whether the names are the file's own, for `exclude` to match.
    MeshFaces* faces;
    Buffer nodes; // Of pointers to assimp's, one for each object.
} TreeWalk;

// NaN unless the entry is a number or a flag.
static double entry_number(const struct aiMetadataEntry* entry) {
    switch (entry->mData != NULL ? entry->mType : AI_META_MAX) {
    case AI_BOOL:
        return *(const bool*)entry->mData;
    case AI_INT32:
        return *(const int32_t*)entry->mData;
    case AI_UINT64:
        return (double)*(const uint64_t*)entry->mData;
    case AI_FLOAT:
        return *(const float*)entry->mData;
    case AI_DOUBLE:
        return *(const double*)entry->mData;
    default:
        return NAN;
    }
}

static double find_number(const struct aiMetadata* metadata, const char* key, double fallback) {
    for (unsigned i = 0; metadata != NULL && i < metadata->mNumProperties; i++) {
        if (strcmp(metadata->mKeys[i].data, key) == 0 && isfinite(entry_number(&metadata->mValues[i]))) {
            return entry_number(&metadata->mValues[i]);
        }
    }
    return fallback;
}

// 3ds Max keeps all of an object's properties in one text, as lines of "key = value".
static void offer_listed_properties(LevelImport* import, LevelObject* object, const char* text) {
    for (Line line = {0}; wend__io_next_line(text, &line);) {
        const Word key = wend__io_next_word(&line, " \t\r=");
        const char* value = line.at + strspn(line.at, " \t=");
        const char* own_key = wend__io_copy(&import->scratch, key.text, key.length);
        const char* own_value = wend__io_copy(&import->scratch, value, strcspn(value, "\r\n"));
        import->out_of_memory |= own_key == NULL || own_value == NULL;
        if (own_key != NULL && own_value != NULL) {
            wend__io_offer_property(import, object, own_key, own_value);
        }
    }
}

static void offer_properties(LevelImport* import, LevelObject* object, const struct aiMetadata* metadata) {
    for (unsigned i = 0; metadata != NULL && i < metadata->mNumProperties; i++) {
        const char* key = metadata->mKeys[i].data;
        const struct aiMetadataEntry* entry = &metadata->mValues[i];
        const struct aiString* text = entry->mType == AI_AISTRING ? entry->mData : NULL;
        if (text != NULL && strcmp(key, "UserProperties") == 0) {
            offer_listed_properties(import, object, text->data);
        } else if (text != NULL) {
            wend__io_offer_property(import, object, key, text->data);
        } else if (isfinite(entry_number(entry))) {
            const int digits = entry->mType == AI_FLOAT ? 7 : 15;
            wend__io_offer_property(import, object, key, wend__io_format_number(entry_number(entry), digits).text);
        } else if (wend__io_is_for_wend(key)) {
            wend__io_note(import, NOWHERE, "%s of '%s' is skipped, since it is neither a number nor a text", key,
                          object->name);
        }
    }
}

static Transform node_transform(const struct aiNode* node) {
    const struct aiMatrix4x4* m = &node->mTransformation;
    return (Transform){{{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

// The root of an FBX file has no transform of its own, but assimp from 5.4 gives it one for the declared axes. So this
// replaces it. Whoever gives a scale or an axis gets the file's plain coordinates.
static Transform use_fbx_units(LevelImport* import, const struct aiMetadata* declared) {
    static const char* const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    if (import->options.scale != 0 || import->options.up != WEND_UP_DEFAULT) {
        return transform_identity();
    }
    const double centimetres = find_number(declared, "UnitScaleFactor", 1);
    wend__io_use_units(import, centimetres > 0 ? centimetres / 100 : 0.01, WEND_UP_Y);
    Transform turn = {{{0}}};
    uint32_t used = 0;
    for (int i = 0; i < 3; i++) {
        const uint32_t axis = (uint32_t)fmin(fmax(find_number(declared, keys[i][0], i), 0), 2);
        turn.rows[i][axis] = find_number(declared, keys[i][1], 1) < 0 ? -1 : 1;
        used |= 1U << axis;
    }
    return used == 7 ? turn : transform_identity();
}

static wend_status add_node(TreeWalk* walk, const struct aiNode* node, uint32_t parent, Transform local) {
    LevelImport* import = walk->import;
    const uint32_t index = COUNT_IN(import->file->objects, LevelObject);
    LevelObject* object = wend__io_add_object(import, node->mName.data, parent, &local);
    if (object == NULL || !wend__io_append(&import->scratch, &walk->nodes, &node, sizeof(const struct aiNode*))) {
        return FAIL_MEMORY(import->error);
    }
    object->has_mesh = node->mNumMeshes != 0;
    object->is_excluded = walk->excludes && wend__io_is_excluded(import, node->mName.data, node->mName.length);
    offer_properties(import, object, node->mMetaData);
    wend_status status = WEND_OK;
    for (unsigned i = 0; i < node->mNumChildren && status == WEND_OK; i++) {
        const struct aiNode* child = node->mChildren[i];
        status = child != NULL ? add_node(walk, child, index, node_transform(child)) : WEND_OK;
    }
    return status;
}

static bool is_mesh_excluded(LevelImport* import, const struct aiNode* node, const struct aiMesh* mesh) {
    const char* name = mesh->mName.data;
    const bool excluded = wend__io_is_excluded(import, name, strlen(name));
    // assimp splits some meshes of several materials into NAME-0, NAME-1 and so on.
    const char* dash = strrchr(name, '-');
    const bool split = node->mNumMeshes > 1 && dash != NULL && strspn(dash + 1, "0123456789") == strlen(dash + 1);
    return (split && wend__io_is_excluded(import, name, (size_t)(dash - name))) || excluded;
}

static bool is_see_through(const struct aiScene* scene, const struct aiMesh* mesh) {
    const struct aiMaterial* material =
        mesh->mMaterialIndex < scene->mNumMaterials ? scene->mMaterials[mesh->mMaterialIndex] : NULL;
    return material != NULL && aiGetMaterialTextureCount(material, aiTextureType_OPACITY) > 0;
}

static void locate_vertex(const struct aiMesh* mesh, const MeshFaces* faces, const LevelObject* object, uint32_t index,
                          double point[3]) {
    const wend_vec3 local = index < mesh->mNumVertices
                                ? ((const wend_vec3*)mesh->mVertices)[index]
                                : ((const wend_vec3*)faces->added.data)[index - mesh->mNumVertices];
    transform_point(&object->to_file, (const double[]){local.x, local.y, local.z}, point);
}

static wend_status add_mesh(const TreeWalk* walk, uint32_t object_index, uint32_t mesh_index) {
    LevelImport* import = walk->import;
    LevelObject* object = wend__io_object(import->file, object_index);
    const struct aiMesh* mesh = walk->scene->mMeshes[mesh_index];
    const MeshFaces* faces = &walk->faces[mesh_index];
    for (uint32_t i = 0; i < COUNT_IN(faces->edges, uint32_t); i += 2) {
        double ends[2][3];
        locate_vertex(mesh, faces, object, ((const uint32_t*)faces->edges.data)[i], ends[0]);
        locate_vertex(mesh, faces, object, ((const uint32_t*)faces->edges.data)[i + 1], ends[1]);
        wend__io_add_edge(import, object, ends[0], ends[1]);
    }
    if (faces->triangles.size == 0 || !wend__io_wants_shapes(import->file, object)) {
        return WEND_OK;
    }
    const char* mesh_name = mesh->mName.length != 0 ? mesh->mName.data : wend__io_base_name(import->path);
    const uint32_t count = mesh->mNumVertices + COUNT_IN(faces->added, wend_vec3);
    wend_vec3* vertices = wend__io_take(&import->file->arena, count, sizeof *vertices);
    const PlacedMesh placed = {.name = object->name[0] != '\0' ? object->name : mesh_name,
                               .object = object_index,
                               .vertices = vertices,
                               .vertex_count = count,
                               .indices = (const uint32_t*)(void*)wend__io_copy(
                                   &import->file->arena, faces->triangles.data, faces->triangles.size),
                               .index_count = COUNT_IN(faces->triangles, uint32_t),
                               .is_see_through = is_see_through(walk->scene, mesh)};
    wend_status status = vertices != NULL && placed.indices != NULL ? WEND_OK : FAIL_MEMORY(import->error);
    for (uint32_t i = 0; i < count && status == WEND_OK; i++) {
        double point[3];
        locate_vertex(mesh, faces, object, i, point);
        status = wend__io_place_point(import, point, placed.name, &vertices[i]);
    }
    return status == WEND_OK ? wend__io_add_mesh(import, placed) : status;
}

// The meshes of an excluded node are still offered to `exclude`, so that their names count as matched.
static wend_status visit_meshes(const TreeWalk* walk, uint32_t object, bool only_counts) {
    LevelImport* import = walk->import;
    const struct aiNode* node = ((const struct aiNode* const*)walk->nodes.data)[object];
    wend_status status = WEND_OK;
    for (unsigned i = 0; i < node->mNumMeshes && status == WEND_OK; i++) {
        const uint32_t index = node->mMeshes[i];
        if (index >= walk->scene->mNumMeshes) {
            return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path, "'%s' has a mesh that does not exist",
                           node->mName.data);
        }
        const struct aiMesh* mesh = walk->scene->mMeshes[index];
        if ((walk->excludes && is_mesh_excluded(import, node, mesh)) ||
            wend__io_object(import->file, object)->is_excluded) {
            continue;
        }
        // Vertices that no face uses are copied too.
        const size_t corners = walk->faces[index].triangles.size / sizeof(uint32_t);
        status =
            only_counts
                ? wend__io_count_triangles(import, (corners > mesh->mNumVertices ? corners : mesh->mNumVertices) / 3)
                : add_mesh(walk, object, index);
    }
    return status;
}

static wend_status add_tree(TreeWalk* walk) {
    LevelImport* import = walk->import;
    const struct aiNode* root = walk->scene->mRootNode;
    const bool is_fbx = wend__io_same_word(wend__io_extension(import->path), ".fbx");
    const Transform top = is_fbx ? use_fbx_units(import, walk->scene->mMetaData) : node_transform(root);
    const Transform identity = transform_identity();
    wend__io_use_units(import, 1, WEND_UP_Y);
    wend_status status = add_node(walk, root, WEND_NO_INDEX, transform_combine(&identity, &top));
    wend__io_apply_engine_names(import);
    wend__io_settle_tree(import);
    const uint32_t count = COUNT_IN(import->file->objects, LevelObject);
    // The first pass only counts, so that a file past the limit is refused before it takes memory.
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < count && status == WEND_OK; i++) {
            status = visit_meshes(walk, i, pass == 0);
        }
    }
    return status;
}

// Takes over the scene, which is null if assimp failed.
static wend_status add_scene(LevelImport* import, const struct aiScene* scene, bool excludes) {
    if (scene == NULL) {
        return import->out_of_memory ? FAIL_MEMORY(import->error)
                                     : FAIL_IN(import->error, WEND_ERROR_INVALID, import->path,
                                               "assimp cannot read it: %s", aiGetErrorString());
    }
    MeshFaces* faces = wend__io_take(&import->scratch, scene->mNumMeshes, sizeof *faces);
    wend_status status = faces != NULL ? wend__io_triangulate(import, &scene, faces) : FAIL_MEMORY(import->error);
    if (status == WEND_OK && scene->mRootNode != NULL) {
        status = add_tree(&(TreeWalk){.import = import, .scene = scene, .excludes = excludes, .faces = faces});
    }
    aiReleaseImport(scene);
    return status;
}

wend_status wend__io_import_assimp(LevelImport* import) {
    struct aiFileIO files;
    wend__io_hook_assimp_files(import, &files);
    wend__io_lock_assimp();
    const struct aiScene* scene = aiImportFileEx(import->path, 0, &files);
    // assimp does not say why a file will not open.
    Buffer bytes;
    wend_status status =
        scene == NULL ? wend__io_read_bytes(&import->scratch, import->path, &bytes, import->error) : WEND_OK;
    status = status == WEND_OK ? add_scene(import, scene, true) : status;
    wend__io_unlock_assimp();
    return status;
}

wend_status wend__io_import_clean_obj(LevelImport* import, const Buffer* text) {
    if (text->size > UINT32_MAX) {
        return FAIL_IN(import->error, WEND_ERROR_LIMIT, import->path, "is too large for assimp");
    }
    wend__io_lock_assimp();
    const wend_status status =
        add_scene(import, aiImportFileFromMemory(text->data, (unsigned)text->size, 0, "obj"), false);
    wend__io_unlock_assimp();
    return status;
}

bool wend__io_assimp_reads(const char* extension) {
    wend__io_lock_assimp();
    const bool reads = strlen(extension) > 1 && aiIsExtensionSupported(extension) == AI_TRUE;
    wend__io_unlock_assimp();
    return reads;
}
