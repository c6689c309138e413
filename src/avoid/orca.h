// ORCA: choosing a velocity that keeps clear of other NPCs, each of which does its share (van den Berg, Guy, Lin and
// Manocha, "Reciprocal n-body collision avoidance", 2011).
#ifndef WEND_AVOID_ORCA_H
#define WEND_AVOID_ORCA_H

#include "base/vec.h"
#include "state/avoidance.h"

// The velocities for which dot(normal, velocity) is at least `least`.
typedef struct HalfPlane {
    Vec2 normal; // unit
    double least;
} HalfPlane;

static inline bool half_plane_holds(const HalfPlane* plane, Vec2 velocity) {
    return vec2_dot(plane->normal, velocity) >= plane->least - 1e-6;
}

// The ORCA half plane: the velocities with which `self` does its share, `effort`, of avoiding `other` for `horizon`
// seconds.
HalfPlane wend__orca_constraint(const Neighbour* self, const Neighbour* other, double effort, double horizon);

// The velocities that keep two NPCs `reach` apart through one step, if each takes at most half of the gap.
HalfPlane wend__orca_contact(const Neighbour* self, const Neighbour* other, double reach, double seconds);

// The velocity, up to `speed`, that is nearest to the preferred velocity within some half planes. The planes come in
// order of priority. A plane that cannot be met along with the earlier planes is relaxed until it can.
Vec2 wend__orca_solve(HalfPlane* planes, uint32_t count, Vec2 preference, double speed);

#endif
