// Orders given to one entity on the fly.
#include "wend/orders.h"

#include "base/error.h"
#include "base/random.h"
#include "world/check.h"
#include "world/place.h"
#include "world/tracks.h"

enum {
    WANDER_TRIES = 24
};

static uint32_t entity_choose_navgrid(const wend_world* world, uint32_t slot) {
    const uint32_t track = entity_progress(world, slot)->track;
    if (track != NO_INDEX && world->tracks.items[track].navgrid != NO_INDEX) {
        return world->tracks.items[track].navgrid;
    }
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        if (bodies_equal(&world->navgrids.items[i].grid->body,
                         &world->bodies.items[world->entities.items[slot].body].body)) {
            return i;
        }
    }
    return world->navgrids.count > 0 ? 0 : NO_INDEX;
}

static wend_status entity_run_errand(wend_world* world, uint32_t slot, TrackKind kind, wend_stop stop,
                                     wend_error* error) {
    stop.hours = (wend_hours){0};
    const wend_route_def def = {.stops = &stop, .stop_count = 1, .mode = WEND_ROUTE_ONCE};
    uint32_t head = 0;
    const Checkpoint checkpoint = world_checkpoint(world);
    const wend_status status = wend_route_compile(world, &def, kind, entity_choose_navgrid(world, slot), &head, error);
    if (status == WEND_OK && !wend_entity_send(world, slot, (Sending){.head = head})) {
        wend_track_free(world, head);
        return wend_world_keep_if_ok(world, checkpoint, FAIL_MEMORY(error));
    }
    return status;
}

wend_status wend_entity_go_to(wend_world* world, wend_entity entity, const wend_stop* stop, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = stop != NULL ? wend_entity_find(world, entity, &slot, error) : FAIL_NULL(error);
    return status == WEND_OK ? entity_run_errand(world, slot, TRACK_ERRAND, *stop, error) : status;
}

wend_wander_def wend_wander_def_default(void) {
    return (wend_wander_def){.radius = 10, .min_wait = 1, .max_wait = 5};
}

// Draws a point of the area that is in the same part as `feet`. Failing that it gives the place nearest to the centre.
static bool routine_draw_stop(Routine* routine, const wend_navgrid* grid, Vec feet, wend_vec3* stop) {
    Location here;
    const uint32_t part =
        grid != NULL && navgrid_locate_feet(grid, feet, &here) ? navgrid_region(grid, here.region)->part : NO_INDEX;
    for (uint32_t i = 0; i < WANDER_TRIES; i++) {
        const Plan way = wend_angle_direction(360 * random_unit(&routine->seed));
        const double away = routine->radius * sqrt(random_unit(&routine->seed));
        wend_place place = {vec_round(vec_add(vec_from(routine->center), (Vec){way.x * away, 0, way.z * away})), part};
        if (vec_in_range(place.position) &&
            (grid == NULL || wend_navgrid_ground(grid, place.position, routine->radius, &place)) &&
            (part == NO_INDEX || place.part == part)) {
            *stop = place.position;
            return true;
        }
    }
    const bool found = grid != NULL && wend_navgrid_locate_anywhere(grid, vec_from(routine->center), part, &here);
    *stop = found ? vec_round(here.position) : routine->center;
    return found || grid == NULL;
}

// `routine` is a copy, which is kept only if this succeeds.
static wend_status wanderer_set_out(wend_world* world, uint32_t slot, Routine routine, wend_error* error) {
    const uint32_t navgrid = entity_choose_navgrid(world, slot);
    wend_stop stop = {0};
    if (!routine_draw_stop(&routine, navgrid != NO_INDEX ? world->navgrids.items[navgrid].grid : NULL,
                           wend_entity_lift(world, slot).mover.feet, &stop.position)) {
        return FAIL(error, WEND_ERROR_NO_PATH, "there is no walkable ground to wander on");
    }
    stop.wait = routine.min_wait + (routine.max_wait - routine.min_wait) * (float)random_unit(&routine.seed);
    const wend_status status = entity_run_errand(world, slot, TRACK_WANDER, stop, error);
    if (status == WEND_OK) {
        *entity_routine(world, slot) = routine;
    }
    return status;
}

bool wend_wanderer_go_on(wend_world* world, uint32_t slot) {
    return wanderer_set_out(world, slot, *entity_routine(world, slot), NULL) != WEND_ERROR_MEMORY;
}

wend_status wend_entity_wander(wend_world* world, wend_entity entity, const wend_wander_def* def, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = def != NULL ? wend_entity_find(world, entity, &slot, error) : FAIL_NULL(error);
    if (status != WEND_OK) {
        return status;
    }
    if (!vec_in_range(def->center) || !(def->radius > 0 && def->radius <= WEND_MAX_COORDINATE) ||
        !(def->min_wait >= 0 && def->min_wait <= def->max_wait && def->max_wait <= MAX_WANDER_WAIT)) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "wandering needs a centre within %d m of the origin, a radius above 0 and up to that, and waits in "
                    "order from 0 to %g s",
                    WEND_MAX_COORDINATE, (double)MAX_WANDER_WAIT);
    }
    const Checkpoint checkpoint = world_checkpoint(world);
    if (!wend_world_need_routines(world)) {
        return FAIL_MEMORY(error);
    }
    Routine routine = *entity_routine(world, slot);
    routine.seed = def->seed;
    routine.center = def->center;
    routine.radius = def->radius;
    routine.min_wait = def->min_wait;
    routine.max_wait = def->max_wait;
    return wend_world_keep_if_ok(world, checkpoint, wanderer_set_out(world, slot, routine, error));
}

static wend_status entity_set_paused(wend_world* world, wend_entity entity, bool paused, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = wend_entity_find(world, entity, &slot, error);
    if (status != WEND_OK) {
        return status;
    }
    Agent agent = wend_entity_lift(world, slot);
    if (agent.paused == paused) {
        return WEND_OK;
    }
    agent.paused = paused;
    if (paused) {
        agent.velocity = (wend_vec3){0};
    } else if (agent.progress.wait_end > agent.paused_at) {
        agent.progress.wait_end += world->time - agent.paused_at;
    }
    agent.paused_at = paused ? world->time : 0;
    if (!wend_entity_refile(world, &agent, world->entities.items[slot].flags)) {
        return FAIL_MEMORY(error);
    }
    wend_entity_face_leg(world, slot);
    return WEND_OK;
}

wend_status wend_entity_pause(wend_world* world, wend_entity entity, wend_error* error) {
    return entity_set_paused(world, entity, true, error);
}

wend_status wend_entity_resume(wend_world* world, wend_entity entity, wend_error* error) {
    return entity_set_paused(world, entity, false, error);
}

wend_status wend_entity_reverse(wend_world* world, wend_entity entity, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend_entity_find(world, entity, &slot, error);
    if (status != WEND_OK) {
        return status;
    }
    const uint32_t index = progress_route_track(world, entity_progress(world, slot));
    if (index == NO_INDEX || progress_head(world, entity_progress(world, slot))->kind != TRACK_ROUTE ||
        track_is_timed(&world->tracks.items[index])) {
        return FAIL(error, WEND_ERROR_INVALID, "only an entity on a route without hours can be reversed");
    }
    const Track* track = &world->tracks.items[index];
    const Sending back = {track->head, wend_entity_last_stop(world, slot),
                          track->course.mode != WEND_ROUTE_PING_PONG && !track->reversed, .turns_back = true};
    // With room made first, the send cannot fail once the reversed variant exists.
    if (!wend_group_reserve(world, GROUP_WALKERS, 1) || !wend_group_reserve(world, GROUP_FAST, 1) ||
        !wend_group_reserve(world, entity_group(world, slot), 1) ||
        !ARRAY_RESERVE_MORE(&world->allocator, world->queue.slots, 1)) {
        return FAIL_MEMORY(error);
    }
    status =
        back.reversed ? wend_route_need_reversed(world, back.head, world->entities.items[slot].lane, error) : WEND_OK;
    return status != WEND_OK || wend_entity_send(world, slot, back) ? status : FAIL_MEMORY(error);
}

wend_status wend_entity_teleport(wend_world* world, wend_entity entity, wend_vec3 position, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend_entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend_check_position(position, error)) != WEND_OK) {
        return status;
    }
    Agent agent = wend_entity_lift(world, slot);
    agent.mover = (Mover){.feet = vec_from(position)};
    agent.velocity = (wend_vec3){0};
    agent.reported = false;
    return wend_entity_refile(world, &agent, world->entities.items[slot].flags) ? WEND_OK : FAIL_MEMORY(error);
}
