// The ends of a cart's path. A cart cannot turn on the spot, so it leaves and meets a direction on a circle to its left
// or its right, and a tangent joins that to the rest of the path (Dubins, "On curves of minimal length", 1957).
#include "gait/polygon.h"

// The cosine of the most that one knot turns, and the circles' radius over that of the curves which they then get.
#define KNOT_TURN 0.5
#define CIRCLE_SPARE 1.17

// The sine of an arc that is too slight for a knot.
#define SLIGHT_ARC 1e-3

enum {
    MOST_ARC_KNOTS = 8
};

// Where a way between two knots begins or ends, as seen from that end: the way at an end is walked backward.
typedef struct TurningCircle {
    Vec2 center;
    Vec2 way;      // where the circle is entered
    double radius; // positive if the way bends towards vec2_left. 0 for a knot that has no direction
} TurningCircle;

typedef struct Arcs {
    Vec2 knots[2 * MOST_ARC_KNOTS + 2]; // with the two ends
    uint32_t count;
    double length;
} Arcs;

// `side` is 0 for the start and 1 for the end. `bend` is 1 or -1, or 0 for no circle.
static TurningCircle polygon_circle(const Polygon* polygon, const Knot* knot, uint32_t side, double bend) {
    const Boundary* boundary = &polygon->ends[side];
    const Vec2 way = vec2_scale(boundary->way, side == 0 ? 1 : -1);
    const double radius = bend * CIRCLE_SPARE * polygon->radius;
    const double slowing =
        boundary->kind == BOUNDARY_FIXED ? gait_braking_distance(polygon->shaper->gait, boundary->speed) : 0;
    const double straight = boundary->kind == BOUNDARY_PASSING || bend == 0 ? 0 : slowing + polygon->radius / 4;
    return (TurningCircle){vec2_add_scaled(vec2_add_scaled(knot->at, way, straight), vec2_left(way), radius), way,
                           radius};
}

// Writes the corners of a polygon round a circle, from its way to another, and returns how many.
static uint32_t circle_list_knots(const TurningCircle* circle, Vec2 last, Vec2 knots[MOST_ARC_KNOTS]) {
    const double bend = circle->radius > 0 ? 1 : -1;
    uint32_t count = 0;
    for (Vec2 way = circle->way; circle->radius != 0 && count < MOST_ARC_KNOTS; count++) {
        const double sine = bend * vec2_cross(way, last);
        const double cosine = vec2_dot(way, last);
        if (cosine > 0 && fabs(sine) < SLIGHT_ARC) {
            break;
        }
        // The last two knots share what is left, so that neither is slight.
        const Vec2 furthest =
            vec2_add_scaled(vec2_scale(way, KNOT_TURN), vec2_left(way), bend * sqrt(1 - KNOT_TURN * KNOT_TURN));
        const Vec2 next = sine > 0 && cosine >= KNOT_TURN    ? last
                          : sine > 0 && cosine >= -KNOT_TURN ? vec2_unit(vec2_add_scaled(way, last, 1))
                                                             : furthest;
        const Vec2 half_turn = half_turn_between(way, next);
        knots[count] = vec2_add_scaled(vec2_add_scaled(circle->center, vec2_left(way), -circle->radius), way,
                                       fabs(circle->radius) * half_turn.x / half_turn.z);
        way = next;
    }
    return count;
}

// The way from a knot to the next by two circles. Its length is infinite if they overlap, or a wall is in the way.
static Arcs polygon_try_arcs(const Polygon* polygon, const Knot* knot, double first_bend, double last_bend) {
    const TurningCircle first = polygon_circle(polygon, knot, 0, first_bend);
    const TurningCircle last = polygon_circle(polygon, knot + 1, 1, last_bend);
    const Vec2 between = vec2_sub(last.center, first.center);
    const double aside = first.radius + last.radius;
    const double squared = vec2_dot(between, between) - aside * aside;
    if (squared <= 0) {
        return (Arcs){.length = INFINITY};
    }
    const Vec2 tangent = vec2_unit(vec2_add_scaled(vec2_scale(between, sqrt(squared)), vec2_left(between), aside));
    Arcs arcs = {.knots = {knot->at}};
    arcs.count = 1 + circle_list_knots(&first, tangent, arcs.knots + 1);
    Vec2 backward[MOST_ARC_KNOTS];
    for (uint32_t i = circle_list_knots(&last, vec2_scale(tangent, -1), backward); i > 0; i--) {
        arcs.knots[arcs.count++] = backward[i - 1];
    }
    arcs.knots[arcs.count++] = knot[1].at;
    const WallRange range = knots_walls(knot, knot + 1);
    for (uint32_t i = 1; i < arcs.count; i++) {
        const bool is_clear = !wend__walls_cross(polygon, range, arcs.knots[i - 1], arcs.knots[i]);
        arcs.length += is_clear ? vec2_distance(arcs.knots[i - 1], arcs.knots[i]) : INFINITY;
    }
    return arcs;
}

// Puts the shortest arcs into the edge from a knot, for those of its ends that `has_way`. `*added` is whether any fit.
static bool polygon_turn_edge(Polygon* polygon, uint32_t index, bool first_has_way, bool last_has_way, bool* added) {
    Arcs best = {.length = INFINITY};
    for (int32_t first = -first_has_way; first <= first_has_way; first += 2) {
        for (int32_t last = -last_has_way; last <= last_has_way; last += 2) {
            const Arcs arcs = polygon_try_arcs(polygon, &polygon->memory->knots.items[index], first, last);
            best = arcs.length < best.length ? arcs : best;
        }
    }
    *added = best.length < INFINITY;
    bool ok = true;
    for (uint32_t i = 1; i + 1 < best.count && ok; i++) {
        ok = polygon_insert(polygon, index + i, (Knot){.at = best.knots[i], .pinned = true});
    }
    return ok;
}

bool wend__polygon_add_arcs(Polygon* polygon, bool led[2]) {
    const bool has_way[2] = {vec2_length(polygon->ends[0].way) > 0 && !polygon->ends[0].brakes,
                             vec2_length(polygon->ends[1].way) > 0};
    if (polygon->memory->knots.count == 2 && has_way[0] && has_way[1]) {
        const bool ok = polygon_turn_edge(polygon, 0, true, true, &led[0]);
        led[1] = led[0];
        return ok;
    }
    return (!has_way[0] || polygon_turn_edge(polygon, 0, true, false, &led[0])) &&
           (!has_way[1] || polygon_turn_edge(polygon, polygon->memory->knots.count - 2, false, true, &led[1]));
}
