// One short piece of a move, and what the mover's files share.
#ifndef WEND_MOVER_SUBSTEP_H
#define WEND_MOVER_SUBSTEP_H

#include "collide/ground.h"
#include "mover/mover.h"

enum {
    MOVER_NEARBY = 96, // shapes that a substep caches; among more, each of its queries walks the whole level
    MOVER_MAX_SLIDES = 8,
};

// It points into itself, so it must not be copied.
typedef struct Substep {
    Shapes shapes;
    const BodyMetrics* metrics;
    float top; // no shape of `shapes` is higher
    Bvh nearby;
    BvhNode nearby_nodes[MOVER_NEARBY];
} Substep;

// Picks the shapes that the body could meet within `reach` of its feet, so that the level is walked once a substep.
static inline void substep_begin(Substep* substep, const wend_level* level, const BodyMetrics* metrics, Vec feet,
                                 double reach) {
    const double wide = metrics->radius + reach;
    const double deep = metrics->step + 4 * metrics->skin + reach * (1 + metrics->climb_gradient);
    const wend_bounds bounds = bounds_around(vec_sub(feet, (Vec){wide, deep, wide}),
                                             vec_add(feet, (Vec){wide, metrics->headroom + deep, wide}));
    substep->metrics = metrics;
    substep->top = -INFINITY;
    substep->nearby = (Bvh){.items = substep->nearby_nodes};
    substep->shapes = (Shapes){level, &substep->nearby};
    for (BvhWalk walk = bvh_walk(&level->bvh, bounds); bvh_next(&walk);) {
        if (substep->nearby.count == MOVER_NEARBY) {
            substep->shapes = level_shapes(level);
            substep->top = INFINITY;
            return;
        }
        BvhNode* node = &substep->nearby_nodes[substep->nearby.count++];
        *node = bvh_leaf(&walk);
        node->end = substep->nearby.count;
        substep->top = max_f(substep->top, node->bounds.max.y);
    }
}

// A little thinner than the capsule that routes are proven for, so that every proven route can be walked.
static inline Capsule mover_capsule(const BodyMetrics* metrics, Vec feet) {
    return (Capsule){vec_raise(feet, metrics->axis_low), vec_raise(feet, metrics->axis_high),
                     metrics->radius - 3 * metrics->skin};
}

// Moves the feet as far along as the capsule can go. False if that is not all the way.
static inline bool substep_sweep(const Substep* substep, Vec* feet, Vec translation, Hit* hit) {
    if (feet->y + min_d(translation.y, 0) + substep->metrics->step > substep->top) { // as on open ground
        *hit = (Hit){.fraction = 1};
        *feet = vec_add(*feet, translation);
        return true;
    }
    const bool stopped = wend__cast_capsule(substep->shapes, mover_capsule(substep->metrics, *feet), translation,
                                            substep->metrics->skin / 2, hit);
    *feet = vec_add_scaled(*feet, translation, hit->fraction);
    return !stopped;
}

// The same in the air, where the feet collide too.
static inline bool substep_sweep_in_air(const Substep* substep, Vec* feet, Vec translation, Hit* hit) {
    const BodyMetrics* metrics = substep->metrics;
    const Vec from = *feet;
    const bool unhindered = substep_sweep(substep, feet, translation, hit);
    const Capsule needle = {vec_raise(from, metrics->skin), vec_raise(from, metrics->axis_low), metrics->skin};
    Hit low;
    if (!wend__cast_needle(substep->shapes, needle, translation, 0, &low) || low.fraction >= hit->fraction) {
        return unhindered;
    }
    *hit = low;
    *feet = vec_add_scaled(from, translation, low.fraction);
    // Feet that set out from a slope have the needle's round tip a little way in it. There it would catch on the seams.
    const double gap = vec_dot(vec_sub(vec_raise(*feet, metrics->skin), low.point), low.normal);
    if (low.normal.y > 1e-3 && gap < metrics->skin) {
        Hit wall;
        substep_sweep(substep, feet, vec_scale(low.normal, metrics->skin - max_d(gap, 0)), &wall);
    }
    return false;
}

// The height of the highest thing that passes under the capsule, above the feet.
static inline double mover_step(const BodyMetrics* metrics) {
    return metrics->step + 4 * metrics->skin;
}

// The highest surface of any steepness that the feet are under, within a step.
static inline bool substep_find_cover(const Substep* substep, Vec feet, Hit* cover) {
    const Range above = {feet.y + substep->metrics->skin, feet.y + mover_step(substep->metrics)};
    return wend__ground_beneath(substep->shapes, vec2_xz(feet), above, 0, cover);
}

// Raises the feet to the top of their cover. False if there is no room for that.
static inline bool substep_come_out(const Substep* substep, Vec* feet, const Hit* cover) {
    Hit hit;
    return substep_sweep(substep, feet, (Vec){0, cover->point.y - feet->y, 0}, &hit);
}

typedef enum Standing {
    STANDING_FIRM,    // the feet are grounded
    STANDING_NOTHING, // nothing there can be stood on, or the capsule rests on an edge above it
    STANDING_BARRED,  // the feet would be under a surface
} Standing;

// Moves the feet up or down onto a support within `heights`, if they then stand firm. Where they are barred, `*barrier`
// is set to the horizontal normal of what bars them, if it has one.
Standing wend__substep_stand(const Substep* substep, Vec* feet, Range heights, Vec2* barrier);

// The nearest point within the radius and `heights` of a rim that gives a foothold.
bool wend__substep_find_rim(const Substep* substep, Vec feet, Range heights, Vec* rim);

// Whether the feet are between the heights of two supports that a riser parts, which counts as grounded.
bool wend__substep_is_beside_riser(const Substep* substep, Vec feet);

// Lands on the ground within `heights`, if there is any.
bool wend__substep_land(const Substep* substep, Mover* mover, Range heights);

// Lowers a mover in the air by `drop`, or slides it at least `least_slide` along what it meets. The mover is grounded
// if it comes onto a support or into a crease. False if it met nothing.
bool wend__substep_descend(const Substep* substep, Mover* mover, double drop, double least_slide);

// Lets gravity act on a mover in the air.
void wend__substep_fall(const Substep* substep, Mover* mover, double seconds, double gravity);

#endif
