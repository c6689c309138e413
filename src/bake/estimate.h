// An estimate of a bake's work, so that a small file cannot start an enormous bake unasked.
#ifndef WEND_BAKE_ESTIMATE_H
#define WEND_BAKE_ESTIMATE_H

#include "nav/grid.h"

// About how many tiles of ground the level has within a navgrid's span. Each storey counts.
double wend__estimate_tiles(const wend_navgrid* grid);

#endif
