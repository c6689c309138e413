// Telling from a level's proportions that it is in the wrong unit, or on its side.
#ifndef WEND_IO_UNITS_H
#define WEND_IO_UNITS_H

#include "wend/level_file.h"
#include "wend/navgrid.h"

typedef struct UnitAdvice {
    char text[600]; // Empty if there is nothing to say.
    bool refuses;   // The level is so large too that a bake would be long, and most likely wasted.
} UnitAdvice;

// What the meshes alone show. `asked` has the user's own options: what they have chosen is not questioned.
UnitAdvice wend__io_advise_before_bake(const wend_level_file* file, const wend_level_options* asked);

// Says so if little or nothing is walkable, with the likely cause. `file` may be null.
UnitAdvice wend__io_advise_after_bake(const wend_level_file* file, const wend_level_options* asked,
                                      const wend_navgrid* navgrid);

#endif
