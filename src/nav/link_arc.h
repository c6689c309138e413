// The way that the feet take on a link: a few straight pieces.
#ifndef WEND_NAV_LINK_ARC_H
#define WEND_NAV_LINK_ARC_H

#include "level/props.h"
#include "wend/link.h"

enum {
    JUMP_PIECES = 8,
    ARC_UNITS = 8, // in a metre
};

typedef struct Flight {
    wend_vec3 from, to;
    wend_link_kind kind;
    uint8_t arc; // the height of a jump over the straight line, in ARC_UNITS
} Flight;

// A straight piece of a flight, and the shares of its duration between which it is flown.
typedef struct Stint {
    Vec from, to;
    Range shares;
} Stint;

static inline uint32_t flight_stint_count(const Flight* flight) {
    return flight->kind == WEND_LINK_JUMP ? JUMP_PIECES : 2;
}

// A teleport's two stand still, and the second takes no time.
Stint wend__flight_stint(const Flight* flight, uint32_t index);

// The one that holds a share of the duration.
Stint wend__flight_stint_at(const Flight* flight, double share);

Vec wend__flight_position(const Flight* flight, double share);

// As wend__shapes_near_way, for what is left of a flight from a share of its duration.
bool wend__flight_is_near(const Flight* flight, double share, Shapes shapes, Range axis, double radius);

#endif
