// Exact tests on the corners of outlines.
#ifndef WEND_BAKE_VERTEX_H
#define WEND_BAKE_VERTEX_H

#include "bake/field.h"

// Positive when `point` is to the left of the line from `from` to `to`.
static inline int32_t knot_side(const Knot* from, const Knot* to, const Knot* point) {
    return (to->x - from->x) * (point->z - from->z) - (to->z - from->z) * (point->x - from->x);
}

static inline bool knots_coincide(const Knot* a, const Knot* b) {
    return a->x == b->x && a->z == b->z;
}

static inline Plan knot_plan(const Knot* knot) {
    return (Plan){knot->x, knot->z};
}

// Positive at a convex corner, and negative at a reflex one.
static inline int32_t knot_turn(const Knot* knots, const Knot* knot) {
    return knot_side(&knots[knot->previous], knot, &knots[knot->next]);
}

static inline void knots_join(Knot* knots, uint32_t from, uint32_t to) {
    knots[from].next = to;
    knots[to].previous = from;
}

#endif
