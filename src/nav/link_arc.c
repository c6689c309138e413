#include "nav/link_arc.h"

static Vec jump_point(const LinkArc* arc, double share) {
    return vec_raise(vec_lerp(vec_from(arc->from), vec_from(arc->to), share),
                     4 * share * (1 - share) * arc->height / ARC_UNITS);
}

double wend__link_usual_seconds(wend_link_kind kind, Vec way) {
    const double across = vec2_length(vec2_xz(way));
    const double seconds[] = {[WEND_LINK_JUMP] = 0.3 + 0.3 * sqrt(vec_length(way)),
                              [WEND_LINK_DROP] = across / 3 + 0.45 * sqrt(fabs(way.y)),
                              [WEND_LINK_LADDER] = across + fabs(way.y),
                              [WEND_LINK_TELEPORT] = 0};
    WEND_ASSERT(kind != WEND_LINK_RIDE);
    return seconds[kind];
}

LinkArc wend__link_arc_complete(LinkArc arc, wend_link link, const Overlay* overlay, Ride* ride) {
    const uint32_t slot = arc.kind == WEND_LINK_RIDE ? pool_find(&overlay->link_pool, link.id) : NO_INDEX;
    if (slot != NO_INDEX && overlay->links.items[slot].kind == WEND_LINK_RIDE) {
        *ride = overlay_ride(overlay, &overlay->links.items[slot]);
        ride->landings[0] = vec_from(arc.from);
        ride->landings[1] = vec_from(arc.to);
        arc.ride = ride;
    }
    return arc;
}

ArcSegment wend__link_arc_segment(const LinkArc* arc, uint32_t index) {
    WEND_ASSERT(index < link_arc_segment_count(arc));
    if (arc->ride != NULL) {
        return wend__ride_segment(arc->ride, index);
    }
    const Vec from = vec_from(arc->from);
    const Vec to = vec_from(arc->to);
    if (arc->kind == WEND_LINK_JUMP) {
        const Range shares = {(double)index / JUMP_SEGMENTS, (double)(index + 1) / JUMP_SEGMENTS};
        return (ArcSegment){jump_point(arc, shares.low), jump_point(arc, shares.high), shares};
    }
    if (arc->kind == WEND_LINK_TELEPORT) {
        return index == 0 ? (ArcSegment){from, from, {0, 1}} : (ArcSegment){to, to, {1, 1}};
    }
    const Vec corner = from.y > to.y ? (Vec){to.x, from.y, to.z} : (Vec){from.x, to.y, from.z};
    const double first = vec_distance(from, corner);
    const double share = first > 0 ? first / (first + vec_distance(corner, to)) : 0;
    return index == 0 ? (ArcSegment){from, corner, {0, share}} : (ArcSegment){corner, to, {share, 1}};
}

ArcSegment wend__link_arc_segment_at(const LinkArc* arc, double share) {
    ArcSegment segment = wend__link_arc_segment(arc, 0);
    for (uint32_t i = 1; i < link_arc_segment_count(arc) && share >= segment.shares.high; i++) {
        segment = wend__link_arc_segment(arc, i);
    }
    return segment;
}

Vec wend__link_arc_position(const LinkArc* arc, double share) {
    const ArcSegment segment = wend__link_arc_segment_at(arc, share);
    const Range shares = segment.shares;
    return share < shares.high
               ? vec_lerp(segment.from, segment.to, max_d(share - shares.low, 0) / (shares.high - shares.low))
               : segment.to;
}

bool wend__link_arc_is_near(const LinkArc* arc, double share, Shapes shapes, Range axis, double radius) {
    for (uint32_t i = 0; i < link_arc_segment_count(arc); i++) {
        const ArcSegment segment = wend__link_arc_segment(arc, i);
        const Vec from = share > segment.shares.low ? wend__link_arc_position(arc, share) : segment.from;
        if (share <= segment.shares.high && wend__shapes_near_way(shapes, from, segment.to, axis, radius)) {
            return true;
        }
    }
    return false;
}
