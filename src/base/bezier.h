// A quadratic Bézier curve. Run through at a steady rate of its parameter, it is motion at a constant acceleration.
#ifndef WEND_BASE_BEZIER_H
#define WEND_BASE_BEZIER_H

#include "base/vec.h"

enum {
    MOST_CHORDS = 256
};

typedef struct Bezier {
    Vec from, control, to;
} Bezier;

// The curve over the ground between two points. Its control point is as far up, between their heights, as it is far
// along their chord.
static inline Bezier bezier_over(Vec from, Vec2 control, Vec to) {
    const double along = vec2_project(vec2_xz(from), vec2_xz(to), control);
    return (Bezier){from, {control.x, from.y + (to.y - from.y) * along, control.z}, to};
}

// Half of the second derivative.
static inline Vec bezier_bend(const Bezier* curve) {
    return vec_sub(vec_sub(curve->to, curve->control), vec_sub(curve->control, curve->from));
}

// The first derivative.
static inline Vec bezier_rate(const Bezier* curve, double t) {
    return vec_scale(vec_lerp(vec_sub(curve->control, curve->from), vec_sub(curve->to, curve->control), t), 2);
}

// It is exactly `to` at 1.
static inline Vec bezier_point(const Bezier* curve, double t) {
    const Vec back = vec_add_scaled(vec_scale(vec_sub(curve->control, curve->to), 2), bezier_bend(curve), 1 - t);
    return vec_add_scaled(curve->to, back, 1 - t);
}

// The length from a parameter to the end, by three-point Gauss-Legendre quadrature.
static inline double bezier_length_from(const Bezier* curve, double t) {
    const double half = (1 - t) / 2;
    const double aside = half * 0.7745966692414834;
    const double middle = t + half;
    return half / 9 *
           (8 * vec_length(bezier_rate(curve, middle)) +
            5 * (vec_length(bezier_rate(curve, middle - aside)) + vec_length(bezier_rate(curve, middle + aside))));
}

// The radius of the tightest part of the whole parabola, in XZ. Infinite for a straight line.
static inline double bezier_least_radius(const Bezier* curve) {
    const double area = vec2_side(vec2_xz(curve->from), vec2_xz(curve->control), vec2_xz(curve->to));
    const double bend = vec2_length(vec2_xz(bezier_bend(curve)));
    return area != 0 ? 2 * area * area / (bend * bend * bend) : INFINITY;
}

// Into how many equal steps of the parameter to cut the curve, so that no chord is further from it than `error`.
static inline uint32_t bezier_chord_count(const Bezier* curve, double error) {
    return (uint32_t)ceil_i(clamp_d(sqrt(vec_length(bezier_bend(curve)) / (4 * error)), 1, MOST_CHORDS));
}

#endif
