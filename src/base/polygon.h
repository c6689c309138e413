// Convex polygons in XZ.
#ifndef WEND_BASE_POLYGON_H
#define WEND_BASE_POLYGON_H

#include "base/assert.h"
#include "base/vec.h"

// Writes to `kept`, which has room for `capacity` corners, the part of a polygon where dot(normal, point) is at most
// `limit`. Returns how many corners that has.
static inline uint32_t polygon_clip(const Vec2* corners, uint32_t count, Vec2 normal, double limit, Vec2* kept,
                                    uint32_t capacity) {
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Vec2 a = corners[i];
        const Vec2 b = corners[(i + 1) % count];
        const double a_over = vec2_dot(normal, a) - limit;
        const double b_over = vec2_dot(normal, b) - limit;
        if (a_over <= 0) {
            WEND_ASSERT(kept_count < capacity);
            kept[kept_count++] = a;
        }
        if (a_over * b_over < 0) {
            WEND_ASSERT(kept_count < capacity);
            kept[kept_count++] = vec2_lerp(a, b, a_over / (a_over - b_over));
        }
    }
    return kept_count;
}

static inline double polygon_area(const Vec2* corners, uint32_t count) {
    double twice = 0;
    for (uint32_t i = 2; i < count; i++) {
        twice += vec2_side(corners[0], corners[i - 1], corners[i]);
    }
    return fabs(twice) / 2;
}

#endif
