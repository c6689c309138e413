// Sprite sheets, painted when a scene needs them: a row for each pose and a column for each direction.
#ifndef WEND_VIEW_SHEET_H
#define WEND_VIEW_SHEET_H

#include "view/sim/characters.h"
#include "wend/debug.h"

enum {
    CELL_WIDTH = 80,
    CELL_HEIGHT = 120,
    SHEET_WIDTH = DIRECTION_COUNT * CELL_WIDTH,
    SHEET_HEIGHT = POSE_COUNT * CELL_HEIGHT,
};

#define FIGURE_PIXELS 90.0F // A body's height. Hats and spears go above it.
#define FOOT_PIXELS 12.0F   // From the bottom of a cell to the ground under the figure.

// Fills every pixel of a sheet, from the bottom row up. Where it is empty it is all zero.
void sheet_paint(Character character, wend_color* pixels);

// The colour of a character that is too far away for a sprite.
wend_color sheet_main_color(Character character);

#endif
