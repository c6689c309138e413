// Exact tests on the corners of outlines.
#ifndef WEND_BAKE_VERTEX_H
#define WEND_BAKE_VERTEX_H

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

#endif
