// The way that the feet take on a link: a few straight pieces.
#ifndef WEND_NAV_LINK_ARC_H
#define WEND_NAV_LINK_ARC_H

#include "level/props.h"
#include "wend/link.h"

enum {
    JUMP_SEGMENTS = 8,
    ARC_UNITS = 8, // in a metre
};

typedef struct LinkArc {
    wend_vec3 from, to;
    wend_link_kind kind;
    uint8_t height; // the height of a jump over the straight line, in ARC_UNITS
} LinkArc;

// A straight piece of a flight, and the shares of its duration between which it is flown.
typedef struct ArcSegment {
    Vec from, to;
    Range shares;
} ArcSegment;

static inline uint32_t link_arc_segment_count(const LinkArc* arc) {
    return arc->kind == WEND_LINK_JUMP ? JUMP_SEGMENTS : 2;
}

// A teleport's two stand still, and the second takes no time.
ArcSegment wend__link_arc_segment(const LinkArc* arc, uint32_t index);

// The one that holds a share of the duration.
ArcSegment wend__link_arc_segment_at(const LinkArc* arc, double share);

Vec wend__link_arc_position(const LinkArc* arc, double share);

// As wend__shapes_near_way, for what is left of a flight from a share of its duration.
bool wend__link_arc_is_near(const LinkArc* arc, double share, Shapes shapes, Range axis, double radius);

#endif
