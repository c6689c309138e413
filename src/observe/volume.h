// The part of space that a query asks about, and going through the entities in it by the index.
#ifndef WEND_OBSERVE_VOLUME_H
#define WEND_OBSERVE_VOLUME_H

#include "world/state.h"

// A box, or a sphere with the box round it.
typedef struct Volume {
    wend_bounds box;
    bool is_sphere;
    wend_vec3 center;
    double radius;
} Volume;

static inline bool volume_holds(const Volume* volume, wend_vec3 feet) {
    return bounds_hold(&volume->box, feet) &&
           (!volume->is_sphere || vec_distance(vec_from(feet), vec_from(volume->center)) <= volume->radius);
}

static inline Volume volume_of_sphere(wend_vec3 center, double radius) {
    const double reach = min_d(radius, 1e10);
    return (Volume){bounds_of_segment(vec_from(center), vec_from(center), reach), true, center, reach};
}

typedef void VolumeVisitor(void* context, const uint32_t* slots, uint32_t count);

// Hands over every entity that volume_holds, once, in no particular order. The world must have an index.
void wend__volume_visit(const wend_world* world, const Volume* volume, VolumeVisitor* visitor, void* context);

#endif
