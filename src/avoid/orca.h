// Choosing a velocity that keeps clear of others, each of whom does its share (van den Berg, Guy, Lin and Manocha,
// "Reciprocal n-body collision avoidance", 2011).
#ifndef WEND_AVOID_ORCA_H
#define WEND_AVOID_ORCA_H

#include "base/vec.h"
#include "world/avoidance.h"

// The velocities for which dot(normal, velocity) is at least `least`.
typedef struct HalfPlane {
    Vec2 normal; // unit
    double least;
} HalfPlane;

static inline bool half_plane_holds(const HalfPlane* plane, Vec2 velocity) {
    return vec2_dot(plane->normal, velocity) >= plane->least - 1e-6;
}

// What `self` may do about `other`.
HalfPlane wend__orca_constraint(const Neighbour* self, const Neighbour* other);

// What keeps the two from overlapping any further in one step, if each takes at most half of the gap.
HalfPlane wend__orca_contact(const Neighbour* self, const Neighbour* other, double seconds);

// The velocity, up to a speed, that is nearest to a wish within some half planes. They come in order of weight, and one
// that cannot be met along with those before is eased until it can.
Vec2 wend__orca_solve(HalfPlane* planes, uint32_t count, Vec2 preference, double speed);

#endif
