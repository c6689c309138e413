// Finding the edges at which two triangles of the ground meet. Most edges of a mesh are such, and later stages can
// pass over them: none is a drop, and few are much of a crease.
#include "bake/field.h"

#include <string.h>

// The ends of a triangle's edge, in the order in which its surface runs.
static void triangle_edge(const Field* field, uint32_t key, Vec ends[2]) {
    const Surface* surface = &field->surfaces.items[key / 4];
    for (uint32_t i = 0; i < 2; i++) {
        const Vec2 at = field->surface_corners.items[surface->first_corner + (key % 4 + i) % 3];
        ends[i] = (Vec){at.x, surface_height(surface, at), at.z};
    }
}

// How a triangle lies beside one of its edges, in cells.
typedef struct Flank {
    double width;  // from the edge to the third corner
    double narrow; // within this distance of the edge's ends, another edge may be in the same cell
} Flank;

static Flank triangle_flank(const Field* field, uint32_t key, double length) {
    const Vec2* corners = field->surface_corners.items + field->surfaces.items[key / 4].first_corner;
    const Vec2 third = corners[(key % 4 + 2) % 3];
    const Vec2 sides[2] = {vec2_sub(corners[key % 4], third), vec2_sub(corners[(key % 4 + 1) % 3], third)};
    const double width = max_d(vec2_cross(sides[0], sides[1]) / length, 1e-9);
    const double longest = sqrt(max_d(vec2_dot(sides[0], sides[0]), vec2_dot(sides[1], sides[1])));
    return (Flank){width, 2 * HALF_DIAGONAL * longest / width};
}

// Cells are fitted to a joined edge once, and only where their corners do not show it: near its ends, unless the crease
// is too slight to matter. A line across a cell misses a crease by at most a quarter of the bend times the line's
// length, and where triangles are narrower than a cell, several creases add up.
static void triangles_join(Field* field, uint32_t key, uint32_t other_key, double length) {
    Surface* own = &field->surfaces.items[key / 4];
    Surface* other = &field->surfaces.items[other_key / 4];
    own->joined |= (uint8_t)(1U << key % 4);
    other->joined |= (uint8_t)(1U << other_key % 4);
    own->plain[key % 4] = other->plain[other_key % 4] = UINT8_MAX;
    const double misfit = vec2_distance(own->gradient, other->gradient) * HALF_DIAGONAL / 2;
    if (misfit == 0 || length == 0) {
        return;
    }
    const Flank flanks[2] = {triangle_flank(field, key, length), triangle_flank(field, other_key, length)};
    if (misfit > field_bump_leeway(field) * min_d(min_d(flanks[0].width, flanks[1].width), 1)) {
        const double share = 1 - 2 * max_d(flanks[0].narrow, flanks[1].narrow) / length;
        *(surface_slopes(own) ? &own->plain[key % 4] : &other->plain[other_key % 4]) =
            (uint8_t)(max_d(share, 0) * (UINT8_MAX - 1));
    }
}

// If the hash table has an edge that runs back along this one, marks both as joined. Otherwise adds this edge to it.
static void triangle_edge_join(Field* field, uint32_t key, uint32_t mask) {
    Vec own[2];
    triangle_edge(field, key, own);
    const uint32_t hash = (uint32_t)(int64_t)((own[0].x + own[1].x) * 4099 + (own[0].z + own[1].z) * 65599);
    uint32_t slot = hash * 0x9E3779B1U >> 8U;
    for (; field->rim_table.items[slot & mask] != NO_INDEX; slot++) {
        const uint32_t other_key = field->rim_table.items[slot & mask];
        Vec other[2];
        triangle_edge(field, other_key, other);
        const double skin = field->grid->metrics.skin;
        if (vec2_equal(vec2_xz(own[0]), vec2_xz(other[1])) && vec2_equal(vec2_xz(own[1]), vec2_xz(other[0])) &&
            fabs(own[0].y - other[1].y) < skin && fabs(own[1].y - other[0].y) < skin) {
            triangles_join(field, key, other_key, vec2_distance(vec2_xz(own[0]), vec2_xz(own[1])));
            return;
        }
    }
    field->rim_table.items[slot & mask] = key;
}

bool wend__field_find_joins(Field* field) {
    uint64_t size = 16;
    while (size < 6 * (uint64_t)field->surfaces.count) {
        size *= 2;
    }
    if (!ARRAY_RESERVE(field->allocator, field->rim_table, size)) {
        return false;
    }
    memset(field->rim_table.items, 0xFF, (size_t)size * sizeof(uint32_t));
    for (uint32_t s = 0; s < field->surfaces.count; s++) {
        for (uint32_t i = 0;
             i < 3 && field->surfaces.items[s].supports && (field->surfaces.items[s].shape & SHAPE_SOLID) == 0; i++) {
            triangle_edge_join(field, 4 * s + i, (uint32_t)size - 1);
        }
    }
    return true;
}
