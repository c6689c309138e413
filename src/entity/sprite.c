// Animations. A frame is a function of the clock, so a step does nothing for them.
#include "entity/sprite.h"
#include "base/error.h"

#define MAX_FRAME_SECONDS 86400.0F

enum {
    MAX_ANIMATION_FRAMES = 1 << 14
};

wend_animation_def wend_animation_def_default(void) {
    return (wend_animation_def){.loop = true};
}

static wend_status animation_check(const wend_world* world, const wend_animation_def* def, wend_error* error) {
    if (!RESERVED_IS_CLEAR(def, wend_animation_def, error)) {
        return WEND_ERROR_INVALID;
    }
    if (def->frames == NULL || def->frame_count == 0) {
        return FAIL(error, WEND_ERROR_INVALID, "an animation has no frames");
    }
    if (def->frame_count > MAX_ANIMATION_FRAMES || world->animations.count == UINT16_MAX) {
        return FAIL(error, WEND_ERROR_LIMIT, "a world holds at most %d animations, of at most %d frames each",
                    UINT16_MAX, MAX_ANIMATION_FRAMES);
    }
    for (uint32_t i = 0; i < def->frame_count; i++) {
        if (!RESERVED_IS_CLEAR(&def->frames[i], wend_frame, error)) {
            return WEND_ERROR_INVALID;
        }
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

static bool entity_stands_still(const wend_world* world, uint32_t slot) {
    const wend_vec3 velocity = entity_group(world, slot) == GROUP_FAST
                                   ? world->fast.columns.velocities[entity_row(world, slot)]
                                   : entity_agent(world, slot)->velocity;
    return fabsf(velocity.x) + fabsf(velocity.z) < LEAST_SPEED;
}

// The animation of the stop at which an entity stands, plus one.
static uint32_t entity_stop_animation(const wend_world* world, uint32_t slot) {
    const Progress* progress = entity_progress(world, slot);
    if (!world->has_routines || progress->track == NO_INDEX || !entity_has_flag(world, slot, WEND_WAYPOINTS) ||
        (entity_group(world, slot) != GROUP_FAST && entity_agent(world, slot)->mode != MODE_ON_LEGS &&
         entity_agent(world, slot)->mode != MODE_AVOIDING)) {
        return 0;
    }
    const Track* track = world_track(world, progress->track);
    const Leg* leg = progress_leg(world, progress);
    return !track_leads_on(track) && leg_stands(leg) && !leg->arrives ? track->course.stops.items[leg->stop].animation
                                                                      : 0;
}

Pose wend__entity_pose(const wend_world* world, uint32_t slot) {
    const Entity* entity = &world->entities.items[slot];
    Pose pose = {.animation = entity_stop_animation(world, slot)};
    const wend_ticks start = pose.animation != 0 ? world->routines.items[slot].arrived : entity->animation_start;
    if (pose.animation == 0) {
        pose.animation = entity->idle_animation != 0 && entity_stands_still(world, slot) ? entity->idle_animation
                                                                                         : entity->animation;
    }
    if ((entity->flags & WEND_SPRITE) == 0 || pose.animation == 0) {
        return pose;
    }
    const Animation* animation = &world->animations.items[pose.animation - 1];
    const SpriteFrame* frames = world->frames.items + animation->first_frame;
    const wend_ticks length = frames[animation->frame_count - 1].end;
    const wend_ticks time = animation->loop ? (world->time - start) % length : world->time - start;
    pose.done = time >= length;
    uint32_t low = 0;
    for (uint32_t high = animation->frame_count - 1; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (frames[middle].end <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    pose.image = frames[low].image;
    return pose;
}
