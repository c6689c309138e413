// The crowd: instanced billboards on soft shadows, and points for the rest.
#ifndef WEND_VIEW_CROWD_PASS_H
#define WEND_VIEW_CROWD_PASS_H

#include "view/render/gl.h"
#include "view/sim/crowd.h"

typedef struct CrowdPass {
    GLuint sprite_program, shadow_program, point_program;
    GLuint sheets; // A layer for each character.
    bool painted[CHARACTER_COUNT];
    Buffer figures;
    Buffer points, point_looks; // Both feed the first one's vertex array.
} CrowdPass;

bool crowd_pass_create(CrowdPass* crowd_pass);

// Paints the sheets of those in a cast that have none yet. Each takes some tens of milliseconds.
void crowd_pass_load(CrowdPass* crowd_pass, const Crowd* crowd);

void crowd_pass_draw(CrowdPass* crowd_pass, const Crowd* crowd);

#endif
