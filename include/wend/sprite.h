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
    float duration; ///< Seconds, more than 0.
    uint32_t reserved[2];
} wend_frame;

typedef struct wend_animation_def {
    const wend_frame* frames; ///< They are copied.
    uint32_t frame_count;     ///< At least 1.
    bool loop;                ///< Default true. False plays once and holds the last frame.
    uint64_t reserved[4];
} wend_animation_def;

/// Definition of a looping animation without frames.
WEND_API wend_animation_def wend_animation_def_default(void);

/// Adds an animation. A world holds up to 65,535.
WEND_API wend_status wend_animation_create(wend_world* world, const wend_animation_def* def, wend_animation* animation,
                                           wend_error* error);

#endif
