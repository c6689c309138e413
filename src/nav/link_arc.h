// A link arc: the trajectory of the feet on an off-mesh link, as a few straight segments.
#ifndef WEND_NAV_LINK_ARC_H
#define WEND_NAV_LINK_ARC_H

#include "level/props.h"
#include "nav/overlay.h"

enum {
    JUMP_SEGMENTS = 8,
    ARC_UNITS = 8, // in a metre
};

typedef struct LinkArc {
    wend_vec3 from, to;
    wend_link_kind kind;
    uint8_t height;   // of a jump over the straight line, in ARC_UNITS
    const Ride* ride; // the segments of a ride; see wend__link_arc_complete. Null in an arc that is kept
} LinkArc;

static inline uint32_t link_arc_segment_count(const LinkArc* arc) {
    return arc->ride != NULL ? ride_segment_count(arc->ride) : arc->kind == WEND_LINK_JUMP ? JUMP_SEGMENTS : 2;
}

// Returns an arc that is ready to be followed. If it is of a ride whose link is still there, it points to `ride`, which
// gets all but its `place` and its `seconds`.
LinkArc wend__link_arc_complete(LinkArc arc, wend_link link, const Overlay* overlay, Ride* ride);

// The time that a link takes unless it is given one. `way` leads from its start to its end.
double wend__link_usual_seconds(wend_link_kind kind, Vec way);

// One of an arc's segments. A teleport's two have no length, and its second takes no time.
ArcSegment wend__link_arc_segment(const LinkArc* arc, uint32_t index);

// The segment that the feet are on at a share of the duration.
ArcSegment wend__link_arc_segment_at(const LinkArc* arc, double share);

Vec wend__link_arc_position(const LinkArc* arc, double share);

// As wend__shapes_near_way, for what is left of an arc after a share of its duration.
bool wend__link_arc_is_near(const LinkArc* arc, double share, Shapes shapes, Range axis, double radius);

#endif
