// Tracing a layer's outlines, or contours, round the polygons of its cells.
//
// The trace goes round one cell's polygon: along a side's span, and by a chord to the next span. At a span that the
// cell shares with another of the layer it crosses over, and goes on round that cell.
#include "bake/clip.h"
#include "bake/regions/vertex.h"
#include "base/bits.h"

// The end of the span on one side of a cell, in the tile.
typedef struct TracePlace {
    int32_t x, z;
    Direction side;
} TracePlace;

// A side's span, narrowed to what the cell beyond it has too, if the two overlap.
typedef struct TracedSide {
    SideSpan span;
    uint16_t across; // ACROSS_WALL or ACROSS_OPEN
    bool is_shared;  // with a cell of the layer, so that it is no part of an outline
} TracedSide;

// A bit for each cell whose place on a side the trace has been at.
typedef struct Traced {
    uint64_t rows[DIRECTION_COUNT][TILE_CELLS];
} Traced;

static TracedSide side_find(const Field* field, TracePlace place) {
    const uint32_t own = field->layer.samples[place.z][place.x];
    const SideSpan span = cell_span(&field->cells.items[own], place.side);
    const Direction outward = direction_turn(place.side, 3);
    const int32_t x = place.x + direction_x(outward);
    const int32_t z = place.z + direction_z(outward);
    if (!rect_holds(field->window, x + field->apron, z + field->apron)) {
        return (TracedSide){span, ACROSS_OPEN, false};
    }
    const uint32_t beyond = field_neighbour(field, own, outward);
    if (beyond == NO_INDEX || field->cells.items[beyond].state == CELL_BLOCKED) {
        return (TracedSide){span, ACROSS_WALL, false};
    }
    const SideSpan other = cell_span(&field->cells.items[beyond], direction_turn(place.side, 2));
    const SideSpan both = {(int16_t)max_i(span.from, CELL_UNITS - other.to),
                           (int16_t)min_i(span.to, CELL_UNITS - other.from)};
    return span_is_empty(both) ? (TracedSide){span, ACROSS_WALL, false}
                               : (TracedSide){both, ACROSS_OPEN, (field->layer.rows[z] >> (uint32_t)x & 1U) != 0};
}

static Vertex place_vertex(TracePlace place, int32_t along, uint16_t across) {
    const GridPoint point = side_point(place.side, along);
    return (Vertex){.x = (int16_t)(place.x * CELL_UNITS + point.x),
                    .z = (int16_t)(place.z * CELL_UNITS + point.z),
                    .twin = NO_INDEX,
                    .across = across};
}

// Whether the edges before and after a vertex are one straight edge of one kind.
static bool vertex_is_needless(const Vertex* before, const Vertex* vertex, const Vertex* after) {
    return before->across == vertex->across && vertex_side(before, vertex, after) == 0;
}

// Adds the edge between two points to the outline that starts at `first`. Room must have been made.
static void outline_add_edge(Field* field, uint32_t first, Vertex from, const Vertex* to) {
    Vertex* vertices = field->vertices.items;
    const uint32_t count = field->vertices.count;
    if (!vertices_coincide(&from, to) && !(count > first && vertex_is_needless(&vertices[count - 1], &from, to))) {
        from.previous = count - 1;
        from.next = count + 1;
        vertices[field->vertices.count++] = from;
    }
}

// Whether an outline has no way out and holds less than a quarter of a cell. An outline round a hole is never that.
static bool outline_is_speck(const Field* field, uint32_t first) {
    const Vertex* vertices = field->vertices.items;
    int64_t twice_area = 0;
    for (uint32_t i = first; i < field->vertices.count; i++) {
        if (vertices[i].across != ACROSS_WALL) {
            return false;
        }
        twice_area += i > first ? vertex_side(&vertices[first], &vertices[i - 1], &vertices[i]) : 0;
    }
    return twice_area >= 0 && twice_area < CELL_UNITS * CELL_UNITS / 2;
}

// Closes the outline that starts at `first`, or drops a speck. The trace may also have gone round a corner that four
// cells share, and have no edge at all.
static bool outline_close(Field* field, uint32_t first) {
    Vertex* vertices = field->vertices.items;
    const uint32_t last = field->vertices.count - 1;
    if (outline_is_speck(field, first)) {
        field->vertices.count = first;
        return true;
    }
    WEND_ASSERT(field->vertices.count >= first + 3);
    vertices[first].removed = vertex_is_needless(&vertices[last], &vertices[first], &vertices[first + 1]);
    vertices_join(vertices, last, first + vertices[first].removed);
    return ARRAY_PUSH(field->allocator, field->pending, field->vertices.count);
}

static bool outline_trace(Field* field, TracePlace place, Traced* traced) {
    const uint32_t first = field->vertices.count;
    SideSpan span = side_find(field, place).span;
    while (!span_is_empty(span) && (traced->rows[place.side][place.z] >> (uint32_t)place.x & 1U) == 0) {
        if (!ARRAY_RESERVE_MORE(field->allocator, field->vertices, 2)) {
            return false;
        }
        traced->rows[place.side][place.z] |= (uint64_t)1 << (uint32_t)place.x;
        const Vertex chord = place_vertex(place, span.to, ACROSS_WALL);
        const Cell* cell = &field->cells.items[field->layer.samples[place.z][place.x]];
        do {
            place.side = direction_turn(place.side, 1);
        } while (span_is_empty(cell_span(cell, place.side)));
        const TracedSide side = side_find(field, place);
        const Vertex start = place_vertex(place, side.span.from, side.across);
        outline_add_edge(field, first, chord, &start);
        span = side.span;
        if (side.is_shared) {
            const Direction outward = direction_turn(place.side, 3);
            place = (TracePlace){place.x + direction_x(outward), place.z + direction_z(outward),
                                 direction_turn(place.side, 2)};
            span = (SideSpan){(int16_t)(CELL_UNITS - span.to), (int16_t)(CELL_UNITS - span.from)};
        } else {
            const Vertex end = place_vertex(place, span.to, side.across);
            outline_add_edge(field, first, start, &end);
        }
    }
    return outline_close(field, first);
}

// Whether a clipped cell's polygon leaves one of its sides by a chord.
static bool place_starts_chord(const Field* field, TracePlace place) {
    const SideSpan* sides = field->cells.items[field->layer.samples[place.z][place.x]].sides;
    return !span_is_empty(sides[place.side]) &&
           (sides[place.side].to < CELL_UNITS || sides[direction_turn(place.side, 1)].from > 0);
}

// Every outline has a chord, or runs along the first side of a cell that has no other before it.
bool wend__layer_outline(Field* field) {
    const WorkingLayer* layer = &field->layer;
    Traced traced;
    memset(&traced, 0, sizeof traced);
    field->vertices.count = field->pending.count = 0;
    for (int32_t z = layer->min.z; z < layer->max.z; z++) {
        for (Direction side = EAST; side < DIRECTION_COUNT; side++) {
            const uint64_t firsts = side == EAST ? layer->rows[z] & ~(z > 0 ? layer->rows[z - 1] : 0) : 0;
            const uint64_t starts = layer->clipped[z] | firsts;
            for (uint64_t left = starts & ~traced.rows[side][z]; left != 0;
                 left &= (left - 1) & ~traced.rows[side][z]) {
                const TracePlace place = {(int32_t)lowest_bit64(left), z, side};
                if (((firsts >> (uint32_t)place.x & 1U) != 0 || place_starts_chord(field, place)) &&
                    !outline_trace(field, place, &traced)) {
                    return false;
                }
            }
        }
    }
    return true;
}
