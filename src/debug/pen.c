#include "debug/pen.h"

enum {
    LINE_LAYERS = WEND_DEBUG_SHAPE_EDGES | WEND_DEBUG_NAVGRID_EDGES | WEND_DEBUG_LEGS | WEND_DEBUG_BODIES |
                  WEND_DEBUG_FACING | WEND_DEBUG_FAULTS | WEND_DEBUG_DOORS | WEND_DEBUG_LINKS,
    SPHERE_LAYERS = WEND_DEBUG_WAYPOINTS | WEND_DEBUG_FAULTS,
    TRIANGLE_LAYERS =
        WEND_DEBUG_SHAPE_FACES | WEND_DEBUG_NAVGRID_FACES | WEND_DEBUG_DOORS | WEND_DEBUG_OBSTACLES | WEND_DEBUG_AREAS,
    CIRCLE_POINTS = 12,
};

wend_debug_draw wend_debug_draw_default(void) {
    const float edge = 4 * WEND_MAX_COORDINATE;
    return (wend_debug_draw){.cull = {{-edge, -edge, -edge}, {edge, edge, edge}},
                             .layers =
                                 (LINE_LAYERS | SPHERE_LAYERS | TRIANGLE_LAYERS) & ~(uint32_t)WEND_DEBUG_SHAPE_FACES,
                             .lift = 0.05F};
}

bool wend__pen_begin(Pen* pen, const wend_debug_draw* draw, wend_debug_layers wanted) {
    if (draw == NULL) {
        return false;
    }
    pen->draw = draw;
    pen->layers = draw->layers & wanted &
                  ((draw->lines != NULL ? LINE_LAYERS : 0U) | (draw->spheres != NULL ? SPHERE_LAYERS : 0U) |
                   (draw->triangles != NULL ? TRIANGLE_LAYERS : 0U));
    pen->line_count = pen->sphere_count = pen->triangle_count = 0;
    return pen->layers != 0;
}

// Hands over each kind that has at least `least` items.
static void pen_flush(Pen* pen, uint32_t least) {
    const wend_debug_draw* draw = pen->draw;
    if (pen->triangle_count >= least) {
        draw->triangles(pen->triangles, pen->triangle_count, draw->context);
        pen->triangle_count = 0;
    }
    if (pen->line_count >= least) {
        draw->lines(pen->lines, pen->line_count, draw->context);
        pen->line_count = 0;
    }
    if (pen->sphere_count >= least) {
        draw->spheres(pen->spheres, pen->sphere_count, draw->context);
        pen->sphere_count = 0;
    }
}

void wend__pen_end(Pen* pen) {
    pen_flush(pen, 1);
}

void wend__pen_line(Pen* pen, Vec a, Vec b, wend_color color) {
    if (pen->draw->lines != NULL && pen_sees(pen, (wend_bounds){vec_round(vec_min(a, b)), vec_round(vec_max(a, b))})) {
        WEND_ASSERT(pen->line_count < PEN_BATCH);
        pen->lines[pen->line_count++] = (wend_debug_line){vec_round(a), vec_round(b), color};
        pen_flush(pen, PEN_BATCH);
    }
}

void wend__pen_sphere(Pen* pen, Vec center, double radius, wend_color color) {
    if (pen->draw->spheres != NULL && pen_sees(pen, bounds_of_segment(center, center, radius))) {
        WEND_ASSERT(pen->sphere_count < PEN_BATCH);
        pen->spheres[pen->sphere_count++] = (wend_debug_sphere){vec_round(center), (float)radius, color};
        pen_flush(pen, PEN_BATCH);
    }
}

void wend__pen_triangle(Pen* pen, Vec a, Vec b, Vec c, wend_color color, uint32_t id) {
    const wend_bounds bounds = {vec_round(vec_min(a, vec_min(b, c))), vec_round(vec_max(a, vec_max(b, c)))};
    if (pen->draw->triangles != NULL && pen_sees(pen, bounds)) {
        WEND_ASSERT(pen->triangle_count < PEN_BATCH);
        pen->triangles[pen->triangle_count++] =
            (wend_debug_triangle){vec_round(a), vec_round(b), vec_round(c), color, id};
        pen_flush(pen, PEN_BATCH);
    }
}

// The cosine of `index` twelfths of a turn.
static double twelfth_cosine(uint32_t index) {
    static const double cosines[CIRCLE_POINTS] = {1, 0.866, 0.5, 0, -0.5, -0.866, -1, -0.866, -0.5, 0, 0.5, 0.866};
    return cosines[index % CIRCLE_POINTS];
}

// From `u` through `v`, both as long as the radius, for some twelfths of a turn.
static void pen_arc(Pen* pen, Vec center, Vec u, Vec v, uint32_t twelfths, wend_color color) {
    Vec from = vec_add(center, u);
    for (uint32_t i = 1; i <= twelfths; i++) {
        const Vec to = vec_add_scaled(vec_add_scaled(center, u, twelfth_cosine(i)), v, twelfth_cosine(i + 9));
        wend__pen_line(pen, from, to, color);
        from = to;
    }
}

void wend__pen_body(Pen* pen, const BodyMetrics* metrics, Vec feet, wend_color color) {
    const double radius = metrics->radius;
    const Vec low = vec_raise(feet, metrics->axis_low);
    const Vec high = vec_raise(feet, metrics->axis_high);
    const Vec sides[2] = {{radius, 0, 0}, {0, 0, radius}};
    pen_arc(pen, low, sides[0], sides[1], CIRCLE_POINTS, color);
    pen_arc(pen, high, sides[0], sides[1], high.y > low.y ? CIRCLE_POINTS : 0, color);
    for (uint32_t i = 0; i < 2; i++) {
        pen_arc(pen, low, sides[i], (Vec){0, -radius, 0}, CIRCLE_POINTS / 2, color);
        pen_arc(pen, high, sides[i], (Vec){0, radius, 0}, CIRCLE_POINTS / 2, color);
        if (high.y > low.y) {
            wend__pen_line(pen, vec_add(low, sides[i]), vec_add(high, sides[i]), color);
            wend__pen_line(pen, vec_sub(low, sides[i]), vec_sub(high, sides[i]), color);
        }
    }
    wend__pen_line(pen, feet, vec_raise(feet, metrics->step), color);
}
