// Exact tests on the corners of outlines.
#ifndef WEND_BAKE_REGIONS_VERTEX_H
#define WEND_BAKE_REGIONS_VERTEX_H

#include "bake/field.h"

// Positive when `point` is to the left of the line from `from` to `to`.
static inline int32_t vertex_side(const Vertex* from, const Vertex* to, const Vertex* point) {
    return (to->x - from->x) * (point->z - from->z) - (to->z - from->z) * (point->x - from->x);
}

static inline bool vertices_coincide(const Vertex* a, const Vertex* b) {
    return a->x == b->x && a->z == b->z;
}

static inline Vec2 vertex_xz(const Vertex* vertex) {
    return (Vec2){vertex->x, vertex->z};
}

// Positive at a convex corner, and negative at a reflex one.
static inline int32_t vertex_turn(const Vertex* vertices, const Vertex* vertex) {
    return vertex_side(&vertices[vertex->previous], vertex, &vertices[vertex->next]);
}

static inline void vertices_join(Vertex* vertices, uint32_t from, uint32_t to) {
    vertices[from].next = to;
    vertices[to].previous = from;
}

// Whether a point lies on an edge, and at neither end.
static inline bool vertex_is_within_edge(const Vertex* point, const Vertex* from, const Vertex* to) {
    return vertex_side(from, to, point) == 0 &&
           (point->x - from->x) * (point->x - to->x) + (point->z - from->z) * (point->z - to->z) < 0;
}

// Whether two edges cross, at no end of either.
static inline bool edges_cross(const Vertex* a, const Vertex* b, const Vertex* from, const Vertex* to) {
    return (int64_t)vertex_side(a, b, from) * vertex_side(a, b, to) < 0 &&
           (int64_t)vertex_side(from, to, a) * vertex_side(from, to, b) < 0;
}

#endif
