// Moving the control polygon out to the margin.
//
// Each knot is pushed away from its wall. A wall that an edge only passes gets a new knot. Neither goes beyond the
// middle of the way, which is the centre of the largest empty circle that touches the wall there. Knots that the moves
// have left with nothing to bend round are then pulled out.
#include "gait/polygon.h"

// An edge may come within this share of the margin of a wall, without getting a knot.
#define NEAR_ENOUGH 0.9

// An end may be right beside a wall, and the path leaves that wall within this many margins.
#define LEAVING_MARGINS 2.5

enum {
    CIRCLE_STEPS = 3
};

// The radius, up to `wanted`, of the largest empty circle that touches a wall at a point and lies to one side of it.
static double wall_room(const Polygon* polygon, WallRange range, Vec2 wall, Vec2 away, double wanted) {
    double radius = wanted;
    for (uint32_t i = 0; i < CIRCLE_STEPS; i++) {
        const Gap gap = wend__walls_gap_at(polygon, range, vec2_add_scaled(wall, away, radius), 0.97 * radius);
        const Vec2 other = vec2_sub(gap.wall, wall);
        if (gap.metres == 0.97 * radius || vec2_dot(other, away) <= 0) {
            break;
        }
        radius = min_d(vec2_dot(other, other) / (2 * vec2_dot(other, away)), radius);
    }
    return radius;
}

// A knot goes further out than the margin, by as much as its edges cut in.
static void knot_push(const Polygon* polygon, Knot* knot) {
    const WallRange range = knots_walls(knot, knot);
    const Gap gap = wend__walls_gap_at(polygon, range, knot->at, NEAR_ENOUGH * polygon->margin);
    if (gap.metres == NEAR_ENOUGH * polygon->margin) {
        return;
    }
    const Vec2 in = knot_way(knot - 1);
    const Vec2 out = knot_way(knot);
    const Vec2 away = vec2_unit(gap.metres > 10 * polygon->touch ? vec2_sub(knot->at, gap.wall) : vec2_sub(in, out));
    const double wanted = polygon->margin / max_d(half_turn_between(in, out).z, 0.7);
    const double room = wall_room(polygon, range, gap.wall, away, wanted);
    if (room > gap.metres + 0.05 * polygon->margin) {
        knot_move_by(polygon, knot, vec2_scale(away, room - gap.metres));
    }
}

// The shares of an edge between which it is to keep the margin.
static Range edge_margin_shares(const Polygon* polygon, const Knot* from, const Knot* to) {
    const double share = LEAVING_MARGINS * polygon->margin / max_d(vec2_distance(from->at, to->at), 1e-9);
    return (Range){knot_is_free(from) ? 0 : share, knot_is_free(to) ? 1 : 1 - share};
}

static double edge_gap(const Polygon* polygon, WallRange range, const Knot* from, const Knot* to) {
    const Range shares = edge_margin_shares(polygon, from, to);
    return shares.low < shares.high ? wend__walls_gap_along(polygon, range, vec2_lerp(from->at, to->at, shares.low),
                                                            vec2_lerp(from->at, to->at, shares.high), polygon->margin)
                                    : polygon->margin;
}

// A wall that an edge passes too closely.
typedef struct NearMiss {
    Wall* wall;
    Vec2 at_wall, at_edge;
    double metres;
} NearMiss;

static void near_miss_consider(NearMiss* nearest, Wall* wall, Vec2 at_wall, Vec2 at_edge) {
    const double metres = vec2_distance(at_wall, at_edge);
    *nearest = metres < nearest->metres ? (NearMiss){wall, at_wall, at_edge, metres} : *nearest;
}

static NearMiss edge_find_near_miss(const Polygon* polygon, const Knot* knot) {
    NearMiss nearest = {.metres = NEAR_ENOUGH * polygon->margin};
    const Range shares = edge_margin_shares(polygon, knot, knot + 1);
    const Vec2 way = knot_way(knot);
    const double length = vec2_distance(knot->at, knot[1].at);
    const double least = polygon->margin / 4; // from a knot, which deals with the walls beside it
    const Range along = {max_d(shares.low * length, least), min_d(shares.high * length, length - least)};
    const WallRange range = knots_walls(knot, knot + 1);
    for (uint32_t i = range.first; i < range.end && along.low < along.high; i++) {
        Wall* wall = &polygon->memory->walls.items[i];
        const Vec2 ends[2] = {vec2_sub(wall->from, knot->at), vec2_sub(wall->to, knot->at)};
        const double aside[2] = {vec2_cross(way, ends[0]), vec2_cross(way, ends[1])};
        if (wall->tried || min_d(aside[0], aside[1]) > nearest.metres || max_d(aside[0], aside[1]) < -nearest.metres) {
            continue;
        }
        for (uint32_t k = 0; k < 2; k++) {
            const double metres = vec2_dot(way, ends[k]);
            if (metres >= along.low && metres <= along.high) {
                near_miss_consider(&nearest, wall, k == 0 ? wall->from : wall->to,
                                   vec2_add_scaled(knot->at, way, metres));
            }
            if (!knot_is_free(knot + k)) {
                const Vec2 point = vec2_add_scaled(knot->at, way, k == 0 ? along.low : along.high);
                near_miss_consider(&nearest, wall,
                                   vec2_lerp(wall->from, wall->to, vec2_project(wall->from, wall->to, point)), point);
            }
        }
    }
    return nearest;
}

// Gives the edge that starts at a knot a new knot for its nearest wall, if any that is left allows it.
static bool polygon_pass_wall(Polygon* polygon, uint32_t index, bool* added) {
    *added = false;
    for (NearMiss miss; !*added && (miss = edge_find_near_miss(polygon, &polygon->memory->knots.items[index])).wall;) {
        const Knot* knot = &polygon->memory->knots.items[index];
        const WallRange range = knots_walls(knot, knot + 1);
        const Vec2 inward = vec2_left(vec2_unit(vec2_sub(miss.wall->to, miss.wall->from)));
        const Vec2 left = vec2_left(knot_way(knot));
        const Vec2 away = miss.metres > 10 * polygon->touch ? vec2_unit(vec2_sub(miss.at_edge, miss.at_wall))
                                                            : vec2_scale(left, vec2_dot(left, inward) < 0 ? -1 : 1);
        const double room = wall_room(polygon, range, miss.at_wall, away, polygon->margin);
        const Vec2 at = vec2_add_scaled(miss.at_wall, away, room);
        miss.wall->tried = true;
        *added = room > miss.metres + 0.1 * polygon->margin && !wend__walls_cross(polygon, range, knot->at, at) &&
                 !wend__walls_cross(polygon, range, at, knot[1].at);
        if (*added && !polygon_insert(polygon, index + 1, (Knot){.at = at})) {
            return false;
        }
    }
    return true;
}

// Whether a knot's neighbours could be joined, and keep nearly as far from the walls.
static bool knot_is_spare(const Polygon* polygon, const Knot* knot) {
    const WallRange range = knots_walls(knot - 1, knot + 1);
    if (!knot_is_free(knot) || knot->needed || wend__walls_cross(polygon, range, knot[-1].at, knot[1].at)) {
        return false;
    }
    const Vec2 abreast = vec2_lerp(knot[-1].at, knot[1].at, vec2_project(knot[-1].at, knot[1].at, knot->at));
    const double own = wend__walls_gap_at(polygon, range, knot->at, polygon->margin).metres;
    if (wend__walls_gap_at(polygon, range, abreast, NEAR_ENOUGH * own).metres < NEAR_ENOUGH * own) {
        return false;
    }
    const double joined = edge_gap(polygon, range, knot - 1, knot + 1);
    return joined >= NEAR_ENOUGH * polygon->margin ||
           joined >
               NEAR_ENOUGH * min_d(edge_gap(polygon, range, knot - 1, knot), edge_gap(polygon, range, knot, knot + 1));
}

static void polygon_pull(Polygon* polygon) {
    for (uint32_t i = 1; i + 1 < polygon->memory->knots.count;) {
        if (knot_is_spare(polygon, &polygon->memory->knots.items[i])) {
            polygon_remove(polygon, i);
        } else {
            i++;
        }
    }
}

static void polygon_push(const Polygon* polygon) {
    for (uint32_t i = 1; i + 1 < polygon->memory->knots.count; i++) {
        if (!polygon->memory->knots.items[i].pinned) {
            knot_push(polygon, &polygon->memory->knots.items[i]);
        }
    }
}

// NPCs in both directions have about the same polygon, so each moves to its own right. In a narrow way they move less.
static bool polygon_keep_right(Polygon* polygon, double metres) {
    ShaperMemory* memory = polygon->memory;
    const double run = 4 * metres + polygon->radius; // in which an NPC moves over, after an end
    for (uint32_t i = 0; i + 1 < memory->knots.count; i++) {
        const Knot from = memory->knots.items[i];
        const Knot to = memory->knots.items[i + 1];
        const double share = run / max_d(vec2_distance(from.at, to.at), run);
        if ((!knot_is_free(&from) && share < 0.4 &&
             !polygon_insert(polygon, ++i, (Knot){.at = vec2_lerp(from.at, to.at, share)})) ||
            (!knot_is_free(&to) && share < 0.4 &&
             !polygon_insert(polygon, ++i, (Knot){.at = vec2_lerp(to.at, from.at, share)}))) {
            return false;
        }
    }
    Vec2 in = knot_way(memory->knots.items);
    for (Knot* knot = memory->knots.items + 1; knot + 1 < memory->knots.items + memory->knots.count; knot++) {
        const Vec2 out = knot_way(knot);
        if (knot_is_free(knot)) {
            // With Y up, vec2_left in XZ points to a walker's right.
            const Vec2 right = vec2_left(vec2_unit(vec2_add_scaled(in, out, 1)));
            const double room = wend__walls_gap_at(polygon, knots_walls(knot, knot), knot->at, polygon->margin).metres;
            const double offset = metres * room / polygon->margin / max_d(half_turn_between(in, out).z, 0.7);
            knot_move_by(polygon, knot, vec2_scale(right, min_d(offset, 0.8 * room)));
        }
        in = out;
    }
    return true;
}

bool wend__polygon_keep_margin(Polygon* polygon) {
    polygon_push(polygon);
    bool any = false;
    for (uint32_t i = 0; i + 1 < polygon->memory->knots.count;) {
        bool added = false;
        if (!polygon_pass_wall(polygon, i, &added)) {
            return false;
        }
        any |= added;
        i += !added;
    }
    if (any) { // a knot that a near miss held back may now move
        polygon_push(polygon);
    }
    polygon_pull(polygon);
    const double right = polygon->shaper->gait->keep_right;
    if (right > 0 && !polygon_keep_right(polygon, right)) {
        return false;
    }
    polygon->margin -= right;
    return true;
}
