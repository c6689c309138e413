// Finding the ground under, or beside, a pair of feet.
#ifndef WEND_COLLIDE_GROUND_H
#define WEND_COLLIDE_GROUND_H

#include "collide/cast.h"

// Metres by which a shape counts as wider, so that feet on a seam find both sides.
#define GROUND_SEAM 1e-6

// The highest surface on the vertical through `at`, within `heights`, whose normal rises at least `min_normal_y`.
// The hit's fraction is not set.
bool wend__ground_beneath(Shapes shapes, Vec2 at, Range heights, double min_normal_y, Hit* hit);

// The point that is horizontally nearest to `at`, within `reach` and `heights`, on the rim of a surface whose normal
// rises at least `min_normal_y`.
bool wend__ground_beside(Shapes shapes, Vec2 at, double reach, Range heights, double min_normal_y, Vec* point);

// Which points of rims count. A rim is an edge of a surface whose normal rises at least `min_normal_y`.
typedef struct RimQuery {
    Vec2 at;
    double reach; // horizontally from `at`
    Range heights;
    double min_normal_y;
    Vec2 ahead; // unless this is zero, no point counts that lies behind `at` in this direction
    // Unless `foothold` is zero, a point counts only if the surface goes on that far beyond it, in sight of a point
    // that is `eye` high over `at`. So a seam in a wall does not count.
    double foothold, eye;
} RimQuery;

// The point that counts and is horizontally nearest.
bool wend__ground_find_rim(Shapes shapes, const RimQuery* query, Vec* point);

#endif
