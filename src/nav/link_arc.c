#include "nav/link_arc.h"

static Vec jump_point(const Flight* flight, double share) {
    return vec_raise(vec_lerp(vec_from(flight->from), vec_from(flight->to), share),
                     4 * share * (1 - share) * flight->arc / ARC_UNITS);
}

Stint wend__flight_stint(const Flight* flight, uint32_t index) {
    const Vec from = vec_from(flight->from);
    const Vec to = vec_from(flight->to);
    if (flight->kind == WEND_LINK_JUMP) {
        const Range shares = {(double)index / JUMP_PIECES, (double)(index + 1) / JUMP_PIECES};
        return (Stint){jump_point(flight, shares.low), jump_point(flight, shares.high), shares};
    }
    if (flight->kind == WEND_LINK_TELEPORT) {
        return index == 0 ? (Stint){from, from, {0, 1}} : (Stint){to, to, {1, 1}};
    }
    const Vec corner = from.y > to.y ? (Vec){to.x, from.y, to.z} : (Vec){from.x, to.y, from.z};
    const double first = vec_distance(from, corner);
    const double share = first > 0 ? first / (first + vec_distance(corner, to)) : 0;
    return index == 0 ? (Stint){from, corner, {0, share}} : (Stint){corner, to, {share, 1}};
}

Stint wend__flight_stint_at(const Flight* flight, double share) {
    Stint stint = wend__flight_stint(flight, 0);
    for (uint32_t i = 1; i < flight_stint_count(flight) && share >= stint.shares.high; i++) {
        stint = wend__flight_stint(flight, i);
    }
    return stint;
}

Vec wend__flight_position(const Flight* flight, double share) {
    const Stint stint = wend__flight_stint_at(flight, share);
    const Range shares = stint.shares;
    return share < shares.high
               ? vec_lerp(stint.from, stint.to, max_d(share - shares.low, 0) / (shares.high - shares.low))
               : stint.to;
}

bool wend__flight_is_near(const Flight* flight, double share, Shapes shapes, Range axis, double radius) {
    for (uint32_t i = 0; i < flight_stint_count(flight); i++) {
        const Stint stint = wend__flight_stint(flight, i);
        const Vec from = share > stint.shares.low ? wend__flight_position(flight, share) : stint.from;
        if (share <= stint.shares.high && wend__shapes_near_way(shapes, from, stint.to, axis, radius)) {
            return true;
        }
    }
    return false;
}
