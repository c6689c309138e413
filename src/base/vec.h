// Double-precision vectors for geometry. Only operations that IEEE 754 rounds exactly appear here, so that every
// platform gives the same bits.
#ifndef WEND_BASE_VEC_H
#define WEND_BASE_VEC_H

#include "base/arithmetic.h"
#include "base/assert.h"
#include "wend/base.h"

typedef struct Vec {
    double x, y, z;
} Vec;

// A horizontal point or direction, in XZ.
typedef struct Vec2 {
    double x, z;
} Vec2;

typedef struct Range {
    double low, high;
} Range;

static inline double min_d(double a, double b) {
    return a < b ? a : b;
}

static inline double max_d(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp_d(double value, double low, double high) {
    return min_d(max_d(value, low), high);
}

static inline float min_f(float a, float b) {
    return a < b ? a : b;
}

static inline float max_f(float a, float b) {
    return a > b ? a : b;
}

static inline int32_t min_i(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_i(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline uint32_t max_u(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline uint32_t min_u(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

// The value must fit an int32_t. Unlike floor(), this needs no call into libm on processors without SSE4.1.
static inline int32_t floor_i(double value) {
    WEND_ASSERT(value >= INT32_MIN && value <= INT32_MAX);
    const int32_t whole = (int32_t)value;
    return whole - (value < whole);
}

static inline int32_t ceil_i(double value) {
    return -floor_i(-value);
}

static inline Vec vec_from(wend_vec3 v) {
    return (Vec){v.x, v.y, v.z};
}

// When GCC 12 vectorises a rounding to float and a later widening, it drops both, even if the float was stored in
// between. It cannot see through a volatile.
static inline wend_vec3 vec_round(Vec v) {
    const volatile float x = (float)v.x;
    const volatile float y = (float)v.y;
    const volatile float z = (float)v.z;
    return (wend_vec3){x, y, z};
}

static inline Vec vec_add(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec vec_sub(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec vec_scale(Vec v, double factor) {
    return (Vec){v.x * factor, v.y * factor, v.z * factor};
}

// a + b * factor
static inline Vec vec_add_scaled(Vec a, Vec b, double factor) {
    return vec_add(a, vec_scale(b, factor));
}

static inline Vec vec_lerp(Vec a, Vec b, double t) {
    return vec_add_scaled(a, vec_sub(b, a), t);
}

static inline Vec vec_raise(Vec v, double height) {
    return (Vec){v.x, v.y + height, v.z};
}

static inline double vec_dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec vec_cross(Vec a, Vec b) {
    return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec_length(Vec v) {
    return sqrt(vec_dot(v, v));
}

static inline double vec_distance(Vec a, Vec b) {
    return vec_length(vec_sub(a, b));
}

// The zero vector stays zero.
static inline Vec vec_unit(Vec v) {
    const double length = vec_length(v);
    return length > 0 ? vec_scale(v, 1 / length) : v;
}

static inline Vec vec_min(Vec a, Vec b) {
    return (Vec){min_d(a.x, b.x), min_d(a.y, b.y), min_d(a.z, b.z)};
}

static inline Vec vec_max(Vec a, Vec b) {
    return (Vec){max_d(a.x, b.x), max_d(a.y, b.y), max_d(a.z, b.z)};
}

// False for NaN.
static inline bool vec_within(Vec v, double limit) {
    return fabs(v.x) <= limit && fabs(v.y) <= limit && fabs(v.z) <= limit;
}

static inline bool vec3_equal(wend_vec3 a, wend_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool vec_in_range(wend_vec3 v) {
    return vec_within(vec_from(v), WEND_MAX_COORDINATE);
}

// Metres by which rounding to floats, twice, can move a point.
static inline double vec_rounding(Vec v) {
    return 2.4e-7 * (fabs(v.x) + fabs(v.y) + fabs(v.z));
}

static inline Vec2 vec2_xz(Vec v) {
    return (Vec2){v.x, v.z};
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.z - b.z};
}

// a + b * factor
static inline Vec2 vec2_add_scaled(Vec2 a, Vec2 b, double factor) {
    return (Vec2){a.x + b.x * factor, a.z + b.z * factor};
}

static inline Vec2 vec2_scale(Vec2 v, double factor) {
    return (Vec2){v.x * factor, v.z * factor};
}

static inline Vec2 vec2_lerp(Vec2 a, Vec2 b, double t) {
    return vec2_add_scaled(a, vec2_sub(b, a), t);
}

static inline double vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.z * b.z;
}

// Positive when b lies to the left of a. "Left" is the side that +Z is on when heading along +X.
static inline double vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.z - a.z * b.x;
}

// Positive when `point` lies to the left of the line from `from` to `to`.
static inline double vec2_side(Vec2 from, Vec2 to, Vec2 point) {
    return vec2_cross(vec2_sub(to, from), vec2_sub(point, from));
}

static inline double vec2_length(Vec2 v) {
    return sqrt(vec2_dot(v, v));
}

static inline double vec2_distance(Vec2 a, Vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

// The zero vector stays zero.
static inline Vec2 vec2_unit(Vec2 v) {
    const double length = vec2_length(v);
    return length > 0 ? vec2_scale(v, 1 / length) : v;
}

// A quarter turn to the left.
static inline Vec2 vec2_left(Vec2 v) {
    return (Vec2){-v.z, v.x};
}

static inline bool vec2_equal(Vec2 a, Vec2 b) {
    return a.x == b.x && a.z == b.z;
}

// How far along the segment from a to b, from 0 to 1, it comes nearest to `point`.
static inline double vec2_project(Vec2 a, Vec2 b, Vec2 point) {
    const Vec2 along = vec2_sub(b, a);
    const double squared = vec2_dot(along, along);
    return squared > 0 ? clamp_d(vec2_dot(vec2_sub(point, a), along) / squared, 0, 1) : 0;
}

static inline double vec2_distance_to_segment(Vec2 point, Vec2 a, Vec2 b) {
    return vec2_distance(point, vec2_lerp(a, b, vec2_project(a, b, point)));
}

// The smallest float box that surely holds the box from `low` to `high`.
static inline wend_bounds bounds_around(Vec low, Vec high) {
    const double grow = 1.2e-7; // one float spacing, relative
    return (wend_bounds){
        vec_round((Vec){low.x - fabs(low.x) * grow, low.y - fabs(low.y) * grow, low.z - fabs(low.z) * grow}),
        vec_round((Vec){high.x + fabs(high.x) * grow, high.y + fabs(high.y) * grow, high.z + fabs(high.z) * grow})};
}

// The box round two points, grown by a margin.
static inline wend_bounds bounds_of_segment(Vec a, Vec b, double margin) {
    const Vec grow = {margin, margin, margin};
    return bounds_around(vec_sub(vec_min(a, b), grow), vec_add(vec_max(a, b), grow));
}

// The empty box: joining it with another box gives the other.
static inline wend_bounds bounds_move(wend_bounds box, Vec by) {
    return bounds_around(vec_add(vec_from(box.min), by), vec_add(vec_from(box.max), by));
}

static inline wend_bounds bounds_none(void) {
    const float beyond = 2.0F * WEND_MAX_COORDINATE;
    return (wend_bounds){{beyond, beyond, beyond}, {-beyond, -beyond, -beyond}};
}

static inline wend_bounds bounds_everywhere(void) {
    return (wend_bounds){bounds_none().max, bounds_none().min};
}

static inline wend_bounds bounds_grow(wend_bounds box, double margin) {
    return bounds_of_segment(vec_from(box.min), vec_from(box.max), margin);
}

// A box stretched over every height.
static inline wend_bounds bounds_column(wend_bounds box) {
    box.min.y = -4.0F * WEND_MAX_COORDINATE;
    box.max.y = 4.0F * WEND_MAX_COORDINATE;
    return box;
}

static inline wend_bounds bounds_join(wend_bounds a, wend_bounds b) {
    return (wend_bounds){{min_f(a.min.x, b.min.x), min_f(a.min.y, b.min.y), min_f(a.min.z, b.min.z)},
                         {max_f(a.max.x, b.max.x), max_f(a.max.y, b.max.y), max_f(a.max.z, b.max.z)}};
}

// Whether a point is in a box. It costs the caller one branch, which is easy to predict if most of a crowd is outside.
static inline bool bounds_hold(const wend_bounds* box, wend_vec3 p) {
    return max_f(max_f(max_f(box->min.x - p.x, p.x - box->max.x), max_f(box->min.z - p.z, p.z - box->max.z)),
                 max_f(box->min.y - p.y, p.y - box->max.y)) <= 0;
}

static inline bool bounds_overlap(const wend_bounds* a, const wend_bounds* b) {
    return a->min.x <= b->max.x && a->max.x >= b->min.x && a->min.z <= b->max.z && a->max.z >= b->min.z &&
           a->min.y <= b->max.y && a->max.y >= b->min.y;
}

#endif
