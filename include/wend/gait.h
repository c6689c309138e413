// Gaits: how an NPC walks. Without a gait, an NPC goes from corner to corner at one speed.
//
// With a gait, its paths keep a margin from walls and drops, round their corners, and start and stop smoothly. On level
// ground its velocity is continuous, and it faces the way that it moves. The paths are still proven once and walked by
// the clock. An NPC that chases or avoids keeps to the gait's acceleration and rate of turn, unless it would then run
// into someone. Give an entity its gait in wend_entity_def, or with wend_entity_set_gait.
#ifndef WEND_GAIT_H
#define WEND_GAIT_H

#include "world.h"

/// A handle to a gait of one world, which lasts as long as the world. Zero is null.
typedef struct wend_gait {
    uint64_t id;
} wend_gait;

enum {
    WEND_MAX_GAITS = 255, ///< In one world.
};

typedef struct wend_gait_def {
    /// Metres to keep between the body and walls or drops, up to 10. Where there is less room, the path keeps to the
    /// middle, so a margin never closes a doorway. Default 0.4.
    float margin;
    float turn_radius;  ///< Metres, up to 50, at which corners are rounded where there is room. Default 0.8.
    float acceleration; ///< The most metres a second squared, in any direction, from 0.01 to 1000. Default 2.
    float turn_rate;    ///< The most degrees a second at which the facing turns, from 6 to 36000. Default 360.
    /// Metres, up to 50. Above 0 it makes the NPC a cart, which swings wide so as not to turn more tightly or on the
    /// spot. Where there is no room for that it still does, slowly; see wend_entity_find_tight_turns. Default 0.
    float least_turn_radius;
    float keep_right; ///< Metres, up to 10, to walk to the right of the middle of the way. Default 0.
    uint64_t reserved[6];
} wend_gait_def;

/// Definition of a person's walk.
WEND_API wend_gait_def wend_gait_def_default(void);

/// Adds a gait.
WEND_API wend_status wend_gait_create(wend_world* world, const wend_gait_def* def, wend_gait* gait, wend_error* error);

#endif
