// The public calls on routes.
#include "base/error.h"
#include "entity/send.h"
#include "track/compile.h"
#include "world/members.h"
#include "world/rebake.h"

wend_route_def wend_route_def_default(void) {
    return (wend_route_def){.mode = WEND_ROUTE_LOOP, .plan = true, .lane_count = 1, .lane_spacing = 0.6F};
}

// Rebakes what a route needs in the call: everything or, if its planning is deferred, the ground at its stops.
static bool route_rebake(wend_world* world, const wend_route_def* def) {
    bool ok = def->deferred || world_rebake_all(world);
    const uint32_t count = def->stops != NULL && def->stop_count <= WEND_MAX_STOPS ? def->stop_count : 0;
    for (uint32_t i = 0; i < count && ok && wend__world_stale_count(world) > 0; i++) {
        ok = world_rebake_at_stop(world, def->stops[i].position);
    }
    return ok;
}

static wend_status route_make(wend_world* world, const wend_route_def* def, uint32_t* root, wend_error* error) {
    if (def->lane_count == 0) { // otherwise a zeroed definition would be unplanned, and go through walls
        return FAIL(error, WEND_ERROR_INVALID, "a route's lane_count is 0; start from wend_route_def_default()");
    }
    uint32_t navgrid = NO_INDEX;
    wend_status status = def->plan ? wend__navgrid_find(world, def->navgrid, &navgrid, error) : WEND_OK;
    status = status == WEND_OK ? wend__filter_find(world, def->filter, error) : status;
    status = status != WEND_OK || route_rebake(world, def) ? status : FAIL_MEMORY(error);
    return status == WEND_OK ? wend__route_compile(world, def, TRACK_ROUTE, navgrid, root, error) : status;
}

static void route_name_track_set(wend_world* world, uint32_t root, wend_route route) {
    for (uint32_t i = root; i != NO_INDEX; i = world_track(world, i)->next_in_set) {
        world_track(world, i)->route = route;
    }
    world_track(world, root)->users++;
    world->tracks.version++;
}

wend_status wend_route_create(wend_world* world, const wend_route_def* def, wend_route* route, wend_error* error) {
    if (route != NULL) {
        *route = (wend_route){0};
    }
    if (world == NULL || def == NULL || route == NULL) {
        return FAIL_NULL(error);
    }
    uint32_t root = 0;
    const wend_status status = pool_reserve(&world->tracks.route_pool, &world->allocator)
                                   ? route_make(world, def, &root, error)
                                   : FAIL_MEMORY(error);
    if (status == WEND_OK) {
        route->id = pool_handle(&world->tracks.route_pool, pool_take(&world->tracks.route_pool, root));
        route_name_track_set(world, root, *route);
    }
    return status;
}

static bool entity_is_in_set(const wend_world* world, uint32_t slot, uint32_t root) {
    return pool_in_use(&world->entity_pool, slot) && entity_progress(world, slot)->track != NO_INDEX &&
           track_origin(world, entity_progress(world, slot)->track) == root;
}

// Whether an entity that walks its route backward can do so on another.
static bool entity_stays_reversed(const wend_world* world, uint32_t slot, uint32_t root) {
    const Course* course = &world_track(world, root)->course;
    return world_track(world, progress_route_track(world, entity_progress(world, slot)))->reversed &&
           course->mode != WEND_ROUTE_PING_PONG && !wend__course_has_hours(course);
}

// Gives up the uses that route_prepare_move took.
static void route_release_sets(wend_world* world, Indices* sets) {
    for (uint32_t i = 0; i < sets->count; i++) {
        wend__track_release(world, sets->items[i]);
    }
    ARRAY_RELEASE(&world->allocator, *sets);
}

// Finds the set that an entity is to move to, appends it to `sets`, and takes a use of it.
static wend_status entity_prepare_move(wend_world* world, uint32_t slot, uint32_t root, Indices* sets,
                                       wend_error* error) {
    Derived derived;
    if (!ARRAY_RESERVE_MORE(&world->allocator, *sets, 1) || !wend__entity_derive(world, slot, root, &derived)) {
        return FAIL_MEMORY(error);
    }
    sets->items[sets->count++] = derived.root;
    world_track(world, derived.root)->users++;
    return entity_stays_reversed(world, slot, root)
               ? wend__route_need_reversed(world, derived.root, world->entities.items[slot].lane, error)
               : WEND_OK;
}

// Makes room for every entity of one track set to move to another, so that moving them cannot fail. `sets` gets the set
// for each, by slot.
static wend_status route_prepare_move(wend_world* world, uint32_t old_root, uint32_t root, Indices* sets,
                                      wend_error* error) {
    uint32_t count = 0;
    uint32_t slow_count = 0;
    wend_status status = WEND_OK;
    for (uint32_t slot = 0; slot < world->entities.count && status == WEND_OK; slot++) {
        if (entity_is_in_set(world, slot, old_root)) {
            count++;
            slow_count += entity_group(world, slot) != GROUP_FAST;
            status = entity_prepare_move(world, slot, root, sets, error);
        }
    }
    for (Group group = GROUP_WALKERS; group <= GROUP_FAST && status == WEND_OK && count > 0; group++) {
        const uint32_t more = group == GROUP_WALKERS ? count : slow_count;
        status = wend__group_reserve(world, group, more + 1) ? WEND_OK : FAIL_MEMORY(error);
    }
    return status != WEND_OK ||
                   (ARRAY_RESERVE_MORE(&world->allocator, world->queue.slots, count) &&
                    ARRAY_RESERVE_MORE(&world->allocator, world->pending_events, min_u(count, world->listener_count)))
               ? status
               : FAIL_MEMORY(error);
}

wend_status wend_route_update(wend_world* world, wend_route route, const wend_route_def* def, wend_error* error) {
    if (def == NULL) {
        return FAIL_NULL(error);
    }
    uint32_t old_root = 0;
    uint32_t root = 0;
    wend_status status = wend__route_find(world, route, &old_root, error);
    if (status != WEND_OK) {
        return status;
    }
    const Checkpoint checkpoint = world_checkpoint(world);
    status = route_make(world, def, &root, error);
    if (status != WEND_OK) {
        return status;
    }
    Indices sets = {0};
    const bool names_in_use = world->tracks.names_in_use;
    route_name_track_set(world, root, route);
    status = route_prepare_move(world, old_root, root, &sets, error);
    if (status != WEND_OK) {
        world->tracks.names_in_use = false; // no event points into the new sets
        route_release_sets(world, &sets);
        wend__track_release(world, root);
        world->tracks.names_in_use = names_in_use;
        return wend__world_keep_if_ok(world, checkpoint, status);
    }
    world->tracks.route_pool.slots.items[pool_find(&world->tracks.route_pool, route.id)].value = root;
    for (uint32_t slot = 0, moved = 0; moved < sets.count; slot++) {
        if (entity_is_in_set(world, slot, old_root)) {
            const uint32_t stop = min_u(progress_leg(world, entity_progress(world, slot))->stop, def->stop_count - 1);
            if (world_track(world, root)->navgrid == NO_INDEX) { // an outing's paths are planned on the route's navgrid
                wend__entity_end_outing(world, slot);
            }
            RESERVED(wend__entity_send(
                world, slot,
                (Sending){sets.items[moved++], stop, entity_stays_reversed(world, slot, root), .carries_on = true}));
        }
    }
    route_release_sets(world, &sets);
    wend__track_release(world, old_root);
    return WEND_OK;
}

wend_status wend_route_destroy(wend_world* world, wend_route route, wend_error* error) {
    uint32_t track = 0;
    const wend_status status = wend__route_find(world, route, &track, error);
    if (status == WEND_OK) {
        pool_give_back(&world->tracks.route_pool, pool_find(&world->tracks.route_pool, route.id));
        wend__track_release(world, track);
        world->tracks.version++;
    }
    return status;
}

wend_route wend_world_find_route(const wend_world* world, const char* name) {
    const Pool* pool = world != NULL && name != NULL ? &world->tracks.route_pool : &(Pool){0};
    for (uint32_t i = 0; i < pool->slots.count; i++) {
        if (pool_in_use(pool, i) &&
            strcmp(world_track(world, pool->slots.items[i].value)->course.text.items, name) == 0) {
            return (wend_route){pool_handle(pool, i)};
        }
    }
    return (wend_route){0};
}

static wend_route_info track_describe(const wend_world* world, const Track* track) {
    const Course* course = &track->course;
    const bool pending = track_set_is_pending(world_track(world, track->root));
    return (wend_route_info){.name = course->text.items,
                             .navgrid =
                                 track->navgrid != NO_INDEX ? world->navgrids.items[track->navgrid].live->base : NULL,
                             .waypoints = course->waypoints.items,
                             .stops = course->stop_positions.items,
                             .waypoint_count = course->waypoints.count,
                             .stop_count = course->stops.count,
                             .mode = course->mode,
                             .loop_from = course->loop_from,
                             .length = course_length(course),
                             .lap_length = course_lap_length(course),
                             .lane_count = course->lane_count,
                             .proven = track->navgrid != NO_INDEX,
                             .barred = course->invalid_end != 0,
                             .pending = pending,
                             .no_path = !pending && track_is_unplanned(track),
                             .links = course->links.count > 0 ? course->links.items : NULL,
                             .filter = {track->filter}};
}

wend_status wend_route_get_info(const wend_world* world, wend_route route, wend_route_info* info, wend_error* error) {
    uint32_t root = 0;
    const wend_status status = info != NULL ? wend__route_find(world, route, &root, error) : FAIL_NULL(error);
    if (status == WEND_OK) {
        *info = track_describe(world, world_track(world, root));
    }
    return status;
}

wend_status wend_route_get_lane(const wend_world* world, wend_route route, uint32_t lane, wend_route_info* info,
                                wend_error* error) {
    uint32_t root = 0;
    const wend_status status = info != NULL ? wend__route_find(world, route, &root, error) : FAIL_NULL(error);
    if (status != WEND_OK) {
        return status;
    }
    const Course* course = &world_track(world, root)->course;
    if (lane >= course->lane_count) {
        return FAIL(error, WEND_ERROR_INVALID, "the route has no lane %u; its last is %u", lane,
                    course->lane_count - 1);
    }
    wend_ticks shift_end = 0;
    *info = track_describe(world,
                           world_track(world, wend__track_choose(world, root, lane, false, world->time, &shift_end)));
    return WEND_OK;
}
