// The light at each hour.
#ifndef WEND_VIEW_DAYLIGHT_H
#define WEND_VIEW_DAYLIGHT_H

#include "view/sim/sim.h"
#include "view/support/vectors.h"

typedef struct Daylight {
    vec3s toward; // The sun or, at night, the moon. It moves in steps, since each costs a map of shadows.
    vec3s color;  // Of its light, linear.
    float night;  // From 0 by day to 1.
} Daylight;

// The sun rises in +X at 5:30, and sets at 20:30.
Daylight daylight_at(double hour);

// The light at the world's hour, or that of a fixed afternoon if the scene has no clock.
Daylight daylight_of(const Sim* sim);

#endif
