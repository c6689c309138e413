// Telling from a level's proportions that it is in the wrong unit, or on its side.
#ifndef WEND_IO_UNITS_H
#define WEND_IO_UNITS_H

#include "wend/level_file.h"
#include "wend/navgrid.h"

typedef struct UnitAdvice {
    char text[600]; // Empty if there is nothing to say.
    bool refuses;   // The level is also so large that a bake would be long, and most likely wasted.
} UnitAdvice;

// Advice from the meshes alone. `asked` has the user's own options: a scale or an axis given there is not questioned.
UnitAdvice wend__io_advise_before_bake(const wend_level_file* file, const wend_level_options* asked);

// Advice for a navgrid on which little or nothing is walkable, with the likely cause. `file` may be null.
UnitAdvice wend__io_advise_after_bake(const wend_level_file* file, const wend_level_options* asked,
                                      const wend_navgrid* navgrid);

#endif
