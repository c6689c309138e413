// Animations. A frame is a function of the clock, so a step does nothing for them.
#include "base/error.h"
#include "world/state.h"

#define MAX_FRAME_SECONDS 86400.0F

enum {
    MAX_ANIMATION_FRAMES = 1 << 14
};

wend_animation_def wend_animation_def_default(void) {
    return (wend_animation_def){.loop = true};
}

static wend_status animation_check(const wend_world* world, const wend_animation_def* def, wend_error* error) {
    if (def->frames == NULL || def->frame_count == 0) {
        return FAIL(error, WEND_ERROR_INVALID, "an animation has no frames");
    }
    if (def->frame_count > MAX_ANIMATION_FRAMES || world->animations.count == UINT16_MAX) {
        return FAIL(error, WEND_ERROR_LIMIT, "a world holds at most %d animations, of at most %d frames each",
                    UINT16_MAX, MAX_ANIMATION_FRAMES);
    }
    for (uint32_t i = 0; i < def->frame_count; i++) {
        const float duration = def->frames[i].duration;
        if (!(duration <= MAX_FRAME_SECONDS) || wend_ticks_from_seconds(duration) <= 0) {
            return FAIL(error, WEND_ERROR_INVALID, "frame %u lasts %g s; it must be more than 0, and a day at most", i,
                        (double)duration);
        }
    }
    return WEND_OK;
}

wend_status wend_animation_create(wend_world* world, const wend_animation_def* def, wend_animation* animation,
                                  wend_error* error) {
    if (animation != NULL) {
        *animation = (wend_animation){0};
    }
    if (world == NULL || def == NULL || animation == NULL) {
        return FAIL_NULL(error);
    }
    const wend_status status = animation_check(world, def, error);
    if (status != WEND_OK) {
        return status;
    }
    const Animation made = {world->frames.count, def->frame_count, def->loop};
    if (!ARRAY_RESERVE_MORE(&world->allocator, world->frames, def->frame_count) ||
        !ARRAY_PUSH(&world->allocator, world->animations, made)) {
        return FAIL_MEMORY(error);
    }
    wend_ticks end = 0;
    for (uint32_t i = 0; i < def->frame_count; i++) {
        end += wend_ticks_from_seconds(def->frames[i].duration);
        world->frames.items[world->frames.count++] = (SpriteFrame){end, def->frames[i].image};
    }
    animation->id = world->animations.count;
    return WEND_OK;
}

uint32_t wend_entity_frame(const wend_world* world, const Entity* entity, bool* done) {
    *done = false;
    if ((entity->flags & WEND_SPRITE) == 0 || entity->animation == 0) {
        return 0;
    }
    const Animation* animation = &world->animations.items[entity->animation - 1];
    const SpriteFrame* frames = world->frames.items + animation->first_frame;
    const wend_ticks length = frames[animation->frame_count - 1].end;
    wend_ticks time = world->time - entity->animation_start;
    time = animation->loop ? time % length : time;
    *done = time >= length;
    uint32_t low = 0;
    for (uint32_t high = animation->frame_count - 1; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (frames[middle].end <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return frames[low].image;
}
