// Text and panels over the picture. Positions are pixels from the top left.
#ifndef WEND_VIEW_OVERLAY_H
#define WEND_VIEW_OVERLAY_H

#include "view/render/font.h"
#include "view/render/gl.h"
#include "view/support/list.h"
#include "view/support/vectors.h"

typedef struct Rectangle {
    float x, y, width, height;
} Rectangle;

typedef struct Patch {
    Rectangle place;
    Rectangle texels;
    wend_color color;
    float rounding; // The radius of its corners.
} Patch;

typedef struct Overlay {
    GLuint program, texture;
    Buffer buffer;
    Font* font;
    float em;   // The font's size in pixels, which the whole HUD is measured in.
    float line; // From one line of text to the next.
    LIST(Patch) patches;
} Overlay;

bool overlay_create(Overlay* overlay);
void overlay_release(Overlay* overlay);

// The font's size for a picture's height.
float overlay_em(int height);

// Starts afresh, with text of a size that suits the picture's height.
void overlay_begin(Overlay* overlay, int height);
void overlay_draw(Overlay* overlay);

void overlay_box(Overlay* overlay, Rectangle place, wend_color color, float rounding);

// Adds text in lines of up to `width`, and returns how much room it takes.
vec2s overlay_text(Overlay* overlay, vec2s corner, float width, wend_color color, const char* text);

// The size that overlay_text would return, without adding the text.
vec2s overlay_measure(Overlay* overlay, float width, const char* text);

#endif
