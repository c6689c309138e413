// A tiny renderer of figures made from balls. One model then gives every direction, all lit alike.
//
// A figure is 1 high, stands on the origin and faces +Z. Colours are 0xRRGGBB.
#ifndef WEND_VIEW_CLAY_H
#define WEND_VIEW_CLAY_H

#include "view/sprites/sheet.h"
#include "view/support/vectors.h"

typedef struct Clay {
    float turn; // Radians, from facing the viewer toward the viewer's right.
    float nearness[CELL_HEIGHT][CELL_WIDTH];
    wend_color colors[CELL_HEIGHT][CELL_WIDTH];
} Clay;

void clay_begin(Clay* clay, float turn);

void clay_ball(Clay* clay, vec3s center, float radius, uint32_t color);

// A ball that is flattened, or drawn out, to `half_height`.
void clay_egg(Clay* clay, vec3s center, float radius, float half_height, uint32_t color);

// A rod with round ends, which may taper.
void clay_rod(Clay* clay, vec3s from, vec3s to, float from_radius, float to_radius, uint32_t color);

// Inks the outlines, and copies the figure to a cell of a sheet.
void clay_finish(const Clay* clay, wend_color* cell);

#endif
