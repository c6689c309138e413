// Move-and-slide.
//
// The capsule floats a step above the feet. It is only ever swept, so it cannot tunnel; what is lower than a step
// passes under it, and ground sampling then gives the height. So stepping up needs no trial moves. In the air a
// needle from the feet up to the capsule is swept too, so that the feet never pass under a surface.
#ifndef WEND_MOVER_MOVER_H
#define WEND_MOVER_MOVER_H

#include "collide/ground.h"
#include "level/body_metrics.h"
#include "wend/level.h"

// Stored in snapshots: append only.
typedef enum Footing {
    FOOTING_UNKNOWN = 0, // just placed: it may be in a wall, in the air or on the ground
    FOOTING_GROUND = 1,  // on a support, or held in a crease
    FOOTING_AIR = 2,
} Footing;

typedef struct Mover {
    Vec feet;
    double rise; // metres a second, while in the air
    Footing footing;
} Mover;

// Moves the feet horizontally by `wanted`, as far as the level allows, while `seconds` pass.
void wend__mover_move(Mover* mover, const wend_level* level, const BodyMetrics* metrics, Vec2 wanted, double seconds,
                      double gravity);

// Whether the feet stand on some shapes, and not on other ground of the level that only lies beside those.
bool wend__mover_stands_on(const Mover* mover, const wend_level* level, const BodyMetrics* metrics, Shapes shapes);

#endif
