// Simplifying a layer's outlines, only ever inward, so that the result lies on proven ground.
//
// Each reflex corner costs a region, and a wall's offset is traced with a corner at every cell. So first each straight
// run loses its needless corners. Then two cuts are made, the smallest first: a convex corner is cut off, or an edge
// gives way to the point where the edges before and after it meet. That turns the arc round a box's corner into one
// mitre. No cut may touch another part of an outline, so no passage closes, and a deep cut must leave room beside it.
#include "bake/regions/vertex.h"

// Units by which rounding can put a corner of a straight run off its line.
#define RUN_NOISE 3.0

// Units that an outline may move inward. The mitre of a right angle needs 0.83 cells.
#define OUTLINE_TOLERANCE (1.2 * CELL_UNITS)

// A cut leaves this many times its depth of room between itself and the wall that it faces.
#define ROOM_PER_DEPTH 4.0

// Twice the area, in square units, of the largest cut, and of the largest that takes no reflex corner away.
enum {
    LARGEST_CUT = 32 * CELL_UNITS * CELL_UNITS,
    LARGEST_EAR = 2 * CELL_UNITS * CELL_UNITS
};

// The corners from `a` to `d` are to become `a`, `apex` and `d`. To cut off `b` alone, `c`, `d` and `apex` are the
// same.
typedef struct Cut {
    const Vertex *a, *b, *c, *d;
    Vertex apex;
    double depth; // units
} Cut;

static double vertex_distance_to_edge(const Vertex* point, const Vertex* from, const Vertex* to) {
    return vec2_distance_to_segment(vertex_xz(point), vertex_xz(from), vertex_xz(to));
}

// Whether any other corner is within `width` of the line between the ends of a run.
static bool run_has_intruder(const Field* field, uint32_t first, uint32_t last, double width) {
    const Vertex* vertices = field->vertices.items;
    const Vertex* a = &vertices[first];
    const Vertex* b = &vertices[last];
    const double squared = vec2_dot(vec2_sub(vertex_xz(b), vertex_xz(a)), vec2_sub(vertex_xz(b), vertex_xz(a)));
    const double limit = width * sqrt(squared);
    for (uint32_t i = 0; i < field->vertices.count; i = i + 1 == first ? last + 1 : i + 1) {
        const Vertex* other = &vertices[i];
        if (fabs((double)vertex_side(a, b, other)) <= limit && !other->removed && (i < first || i > last) &&
            !vertices_coincide(other, a) && !vertices_coincide(other, b)) {
            const double along =
                vec2_dot(vec2_sub(vertex_xz(other), vertex_xz(a)), vec2_sub(vertex_xz(b), vertex_xz(a)));
            if (along >= 0 && along <= squared) {
                return true;
            }
        }
    }
    return false;
}

// Keeps only the reflex hull of a run's corners (Graham's scan).
static void run_straighten(Field* field, uint32_t first, uint32_t last) {
    Vertex* vertices = field->vertices.items;
    const double length = vec2_distance(vertex_xz(&vertices[first]), vertex_xz(&vertices[last]));
    double width = 0;
    for (uint32_t i = first + 1; i < last; i++) {
        width = max_d(width, fabs((double)vertex_side(&vertices[first], &vertices[last], &vertices[i])) / length);
    }
    if (width > 4 * RUN_NOISE || run_has_intruder(field, first, last, width + 1)) {
        return;
    }
    for (uint32_t i = first + 2; i <= last; i++) {
        for (uint32_t top = vertices[i].previous; top != first && vertex_turn(vertices, &vertices[top]) >= 0;
             top = vertices[i].previous) {
            vertices[top].removed = true;
            vertices_join(vertices, vertices[top].previous, i);
            vertices[vertices[i].previous].error = (float)(2 * width);
        }
    }
}

// Whether a run from `first` goes on through a corner, and beyond it.
static bool run_goes_through(const Vertex* first, const Vertex* corner) {
    const Vec2 so_far = vec2_sub(vertex_xz(corner), vertex_xz(first));
    const Vec2 whole = vec2_sub(vertex_xz(corner + 1), vertex_xz(first));
    const double off = vec2_cross(whole, so_far);
    return corner->across == ACROSS_WALL && vec2_dot(vec2_sub(whole, so_far), so_far) > 0 &&
           off * off <= RUN_NOISE * RUN_NOISE * vec2_dot(whole, whole);
}

// The corners of the outline lie in order from `first` up to `end`. A run never takes in a whole outline.
static void outline_straighten(Field* field, uint32_t first, uint32_t end) {
    const Vertex* vertices = field->vertices.items;
    for (uint32_t start = first + vertices[first].removed; start + 2 < end;) {
        uint32_t last = start + 1;
        while (vertices[start].across == ACROSS_WALL && last + 1 < end && vertices[last + 1].next != start &&
               run_goes_through(&vertices[start], &vertices[last])) {
            last++;
        }
        if (last > start + 1) {
            run_straighten(field, start, last);
        }
        start = last;
    }
}

static bool triangle_holds(const Vertex* a, const Vertex* b, const Vertex* c, const Vertex* point) {
    return vertex_side(a, b, point) >= 0 && vertex_side(b, c, point) >= 0 && vertex_side(c, a, point) >= 0 &&
           vertex_side(a, b, c) > 0;
}

// Whether another edge of the outlines is in a cut's way.
static bool cut_meets_edge(const Cut* cut, const Vertex* from, const Vertex* to) {
    const Vertex* apex = &cut->apex;
    const bool is_ear = cut->c == cut->d;
    if (!vertices_coincide(from, cut->a) && !vertices_coincide(from, cut->d) &&
        (triangle_holds(cut->a, cut->b, apex, from) || triangle_holds(cut->b, cut->c, apex, from) ||
         triangle_holds(cut->c, cut->d, apex, from))) {
        return true;
    }
    if (!is_ear && (edges_cross(cut->a, apex, from, to) || edges_cross(apex, cut->d, from, to) ||
                    vertex_is_within_edge(apex, from, to))) {
        return true;
    }
    const Vertex* start = is_ear ? cut->a : cut->b;
    const bool faces =
        from->across == ACROSS_WALL && vertex_side(from, to, cut->b) > 0 &&
        vec2_dot(vec2_sub(vertex_xz(to), vertex_xz(from)), vec2_sub(vertex_xz(cut->c), vertex_xz(start))) < 0;
    const double room = ROOM_PER_DEPTH * cut->depth;
    return faces && cut->depth > 2 * RUN_NOISE &&
           (vertex_distance_to_edge(from, start, apex) < room || vertex_distance_to_edge(from, apex, cut->c) < room ||
            vertex_distance_to_edge(apex, from, to) < room);
}

static bool cut_is_free(const Field* field, const Cut* cut) {
    const Vertex* const corners[] = {cut->a, cut->b, cut->c, cut->d, &cut->apex};
    const int32_t room = ceil_i(ROOM_PER_DEPTH * cut->depth);
    CellRect box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (size_t i = 0; i < sizeof corners / sizeof corners[0]; i++) {
        box = (CellRect){min_i(box.x0, corners[i]->x - room), min_i(box.z0, corners[i]->z - room),
                         max_i(box.x1, corners[i]->x + room), max_i(box.z1, corners[i]->z + room)};
    }
    const Vertex* vertices = field->vertices.items;
    for (const Vertex* from = vertices; from < vertices + field->vertices.count; from++) {
        const Vertex* to = &vertices[from->next];
        const CellRect edge = {min_i(from->x, to->x), min_i(from->z, to->z), max_i(from->x, to->x),
                               max_i(from->z, to->z)};
        const bool is_apart = (edge.x0 > box.x1) | (edge.x1 < box.x0) | (edge.z0 > box.z1) | (edge.z1 < box.z0);
        if (!is_apart && !from->removed && from != cut->a && from != cut->b && (from != cut->c || cut->c == cut->d) &&
            cut_meets_edge(cut, from, to)) {
            return false;
        }
    }
    return true;
}

// `largest` bounds twice the area that may be cut off.
static bool outline_cut_ear(Field* field, Vertex* corner, int32_t largest) {
    Vertex* vertices = field->vertices.items;
    Vertex* before = &vertices[corner->previous];
    const Vertex* after = &vertices[corner->next];
    const int32_t area = vertex_side(before, corner, after);
    if (before->across != ACROSS_WALL || area < 0 || area > min_i(largest, LARGEST_EAR) ||
        after->next == corner->previous) {
        return false;
    }
    const Cut cut = {before, corner, after, after, *after, vertex_distance_to_edge(corner, before, after)};
    const double error = max_f(before->error, corner->error) + cut.depth;
    if (error > OUTLINE_TOLERANCE || vertices_coincide(before, after) || !cut_is_free(field, &cut)) {
        return false;
    }
    corner->removed = true;
    before->error = (float)error;
    vertices_join(vertices, corner->previous, corner->next);
    return true;
}

// Whether an apex is on the inner side of an edge. An open edge must stay on its line, and may only get shorter.
static bool apex_suits_edge(const Vertex* apex, const Vertex* from, const Vertex* to) {
    return from->across == ACROSS_WALL ? vertex_side(from, to, apex) >= 0 : vertex_is_within_edge(apex, from, to);
}

// Rounds the point at which a cut's outer edges meet to its apex. False if no point nearby is on the inner side.
static bool cut_round_apex(Cut* cut, Vec2 meeting) {
    double least = INFINITY;
    for (int32_t i = 0; i < 16; i++) {
        const Vertex trial = {.x = (int16_t)(floor_i(meeting.x) + i % 4 - 1),
                              .z = (int16_t)(floor_i(meeting.z) + i / 4 - 1)};
        const Vec2 off = vec2_sub(vertex_xz(&trial), meeting);
        if (vec2_dot(off, off) < least && apex_suits_edge(&trial, cut->a, cut->b) &&
            apex_suits_edge(&trial, cut->c, cut->d) && vertex_side(cut->b, cut->c, &trial) > 0 &&
            !vertices_coincide(&trial, cut->a) && !vertices_coincide(&trial, cut->d)) {
            least = vec2_dot(off, off);
            cut->apex = trial;
        }
    }
    return least < INFINITY;
}

// An open edge is matched with another tile's or layer's, so it gives up only a sliver of its length.
static bool cut_keeps_openings(const Cut* cut) {
    const Vec2 apex = vertex_xz(&cut->apex);
    return (cut->a->across == ACROSS_WALL ||
            16 * vec2_distance(apex, vertex_xz(cut->b)) <= vec2_distance(apex, vertex_xz(cut->a))) &&
           (cut->c->across == ACROSS_WALL ||
            16 * vec2_distance(apex, vertex_xz(cut->c)) <= vec2_distance(apex, vertex_xz(cut->d)));
}

// Replaces the edge that starts at a corner by the point where its neighbours meet.
static bool outline_cut_edge(Field* field, Vertex* corner, int32_t largest) {
    Vertex* vertices = field->vertices.items;
    Vertex* next = &vertices[corner->next];
    Cut cut = {.a = &vertices[corner->previous], .b = corner, .c = next, .d = &vertices[next->next]};
    const Vec2 in = vec2_sub(vertex_xz(corner), vertex_xz(cut.a));
    const Vec2 edge = vec2_sub(vertex_xz(next), vertex_xz(corner));
    const Vec2 out = vec2_sub(vertex_xz(cut.d), vertex_xz(next));
    const double turn = vec2_cross(in, out);
    if (cut.a == cut.d || turn == 0 || (vec2_cross(in, edge) >= 0 && vec2_cross(edge, out) >= 0)) {
        return false;
    }
    // The neighbours meet these shares of their lengths beyond the corner, and after the next corner.
    const double beyond = vec2_cross(edge, out) / turn;
    const double after = vec2_cross(edge, in) / turn;
    const double area = beyond * vec2_cross(edge, in);
    if (area <= 0 || area > largest || beyond <= -1 || after >= 1) {
        return false;
    }
    const Vec2 meeting = vec2_add_scaled(vertex_xz(corner), in, beyond);
    cut.depth = vec2_distance_to_segment(meeting, vertex_xz(corner), vertex_xz(next));
    const double error = corner->error + cut.depth;
    if (error > OUTLINE_TOLERANCE || min_d(meeting.x, meeting.z) < 0 || max_d(meeting.x, meeting.z) > TILE_UNITS ||
        !cut_round_apex(&cut, meeting) || !cut_keeps_openings(&cut) || !cut_is_free(field, &cut)) {
        return false;
    }
    vertices[corner->previous].error = max_f(cut.a->error, (float)error);
    corner->removed = true;
    next->x = cut.apex.x;
    next->z = cut.apex.z;
    next->error = max_f(next->error, (float)error);
    vertices_join(vertices, corner->previous, corner->next);
    return true;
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

void wend__layer_simplify(Field* field) {
    for (uint32_t i = 0; i < field->pending.count; i++) {
        outline_straighten(field, i > 0 ? field->pending.items[i - 1] : 0, field->pending.items[i]);
    }
    for (int32_t largest = LARGEST_CUT / 512; largest <= LARGEST_CUT; largest *= 8) {
        for (bool changed = true; changed;) {
            changed = false;
            outlines_pack(field);
            for (Vertex* corner = field->vertices.items; corner < field->vertices.items + field->vertices.count;
                 corner++) {
                changed |= !corner->removed && corner->across == ACROSS_WALL &&
                           (outline_cut_ear(field, corner, largest) || outline_cut_edge(field, corner, largest));
            }
        }
    }
}
