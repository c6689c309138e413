// The fall line through a point is followed down and up, a face at a time, for as long as the ground along it is
// too steep. The face is low if there is ground beyond both ends, and the ends are within a step of each other.
#include "collide/low_face.h"

// The sine of the angle below which a line runs along an edge, and does not leave by it.
#define GLANCING 1e-3

enum {
    MAX_FALL_LINE_FACES = 64 // each way
};

// How far a face goes on from one of its points in a horizontal direction.
static double face_run(const wend_level* level, const Hit* hit, Vec2 way, double gradient) {
    const Shape shape = level_shape(level, hit->shape);
    double run = INFINITY;
    for (uint32_t i = 0; i < shape.face_count; i++) {
        const Face* face = &shape.faces[i];
        const double rate = vec_dot(face->normal, (Vec){way.x, gradient, way.z});
        if (rate > GLANCING) {
            run = min_d(run, (face->offset - vec_dot(face->normal, vec_sub(hit->point, shape.origin))) / rate);
        }
    }
    for (uint32_t i = 0; i < 3 && shape.face_count == 0; i++) {
        const Vec2 from = vec2_xz(shape_point(&shape, i));
        const Vec2 edge = vec2_sub(vec2_xz(shape_point(&shape, (i + 1) % 3)), from);
        const double rate = vec2_cross(edge, way);
        if (fabs(rate) > GLANCING * vec2_length(edge) &&
            rate * vec2_cross(edge, vec2_sub(vec2_xz(shape_point(&shape, (i + 2) % 3)), from)) < 0) {
            run = min_d(run, vec2_cross(edge, vec2_sub(from, vec2_xz(hit->point))) / rate);
        }
    }
    return max_d(run, 0);
}

// Finds an end of a fall line: with `sense` 1 its top, and with -1 its foot. False if there is no ground beyond it, or
// if it is more than `most` above or below the start.
static bool fall_line_end(const wend_level* level, const BodyMetrics* metrics, Hit hit, double sense, double most,
                          Vec* end) {
    const Vec start = hit.point;
    const Vec2 way = vec2_scale(vec2_unit(vec2_xz(hit.normal)), -sense);
    for (uint32_t i = 0; i < MAX_FALL_LINE_FACES; i++) {
        const double gradient = -vec2_dot(vec2_xz(hit.normal), way) / hit.normal.y;
        if (gradient * sense <= metrics->gradient) {
            // An upright face may lie between the last two points.
            *end = (hit.point.y - end->y) * sense > 0 ? hit.point : *end;
            return (end->y - start.y) * sense <= most;
        }
        *end = vec_add_scaled(hit.point, (Vec){way.x, gradient, way.z}, face_run(level, &hit, way, gradient));
        const Range beyond = {end->y - metrics->step - metrics->skin, end->y + metrics->axis_low};
        if (!((end->y - start.y) * sense <= most) ||
            vec2_distance(vec2_xz(*end), vec2_xz(start)) > metrics->step_run + metrics->skin ||
            !wend__ground_beneath(level_shapes(level), vec2_add_scaled(vec2_xz(*end), way, metrics->skin), beyond,
                                  UPRIGHT_NORMAL_Y, &hit)) {
            return false;
        }
    }
    return false;
}

bool wend__low_face_of(const wend_level* level, const BodyMetrics* metrics, const Hit* ground, LowFace* face) {
    if (ground->normal.y >= metrics->min_normal_y || ground->normal.y < UPRIGHT_NORMAL_Y) {
        return false;
    }
    const double step = metrics->step + 2 * metrics->skin;
    Vec top = ground->point;
    Vec foot = ground->point;
    if (!fall_line_end(level, metrics, *ground, 1, step, &top) ||
        !fall_line_end(level, metrics, *ground, -1, step - (top.y - ground->point.y), &foot)) {
        return false;
    }
    *face = (LowFace){*ground, foot.y, top};
    return true;
}
