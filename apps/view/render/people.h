// The crowd: instanced billboards on soft shadows, and points for the rest.
#ifndef WEND_VIEW_PEOPLE_H
#define WEND_VIEW_PEOPLE_H

#include "view/crowd.h"
#include "view/render/gl.h"

typedef struct People {
    GLuint sprite_program, shadow_program, point_program;
    GLuint sheets; // A layer for each character.
    Buffer figures;
    Buffer points, point_looks; // Both feed the first one's vertex array.
} People;

bool people_create(People* people);
void people_draw(People* people, const Crowd* crowd);

#endif
