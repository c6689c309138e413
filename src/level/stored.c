#include "level/stored.h"

enum {
    TRIANGLE_BYTES = 40,
    LEAST_SOLID_BYTES = 67
};

// Set in the stored count of solids if marks follow them. So a level without marks is stored as in version 1.
#define HAS_MARKS 0x80000000U

static void solid_write(const Shape* shape, Writer* writer) {
    wend__write_vec3(writer, vec_round(shape->origin));
    write_unsigned(writer, shape->id, 4);
    write_unsigned(writer, shape->point_count, 1);
    for (uint32_t i = 0; i < shape->point_count; i++) {
        wend__write_vec3(writer, shape->points[i]);
    }
    write_unsigned(writer, shape->face_count, 2);
    for (uint32_t f = 0; f < shape->face_count; f++) {
        const Face* face = &shape->faces[f];
        wend__write_double(writer, face->normal.x);
        wend__write_double(writer, face->normal.y);
        wend__write_double(writer, face->normal.z);
        wend__write_double(writer, face->offset);
        write_unsigned(writer, face->corner_count, 1);
        for (uint32_t i = 0; i < face->corner_count; i++) {
            write_unsigned(writer, shape->corners[face->first_corner + i], 1);
        }
    }
}

void wend__level_write_solids(const wend_level* level, Writer* writer) {
    const bool has_marks = level->no_ground_triangles.count + level->no_ground_solids.count > 0;
    write_unsigned(writer, level->solids.count | (has_marks ? HAS_MARKS : 0), 4);
    for (uint32_t i = 0; i < level->solids.count; i++) {
        const Shape shape = level_shape(level, i | SHAPE_SOLID);
        solid_write(&shape, writer);
    }
    if (has_marks) {
        wend__marks_write(&level->no_ground_triangles, writer);
        wend__marks_write(&level->no_ground_solids, writer);
    }
}

void wend__level_write(const wend_level* level, Writer* writer) {
    write_unsigned(writer, level->triangles.count, 4);
    for (uint32_t t = 0; t < level->triangles.count; t++) {
        for (uint32_t i = 0; i < 3; i++) {
            wend__write_vec3(writer, level->triangles.items[t].corners[i]);
        }
        write_unsigned(writer, level->triangles.items[t].id, 4);
    }
    wend__level_write_solids(level, writer);
}

uint64_t wend__level_fingerprint(const wend_level* level) {
    Writer writer = {0};
    wend__level_write(level, &writer);
    return writer.hash;
}

static bool face_read(wend_level* level, Reader* reader, uint32_t point_count) {
    Face face = {.first_corner = level->corners.count};
    face.normal.x = wend__read_double(reader, 1.001);
    face.normal.y = wend__read_double(reader, 1.001);
    face.normal.z = wend__read_double(reader, 1.001);
    face.offset = wend__read_double(reader, 8.0 * WEND_MAX_COORDINATE);
    face.corner_count = wend__read_at_most(reader, 1, point_count);
    wend__read_require(reader, face.corner_count > 0 && fabs(vec_length(face.normal) - 1) < 1e-6,
                       "a face is malformed");
    for (uint32_t i = 0; i < face.corner_count; i++) {
        if (!ARRAY_PUSH(&level->allocator, level->corners, (uint8_t)wend__read_at_most(reader, 1, point_count - 1))) {
            return false;
        }
    }
    return ARRAY_PUSH(&level->allocator, level->faces, face);
}

static bool solid_read(wend_level* level, Reader* reader) {
    Solid solid = {.first_point = level->points.count, .first_face = level->faces.count};
    solid.origin = wend__read_vec3(reader, WEND_MAX_COORDINATE);
    solid.id = (uint32_t)wend__read_unsigned(reader, 4);
    solid.point_count = (uint32_t)wend__read_unsigned(reader, 1);
    for (uint32_t i = 0; i < solid.point_count; i++) {
        const wend_vec3 point = wend__read_vec3(reader, 2 * WEND_MAX_COORDINATE);
        wend__read_require(reader,
                           vec_within(vec_add(vec_from(solid.origin), vec_from(point)), WEND_MAX_COORDINATE + 1),
                           "a solid is out of range");
        if (!ARRAY_PUSH(&level->allocator, level->points, point)) {
            return false;
        }
    }
    solid.face_count = (uint32_t)wend__read_unsigned(reader, 2);
    wend__read_require(reader, solid.point_count >= 4 && solid.face_count >= 4, "a solid is malformed");
    for (uint32_t i = 0; i < solid.face_count && reader->fault == NULL; i++) {
        if (!face_read(level, reader, solid.point_count)) {
            return false;
        }
    }
    if (reader->fault == NULL) {
        level->solids.items[level->solids.count++] = solid;
        wend__level_grow_bounds(level, (level->solids.count - 1) | SHAPE_SOLID);
    }
    return true;
}

bool wend__level_read(wend_level* level, Reader* reader) {
    WEND_ASSERT(level->triangles.count == 0 && level->solids.count == 0);
    const uint32_t triangle_count = wend__read_count(reader, TRIANGLE_BYTES, WEND_MAX_LEVEL_SHAPES);
    if (!ARRAY_RESIZE(&level->allocator, level->triangles, triangle_count)) {
        return false;
    }
    while (level->triangles.count < triangle_count) {
        Triangle* triangle = &level->triangles.items[level->triangles.count];
        for (uint32_t i = 0; i < 3; i++) {
            triangle->corners[i] = wend__read_vec3(reader, WEND_MAX_COORDINATE);
        }
        triangle->id = (uint32_t)wend__read_unsigned(reader, 4);
        wend__level_grow_bounds(level, level->triangles.count++);
    }
    return wend__level_read_solids(level, reader);
}

bool wend__level_read_solids(wend_level* level, Reader* reader) {
    const uint32_t stored = (uint32_t)wend__read_unsigned(reader, 4);
    const bool has_marks = (stored & HAS_MARKS) != 0;
    const uint32_t solid_count = has_marks ? stored & ~HAS_MARKS : stored;
    if (!wend__read_require(reader,
                            solid_count <= WEND_MAX_LEVEL_SHAPES - level->triangles.count &&
                                solid_count <= (reader->size - reader->offset) / LEAST_SOLID_BYTES,
                            "there are too many solids")) {
        return true;
    }
    bool ok = ARRAY_RESIZE(&level->allocator, level->solids, solid_count);
    for (uint32_t i = 0; i < solid_count && ok && reader->fault == NULL; i++) {
        ok = solid_read(level, reader);
    }
    return ok && (!has_marks ||
                  (wend__marks_read(&level->no_ground_triangles, level->triangles.count, &level->allocator, reader) &&
                   wend__marks_read(&level->no_ground_solids, level->solids.count, &level->allocator, reader)));
}
