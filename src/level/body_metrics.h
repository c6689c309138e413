// A body's measures, in the form that geometry needs. Lengths are metres.
//
// The body is an upright capsule that floats a step above the feet. A support is a surface that is no steeper than the
// body's slope, and so can be stood on.
#ifndef WEND_LEVEL_BODY_METRICS_H
#define WEND_LEVEL_BODY_METRICS_H

#include "base/vec.h"
#include "wend/body.h"

// Seen from the feet, winders are up to this much steeper than along the middle of the way.
#define WINDER_STEEPNESS 1.4

typedef struct BodyMetrics {
    double radius;
    double step;
    double axis_low, axis_high; // the capsule's axis, above the feet
    double headroom;            // the top of the capsule, above the feet
    double min_normal_y;        // of a support's unit normal
    double gradient;            // of the steepest support: rise over run
    double stair_gradient;      // of the steepest stairs, from nosing to nosing
    double climb_gradient;      // the greater of those two
    double step_run;            // the farthest that anything too steep goes to rise a step, but at most ten radii
    double tolerance;           // how far the feet may be above or below the ground
    double skin;                // a length too small to see and far above rounding: 1 mm, or less for a tiny body
    double height_skin;         // the same for the feet's height, where it must be a small part of the tolerance
} BodyMetrics;

static inline bool bodies_equal(const wend_body* a, const wend_body* b) {
    return a->radius == b->radius && a->height == b->height && a->step == b->step && a->slope == b->slope &&
           a->ground_tolerance == b->ground_tolerance && a->stair_slope == b->stair_slope && a->drop == b->drop;
}

static inline bool metrics_equal(const BodyMetrics* a, const BodyMetrics* b) {
    return a->radius == b->radius && a->step == b->step && a->headroom == b->headroom && a->gradient == b->gradient &&
           a->stair_gradient == b->stair_gradient && a->tolerance == b->tolerance;
}

// Degrees.
static inline float body_stair_slope(const wend_body* body) {
    return body->stair_slope > 0 ? body->stair_slope : body->slope;
}

// The body must have passed wend_body_check.
BodyMetrics wend__body_metrics(const wend_body* body);

// The least Y of the unit normal of a surface that is no steeper than `degrees`.
double wend__slope_min_normal_y(double degrees);

// A shape that is within this distance of a body's axis overlaps the body. It is less than the radii of the bake and of
// the mover, so a body that either has placed overlaps nothing.
static inline double metrics_overlap_radius(const BodyMetrics* metrics) {
    return metrics->radius - 5 * metrics->skin;
}

// Whether one body's capsule is at least as wide and as tall as another's.
static inline bool metrics_hold(const BodyMetrics* outer, const BodyMetrics* inner) {
    return outer->radius >= inner->radius && outer->headroom >= inner->headroom;
}

#endif
