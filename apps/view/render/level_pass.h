// The level, its doors and obstacles, and the sky.
#ifndef WEND_VIEW_SCENERY_H
#define WEND_VIEW_SCENERY_H

#include "view/render/gl.h"
#include "view/sim/sim.h"

typedef struct Scenery {
    GLuint lit_program, depth_program, backdrop_program;
    Buffer solids;   // Closed and wound outward, so a cut through them can be capped.
    Buffer surfaces; // Triangles of any winding.
    Buffer props;    // Shut doors and obstacles. They get no caps, so that they keep their colour under a cut.
    uint64_t props_hash;
    Buffer screen; // One quad.
} Scenery;

bool scenery_create(Scenery* scenery);

// Sends a stage's triangles to the GPU, once.
void scenery_load(Scenery* scenery, const Stage* stage);

// The same for its props, whenever they may have changed. Returns whether they have.
bool scenery_load_props(Scenery* scenery, const Stage* stage);

// Draws depth alone, through a matrix that takes a point less `origin`.
void scenery_draw_depth(const Scenery* scenery, const float* matrix, const float* origin);

// Draws the sky and the lit level. `capped` fills in the solids that the cut opens.
void scenery_draw(const Scenery* scenery, bool capped);

#endif
