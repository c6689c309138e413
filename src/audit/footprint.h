// Facets seen from above, against the disc that a body's feet cover.
#ifndef WEND_AUDIT_FOOTPRINT_H
#define WEND_AUDIT_FOOTPRINT_H

#include "audit/facet.h"

typedef struct Footprint {
    Vec2 center;
    double radius;
} Footprint;

// A plane that is not upright, as a height over every point in XZ.
typedef struct Incline {
    Vec point;
    Vec2 gradient;
} Incline;

// The facet must not be upright.
static inline Incline incline_of(const Facet* facet) {
    WEND_ASSERT(facet->normal.y != 0);
    return (Incline){facet->corners[0], {-facet->normal.x / facet->normal.y, -facet->normal.z / facet->normal.y}};
}

static inline double incline_height(const Incline* incline, Vec2 at) {
    return incline->point.y + vec2_dot(incline->gradient, vec2_sub(at, vec2_xz(incline->point)));
}

static inline double facet_plane_height(const Facet* facet, Vec2 at) {
    const Incline incline = incline_of(facet);
    return incline_height(&incline, at);
}

// Whether the vertical through a point meets a facet. Never true for an upright facet.
bool wend__facet_covers(const Facet* facet, Vec2 point);

// The stretch of a segment, within 0 to 1, that a facet or a footprint covers. `low` exceeds `high` where there is
// none.
Range wend__facet_clip(const Facet* facet, Vec2 from, Vec2 to);
Range wend__footprint_clip(Footprint footprint, Vec2 from, Vec2 to);

// How far the part of a facet over a footprint rises above an incline. `low` exceeds `high` where there is none.
Range wend__footprint_rise(Footprint footprint, const Facet* facet, const Incline* base);

#endif
