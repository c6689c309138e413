// Checking the caller's shapes and copying them into a level.
#include "base/angle.h"
#include "base/error.h"
#include "level/hull.h"

#include <string.h>

static wend_status level_check_room(const wend_level* level, uint64_t more, wend_error* error) {
    if (level->built) {
        return FAIL(error, WEND_ERROR_INVALID, "the level is already built; add every shape before wend_level_build");
    }
    if (more > WEND_MAX_SHAPES || level->triangles.count + level->solids.count + more > WEND_MAX_LEVEL_SHAPES) {
        return FAIL(error, WEND_ERROR_LIMIT, "a mesh holds at most %d shapes, and a level %d", WEND_MAX_SHAPES,
                    WEND_MAX_LEVEL_SHAPES);
    }
    return WEND_OK;
}

static wend_status level_check_point(Vec point, const char* what, uint32_t index, wend_error* error) {
    if (vec_within(point, WEND_MAX_COORDINATE)) {
        return WEND_OK;
    }
    if (!isfinite(point.x + point.y + point.z)) {
        return FAIL(error, WEND_ERROR_INVALID, "%s %u is not finite", what, index);
    }
    return FAIL(error, WEND_ERROR_LIMIT, "%s %u, at (%g, %g, %g), is more than %d m from the origin", what, index,
                XYZ(point), WEND_MAX_COORDINATE);
}

// Completes a solid whose faces, from `solid.first_face` on, are already in the level.
static void level_commit_solid(wend_level* level, Solid solid, const wend_vec3* points, bool no_ground) {
    WEND_ASSERT(level->solids.count < level->solids.capacity);
    WEND_ASSERT(solid.point_count <= level->points.capacity - level->points.count);
    solid.first_point = level->points.count;
    solid.face_count = level->faces.count - solid.first_face;
    memcpy(level->points.items + solid.first_point, points, solid.point_count * sizeof *points);
    level->points.count += solid.point_count;
    if (no_ground) {
        wend__marks_add(&level->no_ground_solids, level->solids.count, level->solids.count + 1);
    }
    level->solids.items[level->solids.count++] = solid;
    wend__level_grow_bounds(level, (level->solids.count - 1) | SHAPE_SOLID);
}

static bool level_reserve_solid(wend_level* level, uint32_t point_count, bool no_ground) {
    return (!no_ground || ARRAY_RESERVE_MORE(&level->allocator, level->no_ground_solids, 2)) &&
           ARRAY_RESERVE_MORE(&level->allocator, level->solids, 1) &&
           ARRAY_RESERVE_MORE(&level->allocator, level->points, point_count);
}

static wend_status box_check(const wend_box* box, wend_error* error) {
    if (!RESERVED_IS_CLEAR(box, wend_box, error)) {
        return WEND_ERROR_INVALID;
    }
    const Vec size = vec_from(box->size);
    if (!vec_within(size, 0x1p100) || !vec_within(vec_from(box->center), 0x1p100) ||
        !vec_within(vec_from(box->rotation), 0x1p100)) {
        return FAIL(error, WEND_ERROR_INVALID, "a box's center, size and rotation must be finite");
    }
    if (size.x < 0 || size.y < 0 || size.z < 0 || (size.x == 0) + (size.y == 0) + (size.z == 0) > 1) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "a box's size is (%g, %g, %g); none of the three may be negative, and only one may be 0",
                    XYZ(size));
    }
    return WEND_OK;
}

wend_status wend_level_add_box(wend_level* level, const wend_box* box, wend_error* error) {
    if (level == NULL || box == NULL) {
        return FAIL_NULL(error);
    }
    wend_status status = level_check_room(level, 1, error);
    if (status != WEND_OK || (status = box_check(box, error)) != WEND_OK) {
        return status;
    }
    const Vec axes[3] = {wend__angle_rotate((Vec){1, 0, 0}, box->rotation),
                         wend__angle_rotate((Vec){0, 1, 0}, box->rotation),
                         wend__angle_rotate((Vec){0, 0, 1}, box->rotation)};
    const double half[3] = {box->size.x / 2.0, box->size.y / 2.0, box->size.z / 2.0};
    wend_vec3 points[8]; // bit k of the index is the side along axis k
    for (uint32_t i = 0; i < 8; i++) {
        Vec point = {0};
        for (uint32_t k = 0; k < 3; k++) {
            point = vec_add_scaled(point, axes[k], (i >> k & 1U) != 0 ? half[k] : -half[k]);
        }
        status = level_check_point(vec_add(point, vec_from(box->center)), "a box's corner", i, error);
        if (status != WEND_OK) {
            return status;
        }
        points[i] = vec_round(point);
    }
    if (!level_reserve_solid(level, 8, box->no_ground) || !ARRAY_RESERVE_MORE(&level->allocator, level->faces, 6) ||
        !ARRAY_RESERVE_MORE(&level->allocator, level->corners, 24)) {
        return FAIL_MEMORY(error);
    }
    static const uint8_t corners[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                          {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const Solid solid = {.origin = box->center, .id = box->id, .point_count = 8, .first_face = level->faces.count};
    for (uint32_t i = 0; i < 6; i++) {
        level->faces.items[level->faces.count++] =
            (Face){vec_scale(axes[i / 2], i % 2 != 0 ? 1 : -1), half[i / 2], level->corners.count + 4 * i, 4};
    }
    memcpy(level->corners.items + level->corners.count, corners, sizeof corners);
    level->corners.count += 24;
    level_commit_solid(level, solid, points, box->no_ground);
    return WEND_OK;
}

wend_status wend_level_add_convex(wend_level* level, const wend_convex* convex, wend_error* error) {
    if (level == NULL || convex == NULL || convex->points == NULL) {
        return FAIL_NULL(error);
    }
    if (!RESERVED_IS_CLEAR(convex, wend_convex, error)) {
        return WEND_ERROR_INVALID;
    }
    const uint32_t count = convex->point_count;
    if (count < 4 || count > WEND_MAX_CONVEX_POINTS) {
        return FAIL(error, count < 4 ? WEND_ERROR_INVALID : WEND_ERROR_LIMIT,
                    "a convex solid has %u points; it needs from 4 to %d", count, WEND_MAX_CONVEX_POINTS);
    }
    wend_status status = level_check_room(level, 1, error);
    Vec sum = {0};
    for (uint32_t i = 0; i < count && status == WEND_OK; i++) {
        status = level_check_point(vec_from(convex->points[i]), "a convex solid's point", i, error);
        sum = vec_add(sum, vec_from(convex->points[i]));
    }
    if (status != WEND_OK) {
        return status;
    }
    // An origin on a coarse binary grid leaves the points exact.
    const Vec origin = {floor(sum.x / count + 0.5), floor(sum.y / count + 0.5), floor(sum.z / count + 0.5)};
    wend_vec3 points[WEND_MAX_CONVEX_POINTS];
    for (uint32_t i = 0; i < count; i++) {
        points[i] = vec_round(vec_sub(vec_from(convex->points[i]), origin));
    }
    if (!level_reserve_solid(level, count, convex->no_ground)) {
        return FAIL_MEMORY(error);
    }
    const Solid solid = {
        .origin = vec_round(origin), .id = convex->id, .point_count = count, .first_face = level->faces.count};
    status = wend__hull_add_faces(level, points, count, error);
    if (status == WEND_OK) {
        level_commit_solid(level, solid, points, convex->no_ground);
    }
    return status;
}

static wend_status mesh_corner(const wend_mesh* mesh, uint32_t corner, wend_vec3* out, wend_error* error) {
    uint32_t index = corner;
    if (mesh->indices16 != NULL) {
        index = mesh->indices16[corner];
    } else if (mesh->indices32 != NULL) {
        index = mesh->indices32[corner];
    }
    if (index >= mesh->vertex_count) {
        return FAIL(error, WEND_ERROR_INVALID, "a mesh's index %u is %u, but it has only %u vertices", corner, index,
                    mesh->vertex_count);
    }
    const size_t stride = mesh->vertex_stride != 0 ? mesh->vertex_stride : sizeof(wend_vec3);
    memcpy(out, (const uint8_t*)mesh->vertices + index * stride, sizeof *out);
    Vec p = vec_from(*out);
    const float* m = mesh->transform;
    if (m != NULL) {
        p = (Vec){m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12], m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
                  m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]};
    }
    const wend_status status = level_check_point(p, "a mesh's vertex", index, error);
    if (status == WEND_OK) {
        *out = vec_round(p);
    }
    return status;
}

static wend_status mesh_check(const wend_mesh* mesh, uint32_t corner_count, wend_error* error) {
    if (!RESERVED_IS_CLEAR(mesh, wend_mesh, error)) {
        return WEND_ERROR_INVALID;
    }
    if (mesh->indices16 != NULL && mesh->indices32 != NULL) {
        return FAIL(error, WEND_ERROR_INVALID, "a mesh has both 16-bit and 32-bit indices");
    }
    if (mesh->indices16 == NULL && mesh->indices32 == NULL && mesh->index_count != 0) {
        return FAIL(error, WEND_ERROR_INVALID, "a mesh has an index_count of %u, but no indices", mesh->index_count);
    }
    if (mesh->vertex_stride != 0 && mesh->vertex_stride < sizeof(wend_vec3)) {
        return FAIL(error, WEND_ERROR_INVALID, "a mesh's vertex_stride is %u; it counts bytes, so at least 12",
                    mesh->vertex_stride);
    }
    if (corner_count % 3 != 0) {
        return FAIL(error, WEND_ERROR_INVALID, "a mesh has %u corners, which is not three for each triangle",
                    corner_count);
    }
    return WEND_OK;
}

static bool triangle_has_area(const Triangle* triangle) {
    const Vec a = vec_from(triangle->corners[0]);
    const Vec normal =
        vec_cross(vec_sub(vec_from(triangle->corners[1]), a), vec_sub(vec_from(triangle->corners[2]), a));
    return vec_dot(normal, normal) > 1e-24;
}

wend_status wend_level_add_mesh(wend_level* level, const wend_mesh* mesh, wend_error* error) {
    if (level == NULL || mesh == NULL || (mesh->vertices == NULL && mesh->vertex_count != 0)) {
        return FAIL_NULL(error);
    }
    const bool indexed = mesh->indices16 != NULL || mesh->indices32 != NULL;
    const uint32_t corner_count = indexed ? mesh->index_count : mesh->vertex_count;
    wend_status status = mesh_check(mesh, corner_count, error);
    if (status != WEND_OK || (status = level_check_room(level, corner_count / 3, error)) != WEND_OK) {
        return status;
    }
    if (!ARRAY_RESERVE_MORE(&level->allocator, level->triangles, corner_count / 3) ||
        (mesh->no_ground && !ARRAY_RESERVE_MORE(&level->allocator, level->no_ground_triangles, 2))) {
        return FAIL_MEMORY(error);
    }
    uint32_t end = level->triangles.count;
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        Triangle* triangle = &level->triangles.items[end];
        triangle->id = mesh->id;
        status = mesh_corner(mesh, corner, &triangle->corners[corner % 3], error);
        if (status != WEND_OK) {
            return status;
        }
        end += corner % 3 == 2 && triangle_has_area(triangle);
    }
    if (mesh->no_ground && end > level->triangles.count) {
        wend__marks_add(&level->no_ground_triangles, level->triangles.count, end);
    }
    while (level->triangles.count < end) {
        wend__level_grow_bounds(level, level->triangles.count++);
    }
    return WEND_OK;
}
