// Flattens assimp's tree of nodes into placed triangle meshes.
#include "level_file/assimp_files.h"
#include "support/fail.h"
#include "text/file.h"
#include "text/words.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>

// Validation comes first in assimp's pipeline, and makes every index safe to follow.
static const unsigned STEPS = aiProcess_ValidateDataStructure | aiProcess_Triangulate;

// The top three rows of an affine matrix. Doubles keep a far child of a far parent exact.
typedef struct Transform {
    double rows[3][4];
} Transform;

typedef struct TreeWalk {
    LevelImport* import;
    const struct aiScene* scene;
    bool excludes;            // Whether the names are the file's own, for `exclude` to match.
    uint64_t* triangle_count; // Where given, the walk only counts.
} TreeWalk;

static Transform combine(const Transform* parent, const struct aiMatrix4x4* m) {
    const double local[3][4] = {
        {m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}};
    Transform result;
    for (int i = 0; i < 3; i++) {
        const double* row = parent->rows[i];
        for (int j = 0; j < 4; j++) {
            result.rows[i][j] = row[0] * local[0][j] + row[1] * local[1][j] + row[2] * local[2][j];
        }
        result.rows[i][3] += row[3];
    }
    return result;
}

static wend_status place_vertices(const LevelImport* import, const struct aiMesh* mesh, const Transform* to_file,
                                  const char* name, wend_vec3* vertices) {
    wend_status status = WEND_OK;
    for (unsigned v = 0; v < mesh->mNumVertices && status == WEND_OK; v++) {
        const struct aiVector3D local = mesh->mVertices[v];
        double point[3];
        for (int i = 0; i < 3; i++) {
            const double* row = to_file->rows[i];
            point[i] = row[0] * local.x + row[1] * local.y + row[2] * local.z + row[3];
        }
        status = wend__io_place_point(import, point, name, &vertices[v]);
    }
    return status;
}

// Returns how many indices it wrote. A mirror turns the winding round, which two-sided triangles do not mind.
static uint32_t copy_triangles(const struct aiMesh* mesh, uint32_t* indices) {
    uint32_t count = 0;
    for (unsigned f = 0; f < mesh->mNumFaces; f++) {
        for (unsigned corner = 0; corner < 3 && mesh->mFaces[f].mNumIndices == 3; corner++) {
            indices[count++] = mesh->mFaces[f].mIndices[corner];
        }
    }
    return count;
}

static wend_status add_mesh(LevelImport* import, const struct aiMesh* mesh, const Transform* to_file,
                            const char* name) {
    Arena* arena = &import->file->arena;
    wend_vec3* vertices = wend__io_take(arena, mesh->mNumVertices, sizeof *vertices);
    uint32_t* indices = wend__io_take(arena, mesh->mNumFaces, 3 * sizeof *indices);
    wend_named_mesh added = {.name = wend__io_copy(arena, name, strlen(name))};
    if (vertices == NULL || indices == NULL || added.name == NULL) {
        return FAIL_MEMORY(import->error);
    }
    added.mesh = (wend_mesh){.vertices = (const float*)vertices,
                             .vertex_count = mesh->mNumVertices,
                             .indices32 = indices,
                             .index_count = copy_triangles(mesh, indices)};
    if (added.mesh.index_count == 0) {
        return WEND_OK;
    }
    if (!wend__io_append(arena, &import->file->meshes, &added, sizeof added)) {
        return FAIL_MEMORY(import->error);
    }
    return place_vertices(import, mesh, to_file, name, vertices);
}

static bool is_mesh_excluded(LevelImport* import, const struct aiNode* node, const struct aiMesh* mesh) {
    const char* name = mesh->mName.data;
    const bool excluded = wend__io_is_excluded(import, name, strlen(name));
    // assimp splits a glTF mesh of several materials into NAME-0, NAME-1 and so on.
    const char* dash = strrchr(name, '-');
    const bool split = node->mNumMeshes > 1 && dash != NULL && strspn(dash + 1, "0123456789") == strlen(dash + 1);
    return (split && wend__io_is_excluded(import, name, (size_t)(dash - name))) || excluded;
}

static const char* choose_name(const LevelImport* import, const struct aiNode* node, const struct aiMesh* mesh) {
    if (node->mName.length != 0) {
        return node->mName.data;
    }
    return mesh->mName.length != 0 ? mesh->mName.data : wend__io_base_name(import->path);
}

// A marker that no level could hold is no reason to refuse a file, since most go unused: a distant sun, say.
static wend_status add_marker(LevelImport* import, const struct aiNode* node, const Transform* to_file) {
    LevelImport quiet = *import;
    quiet.error = NULL;
    const double point[3] = {to_file->rows[0][3], to_file->rows[1][3], to_file->rows[2][3]};
    wend_marker marker = {0};
    if (wend__io_place_point(&quiet, point, node->mName.data, &marker.position) != WEND_OK) {
        return WEND_OK;
    }
    Arena* arena = &import->file->arena;
    marker.name = wend__io_copy(arena, node->mName.data, node->mName.length);
    const bool kept = marker.name != NULL && wend__io_append(arena, &import->file->markers, &marker, sizeof marker);
    return kept ? WEND_OK : FAIL_MEMORY(import->error);
}

// An excluded node is still walked, since a name beneath it may be excluded too and must count as matched.
static wend_status add_node(const TreeWalk* walk, const struct aiNode* node, const Transform* parent, bool excluded) {
    LevelImport* import = walk->import;
    const Transform to_file = combine(parent, &node->mTransformation);
    excluded |= walk->excludes && wend__io_is_excluded(import, node->mName.data, node->mName.length);
    const bool is_marker = !excluded && node->mNumMeshes == 0 && node->mNumChildren == 0 && node->mName.length != 0;
    wend_status status = is_marker && walk->triangle_count == NULL ? add_marker(import, node, &to_file) : WEND_OK;
    for (unsigned i = 0; i < node->mNumMeshes && status == WEND_OK; i++) {
        const struct aiMesh* mesh = walk->scene->mMeshes[node->mMeshes[i]];
        if ((walk->excludes && is_mesh_excluded(import, node, mesh)) || excluded) {
            continue;
        }
        if (walk->triangle_count != NULL) {
            // Vertices that no face uses are copied too.
            *walk->triangle_count +=
                mesh->mNumFaces > mesh->mNumVertices / 3 ? mesh->mNumFaces : mesh->mNumVertices / 3;
        } else {
            status = add_mesh(import, mesh, &to_file, choose_name(import, node, mesh));
        }
    }
    for (unsigned i = 0; i < node->mNumChildren && status == WEND_OK; i++) {
        status = add_node(walk, node->mChildren[i], &to_file, excluded);
    }
    return status;
}

// Each instance is copied, so a small file could ask for any amount of memory. A first walk counts them.
static wend_status add_tree(TreeWalk walk, const struct aiNode* root) {
    const Transform identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    uint64_t count = 0;
    walk.triangle_count = &count;
    const wend_status status = add_node(&walk, root, &identity, false);
    if (count > WEND_MAX_SHAPES) {
        return FAIL_IN(walk.import->error, WEND_ERROR_LIMIT, walk.import->path,
                       "has more than %d triangles, counting every instance of a mesh", WEND_MAX_SHAPES);
    }
    walk.triangle_count = NULL;
    return status == WEND_OK ? add_node(&walk, root, &identity, false) : status;
}

// Takes over the scene, which is null if assimp failed.
static wend_status add_scene(LevelImport* import, const struct aiScene* scene, bool excludes) {
    if (scene == NULL) {
        return import->out_of_memory ? FAIL_MEMORY(import->error)
                                     : FAIL_IN(import->error, WEND_ERROR_INVALID, import->path,
                                               "assimp cannot read it: %s", aiGetErrorString());
    }
    wend__io_use_units(import, 1, WEND_UP_Y);
    const TreeWalk walk = {import, scene, excludes, NULL};
    const wend_status status = scene->mRootNode != NULL ? add_tree(walk, scene->mRootNode) : WEND_OK;
    aiReleaseImport(scene);
    return status;
}

wend_status wend__io_import_assimp(LevelImport* import) {
    struct aiFileIO files = wend__io_assimp_files(import);
    const struct aiScene* scene = aiImportFileEx(import->path, STEPS, &files);
    if (scene == NULL) {
        // assimp does not say why a file will not open.
        Buffer bytes;
        const wend_status status = wend__io_read_bytes(&import->scratch, import->path, &bytes, import->error);
        if (status != WEND_OK) {
            return status;
        }
    }
    return add_scene(import, scene, true);
}

wend_status wend__io_import_clean_obj(LevelImport* import, const Buffer* text) {
    if (text->size > UINT32_MAX) {
        return FAIL_IN(import->error, WEND_ERROR_LIMIT, import->path, "is too large for assimp");
    }
    return add_scene(import, aiImportFileFromMemory(text->data, (unsigned)text->size, STEPS, "obj"), false);
}

bool wend__io_assimp_reads(const char* extension) {
    return strlen(extension) > 1 && aiIsExtensionSupported(extension) == AI_TRUE;
}
