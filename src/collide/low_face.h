// Low faces: ground that is steeper than a body's slope, but rises no more than its step, such as a sloping kerb, the
// edge of a terrace or a bump in a scan. The body stands on a low face as it does on a support.
#ifndef WEND_COLLIDE_LOW_FACE_H
#define WEND_COLLIDE_LOW_FACE_H

#include "collide/ground.h"
#include "level/body_metrics.h"

// A face whose unit normal rises less than this is upright: it is a riser or a wall, and is never stood on.
#define UPRIGHT_NORMAL_Y 0.02

// A point of a low face, and the two ends of the fall line through it.
typedef struct LowFace {
    Hit hit;
    double foot; // a height
    Vec top;
} LowFace;

// Whether a point of the level's ground lies on a low face.
bool wend__low_face_of(const wend_level* level, const BodyMetrics* metrics, const Hit* ground, LowFace* face);

// Whether the highest of some shapes on the vertical through `at`, within `heights`, is a low face.
static inline bool low_face_beneath(Shapes shapes, const BodyMetrics* metrics, Vec2 at, Range heights, LowFace* face) {
    Hit ground;
    return wend__ground_beneath(shapes, at, heights, UPRIGHT_NORMAL_Y, &ground) &&
           wend__low_face_of(shapes.level, metrics, &ground, face);
}

#endif
