#include "route/leg.h"

// Metres that a chord may be from the curve that it stands in for, in a test against shapes.
#define NEAR_CHORD_ERROR 2e-3

enum {
    NEWTON_STEPS = 5
};

// The share of the chord gives the parameter exactly on a straight leg, and a first guess on a curve.
double wend__eased_leg_nearest(const Leg* leg, Vec point, bool horizontally) {
    Bezier curve = leg_curve(leg);
    if (horizontally) {
        curve.from.y = curve.control.y = curve.to.y = point.y;
    }
    const Vec chord = vec_sub(curve.to, curve.from);
    if (vec_dot(chord, chord) == 0) {
        return 0;
    }
    const double along = clamp_d(vec_dot(vec_sub(point, curve.from), chord) / vec_dot(chord, chord), 0, 1);
    const double control = leg_control_share(leg);
    double t = along > 0 ? along / (control + sqrt(max_d(control * control + (1 - 2 * control) * along, 0))) : 0;
    for (uint32_t i = 0; i < NEWTON_STEPS && leg->kind == LEG_CURVE; i++) {
        const Vec rate = bezier_rate(&curve, t);
        t = clamp_d(t + vec_dot(vec_sub(point, bezier_point(&curve, t)), rate) / max_d(vec_dot(rate, rate), 1e-18), 0,
                    1);
    }
    return (1 - min_d(t, 1)) * leg_length(leg);
}

bool wend__leg_is_near(const Leg* leg, const Overlay* overlay, Shapes shapes, Range axis, double radius) {
    if (leg_is_link(leg)) {
        Ride ride;
        const LinkArc arc = wend__link_arc_complete(leg_link_arc(leg), leg_link(leg), overlay, &ride);
        return wend__link_arc_is_near(&arc, 0, shapes, axis, radius);
    }
    const bool is_near =
        wend__shapes_near_way(shapes, vec_from(leg_start(leg)), vec_from(leg->end), axis, radius + leg_bulge(leg));
    if (!is_near || leg->kind != LEG_CURVE) {
        return is_near;
    }
    const Bezier curve = leg_curve(leg);
    const uint32_t count = bezier_chord_count(&curve, NEAR_CHORD_ERROR);
    for (uint32_t i = 0; i < count; i++) {
        if (wend__shapes_near_way(shapes, bezier_point(&curve, (double)i / count),
                                  bezier_point(&curve, (i + 1.0) / count), axis, radius)) {
            return true;
        }
    }
    return false;
}
