// Measuring a taut line as it goes from portal to portal.
#ifndef WEND_TABLES_FUNNEL_H
#define WEND_TABLES_FUNNEL_H

#include "base/vec.h"

// The part of a portal that is visible from the apex, which is the last corner that the path bent round.
typedef struct Funnel {
    Vec2 apex;
    Vec2 left, right; // the corners that bound the funnel
    double distance;  // the length of the path to the apex, in cells
} Funnel;

static inline Funnel funnel_at(Vec2 point) {
    return (Funnel){point, point, point, 0};
}

static inline void funnel_bend_at(Funnel* funnel, Vec2 corner) {
    funnel->distance += vec2_distance(funnel->apex, corner);
    funnel->apex = corner;
}

// Narrows a funnel from the portal by which a region was entered to the next portal, from `left` to `right`. If that is
// hidden behind a side of the funnel, the apex moves to that corner.
static inline Funnel funnel_advance(Funnel funnel, Vec2 entry_left, Vec2 entry_right, Vec2 left, Vec2 right) {
    for (uint32_t bends = 0; bends < 2; bends++) {
        if (vec2_side(funnel.apex, funnel.left, right) > 0) {
            funnel_bend_at(&funnel, funnel.left);
        } else if (vec2_side(funnel.apex, funnel.right, left) < 0) {
            funnel_bend_at(&funnel, funnel.right);
        } else {
            break;
        }
        funnel.left = entry_left;
        funnel.right = entry_right;
    }
    funnel.left = vec2_side(funnel.apex, funnel.left, left) <= 0 ? left : funnel.left;
    funnel.right = vec2_side(funnel.apex, funnel.right, right) >= 0 ? right : funnel.right;
    return funnel;
}

// The length of the taut line to a point beyond a funnel's portal.
static inline double funnel_distance_to(Funnel funnel, Vec2 point) {
    if (vec2_side(funnel.apex, funnel.left, point) > 0) {
        funnel_bend_at(&funnel, funnel.left);
    } else if (vec2_side(funnel.apex, funnel.right, point) < 0) {
        funnel_bend_at(&funnel, funnel.right);
    }
    return funnel.distance + vec2_distance(funnel.apex, point);
}

#endif
