// Gathers what is drawn into batches for the caller's hooks.
#ifndef WEND_DEBUG_PEN_H
#define WEND_DEBUG_PEN_H

#include "level/body_metrics.h"
#include "wend/debug.h"

enum {
    PEN_BATCH = 256
};

typedef struct Pen {
    const wend_debug_draw* draw;
    wend_debug_layers layers; // the layers that are on and have a hook
    uint32_t line_count, sphere_count, triangle_count;
    wend_debug_line lines[PEN_BATCH];
    wend_debug_sphere spheres[PEN_BATCH];
    wend_debug_triangle triangles[PEN_BATCH];
} Pen;

// False if none of the `wanted` layers would show. Otherwise wend__pen_end must follow.
bool wend__pen_begin(Pen* pen, const wend_debug_draw* draw, wend_debug_layers wanted);

// Hands the last batches to the hooks.
void wend__pen_end(Pen* pen);

// Each leaves out what lies wholly outside the culling box.
void wend__pen_line(Pen* pen, Vec a, Vec b, wend_color color);
void wend__pen_sphere(Pen* pen, Vec center, double radius, wend_color color);
void wend__pen_triangle(Pen* pen, Vec a, Vec b, Vec c, wend_color color, uint32_t id);

// A body's capsule as a wireframe, with a line down to its feet.
void wend__pen_body(Pen* pen, const BodyMetrics* metrics, Vec feet, wend_color color);

static inline bool pen_draws(const Pen* pen, wend_debug_layer layer) {
    return (pen->layers & (uint32_t)layer) != 0;
}

static inline bool pen_sees(const Pen* pen, wend_bounds bounds) {
    return bounds_overlap(&pen->draw->cull, &bounds);
}

#endif
