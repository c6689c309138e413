// An entity's life.
#include "base/error.h"
#include "world/check.h"
#include "world/place.h"
#include "world/tracks.h"

wend_entity_def wend_entity_def_default(void) {
    return (wend_entity_def){.flags = WEND_WAYPOINTS | WEND_NOCLIP, .speed = 1.4F, .body = wend_body_default()};
}

static wend_status entity_check_def(const wend_world* world, const wend_entity_def* def, uint32_t* track,
                                    wend_error* error) {
    wend_status status = wend_check_flags(def->flags, error);
    status = status == WEND_OK ? wend_check_events(def->events, error) : status;
    status = status == WEND_OK ? wend_check_speed(def->speed, error) : status;
    status = status == WEND_OK ? wend_check_velocity(def->velocity, error) : status;
    status = status == WEND_OK ? wend_check_animation(world, def->animation, def->animation_offset, error) : status;
    status = status == WEND_OK ? wend_check_route_stop(world, def->route, def->start_stop, track, error) : status;
    if (status != WEND_OK) {
        return status;
    }
    if (!vec_in_range(def->position)) {
        return FAIL(error, WEND_ERROR_INVALID, "the position (%g, %g, %g) is not within %d m of the origin",
                    XYZ(def->position), WEND_MAX_COORDINATE);
    }
    if (!(def->start_distance >= 0 && isfinite(def->start_distance)) || (def->join && def->start_distance != 0)) {
        return FAIL(error, WEND_ERROR_INVALID, "the start_distance is %g; it must be 0 or more, and 0 with join",
                    def->start_distance);
    }
    if (world->entity_pool.used == WEND_MAX_ENTITIES) {
        return FAIL(error, WEND_ERROR_LIMIT, "a world holds at most %d entities", WEND_MAX_ENTITIES);
    }
    return WEND_OK;
}

static bool bodies_equal(const wend_body* a, const wend_body* b) {
    return a->radius == b->radius && a->height == b->height && a->step == b->step && a->slope == b->slope &&
           a->ground_tolerance == b->ground_tolerance;
}

static wend_status world_intern_body(wend_world* world, const wend_body* body, uint16_t* index, wend_error* error) {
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
    return ARRAY_PUSH(&world->allocator, world->bodies, (BodyEntry){*body, wend_gauge_of(body)}) ? WEND_OK
                                                                                                 : FAIL_MEMORY(error);
}

// The heading of the first leg that has one, from `leg` on.
static uint16_t course_heading_from(const Course* course, uint32_t leg, uint16_t otherwise) {
    for (uint32_t i = 0; i < course->legs.count; i++, leg++) {
        leg = leg < course->legs.count ? leg : course->loop_leg;
        if (course->legs.items[leg].turns) {
            return course->legs.items[leg].heading;
        }
    }
    return otherwise;
}

static Agent agent_from_def(const wend_world* world, const wend_entity_def* def, uint32_t track, uint32_t slot) {
    const bool moves = def->velocity.x != 0 || def->velocity.z != 0;
    const uint16_t heading = heading_of(moves ? plan_of(vec_from(def->velocity)) : (Plan){0, 1});
    Agent agent = {.progress = {.wait_end = world->time,
                                .facing = facing_still(heading),
                                .track = track,
                                .speed = def->speed,
                                .slot = slot},
                   .mover = {.feet = vec_from(def->position)}};
    if ((def->flags & WEND_WAYPOINTS) == 0) {
        agent.velocity = agent.wanted = def->velocity;
        agent.mover.rise = def->velocity.y;
    }
    if (track != NO_INDEX) {
        const Course* course = &world->tracks.items[track].course;
        const CoursePlace place = wend_course_place_after(course, def->start_stop, def->start_distance);
        agent.progress.leg = place.leg;
        agent.progress.facing = facing_still(course_heading_from(course, place.leg + (place.remaining == 0), heading));
        if (!def->join) {
            agent.mover.feet = leg_point(&course->legs.items[place.leg], place.remaining);
        }
    }
    return agent;
}

wend_status wend_entity_create(wend_world* world, const wend_entity_def* def, wend_entity* entity, wend_error* error) {
    if (entity != NULL) {
        *entity = (wend_entity){0};
    }
    if (world == NULL || def == NULL) {
        return FAIL_NULL(error);
    }
    uint32_t track = NO_INDEX;
    uint16_t body = 0;
    wend_status status = entity_check_def(world, def, &track, error);
    if (status != WEND_OK || (status = world_intern_body(world, &def->body, &body, error)) != WEND_OK) {
        return status;
    }
    const uint32_t slot = pool_peek(&world->entity_pool);
    if (!pool_reserve(&world->entity_pool, &world->allocator) ||
        !ARRAY_RESERVE(&world->allocator, world->entities, slot + 1)) {
        return FAIL_MEMORY(error);
    }
    world->entities.items[slot] =
        (Entity){.animation_start = world->time - wend_ticks_from_seconds(def->animation_offset),
                 .user = def->user,
                 .body = body,
                 .animation = (uint16_t)def->animation.id,
                 .events = (uint16_t)def->events,
                 .flags = (uint16_t)def->flags};
    const Agent agent = agent_from_def(world, def, track, slot);
    Placement placement;
    if (!wend_placement_prepare(world, &agent, def->flags, &placement)) {
        return FAIL_MEMORY(error);
    }
    pool_take(&world->entity_pool, 0);
    world->entities.count = world->entity_pool.slots.count;
    world->listener_count += def->events != 0;
    if (track != NO_INDEX) {
        world->tracks.items[track].users++;
    }
    wend_placement_commit(world, &placement);
    if (entity != NULL) {
        entity->id = pool_handle(&world->entity_pool, slot);
    }
    return WEND_OK;
}

wend_status wend_entity_destroy(wend_world* world, wend_entity entity, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = wend_entity_find(world, entity, &slot, error);
    if (status != WEND_OK) {
        return status;
    }
    const uint32_t track = progress_route_track(world, entity_progress(world, slot));
    wend_entity_unfile(world, slot);
    if (track != NO_INDEX) {
        wend_track_let_go(world, track);
    }
    world->listener_count -= world->entities.items[slot].events != 0;
    pool_give_back(&world->entity_pool, slot);
    return WEND_OK;
}

bool wend_entity_is_valid(const wend_world* world, wend_entity entity) {
    return world != NULL && pool_find(&world->entity_pool, entity.id) != NO_INDEX;
}
