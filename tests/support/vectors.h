// Arithmetic on the public vector type, and seeded random numbers.
#ifndef WEND_TESTS_VECTORS_H
#define WEND_TESTS_VECTORS_H

#include "wend/wend.h"

#include <math.h>

#define PI 3.14159265358979323846
#define DEGREE (PI / 180)

static inline wend_vec3 xyz(double x, double y, double z) {
    return (wend_vec3){(float)x, (float)y, (float)z};
}

// a + b * factor
static inline wend_vec3 add_scaled(wend_vec3 a, wend_vec3 b, double factor) {
    return xyz(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
}

static inline wend_vec3 plus(wend_vec3 a, wend_vec3 b) {
    return add_scaled(a, b, 1);
}

static inline wend_vec3 minus(wend_vec3 a, wend_vec3 b) {
    return add_scaled(a, b, -1);
}

static inline wend_vec3 scaled(wend_vec3 v, double factor) {
    return add_scaled(xyz(0, 0, 0), v, factor);
}

static inline wend_vec3 lerp(wend_vec3 a, wend_vec3 b, double t) {
    return add_scaled(a, minus(b, a), t);
}

static inline double dot(wend_vec3 a, wend_vec3 b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

static inline wend_vec3 cross(wend_vec3 a, wend_vec3 b) {
    return xyz((double)a.y * b.z - (double)a.z * b.y, (double)a.z * b.x - (double)a.x * b.z,
               (double)a.x * b.y - (double)a.y * b.x);
}

static inline double length(wend_vec3 v) {
    return sqrt(dot(v, v));
}

static inline double distance(wend_vec3 a, wend_vec3 b) {
    return length(minus(a, b));
}

static inline double distance_in_plan(wend_vec3 a, wend_vec3 b) {
    return hypot((double)a.x - b.x, (double)a.z - b.z);
}

static inline double degrees_between(wend_vec3 a, wend_vec3 b) {
    return atan2(length(cross(a, b)), dot(a, b)) / DEGREE;
}

// About the Y axis, by the right-hand rule.
static inline wend_vec3 yawed(wend_vec3 v, double degrees) {
    const double c = cos(degrees * DEGREE);
    const double s = sin(degrees * DEGREE);
    return xyz(v.x * c + v.z * s, v.y, v.z * c - v.x * s);
}

// SplitMix64's finaliser. Neighbouring seeds of a linear generator would give related draws.
static inline uint64_t scramble(uint64_t seed) {
    seed = (seed ^ seed >> 30U) * 0xBF58476D1CE4E5B9U;
    seed = (seed ^ seed >> 27U) * 0x94D049BB133111EBU;
    return seed ^ seed >> 31U;
}

// Knuth's 64-bit linear congruential generator, of which only the high bits are any good.
static inline double random_between(uint64_t* seed, double low, double high) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(*seed >> 11) * 0x1p-53;
}

static inline uint32_t random_below(uint64_t* seed, uint32_t count) {
    return (uint32_t)random_between(seed, 0, count);
}

static inline wend_vec3 random_point(uint64_t* seed, double low, double high) {
    const double x = random_between(seed, low, high);
    const double y = random_between(seed, low, high);
    return xyz(x, y, random_between(seed, low, high));
}

#endif
