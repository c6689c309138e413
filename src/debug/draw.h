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

static inline void draw_link_arc(Pen* pen, const LinkArc* arc, wend_color color) {
    const double lift = pen->draw->lift;
    if (arc->kind == WEND_LINK_TELEPORT) { // dashed
        for (uint32_t i = 0; i < 15; i += 2) {
            wend__pen_line(pen, vec_raise(vec_lerp(vec_from(arc->from), vec_from(arc->to), i / 15.0), lift),
                           vec_raise(vec_lerp(vec_from(arc->from), vec_from(arc->to), (i + 1) / 15.0), lift), color);
        }
        return;
    }
    for (uint32_t i = 0; i < link_arc_segment_count(arc); i++) {
        const ArcSegment segment = wend__link_arc_segment(arc, i);
        wend__pen_line(pen, vec_raise(segment.from, lift), vec_raise(segment.to, lift), color);
    }
}

#endif
