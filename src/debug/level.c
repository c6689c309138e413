// Drawing a level's shapes.
#include "debug/draw.h"

static void draw_solid_face(Pen* pen, const Paint* paint, const Shape* shape, const Face* face) {
    const uint8_t* corners = shape->corners + face->first_corner;
    for (uint32_t i = 0; i < face->corner_count; i++) {
        const uint32_t next = (i + 1) % face->corner_count;
        const Vec from = shape_corner(shape, face, i);
        const Vec to = shape_corner(shape, face, next);
        if (paint->has_edges && corners[i] < corners[next]) { // the next face has it reversed
            wend__pen_line(pen, from, to, paint->edges);
        }
        if (paint->has_faces && i > 0 && next > 0) {
            wend__pen_triangle(pen, shape_corner(shape, face, 0), from, to, paint->faces, shape->id);
        }
    }
}

static void draw_mesh_triangle(Pen* pen, const Paint* paint, const Shape* shape) {
    for (uint32_t i = 0; i < 3 && paint->has_edges; i++) {
        wend__pen_line(pen, shape_point(shape, i), shape_point(shape, (i + 1) % 3), paint->edges);
    }
    if (paint->has_faces) {
        wend__pen_triangle(pen, shape_point(shape, 0), shape_point(shape, 1), shape_point(shape, 2), paint->faces,
                           shape->id);
    }
}

void wend__draw_shapes(Pen* pen, const Paint* paint, const wend_level* level) {
    for (BvhWalk walk = bvh_walk(&level->bvh, pen->draw->cull); bvh_next(&walk);) {
        const Shape shape = level_shape(level, walk.item);
        if (shape.face_count == 0) {
            draw_mesh_triangle(pen, paint, &shape);
        }
        for (uint32_t i = 0; i < shape.face_count; i++) {
            draw_solid_face(pen, paint, &shape, &shape.faces[i]);
        }
    }
}

void wend_debug_draw_level(const wend_debug_draw* draw, const wend_level* level) {
    Pen pen;
    if (level != NULL && wend__pen_begin(&pen, draw, WEND_DEBUG_SHAPE_EDGES | WEND_DEBUG_SHAPE_FACES)) {
        const Paint paint = {pen_draws(&pen, WEND_DEBUG_SHAPE_EDGES),
                             pen_draws(&pen, WEND_DEBUG_SHAPE_FACES),
                             {110, 110, 120, 255},
                             {190, 190, 195, 255}};
        wend__draw_shapes(&pen, &paint, level);
        wend__pen_end(&pen);
    }
}
