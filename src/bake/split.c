// Splitting outlines into convex loops.
//
// Each reflex corner is joined to a corner that it can see. An edge within one loop splits it and an edge between two
// loops merges them, so holes need no care of their own. Edges that turn out needless are then taken out again
// (Hertel and Mehlhorn, "Fast triangulation of simple polygons", 1983).
#include "bake/vertex.h"

// Whether the way to `target` leaves a knot strictly through the inside of its corner.
static bool knot_opens_to(const Knot* knots, const Knot* knot, const Knot* target) {
    const bool left_of_next = knot_side(knot, &knots[knot->next], target) > 0;
    const bool left_of_previous = knot_side(&knots[knot->previous], knot, target) > 0;
    return knot_turn(knots, knot) >= 0 ? left_of_next && left_of_previous : left_of_next || left_of_previous;
}

// Whether an edge to `target` would leave both halves of a knot's corner convex.
static bool knot_is_settled_by(const Knot* knots, const Knot* knot, const Knot* target) {
    return knot_side(knot, &knots[knot->next], target) >= 0 && knot_side(&knots[knot->previous], knot, target) >= 0;
}

static bool knots_see_each_other(const Field* field, const Knot* a, const Knot* b) {
    const Knot* knots = field->knots.items;
    for (uint32_t i = 0; i < field->knots.count; i++) {
        const Knot* from = &knots[i];
        const Knot* to = &knots[from->next];
        const int32_t side = knot_side(a, b, from);
        if (side == 0 ? (from->x - a->x) * (from->x - b->x) + (from->z - a->z) * (from->z - b->z) < 0
                      : side * knot_side(a, b, to) < 0 && knot_side(from, to, a) * knot_side(from, to, b) < 0) {
            return false;
        }
    }
    return true;
}

// Short edges are best, and better still those that settle a reflex corner at one end or both.
static uint32_t knot_best_partner(const Field* field, const Knot* knot) {
    const Knot* knots = field->knots.items;
    uint32_t best = NO_INDEX;
    int32_t best_cost = INT32_MAX;
    for (uint32_t i = 0; i < field->knots.count; i++) {
        const Knot* other = &knots[i];
        int32_t cost = (other->x - knot->x) * (other->x - knot->x) + (other->z - knot->z) * (other->z - knot->z);
        cost *= knot_is_settled_by(knots, knot, other) ? 1 : 32;
        if (cost >= best_cost || !knot_opens_to(knots, knot, other) || !knot_opens_to(knots, other, knot)) {
            continue;
        }
        cost *= knot_turn(knots, other) < 0 && knot_is_settled_by(knots, other, knot) ? 1 : 3;
        if (cost < best_cost && knots_see_each_other(field, knot, other)) {
            best = i;
            best_cost = cost;
        }
    }
    return best;
}

// Each end keeps the edge that leaves it, and a copy of it takes over the edge that arrives and starts the new one.
static void knots_split(Field* field, uint32_t a, uint32_t b) {
    Knot* knots = field->knots.items;
    const uint32_t a_copy = field->knots.count++;
    const uint32_t b_copy = field->knots.count++;
    knots[a_copy] = (Knot){.x = knots[a].x, .z = knots[a].z, .twin = b_copy};
    knots[b_copy] = (Knot){.x = knots[b].x, .z = knots[b].z, .twin = a_copy};
    const uint32_t before_b = knots[b].previous;
    knots_join(knots, knots[a].previous, a_copy);
    knots_join(knots, before_b, b_copy);
    knots_join(knots, a_copy, b);
    knots_join(knots, b_copy, a);
}

static void knots_merge_if_convex(Knot* knots, uint32_t index) {
    Knot* here = &knots[index];
    Knot* there = &knots[here->twin];
    const Knot* after_here = &knots[there->next]; // at the same place as `here`, in the other loop
    const Knot* after_there = &knots[here->next];
    if (knot_side(&knots[here->previous], here, &knots[after_here->next]) >= 0 &&
        knot_side(&knots[there->previous], there, &knots[after_there->next]) >= 0) {
        knots_join(knots, here->previous, there->next);
        knots_join(knots, there->previous, here->next);
        here->removed = there->removed = true;
    }
}

bool wend__sheet_split(Field* field) {
    for (uint32_t i = 0; i < field->knots.count; i++) {
        while (knot_turn(field->knots.items, &field->knots.items[i]) < 0) {
            if (!ARRAY_RESERVE_MORE(field->allocator, field->knots, 2)) {
                return false;
            }
            // A reflex corner always sees another, because every polygon has a triangulation.
            knots_split(field, i, knot_best_partner(field, &field->knots.items[i]));
        }
    }
    for (uint32_t i = 0; i < field->knots.count; i++) {
        if (field->knots.items[i].twin != NO_INDEX && field->knots.items[i].twin > i) {
            knots_merge_if_convex(field->knots.items, i);
        }
    }
    return true;
}
