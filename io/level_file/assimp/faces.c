// Triangles from the faces of assimp's meshes.
//
// assimp's ear clipper covers some concave faces wrongly, and takes quadratic time. But a snapshot demands the
// fingerprint of its level, which depends on the very triangles. So assimp's triangles are kept for each small face
// that they cover rightly, and any other face is tessellated.
#include "level_file/assimp/assimp.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <float.h>
#include <math.h>

enum {
    MAX_CLIPPED_CORNERS = 1024 // assimp's time for a face is then at most a few milliseconds.
};

_Static_assert(sizeof(struct aiVector3D) == sizeof(wend_vec3), "assimp is built with floats");

static wend_status check_face(const LevelImport* import, const struct aiMesh* mesh, const struct aiFace* face) {
    for (unsigned i = 0; i < face->mNumIndices; i++) {
        if (face->mIndices[i] >= mesh->mNumVertices) {
            return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path,
                           "a face of '%s' uses vertex %u, but the mesh has only %u", mesh->mName.data,
                           face->mIndices[i], mesh->mNumVertices);
        }
        const struct aiVector3D corner = mesh->mVertices[face->mIndices[i]];
        if (face->mNumIndices > 3 && !isfinite(corner.x + corner.y + corner.z)) {
            return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path, "'%s' has a vertex that is not finite",
                           mesh->mName.data);
        }
    }
    return WEND_OK;
}

// Copies each face of three corners or more to `outlines`, as its count and then its indices. It leaves assimp only the
// start of a large face.
static wend_status keep_outlines(LevelImport* import, struct aiMesh* mesh, Buffer* outlines, MeshFaces* faces) {
    wend_status status = WEND_OK;
    for (unsigned i = 0; i < mesh->mNumFaces && mesh->mVertices != NULL && status == WEND_OK; i++) {
        struct aiFace* face = &mesh->mFaces[i];
        const uint32_t count = face->mNumIndices;
        const bool ok =
            count < 2 || ((count == 2 || wend__io_append(&import->scratch, outlines, &count, sizeof count)) &&
                          wend__io_append(&import->scratch, count == 2 ? &faces->edges : outlines, face->mIndices,
                                          count * sizeof count));
        status = ok ? check_face(import, mesh, face) : FAIL_MEMORY(import->error);
        face->mNumIndices = count > MAX_CLIPPED_CORNERS ? 4 : count;
    }
    return status;
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// Triangles between a face's corners cover it if their areas add up to its own, and none is turned over.
static bool triangles_cover(const wend_vec3* vertices, const uint32_t* outline, uint32_t count,
                            const uint32_t* triangles, size_t index_count) {
    double normal[3];
    wend__io_outline_normal(vertices, outline, count, normal);
    const double area = sqrt(dot(normal, normal));
    double sum = 0;
    for (size_t i = 0; i < index_count; i += 3) {
        double own[3];
        wend__io_outline_normal(vertices, triangles + i, 3, own);
        sum += area > 0 ? fabs(dot(own, normal)) / area : sqrt(dot(own, own));
    }
    // An outline is unsure by as much as it is warped, and by the rounding of its coordinates.
    const wend_vec3 first = vertices[outline[0]];
    double perimeter = 0;
    double doubt = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wend_vec3 a = vertices[outline[i]];
        const wend_vec3 b = vertices[outline[(i + 1) % count]];
        const double warp =
            area > 0 ? fabs(dot(normal, (const double[]){a.x - first.x, a.y - first.y, a.z - first.z})) / area : 0;
        doubt = fmax(doubt, warp + 4 * FLT_EPSILON * (fabsf(a.x) + fabsf(a.y) + fabsf(a.z)));
        perimeter += fabsf(b.x - a.x) + fabsf(b.y - a.y) + fabsf(b.z - a.z);
    }
    return fabs(sum - area) <= 2 * doubt * perimeter;
}

typedef struct FaceCursor {
    const struct aiMesh* mesh; // Triangulated.
    uint32_t next;             // Among its faces.
    uint32_t* stamps;          // For each vertex, the number of the latest outline that has it.
    uint32_t stamp;
} FaceCursor;

// Appends the triangles that assimp made of the next outline, which may be too few.
static bool take_clipped(Arena* arena, FaceCursor* cursor, const uint32_t* outline, uint32_t count, Buffer* triangles) {
    cursor->stamp++;
    for (uint32_t i = 0; i < count; i++) {
        cursor->stamps[outline[i]] = cursor->stamp;
    }
    for (uint32_t left = count > MAX_CLIPPED_CORNERS ? 2 : count - 2;
         left > 0 && cursor->next < cursor->mesh->mNumFaces; cursor->next++) {
        const struct aiFace* face = &cursor->mesh->mFaces[cursor->next];
        if (face->mNumIndices != 3) {
            continue;
        }
        for (int i = 0; i < 3; i++) {
            if (cursor->stamps[face->mIndices[i]] != cursor->stamp) {
                return true;
            }
        }
        if (!wend__io_append(arena, triangles, face->mIndices, 3 * sizeof(uint32_t))) {
            return false;
        }
        left--;
    }
    return true;
}

static wend_status choose_triangles(LevelImport* import, const struct aiMesh* mesh, const Buffer* outlines,
                                    MeshFaces* faces) {
    Arena* arena = &import->scratch;
    const wend_vec3* vertices = (const wend_vec3*)mesh->mVertices;
    FaceCursor cursor = {.mesh = mesh, .stamps = wend__io_take(arena, mesh->mNumVertices, sizeof(uint32_t))};
    bool ok =
        cursor.stamps != NULL && wend__io_reserve(arena, &faces->triangles, mesh->mNumFaces * sizeof(uint32_t[3]));
    const uint32_t* words = outlines->data;
    for (size_t at = 0; ok && at < outlines->size / sizeof *words; at += 1 + words[at]) {
        const size_t before = faces->triangles.size;
        ok = take_clipped(arena, &cursor, words + at + 1, words[at], &faces->triangles);
        const uint32_t* clipped = (const uint32_t*)faces->triangles.data + before / sizeof *words;
        const size_t index_count = (faces->triangles.size - before) / sizeof *words;
        if (ok && (index_count != 3 * (size_t)(words[at] - 2) ||
                   (words[at] != 3 && !triangles_cover(vertices, words + at + 1, words[at], clipped, index_count)))) {
            faces->triangles.size = before;
            const wend_status status =
                wend__io_tessellate(arena, vertices, mesh->mNumVertices, words + at + 1, words[at], faces);
            if (status == WEND_ERROR_LIMIT) {
                return FAIL_IN(import->error, status, import->path,
                               "a face of '%s' crosses itself more than %d times for each of its %u corners",
                               mesh->mName.data, MAX_CROSSINGS_A_CORNER, words[at]);
            }
            ok = status == WEND_OK;
        }
    }
    return ok ? WEND_OK : FAIL_MEMORY(import->error);
}

wend_status wend__io_triangulate(LevelImport* import, const struct aiScene** scene, MeshFaces* faces) {
    const uint32_t count = (*scene)->mNumMeshes;
    Buffer* outlines = wend__io_take(&import->scratch, count, sizeof *outlines);
    if (outlines == NULL) {
        return FAIL_MEMORY(import->error);
    }
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < count && status == WEND_OK; i++) {
        status = keep_outlines(import, (*scene)->mMeshes[i], &outlines[i], &faces[i]);
    }
    if (status == WEND_OK && (*scene = aiApplyPostProcessing(*scene, aiProcess_Triangulate)) == NULL) {
        return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path, "assimp cannot triangulate it");
    }
    for (uint32_t i = 0; i < count && status == WEND_OK; i++) {
        status = choose_triangles(import, (*scene)->mMeshes[i], &outlines[i], &faces[i]);
    }
    return status;
}
