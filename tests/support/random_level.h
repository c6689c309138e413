// Random levels of rotated boxes, ramps, stairs, walls and terrain.
#ifndef WEND_TESTS_RANDOM_LEVEL_H
#define WEND_TESTS_RANDOM_LEVEL_H

#include "support/scene.h"

// Draws a body and a level from the scene's seed. Returns half the level's side.
double add_random_level(Scene* scene);

#endif
