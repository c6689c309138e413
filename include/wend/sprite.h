// Sprite animations: frames and durations that any number of entities share.
#ifndef WEND_SPRITE_H
#define WEND_SPRITE_H

#include "world.h"

/// A handle to an animation of one world, which lasts as long as the world. Zero is null.
typedef struct wend_animation {
    uint64_t id;
} wend_animation;

typedef struct wend_frame {
    uint32_t image; ///< Yours: a cell of a sprite sheet, say.
    float duration; ///< Seconds, more than 0. Metres in an animation that plays `by_distance`.
    uint32_t reserved[2];
} wend_frame;

typedef struct wend_animation_def {
    const wend_frame* frames; ///< They are copied.
    uint32_t frame_count;     ///< At least 1.
    bool loop;                ///< Default true. False plays once and holds the last frame.
    uint64_t reserved[3];
    /// True advances the frames by the distance that the entity has walked, so that its feet do not slide. An entity
    /// that is given such an animation gets WEND_ODOMETER.
    bool by_distance;
} wend_animation_def;

/// Definition of a looping animation without frames.
WEND_API wend_animation_def wend_animation_def_default(void);

/// Adds an animation. A world holds up to 65,535.
WEND_API wend_status wend_animation_create(wend_world* world, const wend_animation_def* def, wend_animation* animation,
                                           wend_error* error);

/// Which of `count` pictures of a sprite to show, usually of 4 or 8. The camera sees the front in picture 0. The later
/// pictures go round the sprite, so that with 4 they show it heading for the screen's right, its back, and it heading
/// for the screen's left. `to_camera` is the direction from the sprite to the camera. Y is ignored.
WEND_API uint32_t wend_sprite_direction(wend_vec3 facing, wend_vec3 to_camera, uint32_t count);

#endif
