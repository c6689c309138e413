// The library's debug drawing, kept on the GPU until it changes.
#ifndef WEND_VIEW_SKETCH_H
#define WEND_VIEW_SKETCH_H

#include "view/render/gl.h"
#include "view/support/list.h"
#include "wend/debug.h"

typedef struct Sketch {
    Buffer lines, spheres, triangles;
    bool drawn; // Clear it to have the sketch drawn again.
} Sketch;

typedef struct SketchCorner {
    wend_vec3 position;
    wend_color color;
} SketchCorner;

// What all sketches are made and shown with.
typedef struct Easel {
    GLuint line_program, sphere_program, triangle_program;
    LIST(wend_debug_line) lines;
    LIST(wend_debug_sphere) spheres;
    LIST(SketchCorner) corners;
} Easel;

typedef struct SketchStyle {
    float line_width; // Pixels.
    float opacity;
    float hidden_opacity; // Behind the level.
    float least_radius;   // Of a sphere, in pixels.
} SketchStyle;

bool easel_create(Easel* easel);
void easel_release(Easel* easel);

// A renderer for the library, whose drawing the easel collects until easel_finish moves it into a sketch.
wend_debug_draw easel_begin(Easel* easel, wend_debug_layers layers, const wend_body* body);
void easel_finish(Easel* easel, Sketch* sketch, GLenum usage);

void easel_show(const Easel* easel, const Sketch* sketch, SketchStyle style);

Sketch sketch_create(void);

#endif
