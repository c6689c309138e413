#include "collide/cast.h"

#include "collide/distance.h"

enum {
    CAST_MAX_ITERATIONS = 48
};

// Narrows `span` to where a coordinate that starts at `start` lies from `low` to `high`.
static void span_clip_slab(Range* span, double start, double inverse_change, double low, double high) {
    const double margin = 1e-6;
    const double a = (low - margin - start) * inverse_change;
    const double b = (high + margin - start) * inverse_change;
    *span = (Range){max_d(span->low, min_d(a, b)), min_d(span->high, max_d(a, b))};
}

static double inverse_or_huge(double value) {
    return fabs(value) > 1e-100 ? 1 / value : 1e100;
}

static bool ray_meets_triangle(const Shape* shape, Vec from, Vec along, Hit* hit) {
    const Vec normal = shape_triangle_normal(shape);
    const double closing = vec_dot(normal, along);
    if (closing == 0) {
        return false;
    }
    const double fraction = vec_dot(normal, vec_sub(shape_point(shape, 0), from)) / closing;
    if (fraction < 0 || fraction > hit->fraction) {
        return false;
    }
    const Vec point = vec_add_scaled(from, along, fraction);
    for (uint32_t i = 0; i < 3; i++) {
        const Vec corner = shape_point(shape, i);
        const Vec edge = vec_sub(shape_point(shape, (i + 1) % 3), corner);
        // Slightly generous, so that no ray slips between two triangles.
        if (vec_dot(vec_cross(edge, vec_sub(point, corner)), normal) < -1e-9 * vec_length(edge)) {
            return false;
        }
    }
    *hit = (Hit){.point = point, .normal = vec_scale(normal, closing < 0 ? 1 : -1), .fraction = fraction};
    return true;
}

static bool ray_meets_solid(const Shape* shape, Vec from, Vec along, Hit* hit) {
    const Vec local = vec_sub(from, shape->origin);
    Range span = {-INFINITY, hit->fraction};
    const Face* entry = NULL;
    for (uint32_t i = 0; i < shape->face_count; i++) {
        const Face* face = &shape->faces[i];
        const double height = vec_dot(face->normal, local) - face->offset;
        const double rate = vec_dot(face->normal, along);
        if (rate > 0) {
            span.high = min_d(span.high, -height / rate + 1e-12);
        } else if (rate < 0 && -height / rate > span.low) {
            span.low = -height / rate;
            entry = face;
        } else if (rate == 0 && height > 0) {
            return false;
        }
    }
    if (entry == NULL || span.low < 0 || span.low > span.high) {
        return false;
    }
    *hit = (Hit){.point = vec_add_scaled(from, along, span.low), .normal = entry->normal, .fraction = span.low};
    return true;
}

// Goes on until the walk has passed its present nodes, or has taken other ones.
static bool ray_meets_nodes(const wend_level* level, BvhWalk* walk, Vec from, Vec along, Hit* hit) {
    const Vec inverse = {inverse_or_huge(along.x), inverse_or_huge(along.y), inverse_or_huge(along.z)};
    const Vec start = walk->offset != NULL ? vec_sub(from, *walk->offset) : from;
    const BvhNode* nodes = walk->nodes;
    const uint32_t count = walk->count;
    bool found = false;
    for (uint32_t index = walk->node; index < count;) {
        const BvhNode* node = &nodes[index];
        Range span = {0, hit->fraction};
        span_clip_slab(&span, start.x, inverse.x, node->bounds.min.x, node->bounds.max.x);
        span_clip_slab(&span, start.y, inverse.y, node->bounds.min.y, node->bounds.max.y);
        span_clip_slab(&span, start.z, inverse.z, node->bounds.min.z, node->bounds.max.z);
        if (span.low > span.high || node->bounds.min.y > node->bounds.max.y) {
            index = node->end;
        } else if (node->end == ++index && bvh_take_leaf(walk, index)) {
            const Shape shape = level_shape(level, walk->item);
            if (shape.face_count == 0 ? ray_meets_triangle(&shape, from, along, hit)
                                      : ray_meets_solid(&shape, from, along, hit)) {
                hit->shape = walk->item;
                found = true;
            }
        } else if (walk->nodes != nodes) {
            return found;
        }
    }
    walk->node = count;
    return found;
}

bool wend__cast_ray(Shapes shapes, Vec from, Vec to, Hit* hit) {
    BvhWalk walk = bvh_walk(shapes.bvh, bounds_of_segment(from, to, 0));
    bool found = false;
    hit->fraction = 1;
    while (walk.node < walk.count || bvh_go_on(&walk)) {
        found |= ray_meets_nodes(shapes.level, &walk, from, vec_sub(to, from), hit);
    }
    return found;
}

// Whether the capsule stays on the outer side of one face all the way, which settles most shapes cheaply.
static bool face_keeps_clear(Vec normal, double offset, const Capsule* capsule, Vec translation, double graze) {
    const double start = min_d(vec_dot(normal, capsule->a), vec_dot(normal, capsule->b)) - offset - capsule->radius;
    return start + min_d(vec_dot(normal, translation), 0) > -graze;
}

static bool faces_keep_clear(const Shape* shape, const Capsule* capsule, Vec translation, double graze) {
    if (shape->face_count == 0) {
        const Vec normal = shape_triangle_normal(shape);
        const double offset = vec_dot(normal, shape_point(shape, 0));
        return face_keeps_clear(normal, offset, capsule, translation, graze) ||
               face_keeps_clear(vec_scale(normal, -1), -offset, capsule, translation, graze);
    }
    const Capsule local = {vec_sub(capsule->a, shape->origin), vec_sub(capsule->b, shape->origin), capsule->radius};
    for (uint32_t i = 0; i < shape->face_count; i++) {
        if (face_keeps_clear(shape->faces[i].normal, shape->faces[i].offset, &local, translation, graze)) {
            return true;
        }
    }
    return false;
}

// The distance to a convex shape is a convex function of time, so Newton's method never steps past the contact.
static bool capsule_meets_shape(const Shape* shape, const Capsule* capsule, Vec translation, double graze,
                                bool ignores_pierced, Hit* hit) {
    double fraction = 0;
    for (uint32_t i = 0; fraction <= hit->fraction; i++) {
        const Separation separation =
            wend__shape_segment_separation(shape, vec_add_scaled(capsule->a, translation, fraction),
                                           vec_add_scaled(capsule->b, translation, fraction));
        const double gap = separation.gap - capsule->radius;
        const double closing = -vec_dot(separation.normal, translation);
        if (closing <= 1e-9 || gap - closing * (1 - fraction) > -graze || (ignores_pierced && separation.gap <= 0)) {
            return false;
        }
        if (gap <= 1e-7 || i == CAST_MAX_ITERATIONS) {
            *hit = (Hit){.point = separation.point, .normal = separation.normal, .fraction = fraction};
            return true;
        }
        fraction += gap / closing;
    }
    return false;
}

static inline bool capsule_meets_shapes(Shapes shapes, Capsule capsule, Vec translation, double graze,
                                        bool ignores_pierced, Hit* hit) {
    const Vec low = vec_add(vec_min(capsule.a, capsule.b), vec_min(translation, (Vec){0}));
    const Vec high = vec_add(vec_max(capsule.a, capsule.b), vec_max(translation, (Vec){0}));
    bool found = false;
    hit->fraction = 1;
    for (BvhWalk walk = bvh_walk(shapes.bvh, bounds_of_segment(low, high, capsule.radius)); bvh_next(&walk);) {
        const Shape shape = level_shape(shapes.level, walk.item);
        if (!faces_keep_clear(&shape, &capsule, translation, graze) &&
            capsule_meets_shape(&shape, &capsule, translation, graze, ignores_pierced, hit)) {
            hit->shape = walk.item;
            found = true;
        }
    }
    return found;
}

bool wend__cast_capsule(Shapes shapes, Capsule capsule, Vec translation, double graze, Hit* hit) {
    return capsule_meets_shapes(shapes, capsule, translation, graze, false, hit);
}

bool wend__cast_needle(Shapes shapes, Capsule needle, Vec translation, double graze, Hit* hit) {
    return capsule_meets_shapes(shapes, needle, translation, graze, true, hit);
}

bool wend__shapes_near_way(Shapes shapes, Vec from, Vec to, Range axis, double radius) {
    const Vec ends[4] = {vec_raise(from, axis.low), vec_raise(from, axis.high), vec_raise(to, axis.low),
                         vec_raise(to, axis.high)};
    const wend_bounds bounds = bounds_of_segment(vec_min(ends[0], ends[2]), vec_max(ends[1], ends[3]), radius);
    for (BvhWalk walk = bvh_walk(shapes.bvh, bounds); bvh_next(&walk);) {
        const Shape shape = level_shape(shapes.level, walk.item);
        if (wend__shape_separation(&shape, ends, 4, radius).gap < radius) {
            return true;
        }
    }
    return false;
}
