// The packed layout of a built level; see stored.h.
#include "level/stored.h"

enum {
    RECENT_CORNER_BITS = 12,
    LEAST_PACKED_TRIANGLE_BYTES = 4, // with its leaf in the BVH
};

static wend_vec3* level_corner(const wend_level* level, uint32_t index) {
    return &level->triangles.items[index / 3].corners[index % 3];
}

// A small table remembers the last corner that had each hash, so saving needs no memory. A corner that the table has
// forgotten is just written again.
static void corners_write(const wend_level* level, Writer* writer) {
    uint32_t recent[1U << RECENT_CORNER_BITS] = {0};
    for (uint32_t i = 0; i < 3 * level->triangles.count; i++) {
        uint32_t bits[3];
        uint32_t earlier_bits[3];
        memcpy(bits, level_corner(level, i), sizeof bits);
        uint64_t hash = 0;
        for (uint32_t k = 0; k < 3; k++) {
            hash = hash_mix(hash, bits[k]);
        }
        uint32_t* earlier = &recent[hash >> (64U - RECENT_CORNER_BITS)];
        memcpy(earlier_bits, level_corner(level, *earlier), sizeof bits);
        const uint32_t back = memcmp(bits, earlier_bits, sizeof bits) == 0 ? i - *earlier : 0;
        wend__write_varint(writer, back);
        if (back == 0) {
            wend__write_vec3(writer, *level_corner(level, i));
        }
        *earlier = i;
    }
}

static void corners_read(wend_level* level, Reader* reader) {
    for (uint32_t i = 0; i < 3 * level->triangles.count; i++) {
        const uint32_t back = read_varint(reader, i);
        *level_corner(level, i) =
            back == 0 ? wend__read_vec3(reader, WEND_MAX_COORDINATE) : *level_corner(level, i - back);
    }
}

static void ids_write(const wend_level* level, Writer* writer) {
    const Triangle* triangles = level->triangles.items;
    for (uint32_t first = 0, end = 0; first < level->triangles.count; first = end) {
        while (end < level->triangles.count && triangles[end].id == triangles[first].id) {
            end++;
        }
        wend__write_varint(writer, end - first - 1);
        wend__write_varint(writer, triangles[first].id);
    }
}

static void ids_read(wend_level* level, Reader* reader) {
    for (uint32_t i = 0; i < level->triangles.count;) {
        const uint32_t end = i + 1 + read_varint(reader, level->triangles.count - i - 1);
        const uint32_t id = read_varint(reader, UINT32_MAX);
        for (; i < end; i++) {
            level->triangles.items[i].id = id;
        }
    }
}

static void tree_write(const wend_level* level, Writer* writer) {
    uint32_t last = 0;
    for (uint32_t i = 0; i < level->bvh.count; i++) {
        const BvhNode* node = &level->bvh.items[i];
        uint32_t code = 0;
        if (node->end == i + 1) {
            const uint32_t number =
                (node->item & SHAPE_SOLID) != 0 ? level->triangles.count + (node->item & ~SHAPE_SOLID) : node->item;
            code = number >= last ? 2 * (number - last) + 1 : 2 * (last - number);
            last = number;
        }
        wend__write_varint(writer, code);
    }
}

// Fills in the leaves, and leaves `end` at 0 in the other nodes. `seen` has a clear flag for each shape.
static void tree_read_leaves(wend_level* level, bool* seen, Reader* reader) {
    const uint32_t triangles = level->triangles.count;
    const uint32_t shapes = triangles + level->solids.count;
    uint32_t number = 0;
    for (uint32_t i = 0; i < level->bvh.count; i++) {
        BvhNode* node = &level->bvh.items[i];
        const uint32_t code = read_varint(reader, 2 * shapes);
        node->end = node->item = 0;
        if (code == 0) {
            continue;
        }
        number = code % 2 != 0 ? number + code / 2 : number - code / 2;
        if (!wend__read_require(reader, number < shapes && !seen[number], "the level's tree has a wrong shape")) {
            return;
        }
        seen[number] = true;
        node->end = i + 1;
        node->item = number < triangles ? number : (number - triangles) | SHAPE_SOLID;
        const Shape shape = level_own_shape(level, node->item);
        node->bounds = wend__shape_bounds(&shape);
    }
}

// Only the tree's form is stored. Its boxes come from the shapes, so any tree that holds each shape once is right.
static bool tree_read(wend_level* level, Reader* reader) {
    const uint32_t shapes = level->triangles.count + level->solids.count;
    if (shapes == 0 || reader->fault != NULL) {
        return true;
    }
    bool* seen = wend__allocate_zeroed(&level->allocator, shapes * sizeof *seen);
    const bool ok = seen != NULL && ARRAY_RESIZE(&level->allocator, level->bvh, 2 * shapes - 1);
    if (ok) {
        level->bvh.count = level->bvh.capacity;
        tree_read_leaves(level, seen, reader);
        if (reader->fault == NULL &&
            wend__read_require(reader, wend__bvh_join_leaves(&level->bvh), "the level's tree is malformed")) {
            level->bounds = level->bvh.items[0].bounds;
        }
    }
    wend__release(&level->allocator, seen, shapes * sizeof *seen);
    return ok;
}

void wend__level_write_packed(const wend_level* level, Writer* writer) {
    WEND_ASSERT(level->built);
    write_unsigned(writer, level->triangles.count, 4);
    corners_write(level, writer);
    ids_write(level, writer);
    wend__level_write_solids(level, writer);
    tree_write(level, writer);
}

bool wend__level_read_packed(wend_level* level, Reader* reader) {
    WEND_ASSERT(level->triangles.count == 0 && level->solids.count == 0);
    const uint32_t count = wend__read_count(reader, LEAST_PACKED_TRIANGLE_BYTES, WEND_MAX_LEVEL_SHAPES);
    if (!ARRAY_RESIZE(&level->allocator, level->triangles, count)) {
        return false;
    }
    level->triangles.count = count;
    corners_read(level, reader);
    ids_read(level, reader);
    if (!wend__level_read_solids(level, reader) || !tree_read(level, reader) || !wend__level_index_ids(level)) {
        return false;
    }
    level->built = reader->fault == NULL;
    level->fingerprint = level->built ? wend__level_fingerprint(level) : 0;
    return true;
}
