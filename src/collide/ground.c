#include "collide/ground.h"

#include "collide/distance.h"

static inline wend_bounds column_bounds(Vec2 at, double reach, Range heights) {
    return bounds_around((Vec){at.x - reach, heights.low, at.z - reach},
                         (Vec){at.x + reach, heights.high, at.z + reach});
}

static bool triangle_top(const Shape* shape, Vec2 at, Hit* top) {
    const Vec corners[3] = {shape_point(shape, 0), shape_point(shape, 1), shape_point(shape, 2)};
    const double winding = vec2_side(vec2_xz(corners[0]), vec2_xz(corners[1]), vec2_xz(corners[2])) > 0 ? 1 : -1;
    for (uint32_t i = 0; i < 3; i++) {
        const Vec2 from = vec2_xz(corners[i]);
        const Vec2 edge = vec2_sub(vec2_xz(corners[(i + 1) % 3]), from);
        if (winding * vec2_cross(edge, vec2_sub(at, from)) < -GROUND_SEAM * (fabs(edge.x) + fabs(edge.z))) {
            return false;
        }
    }
    const Vec normal = vec_scale(shape_triangle_normal(shape), -winding);
    if (normal.y < 1e-6) {
        return false;
    }
    const double y = corners[0].y - vec2_dot(vec2_xz(normal), vec2_sub(at, vec2_xz(corners[0]))) / normal.y;
    *top = (Hit){.point = {at.x, y, at.z}, .normal = normal};
    return true;
}

static bool solid_top(const Shape* shape, Vec2 at, Hit* top) {
    const Vec2 local = vec2_sub(at, vec2_xz(shape->origin));
    Range inside = {-INFINITY, INFINITY};
    const Face* upper = NULL;
    for (uint32_t i = 0; i < shape->face_count; i++) {
        const Face* face = &shape->faces[i];
        const double room = face->offset - vec2_dot(vec2_xz(face->normal), local);
        if (face->normal.y > 1e-6) {
            if (room / face->normal.y < inside.high) {
                inside.high = room / face->normal.y;
                upper = face;
            }
        } else if (face->normal.y < -1e-6) {
            inside.low = max_d(inside.low, (room + GROUND_SEAM) / face->normal.y);
        } else if (room < -GROUND_SEAM) {
            return false;
        }
    }
    if (upper == NULL || inside.low > inside.high || !shape_face_has_area(shape, upper)) {
        return false;
    }
    *top = (Hit){.point = {at.x, shape->origin.y + inside.high, at.z}, .normal = upper->normal};
    return true;
}

bool wend__ground_beneath(Shapes shapes, Vec2 at, Range heights, double min_normal_y, Hit* hit) {
    bool found = false;
    for (BvhWalk walk = bvh_walk(shapes.bvh, column_bounds(at, GROUND_SEAM, heights)); bvh_next(&walk);) {
        const Shape shape = level_shape(shapes.level, walk.item);
        Hit top = {0};
        if ((shape.face_count == 0 ? triangle_top(&shape, at, &top) : solid_top(&shape, at, &top)) &&
            top.normal.y >= min_normal_y && top.point.y >= heights.low && top.point.y <= heights.high) {
            heights.low = top.point.y;
            *hit = top;
            hit->shape = walk.item;
            found = true;
        }
    }
    return found;
}

typedef struct RimSearch {
    Shapes shapes;
    const RimQuery* query;
    double reach; // shrinks to the distance of the nearest point so far
    Vec nearest;
    bool found;
} RimSearch;

// `normal` is that of the surface, and may point down.
static bool rim_is_in_sight(const RimSearch* search, Vec point, Vec normal) {
    const RimQuery* query = search->query;
    const Vec2 beyond = vec2_scale(vec2_unit(vec2_sub(vec2_xz(point), query->at)), query->foothold);
    const double rise = query->foothold - vec2_dot(vec2_xz(normal), beyond) / normal.y;
    Hit hit;
    return !wend__cast_ray(search->shapes, (Vec){query->at.x, query->eye, query->at.z},
                           vec_add(point, (Vec){beyond.x, rise, beyond.z}), &hit);
}

static void rim_try_edge(RimSearch* search, Vec a, Vec b, Vec normal) {
    const RimQuery* query = search->query;
    const double a_ahead = vec2_dot(vec2_sub(vec2_xz(a), query->at), query->ahead);
    const double b_ahead = vec2_dot(vec2_sub(vec2_xz(b), query->at), query->ahead);
    if (a_ahead < 0 && b_ahead < 0) {
        return;
    }
    if (a_ahead < 0 || b_ahead < 0) {
        *(a_ahead < 0 ? &a : &b) = vec_lerp(a, b, a_ahead / (a_ahead - b_ahead));
    }
    const Vec point = vec_lerp(a, b, vec2_project(vec2_xz(a), vec2_xz(b), query->at));
    const double distance = vec2_distance(vec2_xz(point), query->at);
    if (point.y < query->heights.low || point.y > query->heights.high || distance > search->reach + GROUND_SEAM) {
        return;
    }
    if ((!search->found || distance < search->reach - GROUND_SEAM || point.y > search->nearest.y) &&
        (query->foothold == 0 || rim_is_in_sight(search, point, normal))) {
        *search = (RimSearch){search->shapes, query, distance, point, true};
    }
}

bool wend__ground_find_rim(Shapes shapes, const RimQuery* query, Vec* point) {
    RimSearch search = {.shapes = shapes, .query = query, .reach = query->reach};
    for (BvhWalk walk = bvh_walk(shapes.bvh, column_bounds(query->at, query->reach, query->heights));
         bvh_next(&walk);) {
        const Shape shape = level_shape(shapes.level, walk.item);
        if (shape.face_count == 0) {
            const Vec normal = shape_triangle_normal(&shape);
            for (uint32_t i = 0; i < 3 && fabs(normal.y) >= query->min_normal_y; i++) {
                rim_try_edge(&search, shape_point(&shape, i), shape_point(&shape, (i + 1) % 3), normal);
            }
        }
        for (uint32_t f = 0; f < shape.face_count; f++) {
            const Face* face = &shape.faces[f];
            const bool counts = face->normal.y >= query->min_normal_y && shape_face_has_area(&shape, face);
            for (uint32_t i = 0; i < face->corner_count && counts; i++) {
                rim_try_edge(&search, shape_corner(&shape, face, i),
                             shape_corner(&shape, face, (i + 1) % face->corner_count), face->normal);
            }
        }
    }
    *point = search.nearest;
    return search.found;
}

bool wend__ground_beside(Shapes shapes, Vec2 at, double reach, Range heights, double min_normal_y, Vec* point) {
    const RimQuery query = {.at = at, .reach = reach, .heights = heights, .min_normal_y = min_normal_y};
    return wend__ground_find_rim(shapes, &query, point);
}
