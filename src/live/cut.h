// Cutting a window out of a tile, so that a rebake need visit only the window's cells.
#ifndef WEND_LIVE_CUT_H
#define WEND_LIVE_CUT_H

#include "bake/field.h"

typedef enum CutResult {
    CUT_DONE,
    CUT_TOO_FINE, // rounding would spoil a sliver, so the whole tile must be baked
    CUT_OUT_OF_MEMORY,
} CutResult;

// Starts the tile of a field that has just begun with all that another tile has outside the field's window.
CutResult wend__field_keep_outside(Field* field, const Tile* source, const Zones* zones);

#endif
