// Wandering: one random stop after another.
#include "base/error.h"
#include "base/random.h"
#include "behaviour/behaviour.h"
#include "entity/send.h"
#include "request/errand.h"
#include "track/compile.h"
#include "wend/orders.h"

enum {
    WANDER_TRIES = 24
};

wend_wander_def wend_wander_def_default(void) {
    return (wend_wander_def){.radius = 10, .min_wait = 1, .max_wait = 5};
}

static bool place_is_banned(const wend_navgrid* grid, uint32_t filter, wend_vec3 place) {
    Location location;
    return filter != 0 && wend__navgrid_locate(grid, vec_from(place), SNAP_REACH, &location) &&
           region_cost(grid, &(Rules){.filter = filter}, location.region).banned;
}

// Draws a point of the area that is in the same part as `feet`. Failing that it gives the place nearest to the centre.
static bool routine_draw_stop(Routine* routine, const wend_navgrid* grid, uint32_t filter, Vec feet, wend_vec3* stop) {
    Location here;
    const uint32_t part = grid != NULL && navgrid_locate_feet(grid, filter, feet, &here)
                              ? region_merged_part(grid, here.region)
                              : NO_INDEX;
    for (uint32_t i = 0; i < WANDER_TRIES; i++) {
        wend_place place = {.position = vec_round(wend__wander_draw_point(routine)), .part = part};
        if (vec_in_range(place.position) &&
            (grid == NULL || (wend_navgrid_ground(grid, place.position, routine->radius, &place) &&
                              !place_is_banned(grid, filter, place.position))) &&
            (part == NO_INDEX || place.part == part)) {
            *stop = place.position;
            return true;
        }
    }
    const bool found =
        grid != NULL && wend__navgrid_locate_allowed(grid, vec_from(routine->center), part, filter, &here);
    *stop = found ? vec_round(here.position) : routine->center;
    return found || grid == NULL || level_is_streamed(grid->level); // it then waits for the centre's sector
}

// Whether a wanderer has ended a wander whose track can serve for its next stop as well.
static bool wanderer_may_keep_track(const wend_world* world, uint32_t slot, wend_ticks wait) {
    const Progress* progress = entity_progress(world, slot);
    const Track* track = progress->track != NO_INDEX ? world_track(world, progress->track) : NULL;
    return track != NULL && track->kind == TRACK_WANDER && progress_leg(world, progress)->kind == LEG_END &&
           !track->to_mend && !track->unmendable && track->filter == wend__entity_choose_filter(world, slot) &&
           track->course.legs.count == (wait > 0 ? 3 : 2) && entity_pursuit(world, slot) == NULL &&
           entity_outing(world, slot) == NULL;
}

// Sends a wanderer on by moving the stop of its own track, which allocates nothing. False if memory ran out.
static bool wanderer_keep_track(wend_world* world, Agent* agent, wend_vec3 place, wend_ticks wait) {
    if (!wend__world_reserve_stores(world, 1) ||
        !ARRAY_RESERVE_MORE(&world->allocator, world->repairs.mending, world->has_entity_links)) {
        return false;
    }
    const uint32_t root = agent->progress.track;
    wend__errand_move_stop(world, root, place);
    Course* course = &world_track(world, root)->course;
    course->stops.items[0].wait = wait;
    for (uint32_t i = 1; i < course->legs.count; i++) {
        course->legs.items[i].waited = wait;
    }
    RESERVED(wend__track_set_register(world, root));
    agent->progress.leg = 0;
    agent->progress.wait_end = agent->interrupts.paused ? agent->interrupts.paused_at : world->time;
    agent_halt(world, agent);
    blockage_clear(&agent->blockage);
    RESERVED(wend__agent_store(world, agent, world->entities.items[agent->progress.slot].flags));
    return true;
}

// `routine` is a copy, which is kept only if this succeeds.
static wend_status wanderer_set_out(wend_world* world, uint32_t slot, Routine routine, wend_error* error) {
    const uint32_t navgrid = wend__entity_choose_navgrid(world, slot);
    Agent agent = wend__agent_load(world, slot);
    wend_stop stop = {0};
    if (!routine_draw_stop(&routine, world_navgrid_if_any(world, navgrid), wend__entity_choose_filter(world, slot),
                           agent.mover.feet, &stop.position)) {
        return FAIL(error, WEND_ERROR_NO_PATH, "there is no walkable ground to wander on");
    }
    stop.wait = routine.min_wait + (routine.max_wait - routine.min_wait) * (float)random_unit(&routine.seed);
    const wend_ticks wait = wend_ticks_from_seconds(stop.wait);
    wend_status status = WEND_OK;
    if (!wanderer_may_keep_track(world, slot, wait) || world_track(world, agent.progress.track)->navgrid != navgrid) {
        status = wend__entity_run_errand(world, slot, TRACK_WANDER, stop, error);
    } else if (!wanderer_keep_track(world, &agent, stop.position, wait)) {
        status = FAIL_MEMORY(error);
    }
    if (status == WEND_OK) {
        *entity_routine(world, slot) = routine;
        wend__queue_admit(world, slot);
    }
    return status;
}

bool wend__wanderer_go_on(wend_world* world, uint32_t slot) {
    return wanderer_set_out(world, slot, *entity_routine(world, slot), NULL) != WEND_ERROR_MEMORY;
}

wend_status wend_entity_wander(wend_world* world, wend_entity entity, const wend_wander_def* def, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = def != NULL ? wend__entity_find(world, entity, &slot, error) : FAIL_NULL(error);
    if (status != WEND_OK) {
        return status;
    }
    if (!RESERVED_IS_CLEAR(def, wend_wander_def, error)) {
        return WEND_ERROR_INVALID;
    }
    if (!vec_in_range(def->center) || !(def->radius > 0 && def->radius <= WEND_MAX_COORDINATE) ||
        !(def->min_wait >= 0 && def->min_wait <= def->max_wait && def->max_wait <= MAX_WANDER_WAIT)) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "wandering needs a centre within %d m of the origin, a radius above 0 and up to that, and waits in "
                    "order from 0 to %g s",
                    WEND_MAX_COORDINATE, (double)MAX_WANDER_WAIT);
    }
    const Checkpoint checkpoint = world_checkpoint(world);
    if (!wend__world_need_routines(world)) {
        return FAIL_MEMORY(error);
    }
    Routine routine = *entity_routine(world, slot);
    routine.seed = def->seed;
    routine.center = def->center;
    routine.radius = def->radius;
    routine.min_wait = def->min_wait;
    routine.max_wait = def->max_wait;
    return wend__world_keep_if_ok(world, checkpoint, wanderer_set_out(world, slot, routine, error));
}
