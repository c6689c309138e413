// Finding the ground under, or beside, a pair of feet.
#ifndef WEND_LEVEL_GROUND_H
#define WEND_LEVEL_GROUND_H

#include "level/cast.h"

// The highest surface on the vertical through `at`, within `heights`, whose normal rises at least `min_normal_y`.
// The hit's fraction is not set.
bool wend__ground_beneath(Shapes shapes, Vec2 at, Range heights, double min_normal_y, Hit* hit);

// The point that is horizontally nearest to `at`, within `reach` and `heights`, on the rim of a surface whose normal
// rises at least `min_normal_y`.
bool wend__ground_beside(Shapes shapes, Vec2 at, double reach, Range heights, double min_normal_y, Vec* point);

#endif
