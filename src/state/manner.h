// What only an entity that is seen from close by needs: a gait, a look, an odometer or an outing.
#ifndef WEND_STATE_MANNER_H
#define WEND_STATE_MANNER_H

#include "gait/gait.h"
#include "route/facing.h"
#include "wend/entity.h"

// What an odometer counts for a metre. Whole numbers add up to the same however the time is cut into steps.
#define ODOMETER_UNITS 65536.0

// Stored in snapshots: append only.
typedef enum Look {
    LOOK_NONE = 0,
    LOOK_HELD = 1,
    LOOK_IN_PAUSE = 2, // it ends with the pause
} Look;

// Indexed by slot, in a column that goes as far as the last entity that has needed one. All zero is a plain entity.
typedef struct Manner {
    uint64_t walked;    // on the fast path, this counts to the end of the present leg
    Facing gaze;        // shown in place of the entity's facing while it looks
    wend_entity target; // of the look; null for `point`
    wend_vec3 point;
    Look look;
    uint32_t outing; // index in the world's `seating.outings`, plus one; 0 for none
    uint8_t gait;    // index in the world's `gaits`, plus one; 0 for none
} Manner;

typedef struct GaitEntry {
    Gait gait;
    Turning turning;
} GaitEntry;

static inline uint64_t odometer_units(double metres) {
    return (uint64_t)(metres * ODOMETER_UNITS + 0.5);
}

#endif
