// Levels for a changing world. None draws from the scene's seed, so each can be described again.
#ifndef WEND_TESTS_LAYOUTS_H
#define WEND_TESTS_LAYOUTS_H

#include "support/scene.h"

typedef void Layout(Scene* scene);

// Metres.
#define DOORWAY 1.6
#define FAR_DOORWAY_Z 5.0
#define TERRACE_HEIGHT 2.0
#define DITCH_DEPTH 1.5

// A wall along Z, or along X, that leaves doorways with their middles at `gaps`, in rising order.
void add_wall_with_doorways(Scene* scene, wend_vec3 from, wend_vec3 to, const double* gaps, uint32_t count);

// Nothing but a floor, from -12 to 12 in X and -8 to 8 in Z. All that follow are of that size.
void add_field(Scene* scene);

// Two rooms, parted at x = 0, with a doorway at z = 0; and with another at FAR_DOORWAY_Z.
void add_one_doorway(Scene* scene);
void add_two_doorways(Scene* scene);

// A terrace over all of x from 2 on, which nothing leads up to; and with stairs along z = 6, from x = -2.
void add_terrace(Scene* scene);
void add_terrace_with_stairs(Scene* scene);

// Two banks, parted by a ditch from x = -1.5 to 1.5. A ramp at z = -7 leads out of it, to the bank of positive X alone.
void add_ditch(Scene* scene);

#endif
