// The heights that the feet may have along one straight line, and the few waypoints that keep within them.
#ifndef WEND_SEARCH_HEIGHT_SAMPLES_H
#define WEND_SEARCH_HEIGHT_SAMPLES_H

#include "search/state.h"

// Two height samples that are closer than this, in cells, are merged.
#define SAMPLE_MERGE 1e-4

// A straight line in XZ, in cells from the world's origin.
typedef struct Line {
    Vec2 from;
    Vec2 direction; // unit
    double length;
} Line;

// Appends a height sample wherever the line, between two distances, leaves a cell or a plane of one region. The last
// sample so far must be at the first of those distances.
bool wend__height_samples_cross_region(wend_search* search, const wend_navgrid* grid, RegionRef ref, const Line* line,
                                       Range distances);

// Appends the waypoints that the line needs strictly between its first and its last height sample.
bool wend__height_samples_fit(wend_search* search, const wend_navgrid* grid, const Line* line);

#endif
