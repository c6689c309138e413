// The control polygon of one path, while it is being shaped.
#ifndef WEND_GAIT_POLYGON_H
#define WEND_GAIT_POLYGON_H

#include "gait/shaper.h"

// The cosine of the sharpest turn that is rounded. The NPC halts for a sharper one.
#define SHARPEST_TURN (-0.6)

typedef struct Polygon {
    Shaper* shaper;
    ShaperMemory* memory;
    const TautPoint* points;
    uint32_t point_count;
    Boundary ends[2]; // one that the polygon cannot meet becomes BOUNDARY_REST
    double margin;    // metres; never quite 0, so that no stroke grazes a wall
    double radius;    // metres at which corners are rounded
    double touch;     // metres by which a line may seem to cross a wall that it only touches
} Polygon;

// The nearest that some walls come to a point or a segment.
typedef struct Gap {
    double metres;
    Vec2 wall; // the nearest point of the walls
} Gap;

// The walls from `first` up to `end`.
typedef struct WallRange {
    uint32_t first, end;
} WallRange;

static inline WallRange knots_walls(const Knot* a, const Knot* b) {
    return (WallRange){min_u(a->first_wall, b->first_wall), max_u(a->end_wall, b->end_wall)};
}

// The functions that return bool and are not questions are false if memory ran out.

// Gathers the walls near each edge of the polygon, which must still be the taut path: walls.c.
bool wend__polygon_gather_walls(Polygon* polygon, Location start);

// These give `limit` where every wall is further than that.
Gap wend__walls_gap_at(const Polygon* polygon, WallRange range, Vec2 point, double limit);
double wend__walls_gap_along(const Polygon* polygon, WallRange range, Vec2 from, Vec2 to, double limit);

bool wend__walls_cross(const Polygon* polygon, WallRange range, Vec2 from, Vec2 to);

// Moves the polygon out to the margin, and to the right: margin.c.
bool wend__polygon_keep_margin(Polygon* polygon);

// Adds the knots that give the ends their directions: corners.c.
bool wend__polygon_add_leads(Polygon* polygon);

// Gives a cart's ends their directions by arcs, as far as there is room: turning.c. `led` gets which ends have them.
bool wend__polygon_add_arcs(Polygon* polygon, bool led[2]);

// Gives each knot its cut, or has it halt.
void wend__polygon_round(Polygon* polygon);

// The unit direction of the edge that starts at a knot.
static inline Vec2 knot_way(const Knot* knot) {
    return vec2_unit(vec2_sub(knot[1].at, knot->at));
}

// The sine and the cosine of half the angle between two unit directions, in x and z.
static inline Vec2 half_turn_between(Vec2 in, Vec2 out) {
    return (Vec2){vec2_distance(in, out) / 2, vec2_length(vec2_add_scaled(in, out, 1)) / 2};
}

// Whether a knot between two others could be at a point, with no wall across either of its edges.
static inline bool knot_may_move(const Polygon* polygon, const Knot* knot, Vec2 to) {
    return !wend__walls_cross(polygon, knots_walls(knot - 1, knot), knot[-1].at, to) &&
           !wend__walls_cross(polygon, knots_walls(knot, knot + 1), to, knot[1].at);
}

// Moves a knot by as much of an offset as the walls allow, and returns that share.
static inline double knot_move_by(const Polygon* polygon, Knot* knot, Vec2 offset) {
    for (uint32_t parts = 1; parts <= 16; parts *= 2) {
        const Vec2 to = vec2_add_scaled(knot->at, offset, 1.0 / parts);
        if (knot_may_move(polygon, knot, to)) {
            knot->at = to;
            return 1.0 / parts;
        }
    }
    return 0;
}

// Adds a knot before the knot `index`, with the walls and about the height of the edge that it parts.
static inline bool polygon_insert(Polygon* polygon, uint32_t index, Knot knot) {
    ShaperMemory* memory = polygon->memory;
    if (!ARRAY_RESERVE_MORE(polygon->shaper->allocator, memory->knots, 1)) {
        return false;
    }
    Knot* next = &memory->knots.items[index];
    const WallRange walls = knots_walls(next - 1, next);
    knot.first_wall = walls.first;
    knot.end_wall = walls.end;
    knot.y = next[-1].y + (next->y - next[-1].y) * vec2_project(next[-1].at, next->at, knot.at);
    memmove(next + 1, next, (memory->knots.count++ - index) * sizeof knot);
    *next = knot;
    return true;
}

// Takes a knot away. Its neighbours get its walls.
static inline void polygon_remove(Polygon* polygon, uint32_t index) {
    Knot* knot = &polygon->memory->knots.items[index];
    knot[-1].end_wall = max_u(knot[-1].end_wall, knot->end_wall);
    knot[1].first_wall = min_u(knot[1].first_wall, knot->first_wall);
    memmove(knot, knot + 1, (--polygon->memory->knots.count - index) * sizeof *knot);
}

static inline bool knot_is_free(const Knot* knot) {
    return !knot->pinned && !knot->halts;
}

#endif
