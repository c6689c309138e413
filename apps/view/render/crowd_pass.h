// The crowd: instanced billboards on soft shadows, and points for the rest.
#ifndef WEND_VIEW_PEOPLE_H
#define WEND_VIEW_PEOPLE_H

#include "view/render/gl.h"
#include "view/sim/crowd.h"

typedef struct People {
    GLuint sprite_program, shadow_program, point_program;
    GLuint sheets; // A layer for each character.
    bool painted[CHARACTER_COUNT];
    Buffer figures;
    Buffer points, point_looks; // Both feed the first one's vertex array.
} People;

bool people_create(People* people);

// Paints the sheets of those in a cast that have none yet. Each takes some tens of milliseconds.
void people_load(People* people, const Crowd* crowd);

void people_draw(People* people, const Crowd* crowd);

#endif
