// Triangles from any outline, in time that grows as n log n. It is not left to a library, since the tessellators of GLU
// and GEOS take quadratic time on such plain outlines as a comb.
//
// A line sweeps across the outline, and keeps the edges that it meets in order (Bentley and Ottmann, 1979). The inside
// lies between every second pair of neighbours. Whenever such a pair parts, the trapezoid that it has swept is cut into
// two triangles. So an outline may touch itself, as it does round a hole, and may cross itself.
#include "level_file/assimp/assimp.h"

#include <math.h>
#include <stdlib.h>

// The line moves along the second coordinate, and the third is out of its plane.
typedef struct Corner {
    double at[3];
} Corner;

typedef struct Slot Slot;

typedef struct Edge {
    Corner low, high;
    Slot* slot; // Null unless the line meets it.
} Edge;

// A place in the order of the edges, which is both a list and a treap (Seidel and Aragon, 1996). Edges that cross swap
// slots.
struct Slot {
    Edge* edge;
    Slot *before, *after;
    Slot* children[2];
    Slot** link; // The pointer to it in the treap.
    uint32_t priority;
    double swept_from; // Where the trapezoid that follows it begins.
    bool opens;        // The inside follows it.
    bool is_unsure;    // `opens` is yet to be worked out.
};

// At one line, events come in this order, and those of one kind by their places along the line.
typedef enum EventKind {
    EVENT_CROSS,
    EVENT_END,
    EVENT_START,
    EVENT_SIDE,
} EventKind;

typedef struct Event {
    double line, place;
    EventKind kind;
    Edge *edge, *other; // That end, or cross.
    Slot* slot;         // That is to start, or to find its side.
} Event;

typedef struct Sweep {
    Arena* arena;
    MeshFaces* faces;
    uint32_t vertex_count;
    int axes[3];   // Of a corner's coordinates.
    Buffer events; // A binary heap.
    double line;
    Slot head; // Comes before the first edge.
    Slot* root;
    bool ok;
} Sweep;

static double coordinate(wend_vec3 point, int axis) {
    return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

void wend__io_outline_normal(const wend_vec3* vertices, const uint32_t* outline, uint32_t count, double normal[3]) {
    const wend_vec3 origin = vertices[outline[0]];
    for (int axis = 0; axis < 3; axis++) {
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        normal[axis] = 0;
        for (uint32_t i = 2; i < count; i++) {
            const wend_vec3 a = vertices[outline[i - 1]];
            const wend_vec3 b = vertices[outline[i]];
            normal[axis] += (coordinate(a, u) - coordinate(origin, u)) * (coordinate(b, v) - coordinate(origin, v)) -
                            (coordinate(a, v) - coordinate(origin, v)) * (coordinate(b, u) - coordinate(origin, u));
        }
    }
}

// The axis along which an outline looks largest. Its signed area would not do, since that of a bow tie is zero.
static int choose_view(const wend_vec3* vertices, const uint32_t* outline, uint32_t count) {
    double areas[3] = {0};
    for (uint32_t i = 2; i < count; i++) {
        double normal[3];
        wend__io_outline_normal(vertices, (const uint32_t[]){outline[0], outline[i - 1], outline[i]}, 3, normal);
        for (int axis = 0; axis < 3; axis++) {
            areas[axis] += fabs(normal[axis]);
        }
    }
    return areas[1] >= fmax(areas[0], areas[2]) ? 1 : areas[0] > areas[2] ? 0 : 2;
}

static Corner edge_at(const Edge* edge, double line) {
    const double share = (line - edge->low.at[1]) / (edge->high.at[1] - edge->low.at[1]);
    Corner corner = edge->high;
    for (int i = 0; i < 3 && share != 1; i++) {
        corner.at[i] = i == 1 ? line : edge->low.at[i] + share * (edge->high.at[i] - edge->low.at[i]);
    }
    return corner;
}

static bool comes_first(const Event* a, const Event* b) {
    return a->line != b->line ? a->line < b->line : a->kind != b->kind ? a->kind < b->kind : a->place < b->place;
}

static void sweep_push(Sweep* sweep, Event event) {
    uint32_t at = COUNT_IN(sweep->events, Event);
    sweep->ok = sweep->ok && wend__io_append(sweep->arena, &sweep->events, &event, sizeof event);
    for (Event* heap = sweep->events.data; sweep->ok && at > 0 && comes_first(&event, &heap[(at - 1) / 2]);
         at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
        heap[(at - 1) / 2] = event;
    }
}

static Event sweep_pop(Sweep* sweep) {
    Event* heap = sweep->events.data;
    sweep->events.size -= sizeof *heap;
    const uint32_t count = COUNT_IN(sweep->events, Event);
    const Event first = heap[0];
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && comes_first(&heap[child + 1], &heap[child]);
        if (!comes_first(&heap[child], &heap[count])) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return first;
}

// Ends the trapezoid that follows a slot, and begins the next.
static void sweep_cut(Sweep* sweep, Slot* slot) {
    const double from = slot->swept_from;
    slot->swept_from = sweep->line;
    if (!slot->opens || slot->after == NULL || !(from < sweep->line)) {
        return;
    }
    const Edge* next = slot->after->edge;
    const Corner corners[] = {edge_at(slot->edge, from), edge_at(next, from), edge_at(next, sweep->line),
                              edge_at(slot->edge, sweep->line)};
    const uint32_t first = sweep->vertex_count + COUNT_IN(sweep->faces->added, wend_vec3);
    for (uint32_t i = 0; i < 4; i++) {
        float point[3];
        for (int k = 0; k < 3; k++) {
            point[sweep->axes[k]] = (float)corners[i].at[k];
        }
        const uint32_t triangle[] = {first + i, first + i + 1, first + (i + 2) % 4};
        const bool has_triangle = i % 2 == 0 && (float)corners[i].at[0] != (float)corners[i + 1].at[0];
        sweep->ok =
            sweep->ok && wend__io_append(sweep->arena, &sweep->faces->added, point, sizeof point) &&
            (!has_triangle || wend__io_append(sweep->arena, &sweep->faces->triangles, triangle, sizeof triangle));
    }
}

// Two neighbours cross if they are in the wrong order where the first of them ends. So no pair swaps twice.
static void sweep_expect_crossing(Sweep* sweep, const Slot* slot) {
    if (slot->edge == NULL || slot->after == NULL) {
        return;
    }
    Edge* next = slot->after->edge;
    const double end = fmin(slot->edge->high.at[1], next->high.at[1]);
    const double overlap = edge_at(slot->edge, end).at[0] - edge_at(next, end).at[0];
    const double gap = fmax(edge_at(next, sweep->line).at[0] - edge_at(slot->edge, sweep->line).at[0], 0);
    if (overlap > 0) {
        const double line = fmin(sweep->line + (end - sweep->line) * (gap / (gap + overlap)), end);
        sweep_push(sweep, (Event){line, 0, EVENT_CROSS, slot->edge, next, NULL});
    }
}

static void sweep_cross(Sweep* sweep, Edge* edge, Edge* other) {
    Slot* slot = edge->slot;
    if (slot == NULL || slot->after == NULL || slot->after->edge != other) {
        return;
    }
    sweep_cut(sweep, slot->before);
    sweep_cut(sweep, slot);
    sweep_cut(sweep, slot->after);
    edge->slot = slot->after;
    other->slot = slot;
    slot->edge = other;
    slot->after->edge = edge;
    sweep_expect_crossing(sweep, slot->before);
    sweep_expect_crossing(sweep, slot->after);
}

static void sweep_doubt(Sweep* sweep, Slot* slot) {
    slot->is_unsure = true;
    sweep_push(sweep, (Event){sweep->line, edge_at(slot->edge, sweep->line).at[0], EVENT_SIDE, NULL, NULL, slot});
}

static void set_link(Slot** link, Slot* slot) {
    *link = slot;
    if (slot != NULL) {
        slot->link = link;
    }
}

// Edges that meet at the line are told apart by where they go.
static bool goes_after(const Edge* added, const Edge* met) {
    const double line = edge_at(met, added->low.at[1]).at[0] != added->low.at[0]
                            ? added->low.at[1]
                            : fmin(added->high.at[1], met->high.at[1]);
    return edge_at(added, line).at[0] >= edge_at(met, line).at[0];
}

static void sweep_start(Sweep* sweep, Slot* slot) {
    Slot* before = &sweep->head;
    Slot** link = &sweep->root;
    while (*link != NULL && (*link)->priority > slot->priority) {
        const bool is_after = goes_after(slot->edge, (*link)->edge);
        before = is_after ? *link : before;
        link = &(*link)->children[is_after];
    }
    Slot** halves[] = {&slot->children[0], &slot->children[1]};
    for (Slot* rest = *link; rest != NULL;) {
        const bool is_after = goes_after(slot->edge, rest->edge);
        before = is_after ? rest : before;
        set_link(halves[!is_after], rest);
        halves[!is_after] = &rest->children[is_after];
        rest = rest->children[is_after];
    }
    *halves[0] = *halves[1] = NULL;
    set_link(link, slot);
    sweep_cut(sweep, before);
    slot->edge->slot = slot;
    slot->swept_from = sweep->line;
    slot->before = before;
    slot->after = before->after;
    before->after = slot;
    if (slot->after != NULL) {
        slot->after->before = slot;
    }
    sweep_doubt(sweep, slot);
    sweep_expect_crossing(sweep, before);
    sweep_expect_crossing(sweep, slot);
}

static void sweep_end(Sweep* sweep, Edge* edge) {
    Slot* slot = edge->slot;
    sweep_cut(sweep, slot->before);
    sweep_cut(sweep, slot);
    edge->slot = NULL;
    slot->is_unsure = false;
    slot->before->after = slot->after;
    if (slot->after != NULL) {
        slot->after->before = slot->before;
        sweep_doubt(sweep, slot->after);
    }
    Slot** link = slot->link;
    Slot* halves[] = {slot->children[0], slot->children[1]};
    while (halves[0] != NULL && halves[1] != NULL) {
        const bool top = halves[1]->priority > halves[0]->priority;
        set_link(link, halves[top]);
        link = &halves[top]->children[!top];
        halves[top] = *link;
    }
    set_link(link, halves[halves[0] == NULL]);
    sweep_expect_crossing(sweep, slot->before);
}

// Has inside and outside alternate again. An edge along the line turns over every trapezoid that it crosses.
static uint32_t sweep_side(Sweep* sweep, Slot* slot) {
    if (!slot->is_unsure) {
        return 0;
    }
    while (slot->before->is_unsure) {
        slot = slot->before;
    }
    uint32_t crossings = 0;
    for (; slot != NULL && (slot->is_unsure || slot->opens == slot->before->opens); slot = slot->after) {
        if (slot->opens == slot->before->opens) {
            sweep_cut(sweep, slot);
            slot->opens = !slot->opens;
        }
        crossings += !slot->is_unsure;
        slot->is_unsure = false;
    }
    return crossings;
}

// An edge along the line bounds no trapezoid.
static void sweep_add_edge(Sweep* sweep, Edge* edge, Slot* slot, const wend_vec3 ends[2], uint32_t number) {
    const bool falls = coordinate(ends[0], sweep->axes[1]) > coordinate(ends[1], sweep->axes[1]);
    for (int k = 0; k < 3; k++) {
        edge->low.at[k] = coordinate(ends[falls], sweep->axes[k]);
        edge->high.at[k] = coordinate(ends[!falls], sweep->axes[k]);
    }
    uint32_t hash = (number + 1) * 0x9E3779B9U;
    hash = (hash ^ hash >> 15U) * 0x85EBCA6BU;
    *slot = (Slot){.edge = edge, .priority = hash ^ hash >> 13U};
    if (edge->low.at[1] < edge->high.at[1]) {
        sweep_push(sweep, (Event){edge->low.at[1], edge->low.at[0], EVENT_START, NULL, NULL, slot});
        sweep_push(sweep, (Event){edge->high.at[1], edge->high.at[0], EVENT_END, edge, NULL, NULL});
    }
}

wend_status wend__io_tessellate(Arena* arena, const wend_vec3* vertices, uint32_t vertex_count, const uint32_t* outline,
                                uint32_t count, MeshFaces* faces) {
    const int view = choose_view(vertices, outline, count);
    Edge* edges = wend__io_take(arena, count, sizeof *edges);
    Slot* slots = wend__io_take(arena, count, sizeof *slots);
    Sweep sweep = {.arena = arena,
                   .faces = faces,
                   .vertex_count = vertex_count,
                   .axes = {(view + 1) % 3, (view + 2) % 3, view},
                   .ok = edges != NULL && slots != NULL};
    for (uint32_t i = 0; i < count && sweep.ok; i++) {
        sweep_add_edge(&sweep, &edges[i], &slots[i],
                       (const wend_vec3[]){vertices[outline[i]], vertices[outline[(i + 1) % count]]}, i);
    }
    for (uint64_t crossings = 0; sweep.ok && sweep.events.size != 0;) {
        const Event event = sweep_pop(&sweep);
        sweep.line = event.line;
        if (event.kind == EVENT_CROSS) {
            sweep_cross(&sweep, event.edge, event.other);
        } else if (event.kind == EVENT_END) {
            sweep_end(&sweep, event.edge);
        } else if (event.kind == EVENT_START) {
            sweep_start(&sweep, event.slot);
        }
        crossings += event.kind == EVENT_SIDE ? sweep_side(&sweep, event.slot) : event.kind == EVENT_CROSS;
        if (crossings > (uint64_t)MAX_CROSSINGS_A_CORNER * count) {
            return WEND_ERROR_LIMIT;
        }
    }
    return sweep.ok ? WEND_OK : WEND_ERROR_MEMORY;
}
