// The public queries: argument checks, and conversion to and from double precision.
#include "collide/distance.h"
#include "collide/ground.h"
#include "level/body_metrics.h"

// Queries may reach well outside the level, but not so far that rounding would matter.
#define QUERY_RANGE 1e7

static bool query_point_is_sane(wend_vec3 point) {
    return vec_within(vec_from(point), QUERY_RANGE);
}

static bool query_capsule_is_sane(wend_capsule capsule) {
    return query_point_is_sane(capsule.a) && query_point_is_sane(capsule.b) && capsule.radius >= 0 &&
           capsule.radius <= QUERY_RANGE;
}

// Always true, for use at the end of a condition.
static bool query_report(const wend_level* level, const Hit* found, wend_hit* hit) {
    if (hit != NULL) {
        *hit = (wend_hit){.point = vec_round(found->point),
                          .normal = vec_round(found->normal),
                          .fraction = (float)found->fraction,
                          .id = level_shape(level, found->shape).id};
    }
    return true;
}

bool wend_level_cast_ray(const wend_level* level, wend_vec3 from, wend_vec3 to, wend_hit* hit) {
    Hit found;
    return level != NULL && query_point_is_sane(from) && query_point_is_sane(to) &&
           wend__cast_ray(level_shapes(level), vec_from(from), vec_from(to), &found) &&
           query_report(level, &found, hit);
}

bool wend_level_cast_capsule(const wend_level* level, wend_capsule capsule, wend_vec3 translation, wend_hit* hit) {
    const Capsule exact = {vec_from(capsule.a), vec_from(capsule.b), capsule.radius};
    Hit found;
    return level != NULL && query_capsule_is_sane(capsule) && query_point_is_sane(translation) &&
           wend__cast_capsule(level_shapes(level), exact, vec_from(translation), 0, &found) &&
           query_report(level, &found, hit);
}

uint32_t wend_level_overlap_capsule(const wend_level* level, wend_capsule capsule, wend_contact* contacts,
                                    uint32_t capacity) {
    if (level == NULL || !query_capsule_is_sane(capsule)) {
        return 0;
    }
    capacity = contacts != NULL ? capacity : 0;
    const Vec a = vec_from(capsule.a);
    const Vec b = vec_from(capsule.b);
    uint32_t count = 0;
    for (BvhWalk walk = bvh_walk(&level->bvh, bounds_of_segment(a, b, capsule.radius)); bvh_next(&walk);) {
        const Shape shape = level_shape(level, walk.item);
        const Separation separation = wend__shape_segment_separation(&shape, a, b);
        const wend_contact contact = {.point = vec_round(separation.point),
                                      .normal = vec_round(separation.normal),
                                      .depth = (float)(capsule.radius - separation.gap),
                                      .id = shape.id};
        if (contact.depth <= 0) {
            continue;
        }
        uint32_t place = min_u(count++, capacity);
        for (; place > 0 && contacts[place - 1].depth < contact.depth; place--) {
            if (place < capacity) {
                contacts[place] = contacts[place - 1];
            }
        }
        if (place < capacity) {
            contacts[place] = contact;
        }
    }
    return count;
}

bool wend_level_sample_ground(const wend_level* level, wend_vec3 point, float above, float below, float slope,
                              wend_hit* hit) {
    if (level == NULL || !query_point_is_sane(point) || !query_point_is_sane((wend_vec3){above, below, slope})) {
        return false;
    }
    const Range heights = {(double)point.y - below, (double)point.y + above};
    const double min_normal_y = wend__slope_min_normal_y(clamp_d(slope, 0, 90));
    Hit found;
    if (!wend__ground_beneath(level_shapes(level), vec2_xz(vec_from(point)), heights, min_normal_y, &found)) {
        return false;
    }
    found.fraction = heights.high > heights.low ? (heights.high - found.point.y) / (heights.high - heights.low) : 0;
    return query_report(level, &found, hit);
}
