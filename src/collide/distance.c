// GJK (Gilbert, Johnson and Keerthi, "A fast procedure for computing the distance between complex objects in
// three-dimensional space", 1988) closes in on the point of the Minkowski difference, points - shape, that is nearest
// the origin. Where a segment overlaps the shape, the separating axis test gives the depth instead.
#include "collide/distance.h"

enum {
    GJK_MAX_ITERATIONS = 40
};

typedef struct SimplexCorner {
    Vec difference; // one of the points, less one of the shape's
    uint32_t of_shape;
    double weight; // its share in the simplex's nearest point
} SimplexCorner;

typedef struct Simplex {
    SimplexCorner corners[4];
    uint32_t count;
    Vec nearest;
    double squared; // of the nearest point's length
} Simplex;

static void simplex_offer(Simplex* best, const SimplexCorner* corners, uint32_t count) {
    Vec nearest = {0};
    for (uint32_t i = 0; i < count; i++) {
        nearest = vec_add_scaled(nearest, corners[i].difference, corners[i].weight);
    }
    const double squared = vec_dot(nearest, nearest);
    if (squared < best->squared) {
        best->nearest = nearest;
        best->squared = squared;
        best->count = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (corners[i].weight > 0) {
                best->corners[best->count++] = corners[i];
            }
        }
    }
}

static void simplex_offer_edge(Simplex* best, SimplexCorner a, SimplexCorner b) {
    const Vec along = vec_sub(b.difference, a.difference);
    const double squared = vec_dot(along, along);
    b.weight = squared > 0 ? clamp_d(-vec_dot(a.difference, along) / squared, 0, 1) : 0;
    a.weight = 1 - b.weight;
    simplex_offer(best, (const SimplexCorner[]){a, b}, 2);
}

// Offers the inside of the triangle, or else those of its edges that end in `a`, the newest corner: the nearest point
// must involve it.
static void simplex_offer_triangle(Simplex* best, SimplexCorner a, SimplexCorner b, SimplexCorner c) {
    const Vec ab = vec_sub(b.difference, a.difference);
    const Vec ac = vec_sub(c.difference, a.difference);
    const Vec normal = vec_cross(ab, ac);
    const double squared = vec_dot(normal, normal);
    const double share_b = vec_dot(vec_cross(ac, a.difference), normal);
    const double share_c = vec_dot(vec_cross(a.difference, ab), normal);
    if (share_b > 0 && share_c > 0 && share_b + share_c < squared) {
        b.weight = share_b / squared;
        c.weight = share_c / squared;
        a.weight = 1 - b.weight - c.weight;
        simplex_offer(best, (const SimplexCorner[]){a, b, c}, 3);
    } else {
        simplex_offer_edge(best, a, b);
        simplex_offer_edge(best, a, c);
    }
}

static bool tetrahedron_holds_origin(Vec a, Vec b, Vec c, Vec d) {
    const double volumes[4] = {vec_dot(b, vec_cross(c, d)), vec_dot(a, vec_cross(d, c)), vec_dot(a, vec_cross(b, d)),
                               vec_dot(a, vec_cross(c, b))};
    const double low = min_d(min_d(volumes[0], volumes[1]), min_d(volumes[2], volumes[3]));
    const double high = max_d(max_d(volumes[0], volumes[1]), max_d(volumes[2], volumes[3]));
    return (low >= 0 && high > 1e-18) || (high <= 0 && low < -1e-18);
}

// False if the new corner brings the simplex no nearer.
static bool simplex_add(Simplex* simplex, SimplexCorner corner) {
    WEND_ASSERT(simplex->count <= 3);
    const SimplexCorner old[3] = {simplex->corners[0], simplex->corners[1], simplex->corners[2]};
    const double before = simplex->squared;
    if (simplex->count == 0) {
        simplex_offer(simplex, &corner, 1);
    } else if (simplex->count == 1) {
        simplex_offer_edge(simplex, corner, old[0]);
    } else if (simplex->count == 2) {
        simplex_offer_triangle(simplex, corner, old[0], old[1]);
    } else if (tetrahedron_holds_origin(corner.difference, old[0].difference, old[1].difference, old[2].difference)) {
        simplex->squared = 0;
    } else {
        simplex_offer_triangle(simplex, corner, old[0], old[1]);
        simplex_offer_triangle(simplex, corner, old[1], old[2]);
        simplex_offer_triangle(simplex, corner, old[2], old[0]);
    }
    return simplex->squared < before;
}

// The corner of (points - shape) that lies farthest against a direction.
static SimplexCorner difference_support(const Shape* shape, const Vec* points, uint32_t count, Vec direction) {
    uint32_t lowest = 0;
    double low = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const double height = vec_dot(points[i], direction);
        lowest = height < low ? i : lowest;
        low = min_d(height, low);
    }
    uint32_t highest = 0;
    double high = -INFINITY;
    for (uint32_t i = 0; i < shape->point_count; i++) {
        const double height = vec_dot(vec_from(shape->points[i]), direction);
        highest = height > high ? i : highest;
        high = max_d(height, high);
    }
    return (SimplexCorner){vec_sub(points[lowest], shape_point(shape, highest)), highest, 1};
}

// The nearest points of a segment and a shape so far.
typedef struct Closest {
    Vec difference; // the segment's point, less the shape's
    Vec point;      // the shape's
    double squared;
} Closest;

static inline void closest_offer(Closest* best, Vec on_segment, Vec on_shape) {
    const Vec difference = vec_sub(on_segment, on_shape);
    const double squared = vec_dot(difference, difference);
    if (squared < best->squared) {
        *best = (Closest){difference, on_shape, squared};
    }
}

// Offers the nearest points of two segments, each given by its start and the way to its end.
static inline void closest_offer_edge(Closest* best, Vec start, Vec along, Vec corner, Vec edge) {
    const Vec apart = vec_sub(start, corner);
    const double along_squared = vec_dot(along, along);
    const double edge_squared = vec_dot(edge, edge);
    const double both = vec_dot(along, edge);
    const double apart_along = vec_dot(apart, along);
    const double apart_edge = vec_dot(apart, edge);
    const double skew = along_squared * edge_squared - both * both;
    double share = skew > 1e-12 * along_squared * edge_squared
                       ? clamp_d((both * apart_edge - apart_along * edge_squared) / skew, 0, 1)
                       : 0;
    const double on_edge = edge_squared > 0 ? clamp_d((both * share + apart_edge) / edge_squared, 0, 1) : 0;
    share = along_squared > 0 ? clamp_d((both * on_edge - apart_along) / along_squared, 0, 1) : 0;
    closest_offer(best, vec_add_scaled(start, along, share), vec_add_scaled(corner, edge, on_edge));
}

// A segment and a triangle, the commonest pair, need no iteration: they are nearest at an end that is over the face, or
// at an edge. The gap is then measured along that direction, so that it is a true gap even where they cross.
static Separation triangle_segment_separation(const Shape* shape, const Vec ends[2], double touching) {
    const Vec corners[3] = {shape_point(shape, 0), shape_point(shape, 1), shape_point(shape, 2)};
    const Vec edges[3] = {vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[1]),
                          vec_sub(corners[0], corners[2])};
    const Vec normal = vec_cross(edges[0], edges[1]);
    const double heights[2] = {vec_dot(vec_sub(ends[0], corners[0]), normal),
                               vec_dot(vec_sub(ends[1], corners[0]), normal)};
    const uint32_t nearer = fabs(heights[1]) < fabs(heights[0]);
    bool over_face[2] = {true, true};
    for (uint32_t i = 0; i < 3; i++) {
        const Vec inward = vec_cross(normal, edges[i]);
        over_face[0] &= vec_dot(vec_sub(ends[0], corners[i]), inward) > 0;
        over_face[1] &= vec_dot(vec_sub(ends[1], corners[i]), inward) > 0;
    }
    Closest best = {.squared = INFINITY};
    for (uint32_t i = 0; i < 2; i++) {
        if (over_face[i]) {
            closest_offer(&best, ends[i], vec_add_scaled(ends[i], normal, -heights[i] / vec_dot(normal, normal)));
        }
    }
    for (uint32_t i = 0; i < 3 && !over_face[nearer]; i++) {
        closest_offer_edge(&best, ends[0], vec_sub(ends[1], ends[0]), corners[i], edges[i]);
    }
    if (best.squared < touching) {
        return (Separation){.normal = {0, 1, 0}, .point = best.point};
    }
    const Vec away = vec_scale(best.difference, 1 / sqrt(best.squared));
    const double gap = min_d(vec_dot(ends[0], away), vec_dot(ends[1], away)) -
                       max_d(vec_dot(corners[0], away), max_d(vec_dot(corners[1], away), vec_dot(corners[2], away)));
    return (Separation){away, max_d(gap, 0), best.point};
}

Separation wend__shape_separation(const Shape* shape, const Vec* points, uint32_t count, double too_near) {
    WEND_ASSERT(count > 0 && shape->point_count > 0);
    const double touching = max_d(too_near * too_near, 1e-18);
    if (count == 2 && shape->face_count == 0) {
        return triangle_segment_separation(shape, points, touching);
    }
    Simplex simplex = {.squared = INFINITY};
    simplex_add(&simplex, (SimplexCorner){vec_sub(points[0], shape_point(shape, 0)), 0, 1});
    Separation best = {.normal = {0, 1, 0}, .gap = 0};
    for (uint32_t i = 0; i < GJK_MAX_ITERATIONS && simplex.squared >= touching; i++) {
        const double distance = sqrt(simplex.squared);
        const Vec normal = vec_scale(simplex.nearest, 1 / distance);
        const SimplexCorner corner = difference_support(shape, points, count, normal);
        const double gap = vec_dot(corner.difference, normal);
        if (gap > best.gap) {
            best = (Separation){.normal = normal, .gap = gap};
        }
        if (distance - gap <= 1e-9 || !simplex_add(&simplex, corner)) {
            break;
        }
    }
    best.gap = simplex.squared < touching ? 0 : best.gap;
    for (uint32_t i = 0; i < simplex.count; i++) {
        const SimplexCorner* corner = &simplex.corners[i];
        best.point = vec_add_scaled(best.point, shape_point(shape, corner->of_shape), corner->weight);
    }
    return best;
}

// Tries pushing the segment out of the shape both ways along an axis, and keeps the shortest push so far in `best`.
static void way_out_try(Separation* best, const Shape* shape, const Vec ends[2], Vec axis) {
    if (vec_dot(axis, axis) < 1e-18) {
        return;
    }
    Vec normal = vec_unit(axis);
    for (uint32_t side = 0; side < 2; side++) {
        const SimplexCorner corner = difference_support(shape, ends, 2, normal);
        const double gap = vec_dot(corner.difference, normal);
        if (gap > best->gap) {
            const Vec deepest = vec_add(corner.difference, shape_point(shape, corner.of_shape));
            *best = (Separation){normal, gap, vec_add_scaled(deepest, normal, -gap)};
        }
        normal = vec_scale(normal, -1);
    }
}

// The separating axis theorem: the shortest way out is along a face's normal, or across an edge and the segment.
static Separation shortest_way_out(const Shape* shape, const Vec ends[2]) {
    const Vec along = vec_sub(ends[1], ends[0]);
    Separation best = {.normal = {0, 1, 0}, .gap = -INFINITY};
    if (shape->face_count == 0) {
        way_out_try(&best, shape, ends, shape_triangle_normal(shape));
        for (uint32_t i = 0; i < 3; i++) {
            const Vec edge = vec_sub(shape_point(shape, (i + 1) % 3), shape_point(shape, i));
            way_out_try(&best, shape, ends, vec_cross(edge, along));
        }
    }
    for (uint32_t f = 0; f < shape->face_count; f++) {
        const Face* face = &shape->faces[f];
        way_out_try(&best, shape, ends, face->normal);
        for (uint32_t i = 0; i < face->corner_count; i++) {
            const Vec edge =
                vec_sub(shape_corner(shape, face, (i + 1) % face->corner_count), shape_corner(shape, face, i));
            way_out_try(&best, shape, ends, vec_cross(edge, along));
        }
    }
    return best;
}

Separation wend__shape_segment_separation(const Shape* shape, Vec a, Vec b) {
    const Vec ends[2] = {a, b};
    const Separation separation = wend__shape_separation(shape, ends, 2, 0);
    return separation.gap > 1e-7 ? separation : shortest_way_out(shape, ends);
}
