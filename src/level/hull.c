// Solids have few points, so every plane through three of them is simply tried. Unlike the incremental methods, this
// cannot go wrong on the coplanar and repeated points that levels are full of.
#include "level/hull.h"

#include "base/error.h"

typedef struct Hull {
    Vec points[WEND_MAX_CONVEX_POINTS];
    uint32_t count;
    double thickness; // points this near a plane lie in it
    uint32_t first_face;
} Hull;

// Turns the face outward and fits its offset. False if points lie on both sides of it, or on neither.
static bool hull_orient(const Hull* hull, Face* face) {
    Range range = {0, 0};
    for (uint32_t i = 0; i < hull->count; i++) {
        const double height = vec_dot(face->normal, hull->points[i]) - face->offset;
        range = (Range){min_d(range.low, height), max_d(range.high, height)};
        if (range.low < -hull->thickness && range.high > hull->thickness) {
            return false;
        }
    }
    if (range.high > hull->thickness) {
        *face = (Face){.normal = vec_scale(face->normal, -1), .offset = -face->offset};
        return true;
    }
    return range.low < -hull->thickness;
}

static bool hull_in_face(const Hull* hull, const Face* face, uint32_t point) {
    return fabs(vec_dot(face->normal, hull->points[point]) - face->offset) <= hull->thickness;
}

static bool hull_has_face(const Hull* hull, const wend_level* level, const uint32_t triple[3]) {
    for (uint32_t i = level->faces.count; i > hull->first_face; i--) {
        const Face* face = &level->faces.items[i - 1];
        if (hull_in_face(hull, face, triple[0]) && hull_in_face(hull, face, triple[1]) &&
            hull_in_face(hull, face, triple[2])) {
            return true;
        }
    }
    return false;
}

// The point of the face that comes after `from` going anticlockwise: no other lies to the right of the way there.
static uint32_t hull_next_corner(const Hull* hull, const Face* face, uint32_t from) {
    uint32_t best = from;
    for (uint32_t i = 0; i < hull->count; i++) {
        const Vec to_best = vec_sub(hull->points[best], hull->points[from]);
        const Vec to_this = vec_sub(hull->points[i], hull->points[from]);
        if (!hull_in_face(hull, face, i) || vec_length(to_this) <= hull->thickness) {
            continue;
        }
        const double left = vec_dot(vec_cross(to_best, to_this), face->normal);
        const double slack = 1e-3 * hull->thickness * vec_length(to_best);
        if (best == from || left < -slack || (left <= slack && vec_dot(to_this, to_best) > vec_dot(to_best, to_best))) {
            best = i;
        }
    }
    return best;
}

// Wraps the face's points (Jarvis, 1973), and returns how many corners it has. It starts at the point that is farthest
// from `inside`, since that one is surely a corner.
static uint32_t hull_wrap(const Hull* hull, const Face* face, uint32_t inside, uint8_t* corners) {
    uint32_t start = inside;
    for (uint32_t i = 0; i < hull->count; i++) {
        if (hull_in_face(hull, face, i) && vec_distance(hull->points[i], hull->points[inside]) >
                                               vec_distance(hull->points[start], hull->points[inside])) {
            start = i;
        }
    }
    uint32_t count = 0;
    uint32_t corner = start;
    do {
        corners[count++] = (uint8_t)corner;
        corner = hull_next_corner(hull, face, corner);
    } while (count < hull->count && vec_distance(hull->points[corner], hull->points[start]) > hull->thickness);
    return count;
}

// False if memory ran out.
static bool hull_try_face(const Hull* hull, wend_level* level, const uint32_t triple[3]) {
    const Vec a = hull->points[triple[0]];
    const Vec ab = vec_sub(hull->points[triple[1]], a);
    const Vec ac = vec_sub(hull->points[triple[2]], a);
    const Vec normal = vec_cross(ab, ac);
    const double least = 8 * hull->thickness; // a thinner triangle does not tell its plane
    if (vec_dot(normal, normal) <= least * least * max_d(vec_dot(ab, ab), vec_dot(ac, ac))) {
        return true;
    }
    Face face = {.normal = vec_unit(normal)};
    face.offset = vec_dot(face.normal, a);
    if (!hull_orient(hull, &face) || hull_has_face(hull, level, triple)) {
        return true;
    }
    if (!ARRAY_RESERVE_MORE(&level->allocator, level->corners, hull->count)) {
        return false;
    }
    face.first_corner = level->corners.count;
    face.corner_count = hull_wrap(hull, &face, triple[0], level->corners.items + face.first_corner);
    level->corners.count += face.corner_count;
    return ARRAY_PUSH(&level->allocator, level->faces, face);
}

wend_status wend__hull_add_faces(wend_level* level, const wend_vec3* points, uint32_t count, wend_error* error) {
    WEND_ASSERT(count <= WEND_MAX_CONVEX_POINTS);
    Hull hull = {.count = count, .thickness = 1e-5, .first_face = level->faces.count};
    for (uint32_t i = 0; i < count; i++) {
        hull.points[i] = vec_from(points[i]);
        hull.thickness = max_d(hull.thickness, 2.4e-7 * vec_length(hull.points[i]));
    }
    const uint32_t first_corner = level->corners.count;
    bool ok = true;
    for (uint32_t i = 0; i < count && ok; i++) {
        for (uint32_t j = i + 1; j < count && ok; j++) {
            for (uint32_t k = j + 1; k < count && ok; k++) {
                ok = hull_try_face(&hull, level, (const uint32_t[]){i, j, k});
            }
        }
    }
    if (ok && level->faces.count - hull.first_face >= 4) {
        return WEND_OK;
    }
    level->faces.count = hull.first_face;
    level->corners.count = first_corner;
    return ok ? FAIL(error, WEND_ERROR_INVALID, "a convex solid's points all lie in one plane") : FAIL_MEMORY(error);
}
