// What a world or a navgrid holds, as lines of text, through release 1.0's public functions. The .txt files in states/
// were written by this code, so its output must keep its form.
#ifndef WEND_TESTS_DESCRIBE_H
#define WEND_TESTS_DESCRIBE_H

#include "wend/wend.h"

#include <stdio.h>

// The most entities, doors, obstacles, areas or links that a kept world has.
enum {
    MOST_KEPT = 64
};

// The clock, and every door, obstacle, area, link and entity.
void describe_world(FILE* out, const wend_world* world);

// The last step's events of a displaced or trapped entity, up to the time `until`.
void describe_displacements(FILE* out, const wend_world* world, wend_ticks until);

// The body, the level's counts and bounds, and what rays from above hit.
void describe_navgrid(FILE* out, const wend_navgrid* navgrid);

#endif
