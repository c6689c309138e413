// What more than one kind of drawing needs.
#ifndef WEND_DEBUG_DRAW_H
#define WEND_DEBUG_DRAW_H

#include "debug/pen.h"
#include "nav/filter.h"

typedef struct Paint {
    bool has_edges, has_faces;
    wend_color edges, faces;
} Paint;

void wend__draw_shapes(Pen* pen, const Paint* paint, const wend_level* level);

// Fills the regions that are in an area.
void wend__draw_areas(Pen* pen, const wend_navgrid* grid);

static inline void draw_flight(Pen* pen, const Flight* flight, wend_color color) {
    const double lift = pen->draw->lift;
    if (flight->kind == WEND_LINK_TELEPORT) { // dashed
        for (uint32_t i = 0; i < 15; i += 2) {
            wend__pen_line(pen, vec_raise(vec_lerp(vec_from(flight->from), vec_from(flight->to), i / 15.0), lift),
                           vec_raise(vec_lerp(vec_from(flight->from), vec_from(flight->to), (i + 1) / 15.0), lift),
                           color);
        }
        return;
    }
    for (uint32_t i = 0; i < flight_stint_count(flight); i++) {
        const Stint stint = wend__flight_stint(flight, i);
        wend__pen_line(pen, vec_raise(stint.from, lift), vec_raise(stint.to, lift), color);
    }
}

#endif
