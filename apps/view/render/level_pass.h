// The level, its doors and obstacles, and the sky.
#ifndef WEND_VIEW_LEVEL_PASS_H
#define WEND_VIEW_LEVEL_PASS_H

#include "view/render/gl.h"
#include "view/render/leaves.h"

typedef struct LevelPass {
    GLuint lit_program, depth_program, backdrop_program;
    Buffer solids;   // Closed and wound outward, so a cut through them can be capped.
    Buffer surfaces; // Triangles of any winding.
    Buffer props;    // Shut doors and obstacles. They get no caps, so that they keep their colour under a cut.
    uint64_t props_hash;
    uint64_t demolished_hash; // Of the ids that `solids` and `surfaces` leave out.
    Leaves leaves;
    Buffer screen; // One quad.
} LevelPass;

bool level_pass_create(LevelPass* level_pass);

// Sends the level's triangles to the GPU.
void level_pass_load(LevelPass* level_pass, const Sim* sim);

// Sends them again if something has been demolished or rebuilt. Returns whether it has.
bool level_pass_follow_edits(LevelPass* level_pass, const Sim* sim);

// Sends the doors and obstacles to the GPU, whenever they may have changed. Returns whether they have.
bool level_pass_load_props(LevelPass* level_pass, const Sim* sim);

// Draws depth alone, through a matrix that takes points relative to `origin`.
void level_pass_draw_depth(const LevelPass* level_pass, const float* matrix, const float* origin);

// Draws the sky and the lit level. `capped` fills in the solids that the cut opens.
void level_pass_draw(const LevelPass* level_pass, bool capped);

#endif
