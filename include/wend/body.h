// The size and the abilities of an NPC or a player.
#ifndef WEND_BODY_H
#define WEND_BODY_H

#include "base.h"

/// A body collides as an upright capsule of its radius, whose axis runs from `step + radius` to
/// `max(step + radius, height - radius)` above the feet. The body steps onto anything lower than `step`.
typedef struct wend_body {
    float radius;           ///< Metres, from 0.01 to 50. Default 0.3.
    float height;           ///< Metres, up to 200. Default 1.8.
    float step;             ///< The highest riser that it climbs, in metres. Default 0.4.
    float slope;            ///< The steepest ground that it stands on, in degrees, up to 85. Default 45.
    float ground_tolerance; ///< How far the feet may be from the ground, in metres, from 0.001. Default 0.05.
    /// The steepest pitch of stairs that it climbs, in degrees, up to 85. 0, the default, means `slope`.
    float stair_slope;
    /// The height of a ledge that it may step off, in metres, up to 200. 0, the default, means none.
    float drop;
    uint32_t reserved[5];
} wend_body;

/// The body of a person.
WEND_API wend_body wend_body_default(void);

/// Refuses a body that is out of range, or whose capsule could touch its steepest slope. The message then gives the
/// step that it needs.
WEND_API wend_status wend_body_check(const wend_body* body, wend_error* error);

#endif
