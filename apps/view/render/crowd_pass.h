// Drawing the crowd: instanced billboards on soft shadows for near NPCs, and points for far ones.
#ifndef WEND_VIEW_CROWD_PASS_H
#define WEND_VIEW_CROWD_PASS_H

#include "view/render/gl.h"
#include "view/sim/crowd.h"

typedef struct CrowdPass {
    GLuint sprite_program, shadow_program, point_program;
    GLuint sheets; // A layer for each character.
    bool painted[CHARACTER_COUNT];
    Buffer figures;
    Buffer points;     // A Motion for each leg's `index`. It stays on the GPU, and follows the leg feed.
    wend_ticks origin; // Of those motions.
} CrowdPass;

bool crowd_pass_create(CrowdPass* crowd_pass);

// Paints a sprite sheet for each of the crowd's characters that has none yet. Each takes some tens of milliseconds.
void crowd_pass_load(CrowdPass* crowd_pass, const Crowd* crowd);

void crowd_pass_draw(CrowdPass* crowd_pass, const Crowd* crowd, wend_world* world);

#endif
