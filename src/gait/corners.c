// Rounding the control polygon. Each knot gets one quadratic curve, which begins and ends on its edges at the knot's
// `cut`. With equal cuts it has one speed at both ends, and slows into the corner by itself.
#include "gait/polygon.h"

// Metres: the shortest straight between two curves, and the shortest cut.
#define LEAST_STRAIGHT 0.03
#define LEAST_CUT 0.01

// Metres short of a wall at which an NPC that brakes may come to rest.
#define BRAKING_SPARE 0.002

// The cosine of the sharpest turn that two knots are merged into.
#define MERGED_TURN (-0.2)

// The sine of half a turn that is too slight to round.
#define SLIGHT_TURN 5e-4

// A cart's corners are rounded this much wider than its least radius, since later moves sharpen them.
#define CART_SPARE 1.1

// The share of the highest speed at which a corner near a slow end is taken, where there is room.
#define CORNERING_SHARE 0.6

enum {
    CURVE_TRIES = 7,
    CURVE_CHORDS = 4,
};

// The cut at which a turn's tightest radius is `radius`.
static double turn_cut(Vec2 half_turn, double radius) {
    const double cosine = max_d(half_turn.z, 0.45);
    return radius * half_turn.x / (cosine * cosine);
}

static Vec2 knot_half_turn(const Knot* knot) {
    return half_turn_between(knot_way(knot - 1), knot_way(knot));
}

// A slight turn is drawn out further than its radius needs.
static double polygon_wanted_cut(const Polygon* polygon, Vec2 half_turn) {
    return max_d(turn_cut(half_turn, polygon->radius), polygon->radius / 2);
}

// A curve ends as fast as it starts, so one beside a slow end needs these metres of straight in which to gather speed.
static double boundary_run_up(const Shaper* shaper, const Boundary* boundary) {
    return boundary->kind != BOUNDARY_FIXED
               ? 0
               : max_d(gait_braking_distance(shaper->gait, CORNERING_SHARE * shaper->speed) -
                           gait_braking_distance(shaper->gait, boundary->speed),
                       0);
}

// The metres from an end to the knot that gives it its direction.
static double polygon_lead_length(const Polygon* polygon, const Boundary* boundary, Vec2 way, Vec2 edge) {
    const Shaper* shaper = polygon->shaper;
    const double speed = boundary->kind == BOUNDARY_FIXED ? boundary->speed : 0;
    const double braking = gait_braking_distance(shaper->gait, speed) + LEAST_STRAIGHT;
    const bool is_cart = gait_is_cart(shaper->gait);
    if (boundary->brakes || (vec2_dot(way, vec2_unit(edge)) < SHARPEST_TURN && !is_cart)) {
        return braking;
    }
    Vec2 half_turn = half_turn_between(way, vec2_unit(edge));
    half_turn = is_cart && half_turn.x > 0.75 ? (Vec2){0.75, 0.66} : half_turn;
    const double cut = polygon_wanted_cut(polygon, half_turn);
    if (boundary->kind == BOUNDARY_REST) {
        return cut + gait_braking_distance(shaper->gait, shaper->speed / 2);
    }
    const double slowing = braking - cut / max_d(2 * half_turn.x, 1e-9) - LEAST_STRAIGHT;
    const double length = slowing > 0 ? cut + slowing + LEAST_STRAIGHT : cut;
    return boundary_run_up(shaper, boundary) +
           (is_cart ? length : max_d(min_d(length, 0.45 * vec2_length(edge)), speed > 0 ? min_d(braking, length) : 0));
}

// Whether a lead of some length fits between an end and its neighbour, with `spare` metres before any wall ahead.
static bool lead_fits(const Polygon* polygon, const Knot* end, const Knot* neighbour, Vec2 way, double length,
                      double spare) {
    const WallRange range = knots_walls(end, neighbour);
    return !wend__walls_cross(polygon, range, end->at, vec2_add_scaled(end->at, way, length + spare)) &&
           !wend__walls_cross(polygon, range, vec2_add_scaled(end->at, way, length), neighbour->at);
}

// The length of a lead that fits, of at most `wanted`, or 0. A lead on which the NPC brakes takes all the room that
// there is, since what it lacks must be made up by braking harder.
static double lead_fit(const Polygon* polygon, const Knot* end, const Knot* neighbour, Vec2 way, double wanted,
                       bool brakes) {
    const double spare = brakes ? BRAKING_SPARE : LEAST_CUT;
    double length = wanted;
    double too_long = wanted;
    for (uint32_t i = 0; length <= LEAST_CUT || !lead_fits(polygon, end, neighbour, way, length, spare); i++) {
        if (length <= LEAST_CUT || i + 1 == CURVE_TRIES) {
            return 0;
        }
        too_long = length;
        length *= 0.6;
    }
    for (uint32_t i = 0; brakes && i < CURVE_TRIES && length < too_long; i++) {
        const double middle = (length + too_long) / 2;
        *(lead_fits(polygon, end, neighbour, way, middle, spare) ? &length : &too_long) = middle;
    }
    return length;
}

// `side` is 0 for the start and 1 for the end.
static bool polygon_add_lead(Polygon* polygon, uint32_t side) {
    ShaperMemory* memory = polygon->memory;
    Boundary* boundary = &polygon->ends[side];
    const bool is_cart = gait_is_cart(polygon->shaper->gait);
    if (vec2_equal(boundary->way, (Vec2){0}) || (boundary->kind == BOUNDARY_REST && !is_cart)) {
        return true;
    }
    const int32_t away = side == 0 ? 1 : -1;
    const Vec2 way = vec2_scale(boundary->way, away);
    const Knot* end = &memory->knots.items[side == 0 ? 0 : memory->knots.count - 1];
    const double wanted = polygon_lead_length(polygon, boundary, way, vec2_sub(end[away].at, end->at));
    const double length = lead_fit(polygon, end, end + away, way, wanted, boundary->brakes);
    if (length == 0) {
        boundary->kind = BOUNDARY_REST;
        return true;
    }
    const Knot lead = {.at = vec2_add_scaled(end->at, way, length), .pinned = true, .halts = boundary->brakes};
    return polygon_insert(polygon, side == 0 ? 1 : memory->knots.count - 1, lead);
}

bool wend__polygon_add_leads(Polygon* polygon) {
    bool led[2] = {false, false};
    return (!gait_is_cart(polygon->shaper->gait) || wend__polygon_add_arcs(polygon, led)) &&
           (led[0] || polygon_add_lead(polygon, 0)) && (led[1] || polygon_add_lead(polygon, 1));
}

// Replaces a knot and the next with one, if they are too close for both curves. The corner of a wall is mitred, so a
// path turns twice there. Two turns the same way meet where their outer edges do, and any others in their middle.
static bool polygon_merge(Polygon* polygon, uint32_t index) {
    Knot* knot = &polygon->memory->knots.items[index];
    const Vec2 in = knot_way(knot - 1);
    const Vec2 middle = knot_way(knot);
    const Vec2 out = knot_way(knot + 1);
    const double length = vec2_distance(knot->at, knot[1].at);
    const double needs = turn_cut(half_turn_between(in, middle), polygon->radius) +
                         turn_cut(half_turn_between(middle, out), polygon->radius);
    const bool same_way = vec2_cross(in, middle) * vec2_cross(middle, out) > 0 &&
                          vec2_cross(in, middle) * vec2_cross(in, out) > 0 && vec2_dot(in, out) > MERGED_TURN;
    if (!knot_is_free(knot) || !knot_is_free(knot + 1) ||
        length > (same_way ? max_d(1.5 * needs, polygon->radius) : polygon->radius / 6)) {
        return false;
    }
    const Vec2 at = same_way ? vec2_add_scaled(knot->at, in, length * vec2_cross(middle, out) / vec2_cross(in, out))
                             : vec2_lerp(knot->at, knot[1].at, 0.5);
    const WallRange range = knots_walls(knot - 1, knot + 2);
    if (wend__walls_cross(polygon, range, knot[-1].at, at) || wend__walls_cross(polygon, range, at, knot[2].at)) {
        return false;
    }
    knot->slack = vec2_distance_to_segment(at, knot->at, knot[1].at) + min_d(knot->slack, knot[1].slack);
    knot->at = at;
    polygon_remove(polygon, index + 1);
    return true;
}

// The metres of straight that the end of an edge needs, besides the curve of its knot.
static double knot_run_up(const Polygon* polygon, const Knot* knot, double length) {
    const Knot* knots = polygon->memory->knots.items;
    const bool is_end = knot == knots || knot == knots + polygon->memory->knots.count - 1;
    const bool rests = knot->halts || (is_end && polygon->ends[knot != knots].kind == BOUNDARY_REST);
    const Shaper* shaper = polygon->shaper;
    const double share = gait_is_cart(shaper->gait) ? 0.15 : 0.45;
    const double gathering = is_end ? boundary_run_up(shaper, &polygon->ends[knot != knots]) : 0;
    return rests ? min_d(share * length, gait_braking_distance(shaper->gait, shaper->speed))
                 : min_d(0.7 * length, gathering);
}

// The most that a knot may cut of its edge to a neighbour, whose own `cut` is what it wants or has.
static double knot_share_of_edge(const Polygon* polygon, const Knot* knot, const Knot* other, bool is_settled) {
    const double length = vec2_distance(knot->at, other->at);
    if (other->cut == 0 || is_settled) {
        return length - other->cut - knot_run_up(polygon, other, length);
    }
    const double own = turn_cut(knot_half_turn(knot), 1) + SLIGHT_TURN;
    return max_d(length - other->cut, length * own / (own + turn_cut(knot_half_turn(other), 1) + SLIGHT_TURN));
}

// Moves a knot outward, so that its curve passes where the knot was.
static void knot_swing_wide(const Polygon* polygon, Knot* knot) {
    const double cut = min_d(knot->cut, min_d(knot_share_of_edge(polygon, knot, knot - 1, false),
                                              knot_share_of_edge(polygon, knot, knot + 1, false)));
    const double sine = knot_half_turn(knot).x;
    const double metres = 1.1 * cut * sine / 2 - knot->slack;
    if (!knot_is_free(knot) || metres < LEAST_CUT) {
        return;
    }
    const Vec2 outward = vec2_unit(vec2_sub(knot_way(knot - 1), knot_way(knot)));
    const WallRange range = knots_walls(knot, knot);
    const double needed = 0.8 * wend__walls_gap_at(polygon, range, knot->at, polygon->margin).metres;
    for (uint32_t parts = 1; parts <= 4; parts *= 2) {
        const Vec2 to = vec2_add_scaled(knot->at, outward, metres / parts);
        if (wend__walls_gap_at(polygon, range, to, needed).metres == needed && knot_may_move(polygon, knot, to)) {
            knot->at = to;
            return;
        }
    }
}

static bool knot_curve_fits(const Polygon* polygon, const Knot* knot, double needed) {
    const Vec2 from = vec2_add_scaled(knot->at, knot_way(knot - 1), -knot->cut);
    const Vec2 to = vec2_add_scaled(knot->at, knot_way(knot), knot->cut);
    const Bezier curve = {{from.x, 0, from.z}, {knot->at.x, 0, knot->at.z}, {to.x, 0, to.z}};
    const WallRange range = knots_walls(knot, knot);
    bool fits = wend__walls_gap_at(polygon, range, vec2_xz(bezier_point(&curve, 0.5)), needed).metres == needed;
    for (uint32_t i = 0; i < CURVE_CHORDS && fits; i++) {
        fits = !wend__walls_cross(polygon, range, vec2_xz(bezier_point(&curve, (double)i / CURVE_CHORDS)),
                                  vec2_xz(bezier_point(&curve, (i + 1.0) / CURVE_CHORDS)));
    }
    return fits;
}

// Shortens a cut until it leaves each of two lengths either nothing or a straight that is worth a leg.
static double cut_leave_straights(double cut, double before, double after) {
    for (uint32_t i = 0; i < 2; i++) {
        cut = before - cut > 1e-9 && before - cut < LEAST_STRAIGHT ? before - LEAST_STRAIGHT : cut;
        cut = after - cut > 1e-9 && after - cut < LEAST_STRAIGHT ? after - LEAST_STRAIGHT : cut;
    }
    return cut;
}

// Settles a knot's cut, after those of the knots before it. The margin gives way as the curve gets tighter, and at once
// where a cart needs that.
static void knot_settle_cut(const Polygon* polygon, Knot* knot) {
    const double before = knot_share_of_edge(polygon, knot, knot - 1, true);
    const double after = knot_share_of_edge(polygon, knot, knot + 1, false);
    const Vec2 half_turn = knot_half_turn(knot);
    const double for_cart = turn_cut(half_turn, polygon->shaper->gait->least_turn_radius * 1.01);
    const double gap = wend__walls_gap_at(polygon, knots_walls(knot, knot), knot->at, polygon->margin).metres;
    double cut = min_d(polygon_wanted_cut(polygon, half_turn), min_d(before, after));
    for (uint32_t i = 0; i < CURVE_TRIES; i++) {
        knot->cut = cut_leave_straights(cut, before, knot[1].cut == 0 ? after : INFINITY);
        const bool is_last_for_cart = cut * 0.75 < for_cart;
        const double share = is_last_for_cart || i >= 5 ? 0 : i < 3 ? 0.85 : 0.4;
        if (knot->cut >= LEAST_CUT && knot_curve_fits(polygon, knot, share * gap + polygon->touch)) {
            return;
        }
        cut *= i < 4 ? 0.75 : 0.5;
    }
    knot->cut = 0;
    knot->halts = true;
}

// Gives a knot the cut that it would like, or has it halt.
static void knot_want_cut(const Polygon* polygon, Knot* knot) {
    knot->halts |= vec2_dot(knot_way(knot - 1), knot_way(knot)) < SHARPEST_TURN;
    knot->cut = knot->halts ? 0 : polygon_wanted_cut(polygon, knot_half_turn(knot));
}

void wend__polygon_round(Polygon* polygon) {
    ShaperMemory* memory = polygon->memory;
    polygon->radius = max_d(polygon->radius, CART_SPARE * polygon->shaper->gait->least_turn_radius);
    for (uint32_t i = 1; i + 2 < memory->knots.count;) {
        i = polygon_merge(polygon, i) ? max_u(i - 1, 1) : i + 1;
    }
    for (uint32_t i = 1; i + 1 < memory->knots.count; i++) {
        knot_want_cut(polygon, &memory->knots.items[i]);
    }
    for (uint32_t i = 1; i + 1 < memory->knots.count; i++) {
        knot_swing_wide(polygon, &memory->knots.items[i]);
    }
    for (uint32_t i = 1; i + 1 < memory->knots.count; i++) {
        Knot* knot = &memory->knots.items[i];
        if (!knot->halts && knot_half_turn(knot).x < SLIGHT_TURN &&
            !wend__walls_cross(polygon, knots_walls(knot - 1, knot + 1), knot[-1].at, knot[1].at)) {
            polygon_remove(polygon, i--);
        } else {
            knot_want_cut(polygon, knot);
        }
    }
    for (uint32_t i = 1; i + 1 < memory->knots.count; i++) {
        Knot* knot = &memory->knots.items[i];
        if (knot->halts) {
            continue;
        }
        knot_settle_cut(polygon, knot);
        if (knot->halts && knot[-1].cut > 0) { // the curve before has left no straight on which to brake
            knot_want_cut(polygon, knot - 1);
            i -= 2;
        }
    }
}
