// The antialiased picture that everything is drawn on. It is our own, so a window and a screenshot get the same.
#ifndef WEND_VIEW_CANVAS_H
#define WEND_VIEW_CANVAS_H

#include "view/render/gl.h"

typedef struct Canvas {
    int width, height;
    GLuint sampled, resolved; // Framebuffers.
    GLuint storage[3];        // Their renderbuffers.
} Canvas;

// Makes the canvas the render target, at a size. Reports a size that the driver refuses, and returns false.
bool canvas_begin(Canvas* canvas, int width, int height);

// Copies the canvas to the window.
void canvas_present(const Canvas* canvas);

// Writes the canvas as a PNG file. Reports a failure, and returns false.
bool canvas_save(const Canvas* canvas, const char* path);

#endif
