// The level's surfaces as the audit sees them: plain triangles in doubles, whatever shape they came from.
#ifndef WEND_AUDIT_FACET_H
#define WEND_AUDIT_FACET_H

#include "level/shape.h"

typedef struct Facet {
    Vec corners[3]; // anticlockwise round the normal
    Vec normal;     // unit: out of a solid, or a mesh triangle's upper side; zero without area
    uint32_t id;
} Facet;

// The shapes near one piece of a segment. It points into itself, so it must not be copied.
enum {
    NEARBY_CAPACITY = 96
};
typedef struct Nearby {
    const wend_level* level;
    Bvh bvh; // the leaves as a flat list or, where they are too many, the level's own tree
    BvhNode leaves[NEARBY_CAPACITY];
} Nearby;

// A walk over the facets that may enter a box:
//     for (FacetWalk walk = wend__facet_walk(nearby, bounds); wend__facet_next(&walk);) { use walk.facet }
typedef struct FacetWalk {
    const wend_level* level;
    BvhWalk shapes;
    Shape shape;
    uint32_t face, corner; // the next triangle of the fans that cover the shape's faces
    Facet facet;
} FacetWalk;

Facet wend__facet_make(Vec a, Vec b, Vec c);

void wend__nearby_gather(Nearby* nearby, const wend_level* level, wend_bounds bounds);

// The bounds must lie within those that were gathered.
FacetWalk wend__facet_walk(const Nearby* nearby, wend_bounds bounds);
bool wend__facet_next(FacetWalk* walk);

static inline Vec facet_edge_end(const Facet* facet, int edge) {
    WEND_ASSERT(edge >= 0 && edge < 3);
    return facet->corners[(edge + 1) % 3];
}

#endif
