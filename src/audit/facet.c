#include "audit/facet.h"

// Square metres, doubled. Below this a normal would be rounding noise.
static const double facet_least_area = 1e-14;

Facet wend__facet_make(Vec a, Vec b, Vec c) {
    const Vec across = vec_cross(vec_sub(b, a), vec_sub(c, a));
    const double area = vec_length(across);
    return (Facet){.corners = {a, b, c}, .normal = vec_scale(across, area > facet_least_area ? 1 / area : 0)};
}

void wend__nearby_gather(Nearby* nearby, const wend_level* level, wend_bounds bounds) {
    nearby->level = level;
    nearby->bvh = (Bvh){.items = nearby->leaves, .capacity = NEARBY_CAPACITY};
    for (BvhWalk walk = bvh_walk(&level->bvh, bounds); bvh_next(&walk);) {
        if (nearby->bvh.count == NEARBY_CAPACITY) {
            nearby->bvh = level->bvh;
            return;
        }
        BvhNode* leaf = &nearby->leaves[nearby->bvh.count++];
        *leaf = bvh_leaf(&walk);
        leaf->end = nearby->bvh.count;
    }
}

FacetWalk wend__facet_walk(const Nearby* nearby, wend_bounds bounds) {
    return (FacetWalk){.level = nearby->level, .shapes = bvh_walk(&nearby->bvh, bounds)};
}

// Makes a triangle the walk's facet, unless it misses the walk's box or has no area.
static bool facet_offer(FacetWalk* walk, Vec a, Vec b, Vec c) {
    const wend_bounds* box = &walk->shapes.bounds;
    const Vec low = vec_min(vec_min(a, b), c);
    const Vec high = vec_max(vec_max(a, b), c);
    if (low.y > box->max.y || high.y < box->min.y || low.x > box->max.x || high.x < box->min.x || low.z > box->max.z ||
        high.z < box->min.z) {
        return false;
    }
    walk->facet = wend__facet_make(a, b, c);
    walk->facet.id = walk->shape.id;
    return vec_dot(walk->facet.normal, walk->facet.normal) > 0;
}

static bool facet_offer_upper_side(FacetWalk* walk) {
    const Vec a = shape_point(&walk->shape, 0);
    const Vec b = shape_point(&walk->shape, 1);
    const Vec c = shape_point(&walk->shape, 2);
    return vec_cross(vec_sub(b, a), vec_sub(c, a)).y >= 0 ? facet_offer(walk, a, b, c) : facet_offer(walk, a, c, b);
}

static bool facet_next_of_solid(FacetWalk* walk) {
    const Shape* shape = &walk->shape;
    for (; walk->face < shape->face_count; walk->face++, walk->corner = 0) {
        const Face* face = &shape->faces[walk->face];
        while (walk->corner + 2 < face->corner_count) {
            const uint32_t corner = ++walk->corner;
            if (facet_offer(walk, shape_corner(shape, face, 0), shape_corner(shape, face, corner),
                            shape_corner(shape, face, corner + 1))) {
                return true;
            }
        }
    }
    return false;
}

bool wend__facet_next(FacetWalk* walk) {
    while (!facet_next_of_solid(walk)) {
        if (!bvh_next(&walk->shapes)) {
            return false;
        }
        walk->shape = level_shape(walk->level, walk->shapes.item);
        walk->face = walk->corner = 0;
        if (walk->shape.face_count == 0 && facet_offer_upper_side(walk)) {
            break;
        }
    }
    return true;
}
