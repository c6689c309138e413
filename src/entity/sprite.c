// Animations. A frame is a function of the clock, so a step does nothing for them.
#include "entity/sprite.h"
#include "base/error.h"
#include "move/cursor.h"
#include "world/tracks.h"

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
    const Animation made = {world->frames.count, def->frame_count, def->loop, def->by_distance};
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
    const wend_vec3 velocity = entity_velocity(world, slot);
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

// The animation of the seat that an entity is in, or else of that seat's stop, plus one.
static uint32_t outing_animation(const wend_world* world, const Outing* outing) {
    const uint32_t own = world->seating.places.items[outing->place].animation;
    return own != 0 ? own : progress_stop(world, entity_progress(world, outing->slot))->animation;
}

wend_ticks wend__animation_clock(const wend_world* world, uint32_t slot, uint32_t animation) {
    if (!animation_is_by_distance(world, (wend_animation){animation})) {
        return world->time;
    }
    return wend_ticks_from_seconds(min_d((double)entity_walked(world, slot) / ODOMETER_UNITS, 1e9));
}

uint32_t wend_sprite_direction(wend_vec3 facing, wend_vec3 to_camera, uint32_t count) {
    const Vec2 ahead = vec2_xz(vec_from(facing));
    const Vec2 camera = vec2_xz(vec_from(to_camera));
    const Vec2 turn = {vec2_dot(ahead, camera), vec2_cross(ahead, camera)};
    if (count == 0 || count > UINT16_MAX || !isfinite(turn.x + turn.z)) {
        return 0;
    }
    return (uint32_t)floor_i((wend__angle_of(turn) / 360 + 1) * count + 0.5) % count;
}

Pose wend__entity_pose(const wend_world* world, uint32_t slot) {
    const Entity* entity = &world->entities.items[slot];
    const Outing* outing = entity_outing(world, slot);
    const bool sits = outing != NULL && outing_sits(outing);
    Pose pose = {.animation = sits ? outing_animation(world, outing) : entity_stop_animation(world, slot)};
    const wend_ticks at_stop = sits ? outing->since : pose.animation != 0 ? world->routines.items[slot].arrived : 0;
    const wend_ticks start = pose.animation != 0 ? at_stop : entity->animation_start;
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
    const wend_ticks played = wend__animation_clock(world, slot, pose.animation) - start;
    const wend_ticks time = animation->loop ? (played % length + length) % length : played;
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
