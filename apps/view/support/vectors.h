// cglm's vectors beside wend's, and colours.
#ifndef WEND_VIEW_VECTORS_H
#define WEND_VIEW_VECTORS_H

#include "wend/debug.h"

#include <cglm/struct.h>

#define WORLD_UP ((vec3s){{0, 1, 0}})

static inline vec3s xyz(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}

static inline vec3s from_wend(wend_vec3 v) {
    return xyz(v.x, v.y, v.z);
}

static inline wend_vec3 to_wend(vec3s v) {
    return (wend_vec3){v.x, v.y, v.z};
}

static inline vec3s along(vec3s from, vec3s direction, float amount) {
    return glms_vec3_add(from, glms_vec3_scale(direction, amount));
}

static inline wend_bounds bounds_around(vec3s center, float reach) {
    return (wend_bounds){to_wend(glms_vec3_subs(center, reach)), to_wend(glms_vec3_adds(center, reach))};
}

static inline vec3s bounds_center(wend_bounds bounds) {
    return glms_vec3_center(from_wend(bounds.min), from_wend(bounds.max));
}

static inline float bounds_diagonal(wend_bounds bounds) {
    return glms_vec3_distance(from_wend(bounds.min), from_wend(bounds.max));
}

// From 0xRRGGBB.
static inline wend_color color_from(uint32_t rgb, uint8_t alpha) {
    return (wend_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, alpha};
}

#endif
