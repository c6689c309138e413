// Splitting outlines into convex loops.
//
// Each reflex corner is joined to a corner that it can see. An edge within one loop splits it and an edge between two
// loops merges them, so holes need no care of their own. Edges that turn out needless are then taken out again
// (Hertel and Mehlhorn, "Fast triangulation of simple polygons", 1983).
#include "bake/regions/vertex.h"

// Whether the way to `target` leaves a vertex strictly through the inside of its corner.
static bool vertex_opens_to(const Vertex* vertices, const Vertex* vertex, const Vertex* target) {
    const bool left_of_next = vertex_side(vertex, &vertices[vertex->next], target) > 0;
    const bool left_of_previous = vertex_side(&vertices[vertex->previous], vertex, target) > 0;
    return vertex_turn(vertices, vertex) >= 0 ? left_of_next && left_of_previous : left_of_next || left_of_previous;
}

// Whether an edge to `target` would leave both halves of a vertex's corner convex.
static bool vertex_is_made_convex_by(const Vertex* vertices, const Vertex* vertex, const Vertex* target) {
    return vertex_side(vertex, &vertices[vertex->next], target) >= 0 &&
           vertex_side(&vertices[vertex->previous], vertex, target) >= 0;
}

static bool vertices_see_each_other(const Field* field, const Vertex* a, const Vertex* b) {
    const Vertex* vertices = field->vertices.items;
    for (uint32_t i = 0; i < field->vertices.count; i++) {
        const Vertex* from = &vertices[i];
        const Vertex* to = &vertices[from->next];
        if (vertex_is_within_edge(from, a, b) || edges_cross(a, b, from, to)) {
            return false;
        }
    }
    return true;
}

// Short edges are best, and better still those that make a reflex corner convex at one end or both.
static uint32_t vertex_best_partner(const Field* field, const Vertex* vertex) {
    const Vertex* vertices = field->vertices.items;
    uint32_t best = NO_INDEX;
    int64_t best_cost = INT64_MAX;
    for (uint32_t i = 0; i < field->vertices.count; i++) {
        const Vertex* other = &vertices[i];
        int64_t cost =
            (other->x - vertex->x) * (other->x - vertex->x) + (other->z - vertex->z) * (other->z - vertex->z);
        cost *= vertex_is_made_convex_by(vertices, vertex, other) ? 1 : 32;
        if (cost >= best_cost || !vertex_opens_to(vertices, vertex, other) ||
            !vertex_opens_to(vertices, other, vertex)) {
            continue;
        }
        cost *= vertex_turn(vertices, other) < 0 && vertex_is_made_convex_by(vertices, other, vertex) ? 1 : 3;
        if (cost < best_cost && vertices_see_each_other(field, vertex, other)) {
            best = i;
            best_cost = cost;
        }
    }
    return best;
}

// Adds a diagonal between two vertices. Each keeps the edge that leaves it, and gets a copy that takes over the edge
// that arrives and starts the diagonal.
static void vertices_split(Field* field, uint32_t a, uint32_t b) {
    WEND_ASSERT(a < field->vertices.count && b < field->vertices.count);
    WEND_ASSERT(field->vertices.count + 2 <= field->vertices.capacity);
    Vertex* vertices = field->vertices.items;
    const uint32_t a_copy = field->vertices.count++;
    const uint32_t b_copy = field->vertices.count++;
    vertices[a_copy] = (Vertex){.x = vertices[a].x, .z = vertices[a].z, .twin = b_copy};
    vertices[b_copy] = (Vertex){.x = vertices[b].x, .z = vertices[b].z, .twin = a_copy};
    const uint32_t before_b = vertices[b].previous;
    vertices_join(vertices, vertices[a].previous, a_copy);
    vertices_join(vertices, before_b, b_copy);
    vertices_join(vertices, a_copy, b);
    vertices_join(vertices, b_copy, a);
}

static void vertices_merge_if_convex(Vertex* vertices, uint32_t index) {
    Vertex* here = &vertices[index];
    Vertex* there = &vertices[here->twin];
    const Vertex* after_here = &vertices[there->next]; // at the same place as `here`, in the other loop
    const Vertex* after_there = &vertices[here->next];
    if (vertex_side(&vertices[here->previous], here, &vertices[after_here->next]) >= 0 &&
        vertex_side(&vertices[there->previous], there, &vertices[after_there->next]) >= 0) {
        vertices_join(vertices, here->previous, there->next);
        vertices_join(vertices, there->previous, here->next);
        here->removed = there->removed = true;
    }
}

bool wend__layer_split(Field* field) {
    for (uint32_t i = 0; i < field->vertices.count; i++) {
        while (vertex_turn(field->vertices.items, &field->vertices.items[i]) < 0) {
            if (!ARRAY_RESERVE_MORE(field->allocator, field->vertices, 2)) {
                return false;
            }
            // A reflex corner always sees another, because every polygon has a triangulation.
            vertices_split(field, i, vertex_best_partner(field, &field->vertices.items[i]));
        }
    }
    for (uint32_t i = 0; i < field->vertices.count; i++) {
        if (field->vertices.items[i].twin != NO_INDEX && field->vertices.items[i].twin > i) {
            vertices_merge_if_convex(field->vertices.items, i);
        }
    }
    return true;
}
