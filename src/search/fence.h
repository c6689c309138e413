// Fences: lines on the ground that one search may not cross, though the navgrid knows nothing of them.
#ifndef WEND_SEARCH_FENCE_H
#define WEND_SEARCH_FENCE_H

#include "nav/locate.h"

enum {
    FENCE_POINTS = 16
};

// A polyline from one wall to another, or a closed one. Every line through the same portals then crosses it, so the
// search need only test one such line. A fence of one point bars the links that start or end there.
typedef struct Fence {
    wend_vec3 points[FENCE_POINTS];
    uint32_t count;
    uint32_t tag;
} Fence;

// The fences of an array that have one tag.
typedef struct Fences {
    const Fence* items;
    uint32_t count;
    uint32_t tag;
} Fences;

// Whether a straight line, in metres, ends on the other side of a fence.
bool wend__fences_cut_line(Fences fences, const wend_navgrid* grid, Vec from, Vec to);

// The same for a polyline.
bool wend__fences_cut_polyline(Fences fences, const wend_navgrid* grid, const wend_vec3* points, uint32_t count);

// The same, unless the polyline only clips the tip of a fence, which may stick out beyond the corner of its wall.
bool wend__fences_bar_polyline(Fences fences, const wend_navgrid* grid, const wend_vec3* points, uint32_t count);

// Whether a fence cuts a line within one region, in cells from the world's origin.
bool wend__fences_cut_region(Fences fences, const wend_navgrid* grid, RegionRef region, Vec2 from, Vec2 to);

// Whether a fence stands on either end of a link edge.
bool wend__fences_cut_link(Fences fences, const wend_navgrid* grid, const LinkEdge* edge);

#endif
