// A layer's outlines, or contours: traced along its cells, and then simplified.
//
// Simplifying only ever cuts off a convex corner that holds no other corner. So the result lies on proven cells, and
// no passage closes, however narrow.
#include "bake/vertex.h"

// Cells that an outline may move inward. A staircase of cells along a slanted wall needs the square root of 2.
#define OUTLINE_TOLERANCE 1.42

typedef struct CellSide {
    int32_t x, z;      // the cell
    Direction heading; // along the side, with the cell to the left
} CellSide;

static bool layer_has(const WorkingLayer* layer, int32_t x, int32_t z) {
    return (uint32_t)x < TILE_CELLS && (uint32_t)z < TILE_CELLS && (layer->rows[z] >> (uint32_t)x & 1U) != 0;
}

static uint16_t side_across(const Field* field, CellSide side) {
    const Direction outward = direction_turn(side.heading, 3);
    if ((uint32_t)(side.x + direction_x(outward)) >= TILE_CELLS ||
        (uint32_t)(side.z + direction_z(outward)) >= TILE_CELLS) {
        return ACROSS_OPEN;
    }
    const uint32_t beyond = field_neighbour(field, field->layer.samples[side.z][side.x], outward);
    return beyond != NO_INDEX && field->cells.items[beyond].state != CELL_BLOCKED ? ACROSS_OPEN : ACROSS_WALL;
}

// Turning left first keeps cells that touch only at a corner apart.
static CellSide side_next(const WorkingLayer* layer, CellSide side) {
    const Direction right = direction_turn(side.heading, 3);
    const int32_t x = side.x + direction_x(side.heading);
    const int32_t z = side.z + direction_z(side.heading);
    if (!layer_has(layer, x, z)) {
        return (CellSide){side.x, side.z, direction_turn(side.heading, 1)};
    }
    if (!layer_has(layer, x + direction_x(right), z + direction_z(right))) {
        return (CellSide){x, z, side.heading};
    }
    return (CellSide){x + direction_x(right), z + direction_z(right), right};
}

// Follows one outline from a side that heads east, and strikes such sides from `untraced`.
static bool outline_trace(Field* field, CellSide start, uint64_t* untraced) {
    const uint32_t first = field->vertices.count;
    CellSide side = start;
    uint16_t across = side_across(field, side);
    do {
        if (side.heading == EAST) {
            untraced[side.z] &= ~((uint64_t)1 << (uint32_t)side.x);
        }
        const CellSide next = side_next(&field->layer, side);
        const uint16_t next_across = side_across(field, next);
        if (next.heading != side.heading || next_across != across) {
            const Vertex vertex = {.x = (int16_t)(next.x + (next.heading == SOUTH || next.heading == WEST)),
                                   .z = (int16_t)(next.z + (next.heading == WEST || next.heading == NORTH)),
                                   .next = field->vertices.count + 1,
                                   .previous = field->vertices.count - 1,
                                   .twin = NO_INDEX,
                                   .across = next_across};
            if (!ARRAY_PUSH(field->allocator, field->vertices, vertex)) {
                return false;
            }
        }
        side = next;
        across = next_across;
    } while (side.x != start.x || side.z != start.z || side.heading != EAST);
    vertices_join(field->vertices.items, field->vertices.count - 1, first);
    return true;
}

// Whether every traced corner from `from` to `to`, removed or not, is near the straight line between them. A removed
// vertex keeps its place in the array, in which an outline runs in order from `first` up to `end`.
static bool chord_is_close(const Vertex* vertices, uint32_t first, uint32_t end, uint32_t from, uint32_t to) {
    const Vec2 a = vertex_xz(&vertices[from]);
    const Vec2 b = vertex_xz(&vertices[to]);
    for (uint32_t i = from + 1 < end ? from + 1 : first; i != to; i = i + 1 < end ? i + 1 : first) {
        const Vec2 point = vertex_xz(&vertices[i]);
        const Vec2 off = vec2_sub(point, vec2_lerp(a, b, vec2_project(a, b, point)));
        if (vec2_dot(off, off) > OUTLINE_TOLERANCE * OUTLINE_TOLERANCE) {
            return false;
        }
    }
    return true;
}

static bool ear_is_empty(const Field* field, const Vertex* a, const Vertex* b, const Vertex* c) {
    // By Pick's theorem a triangle of half a cell holds no whole point but its corners.
    for (uint32_t i = 0; i < field->vertices.count && vertex_side(a, b, c) > 1; i++) {
        const Vertex* vertex = &field->vertices.items[i];
        if (!vertex->removed && vertex_side(c, a, vertex) >= 0 && vertex_side(a, b, vertex) >= 0 &&
            vertex_side(b, c, vertex) >= 0 && !vertices_coincide(vertex, a) && !vertices_coincide(vertex, b) &&
            !vertices_coincide(vertex, c)) {
            return false;
        }
    }
    return true;
}

// `largest` bounds twice the area that may be cut off.
static bool outline_cut_corner(Field* field, uint32_t first, uint32_t end, uint32_t index, int32_t largest) {
    Vertex* vertices = field->vertices.items;
    Vertex* vertex = &vertices[index];
    const Vertex* before = &vertices[vertex->previous];
    const Vertex* after = &vertices[vertex->next];
    const int32_t turn = vertex_turn(vertices, vertex);
    if (vertex->removed || vertex->across != ACROSS_WALL || before->across != ACROSS_WALL || turn < 0 ||
        turn > largest || after->next == vertex->previous ||
        !chord_is_close(vertices, first, end, vertex->previous, vertex->next) ||
        !ear_is_empty(field, before, vertex, after)) {
        return false;
    }
    vertex->removed = true;
    vertices_join(vertices, vertex->previous, vertex->next);
    return true;
}

// Small corners go first, so that the true corners of a room outlast the staircases on either side.
static void outline_simplify(Field* field, uint32_t first, uint32_t end) {
    for (int32_t largest = 1; largest <= 4 * TILE_CELLS; largest *= 4) {
        for (bool changed = true; changed;) {
            changed = false;
            for (uint32_t i = first; i < end; i++) {
                changed |= outline_cut_corner(field, first, end, i, largest);
            }
        }
    }
}

// Drops the removed vertices from the array.
static void outlines_pack(Field* field) {
    Vertex* vertices = field->vertices.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < field->vertices.count; i++) {
        if (!vertices[i].removed) {
            vertices[count] = vertices[i];
            vertices[vertices[count].previous].next = count;
            vertices[vertices[count].next].previous = count;
            count++;
        }
    }
    field->vertices.count = count;
}

bool wend__layer_outline(Field* field) {
    const WorkingLayer* layer = &field->layer;
    uint64_t untraced[TILE_CELLS];
    for (uint32_t z = 0; z < TILE_CELLS; z++) {
        untraced[z] = layer->rows[z] & ~(z > 0 ? layer->rows[z - 1] : 0);
    }
    field->vertices.count = 0;
    field->pending.count = 0; // from here on, the index in `vertices` at which each outline ends
    for (int32_t z = layer->min.z; z < layer->max.z; z++) {
        for (int32_t x = layer->min.x; untraced[z] != 0; x++) {
            if ((untraced[z] >> (uint32_t)x & 1U) != 0 &&
                (!outline_trace(field, (CellSide){x, z, EAST}, untraced) ||
                 !ARRAY_PUSH(field->allocator, field->pending, field->vertices.count))) {
                return false;
            }
        }
    }
    for (uint32_t i = 0; i < field->pending.count; i++) {
        outline_simplify(field, i > 0 ? field->pending.items[i - 1] : 0, field->pending.items[i]);
    }
    outlines_pack(field);
    return true;
}
