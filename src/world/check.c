#include "world/check.h"

#include "base/error.h"
#include "world/tracks.h"

wend_status wend__check_flags(wend_flags flags, wend_error* error) {
    const wend_flags known = ALL_FLAGS;
    return (flags & ~known) == 0 ? WEND_OK : FAIL(error, WEND_ERROR_INVALID, "unknown flags 0x%x", flags & ~known);
}

wend_status wend__check_events(wend_event_kinds events, wend_error* error) {
    const wend_event_kinds known = WEND_KNOWN_EVENTS;
    return (events & ~known) == 0 ? WEND_OK
                                  : FAIL(error, WEND_ERROR_INVALID, "unknown kinds of event 0x%x", events & ~known);
}

wend_status wend__check_priority(uint32_t priority, wend_error* error) {
    return priority <= WEND_MAX_PRIORITY
               ? WEND_OK
               : FAIL(error, WEND_ERROR_INVALID, "a priority is %llu; it must be from 0 to %d",
                      (unsigned long long)priority, WEND_MAX_PRIORITY);
}

wend_status wend__check_speed(float speed, wend_error* error) {
    return speed >= 0 && speed <= WEND_MAX_SPEED
               ? WEND_OK
               : FAIL(error, WEND_ERROR_INVALID, "the speed is %g; it must be from 0 to %d m/s", (double)speed,
                      WEND_MAX_SPEED);
}

wend_status wend__check_velocity(wend_vec3 velocity, wend_error* error) {
    return vec_within(vec_from(velocity), WEND_MAX_SPEED)
               ? WEND_OK
               : FAIL(error, WEND_ERROR_INVALID, "the velocity is (%g, %g, %g); it must be within %d m/s on each axis",
                      XYZ(velocity), WEND_MAX_SPEED);
}

wend_status wend__check_animation(const wend_world* world, wend_animation animation, float offset, wend_error* error) {
    if (animation.id > world->animations.count) {
        return FAIL(error, WEND_ERROR_HANDLE, "the animation is not in this world");
    }
    return offset >= 0 && isfinite(offset)
               ? WEND_OK
               : FAIL(error, WEND_ERROR_INVALID, "the animation's offset is %g s; it must be 0 or more",
                      (double)offset);
}

wend_status wend__check_position(wend_vec3 position, wend_error* error) {
    return vec_in_range(position)
               ? WEND_OK
               : FAIL(error, WEND_ERROR_INVALID, "the position (%g, %g, %g) is not within %d m of the origin",
                      XYZ(position), WEND_MAX_COORDINATE);
}

wend_status wend__world_intern_body(wend_world* world, const wend_body* body, uint16_t* index, wend_error* error) {
    for (uint32_t i = world->bodies.count; i > 0; i--) {
        if (bodies_equal(&world->bodies.items[i - 1].body, body)) {
            *index = (uint16_t)(i - 1);
            return WEND_OK;
        }
    }
    if (wend_body_check(body, error) != WEND_OK) {
        return WEND_ERROR_INVALID;
    }
    if (world->bodies.count == WEND_MAX_BODIES) {
        return FAIL(error, WEND_ERROR_LIMIT, "a world holds at most %d different bodies", WEND_MAX_BODIES);
    }
    *index = (uint16_t)world->bodies.count;
    return ARRAY_PUSH(&world->allocator, world->bodies, (BodyEntry){*body, wend__body_metrics(body)})
               ? WEND_OK
               : FAIL_MEMORY(error);
}

wend_status wend__check_gait(const wend_world* world, wend_gait gait, wend_error* error) {
    return gait.id <= world->gaits.count ? WEND_OK : FAIL(error, WEND_ERROR_HANDLE, "the gait is not in this world");
}

wend_status wend__check_facing(wend_vec3 facing, wend_error* error) {
    return vec_within(vec_from(facing), 0x1p100) ? WEND_OK : FAIL(error, WEND_ERROR_INVALID, "a facing must be finite");
}

wend_status wend__world_admit_stops(wend_world* world, const wend_stop* stops, uint32_t count, wend_error* error) {
    for (uint32_t i = 0; i < count; i++) {
        world->has_spreads |= stops[i].spread > 0;
        if (stops[i].animation.id > world->animations.count) {
            return FAIL(error, WEND_ERROR_HANDLE, "the animation of stop %u is not in this world", i);
        }
        if (stops[i].animation.id != 0 && !wend__world_need_routines(world)) {
            return FAIL_MEMORY(error);
        }
    }
    return WEND_OK;
}

wend_status wend__check_route_stop(const wend_world* world, wend_route route, uint32_t stop, uint32_t* track,
                                   wend_error* error) {
    *track = NO_INDEX;
    if (route.id == 0) {
        return WEND_OK;
    }
    const wend_status status = wend__route_find(world, route, track, error);
    if (status == WEND_OK && stop >= world_track(world, *track)->course.stops.count) {
        return FAIL(error, WEND_ERROR_INVALID, "the route has no stop %u; its last is %u", stop,
                    world_track(world, *track)->course.stops.count - 1);
    }
    return status;
}

wend_status wend__entity_find(const wend_world* world, wend_entity entity, uint32_t* slot, wend_error* error) {
    if (world == NULL) {
        return FAIL(error, WEND_ERROR_INVALID, "the world is null");
    }
    *slot = pool_find(&world->entity_pool, entity.id);
    return *slot != NO_INDEX
               ? WEND_OK
               : FAIL(error, WEND_ERROR_HANDLE, "the entity is %s", entity.id == 0 ? "null" : "not in this world");
}
