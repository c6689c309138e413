// The primitives of a glTF's meshes, in the pose that the file gives them: morphed, skinned and instanced.
#include "level_file/gltf/draco.h"
#include "level_file/gltf/gltf.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// The values are glTF's.
typedef enum DrawMode {
    DRAW_POINTS,
    DRAW_LINES,
    DRAW_LINE_LOOP,
    DRAW_LINE_STRIP,
    DRAW_TRIANGLES,
    DRAW_TRIANGLE_STRIP,
    DRAW_TRIANGLE_FAN,
} DrawMode;

enum {
    JOINT_SETS = 2 // Of four joints each.
};

// One primitive of a node's mesh.
typedef struct Primitive {
    Gltf* gltf;
    uint32_t object;
    const json_t* node;
    const json_t* json;
    const json_t* weights; // Of the morph targets.
    DrawMode mode;
    Accessor positions, indices;
    Accessor skin[2 * JOINT_SETS]; // Joints and weights by turns.
    uint32_t corner_count;
    Transform* joints; // Null unless a skin moves the vertices.
    uint32_t joint_count;
} Primitive;

static const char* const SKIN_ATTRIBUTES[2 * JOINT_SETS] = {"JOINTS_0", "WEIGHTS_0", "JOINTS_1", "WEIGHTS_1"};

static LevelObject* primitive_object(const Primitive* primitive) {
    return wend__io_object(primitive->gltf->import->file, primitive->object);
}

static const json_t* primitive_attribute(const Primitive* primitive, const char* name) {
    return json_object_get(json_object_get(primitive->json, "attributes"), name);
}

static bool primitive_is_skinned(const Primitive* primitive, uint32_t attribute) {
    return json_object_get(primitive->node, "skin") != NULL &&
           primitive_attribute(primitive, SKIN_ATTRIBUTES[attribute / 2 * 2]) != NULL &&
           primitive_attribute(primitive, SKIN_ATTRIBUTES[attribute / 2 * 2 + 1]) != NULL;
}

// The weight of a morph target, or 0 if it moves no vertex.
static double target_weight(const Primitive* primitive, size_t target) {
    const json_t* moves =
        json_object_get(json_array_get(json_object_get(primitive->json, "targets"), target), "POSITION");
    return moves != NULL ? json_number_value(json_array_get(primitive->weights, target)) : 0;
}

static uint32_t count_active_targets(const Primitive* primitive) {
    uint32_t count = 0;
    for (size_t i = 0; i < json_array_size(primitive->weights); i++) {
        count += target_weight(primitive, i) != 0;
    }
    return count;
}

static uint32_t declared_count(Gltf* gltf, const json_t* number) {
    return number != NULL ? wend__io_gltf_whole(gltf, wend__io_gltf_item(gltf, "accessors", number), "count", 0) : 0;
}

static Accessor native_accessor(const void* data, uint32_t count, uint32_t width, ComponentType type) {
    return (Accessor){
        .data = data, .stride = sizeof(float) * width, .count = count, .width = width, .type = type, .is_native = true};
}

static void primitive_decode(Primitive* primitive, const json_t* draco) {
    Gltf* gltf = primitive->gltf;
    const json_t* ids = json_object_get(draco, "attributes");
    const Bytes bytes = wend__io_gltf_view(gltf, json_object_get(draco, "bufferView"));
    DracoAttribute attributes[1 + 2 * JOINT_SETS] = {{wend__io_gltf_whole(gltf, ids, "POSITION", 0), 3, NULL}};
    uint32_t skin_count = 0;
    for (; skin_count < 2 * JOINT_SETS && primitive_is_skinned(primitive, skin_count); skin_count++) {
        attributes[1 + skin_count] =
            (DracoAttribute){wend__io_gltf_whole(gltf, ids, SKIN_ATTRIBUTES[skin_count], 0), 4, NULL};
    }
    DracoMesh mesh = {0};
    const wend_status status =
        gltf->status != WEND_OK
            ? gltf->status
            : wend__io_decode_draco(&gltf->import->scratch, bytes.data, bytes.size, attributes, 1 + skin_count, &mesh);
    if (status != WEND_OK) {
        wend__io_gltf_fail(gltf, status, "the Draco compression of '%s' %s", primitive_object(primitive)->name,
                           status == WEND_ERROR_MEMORY ? "runs out of memory" : "is damaged");
        return;
    }
    primitive->mode = DRAW_TRIANGLES;
    primitive->positions = native_accessor(attributes[0].values, mesh.vertex_count, 3, COMPONENT_FLOAT);
    primitive->indices = native_accessor(mesh.indices, mesh.index_count, 1, COMPONENT_UINT32);
    for (uint32_t i = 0; i < skin_count; i++) {
        primitive->skin[i] = native_accessor(attributes[1 + i].values, mesh.vertex_count, 4, COMPONENT_FLOAT);
    }
}

// An accessor that has an item for each vertex.
static Accessor vertex_accessor(const Primitive* primitive, const json_t* number, uint32_t width) {
    const Accessor accessor = wend__io_gltf_accessor(primitive->gltf, number, width);
    if (accessor.count < primitive->positions.count) {
        wend__io_gltf_fail(primitive->gltf, WEND_ERROR_INVALID, "accessors[%u] has fewer items than '%s' has vertices",
                           gltf_index(number), primitive_object(primitive)->name);
    }
    return accessor;
}

static void primitive_open(Primitive* primitive) {
    Gltf* gltf = primitive->gltf;
    const json_t* draco = gltf_extension(primitive->json, "KHR_draco_mesh_compression");
    const json_t* indices = json_object_get(primitive->json, "indices");
    if (draco != NULL) {
        primitive_decode(primitive, draco);
    } else {
        primitive->positions = wend__io_gltf_accessor(gltf, primitive_attribute(primitive, "POSITION"), 3);
        primitive->indices = indices != NULL ? wend__io_gltf_accessor(gltf, indices, 1) : (Accessor){0};
        for (uint32_t i = 0; i < 2 * JOINT_SETS && primitive_is_skinned(primitive, i); i++) {
            primitive->skin[i] = vertex_accessor(primitive, primitive_attribute(primitive, SKIN_ATTRIBUTES[i]), 4);
        }
    }
    primitive->corner_count = primitive->indices.width != 0 ? primitive->indices.count : primitive->positions.count;
}

static bool transforms_agree(const Transform* a, const Transform* b) {
    bool agree = true;
    for (int i = 0; i < 12; i++) {
        agree &= fabs(a->rows[i / 4][i % 4] - b->rows[i / 4][i % 4]) <= 1e-4;
    }
    return agree;
}

// A skin in its bind pose leaves the mesh where its node puts it, to the bit.
static void primitive_pose_joints(Primitive* primitive) {
    Gltf* gltf = primitive->gltf;
    const json_t* skin = wend__io_gltf_item(gltf, "skins", json_object_get(primitive->node, "skin"));
    const json_t* joints = json_object_get(skin, "joints");
    const json_t* matrices = json_object_get(skin, "inverseBindMatrices");
    const Accessor inverses = matrices != NULL ? wend__io_gltf_accessor(gltf, matrices, 16) : (Accessor){0};
    primitive->joint_count = (uint32_t)json_array_size(joints);
    Transform* poses = wend__io_gltf_take(gltf, primitive->joint_count, sizeof *poses);
    bool moves = false;
    for (uint32_t i = 0;
         i < primitive->joint_count && wend__io_gltf_item(gltf, "nodes", json_array_get(joints, i)) != NULL; i++) {
        const LevelObject* joint =
            wend__io_object(gltf->import->file, gltf->node_objects[gltf_index(json_array_get(joints, i))] - 1);
        Transform inverse = transform_identity();
        for (uint32_t k = 0; k < 12 && i < inverses.count; k++) {
            inverse.rows[k % 3][k / 3] = wend__io_accessor_get(&inverses, i, k / 3 * 4 + k % 3);
        }
        const Transform* own = &primitive_object(primitive)->to_file;
        poses[i] = joint != NULL ? transform_combine(&joint->to_file, &inverse) : *own;
        moves |= !transforms_agree(&poses[i], own);
    }
    primitive->joints = moves ? poses : NULL;
}

static void skin_point(const Primitive* primitive, uint32_t vertex, double point[3]) {
    double sum[3] = {0};
    double total = 0;
    for (uint32_t i = 0; i < 4 * JOINT_SETS && primitive->skin[i / 4 * 2].width != 0; i++) {
        const double joint = wend__io_accessor_get(&primitive->skin[i / 4 * 2], vertex, i % 4);
        const double weight = wend__io_accessor_get(&primitive->skin[i / 4 * 2 + 1], vertex, i % 4);
        if (weight != 0 && !(joint >= 0 && joint < primitive->joint_count)) {
            wend__io_gltf_fail(primitive->gltf, WEND_ERROR_INVALID,
                               "a vertex of '%s' uses joint %g, but its skin has only %u",
                               primitive_object(primitive)->name, joint, primitive->joint_count);
        } else if (weight != 0) {
            double moved[3];
            transform_point(&primitive->joints[(uint32_t)joint], point, moved);
            for (int k = 0; k < 3; k++) {
                sum[k] += weight * moved[k];
            }
            total += weight;
        }
    }
    for (int k = 0; k < 3 && total != 0; k++) {
        point[k] = sum[k] / total;
    }
}

// Three coordinates for each vertex, after morphing and skinning. Null on failure.
static double* primitive_pose(Primitive* primitive) {
    const uint32_t count = primitive->positions.count;
    double* points = wend__io_gltf_take(primitive->gltf, count, sizeof(double[3]));
    if (points == NULL) {
        return NULL;
    }
    for (uint32_t i = 0; i < 3 * count; i++) {
        points[i] = wend__io_accessor_get(&primitive->positions, i / 3, i % 3);
    }
    for (size_t target = 0; target < json_array_size(primitive->weights); target++) {
        const double weight = target_weight(primitive, target);
        const json_t* moves = json_array_get(json_object_get(primitive->json, "targets"), target);
        const Accessor offsets =
            weight != 0 ? vertex_accessor(primitive, json_object_get(moves, "POSITION"), 3) : (Accessor){0};
        for (uint32_t i = 0; weight != 0 && primitive->gltf->status == WEND_OK && i < 3 * count; i++) {
            points[i] += weight * wend__io_accessor_get(&offsets, i / 3, i % 3);
        }
    }
    if (primitive->skin[0].width != 0) {
        primitive_pose_joints(primitive);
    }
    for (uint32_t i = 0; primitive->joints != NULL && i < count && primitive->gltf->status == WEND_OK; i++) {
        skin_point(primitive, i, points + 3 * (size_t)i);
    }
    return primitive->gltf->status == WEND_OK ? points : NULL;
}

static uint32_t primitive_corner(const Primitive* primitive, uint32_t corner) {
    const double index = primitive->indices.width != 0 ? wend__io_accessor_get(&primitive->indices, corner, 0) : corner;
    if (!(index >= 0 && index < primitive->positions.count)) {
        wend__io_gltf_fail(primitive->gltf, WEND_ERROR_INVALID,
                           "a face of '%s' uses vertex %.0f, but its mesh has only %u",
                           primitive_object(primitive)->name, index, primitive->positions.count);
        return 0;
    }
    return (uint32_t)index;
}

static void primitive_list_triangles(const Primitive* primitive, PlacedMesh* mesh) {
    const uint32_t corners = primitive->corner_count;
    const uint32_t count = primitive->mode == DRAW_TRIANGLES ? corners / 3 : corners > 2 ? corners - 2 : 0;
    uint32_t* indices = wend__io_take(&primitive->gltf->import->file->arena, count, sizeof(uint32_t[3]));
    if (indices == NULL) {
        primitive->gltf->status = FAIL_MEMORY(primitive->gltf->import->error);
        return;
    }
    mesh->indices = indices;
    mesh->index_count = 3 * count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t modes[3][3] = {
            {3 * i, 3 * i + 1, 3 * i + 2}, {i + i % 2, i + 1 - i % 2, i + 2}, {0, i + 1, i + 2}};
        for (int k = 0; k < 3; k++) {
            *indices++ = primitive_corner(primitive, modes[primitive->mode - DRAW_TRIANGLES][k]);
        }
    }
}

static void primitive_add_edges(const Primitive* primitive, const double* points, const Transform* to_file) {
    const uint32_t count = primitive->corner_count;
    for (uint32_t i = 0; i + (primitive->mode != DRAW_LINE_LOOP) < count; i += primitive->mode == DRAW_LINES ? 2 : 1) {
        const uint32_t corners[] = {primitive_corner(primitive, i), primitive_corner(primitive, (i + 1) % count)};
        if (primitive->gltf->status != WEND_OK) {
            return;
        }
        double ends[2][3];
        transform_point(to_file, points + 3 * (size_t)corners[0], ends[0]);
        transform_point(to_file, points + 3 * (size_t)corners[1], ends[1]);
        wend__io_add_edge(primitive->gltf->import, primitive_object(primitive), ends[0], ends[1]);
    }
}

static void primitive_place(const Primitive* primitive, PlacedMesh mesh, const double* points,
                            const Transform* to_file) {
    Gltf* gltf = primitive->gltf;
    wend_vec3* vertices = wend__io_take(&gltf->import->file->arena, mesh.vertex_count, sizeof *vertices);
    gltf->status = vertices != NULL ? WEND_OK : FAIL_MEMORY(gltf->import->error);
    for (uint32_t i = 0; i < mesh.vertex_count && gltf->status == WEND_OK; i++) {
        double point[3];
        transform_point(to_file, points + 3 * (size_t)i, point);
        gltf->status = wend__io_place_point(gltf->import, point, mesh.name, &vertices[i]);
    }
    mesh.vertices = vertices;
    gltf->status = gltf->status == WEND_OK ? wend__io_add_mesh(gltf->import, mesh) : gltf->status;
}

// The copies of a node's mesh that the GPU is to draw. A node without any has one, which stays where it is.
typedef struct Instances {
    Accessor parts[3]; // Translations, rotations and scales. Any may be absent.
    uint32_t count;
} Instances;

static Instances read_instances(Gltf* gltf, const json_t* node) {
    static const char* const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const json_t* attributes = json_object_get(gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    Instances instances = {.count = UINT32_MAX};
    for (int i = 0; i < 3; i++) {
        if (json_object_get(attributes, names[i]) != NULL) {
            instances.parts[i] = wend__io_gltf_accessor(gltf, json_object_get(attributes, names[i]), i == 1 ? 4 : 3);
            instances.count = instances.parts[i].count < instances.count ? instances.parts[i].count : instances.count;
        }
    }
    instances.count = instances.count != UINT32_MAX ? instances.count : 1;
    return instances;
}

static Transform instance_transform(const Primitive* primitive, const Instances* instances, uint32_t index) {
    float parts[3][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    for (int i = 0; i < 3; i++) {
        for (uint32_t k = 0; k < instances->parts[i].width; k++) {
            parts[i][k] = (float)wend__io_accessor_get(&instances->parts[i], index, k);
        }
    }
    const Transform local = wend__io_transform_compose(parts[0], parts[1], parts[2]);
    return primitive->joints != NULL ? local : transform_combine(&primitive_object(primitive)->to_file, &local);
}

static bool primitive_is_see_through(const Primitive* primitive) {
    const json_t* number = json_object_get(primitive->json, "material");
    const double index = json_is_number(number) ? json_number_value(number) : -1;
    const json_t* materials = json_object_get(primitive->gltf->root, "materials");
    const json_t* material = index >= 0 && index < UINT32_MAX ? json_array_get(materials, (size_t)index) : NULL;
    const char* mode = json_string_value(json_object_get(material, "alphaMode"));
    return mode != NULL && strcmp(mode, "OPAQUE") != 0;
}

static void primitive_add(Primitive* primitive, const Instances* instances) {
    primitive_open(primitive);
    const double* points = primitive_pose(primitive);
    PlacedMesh mesh = {.name = primitive_object(primitive)->name,
                       .object = primitive->object,
                       .vertex_count = primitive->positions.count,
                       .is_see_through = primitive_is_see_through(primitive)};
    if (points != NULL && primitive->mode >= DRAW_TRIANGLES) {
        primitive_list_triangles(primitive, &mesh);
    }
    for (uint32_t i = 0; i < instances->count && points != NULL && primitive->gltf->status == WEND_OK; i++) {
        const Transform to_file = instance_transform(primitive, instances, i);
        if (primitive->mode < DRAW_TRIANGLES) {
            primitive_add_edges(primitive, points, &to_file);
        } else if (mesh.index_count > 0) {
            primitive_place(primitive, mesh, points, &to_file);
        }
    }
}

// Vertices that no face uses are copied too, and each morph target is a pass over them.
static void primitive_count(const Primitive* primitive, const Instances* instances) {
    Gltf* gltf = primitive->gltf;
    const double vertices = declared_count(gltf, primitive_attribute(primitive, "POSITION"));
    const double corners = fmax(vertices, declared_count(gltf, json_object_get(primitive->json, "indices")));
    const double triangles = primitive->mode == DRAW_TRIANGLES ? ceil(corners / 3) : corners;
    const double work = fmax(triangles, 1) * fmax(instances->count, 1) + vertices / 3 * count_active_targets(primitive);
    if (gltf->status == WEND_OK) {
        gltf->status = wend__io_count_triangles(gltf->import, (uint64_t)fmin(work, UINT32_MAX));
    }
}

// A mesh of several materials answers to its name, and each primitive to NAME-0, NAME-1 and so on.
static bool is_primitive_excluded(LevelImport* import, const json_t* mesh, uint32_t index, size_t primitive) {
    char name[1024];
    const char* own = json_string_value(json_object_get(mesh, "name"));
    const int length = own != NULL && own[0] != '\0' ? snprintf(name, sizeof name, "%.1000s", own)
                                                     : snprintf(name, sizeof name, "meshes[%u]", index);
    const bool is_excluded = wend__io_is_excluded(import, name, (size_t)length);
    (void)snprintf(name + length, sizeof name - (size_t)length, "-%u", (uint32_t)primitive);
    return (json_array_size(json_object_get(mesh, "primitives")) > 1 &&
            wend__io_is_excluded(import, name, strlen(name))) ||
           is_excluded;
}

void wend__io_gltf_visit_mesh(Gltf* gltf, uint32_t object, const json_t* node, bool only_counts) {
    const json_t* number = json_object_get(node, "mesh");
    const json_t* mesh = number != NULL ? wend__io_gltf_item(gltf, "meshes", number) : NULL;
    const json_t* primitives = json_object_get(mesh, "primitives");
    const json_t* weights = json_object_get(json_object_get(node, "weights") != NULL ? node : mesh, "weights");
    for (size_t i = 0; i < json_array_size(primitives) && gltf->status == WEND_OK; i++) {
        Primitive primitive = {
            .gltf = gltf, .object = object, .node = node, .json = json_array_get(primitives, i), .weights = weights};
        const uint32_t mode = wend__io_gltf_whole(gltf, primitive.json, "mode", DRAW_TRIANGLES);
        if (mode > DRAW_TRIANGLE_FAN) {
            wend__io_gltf_fail(gltf, WEND_ERROR_INVALID, "meshes[%u] has the unknown mode %u", gltf_index(number),
                               mode);
            return;
        }
        primitive.mode = (DrawMode)mode;
        const LevelObject* own = primitive_object(&primitive);
        const bool is_wanted = mode >= DRAW_TRIANGLES ? wend__io_wants_shapes(gltf->import->file, own)
                                                      : mode != DRAW_POINTS && !own->is_excluded;
        if (is_primitive_excluded(gltf->import, mesh, gltf_index(number), i) || !is_wanted ||
            primitive_attribute(&primitive, "POSITION") == NULL) {
            continue;
        }
        const Instances instances = read_instances(gltf, node);
        if (only_counts) {
            primitive_count(&primitive, &instances);
        } else {
            primitive_add(&primitive, &instances);
        }
    }
}
