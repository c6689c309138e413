// The distance between a shape and the convex hull of a few points.
#ifndef WEND_COLLIDE_DISTANCE_H
#define WEND_COLLIDE_DISTANCE_H

#include "level/shape.h"

// A plane between the shape and the points. However GJK ended, the points lie at least `gap` from the shape along
// `normal`.
typedef struct Separation {
    Vec normal; // unit, from the shape to the points
    double gap; // 0 or less if they touch
    Vec point;  // the shape's nearest point
} Separation;

// Stops early, with a gap of 0, once the shape and the points are known to be nearer than `too_near`.
Separation wend__shape_separation(const Shape* shape, const Vec* points, uint32_t count, double too_near);

// The separation of a segment from a shape. Where they overlap, the gap is minus the depth of penetration.
Separation wend__shape_segment_separation(const Shape* shape, Vec a, Vec b);

// The normal of a triangle, by its winding.
static inline Vec shape_triangle_normal(const Shape* shape) {
    WEND_ASSERT(shape->face_count == 0);
    const Vec a = vec_from(shape->points[0]);
    return vec_unit(vec_cross(vec_sub(vec_from(shape->points[1]), a), vec_sub(vec_from(shape->points[2]), a)));
}

#endif
