// Creating and destroying a world, and its public getters.
#include "base/error.h"
#include "live/live.h"
#include "world/fast_table.h"
#include "world/foresight.h"
#include "world/members.h"
#include "world/rebake.h"
#include "world/tracks.h"

wend_world_def wend_world_def_default(void) {
    return (wend_world_def){
        .gravity = 9.81F, .friction = 8, .turn_time = 0.6F, .day_length = 1440, .work_budget = 4000};
}

static wend_status world_check_def(const wend_world_def* def, wend_error* error) {
    if (!RESERVED_IS_CLEAR(def, wend_world_def, error) || !RESERVED_IS_CLEAR(&def->jobs, wend_jobs, error)) {
        return WEND_ERROR_INVALID;
    }
    if (!(def->gravity >= 0 && def->gravity <= 1000) || !(def->turn_time >= 0 && def->turn_time <= 60)) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "the world's gravity is %g and its turn_time %g; they must be from 0 to 1000 and from 0 to 60",
                    (double)def->gravity, (double)def->turn_time);
    }
    if (!(def->day_length >= 1 && def->day_length <= MAX_DAY_SECONDS) ||
        !(def->start_hour >= 0 && def->start_hour <= 24)) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "the world's day_length is %g and its start_hour %g; they must be from 1 to %g and from 0 to 24",
                    def->day_length, def->start_hour, MAX_DAY_SECONDS);
    }
    if (!(def->friction >= LEAST_FRICTION && def->friction <= MAX_FRICTION)) {
        return FAIL(error, WEND_ERROR_INVALID, "the world's friction is %g; it must be from %g to %g",
                    (double)def->friction, LEAST_FRICTION, MAX_FRICTION);
    }
    if (def->level != NULL && def->level->props != NULL) {
        return FAIL(error, WEND_ERROR_INVALID, "the level is another world's view of one; give the level itself");
    }
    if (def->work_budget == 0) {
        return FAIL(error, WEND_ERROR_INVALID, "the world's work_budget is 0, so no search would ever end");
    }
    if (def->capacity > WEND_MAX_ENTITIES) {
        return FAIL(error, WEND_ERROR_LIMIT, "a world holds at most %d entities", WEND_MAX_ENTITIES);
    }
    if (def->level != NULL && !def->level->built) {
        return FAIL(error, WEND_ERROR_INVALID, "the level is not built; call wend_level_build first");
    }
    return WEND_OK;
}

// False if memory ran out.
static bool world_set_level(wend_world* world, const wend_level* level) {
    if (world->base_level != NULL || level == NULL) {
        return true;
    }
    if (!wend__props_lay_over(&world->overlay->props, level, &world->allocator)) {
        return false;
    }
    world->base_level = level;
    world->level = &world->overlay->props.solid;
    return true;
}

bool wend__world_begin(wend_world* world, const wend_level* level) {
    world->overlay = wend__allocate_zeroed(&world->allocator, sizeof *world->overlay);
    return world->overlay != NULL && world_set_level(world, level) &&
           wend_search_create(&world->allocator, &world->search, NULL) == WEND_OK &&
           wend_search_create(&world->allocator, &world->queue.search, NULL) == WEND_OK;
}

wend_status wend_world_create(const wend_world_def* def, wend_world** world, wend_error* error) {
    if (world == NULL) {
        return FAIL_NULL(error);
    }
    *world = NULL;
    const wend_world_def fallback = wend_world_def_default();
    def = def != NULL ? def : &fallback;
    wend_allocator allocator;
    wend_status status = world_check_def(def, error);
    if (status != WEND_OK || (status = wend__allocator_take(&def->allocator, &allocator, error)) != WEND_OK) {
        return status;
    }
    const Kernel* kernel = wend__kernel_find(def->kernel);
    if (kernel == NULL) {
        return FAIL(error, WEND_ERROR_INVALID, "the %s kernel cannot run here", wend_kernel_name(def->kernel));
    }
    wend_world* made = wend__allocate(&allocator, sizeof *made);
    if (made == NULL) {
        return FAIL_MEMORY(error);
    }
    *made = (wend_world){.turning = turning_of(def->turn_time),
                         .kernel = kernel,
                         .jobs = def->jobs,
                         .day = wend_ticks_from_seconds(def->day_length),
                         .work_budget = def->work_budget,
                         .gravity = def->gravity,
                         .friction = def->friction,
                         .observers = {.any = def->index_entities || def->interpolate,
                                       .indexes = def->index_entities,
                                       .interpolates = def->interpolate},
                         .allocator = allocator};
    made->day_start = world_hour_ticks(made, def->start_hour);
    if (!wend__world_begin(made, def->level) || !wend__fast_reserve(&made->fast, &allocator, def->capacity) ||
        !ARRAY_RESIZE(&allocator, made->entity_pool.slots, def->capacity) ||
        !ARRAY_RESIZE(&allocator, made->entities, def->capacity)) {
        status = FAIL_MEMORY(error);
    } else if (def->navgrid != NULL) {
        status = wend_world_add_navgrid(made, def->navgrid, error);
    }
    if (status != WEND_OK) {
        wend_world_destroy(made);
        return status;
    }
    *world = made;
    return WEND_OK;
}

// Every array of a world, for freeing and for copying it.
// NOLINTNEXTLINE(readability-function-size): it is one table
const Member* wend__world_members(void) {
    _Static_assert(AGENT_GROUPS == 3 && TIER_COUNT == 6, "each has a row");
    static const Member members[] = {
        MEMBER(STATE, wend_world, sleep[GROUP_WALKERS]),
        MEMBER(STATE, wend_world, sleep[GROUP_SLIDERS]),
        MEMBER(STATE, wend_world, sleep[GROUP_DRIFTERS]),
        MEMBER(STATE, wend_world, agents[GROUP_WALKERS]),
        MEMBER(STATE, wend_world, agents[GROUP_SLIDERS]),
        MEMBER(STATE, wend_world, agents[GROUP_DRIFTERS]),
        MEMBER(STATE, wend_world, animations),
        MEMBER(STATE, wend_world, avoidance.avoiders),
        MEMBER(STATE, wend_world, avoidance.interests),
        MEMBER(STATE, wend_world, avoidance.plugged_ways),
        MEMBER(STATE, wend_world, avoidance.plugs),
        MEMBER(STATE, wend_world, bodies),
        MEMBER(STATE, wend_world, eased),
        MEMBER(STATE, wend_world, entities),
        MEMBER(STATE, wend_world, entity_links),
        MEMBER(STATE, wend_world, entity_pool.slots),
        MEMBER(STATE, wend_world, event_masks),
        MEMBER(STATE, wend_world, frames),
        MEMBER(STATE, wend_world, gaits),
        MEMBER(STATE, wend_world, lookers),
        MEMBER(STATE, wend_world, manners),
        MEMBER(STATE, wend_world, pending_events),
        MEMBER(STATE, wend_world, pursuits),
        MEMBER(STATE, wend_world, queue.filed),
        MEMBER(WORKING, wend_world, queue.sharing.path.waypoints),
        MEMBER(WORKING, wend_world, queue.sharing.points),
        MEMBER(STATE, wend_world, queue.slots),
        MEMBER(STATE, wend_world, queue.tiers[TIER_PURSUIT].tickets),
        MEMBER(STATE, wend_world, queue.tiers[TIER_NEAR].tickets),
        MEMBER(STATE, wend_world, queue.tiers[TIER_FAR].tickets),
        MEMBER(STATE, wend_world, queue.tiers[TIER_LONG].tickets),
        MEMBER(STATE, wend_world, queue.tiers[TIER_WANDER].tickets),
        MEMBER(STATE, wend_world, queue.tiers[TIER_REST].tickets),
        MEMBER(STATE, wend_world, repairs.mending),
        MEMBER(STATE, wend_world, repairs.unmendable),
        MEMBER(STATE, wend_world, routines),
        MEMBER(STATE, wend_world, seating.entrances),
        MEMBER(STATE, wend_world, seating.groups),
        MEMBER(STATE, wend_world, seating.outings),
        MEMBER(STATE, wend_world, seating.places),
        MEMBER(STATE, wend_world, tracks.buckets),
        MEMBER(STATE, wend_world, tracks.in_use),
        MEMBER(STATE, wend_world, tracks.places),
        MEMBER(STATE, wend_world, tracks.route_pool.slots),
        MEMBER(STATE, wend_world, tracks.schedule_pool.slots),
        MEMBER(STATE, wend_world, traits),
        MEMBER(STATE, wend_world, user_bytes),
        MEMBER(STATE, wend_world, watched),
        MEMBER(NESTED, wend_world, hordes.all),
        MEMBER(NESTED, wend_world, navgrids),
        MEMBER(NESTED, wend_world, tracks),
        MEMBER(WORKING, wend_world, adaptations),
        MEMBER(WORKING, wend_world, avoidance.claims),
        MEMBER(WORKING, wend_world, avoidance.detours),
        MEMBER(WORKING, wend_world, avoidance.gathered),
        MEMBER(WORKING, wend_world, avoidance.intents),
        MEMBER(WORKING, wend_world, avoidance.locations),
        MEMBER(WORKING, wend_world, avoidance.mode_changes),
        MEMBER(WORKING, wend_world, avoidance.settled),
        MEMBER(WORKING, wend_world, avoidance.sorted),
        MEMBER(WORKING, wend_world, avoidance.squeezes),
        MEMBER(WORKING, wend_world, avoidance.stalled),
        MEMBER(WORKING, wend_world, avoidance.starts),
        MEMBER(WORKING, wend_world, avoidance.throngs),
        MEMBER(WORKING, wend_world, avoidance.turns),
        MEMBER(WORKING, wend_world, copy_blocks),
        MEMBER(WORKING, wend_world, events),
        MEMBER(WORKING, wend_world, found),
        MEMBER(WORKING, wend_world, listening.changes),
        MEMBER(WORKING, wend_world, listening.fired),
        MEMBER(WORKING, wend_world, listening.keys),
        MEMBER(WORKING, wend_world, members),
        MEMBER(WORKING, wend_world, refining.legs),
        MEMBER(WORKING, wend_world, refining.shaper.knots),
        MEMBER(WORKING, wend_world, refining.shaper.points),
        MEMBER(WORKING, wend_world, refining.shaper.regions),
        MEMBER(WORKING, wend_world, refining.shaper.seen),
        MEMBER(WORKING, wend_world, refining.shaper.strokes),
        MEMBER(WORKING, wend_world, refining.shaper.walls),
        MEMBER(WORKING, wend_world, seating.claims),
        MEMBER(WORKING, wend_world, solids.bodies),
        MEMBER(WORKING, wend_world, solids.near),
        {0},
    };
    return members;
}

void wend__world_release_state(wend_world* world) {
    for (uint32_t i = 0; i < world->hordes.all.count; i++) {
        wend__release_members(&world->hordes.all.items[i], horde_members(), &world->allocator);
    }
    const wend_allocator allocator = world->allocator;
    for (uint32_t i = 0; i < world->tracks.count; i++) {
        wend__course_release(&world_track(world, i)->course, &allocator);
    }
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        wend__live_destroy(world->navgrids.items[i].live);
    }
    wend__fast_release(&world->fast, &allocator);
    wend__overlay_destroy(world->overlay, &allocator);
    wend__release_members(world, wend__world_members(), &allocator);
    spare_legs_release(&world->spare_legs, &allocator);
    foresight_destroy(world->queue.foresight);
    wend_search_destroy(world->search);
    wend_search_destroy(world->queue.search);
}

void wend_world_destroy(wend_world* world) {
    if (world != NULL) {
        const wend_allocator allocator = world->allocator;
        wend__world_release_state(world);
        observers_release(&world->observers, &allocator);
        wend__release(&allocator, world, sizeof *world);
    }
}

wend_status wend__world_keep_if_ok(wend_world* world, Checkpoint checkpoint, wend_status status) {
    if (status != WEND_OK) {
        world->has_routines = checkpoint.has_routines;
        world->routines.count = checkpoint.has_routines ? world->routines.count : 0;
        world->bodies.count = checkpoint.body_count;
        world->repairs.mending.count = checkpoint.mending_count;
    }
    return status;
}

bool wend__world_need_routines(wend_world* world) {
    if (world->has_routines) {
        return true;
    }
    if (!ARRAY_RESIZE(&world->allocator, world->routines, world->entities.capacity)) {
        return false;
    }
    while (world->routines.count < world->entities.count) {
        world->routines.items[world->routines.count++] = (Routine){0};
    }
    world->has_routines = true;
    return true;
}

bool wend__entity_need_manner(wend_world* world, uint32_t slot) {
    if (!ARRAY_RESERVE(&world->allocator, world->manners, (uint64_t)slot + 1)) {
        return false;
    }
    while (world->manners.count <= slot) {
        world->manners.items[world->manners.count++] = (Manner){0};
    }
    return true;
}

Vec2 wend__world_largest_body(const wend_world* world) {
    Vec2 largest = {0};
    for (uint32_t i = 0; i < world->bodies.count + world->navgrids.count; i++) {
        const BodyMetrics* metrics = i < world->bodies.count ? &world->bodies.items[i].metrics
                                                             : &world_navgrid(world, i - world->bodies.count)->metrics;
        largest = (Vec2){max_d(largest.x, metrics->radius), max_d(largest.z, metrics->headroom)};
    }
    return largest;
}

bool wend__world_add_navgrid(wend_world* world, const wend_navgrid* navgrid) {
    Live* live = ARRAY_RESERVE_MORE(&world->allocator, world->navgrids, 1)
                     ? wend__live_create(navgrid, world->overlay, &world->allocator)
                     : NULL;
    if (live == NULL || !world_set_level(world, navgrid->level) || !wend__live_follow_overlay(live)) {
        wend__live_destroy(live);
        return false;
    }
    live->grid.kernel = world->kernel;
    world->navgrids.items[world->navgrids.count++] = (NavgridEntry){live};
    return true;
}

wend_status wend_world_add_navgrid(wend_world* world, const wend_navgrid* navgrid, wend_error* error) {
    if (world == NULL || navgrid == NULL) {
        return FAIL_NULL(error);
    }
    uint32_t known = 0;
    if (wend__navgrid_find(world, navgrid, &known, NULL) == WEND_OK) {
        return WEND_OK;
    }
    if (navgrid->level->props != NULL ||
        (world->base_level != NULL && world->base_level->fingerprint != navgrid->level->fingerprint)) {
        return FAIL(error, WEND_ERROR_INVALID, "the navgrid was baked from another level than the world's");
    }
    if (world->base_level != NULL && world->base_level->directory != navgrid->level->directory) {
        return FAIL(error, WEND_ERROR_INVALID, "a world's navgrids must all be whole, or all be of one directory");
    }
    return (!level_is_streamed(navgrid->level) || wend__world_need_entity_links(world)) &&
                   wend__world_add_navgrid(world, navgrid)
               ? WEND_OK
               : FAIL_MEMORY(error);
}

const wend_level* wend_world_get_level(const wend_world* world) {
    return world != NULL ? world->level : NULL;
}

const wend_navgrid* wend_world_get_navgrid(const wend_world* world, const wend_navgrid* navgrid) {
    uint32_t index = 0;
    return world != NULL && wend__navgrid_find(world, navgrid, &index, NULL) == WEND_OK ? world_navgrid(world, index)
                                                                                        : NULL;
}

wend_ticks wend_world_get_time(const wend_world* world) {
    return world != NULL ? world->time : 0;
}

wend_day_time wend_world_get_day_time(const wend_world* world) {
    if (world == NULL) {
        return (wend_day_time){0};
    }
    return (wend_day_time){.day = (world->time + world->day_start) / world->day,
                           .hour = 24 * (double)world_time_of_day(world, world->time) / (double)world->day,
                           .day_length = wend_ticks_to_seconds(world->day)};
}

wend_world_info wend_world_get_info(const wend_world* world) {
    if (world == NULL) {
        return (wend_world_info){0};
    }
    uint32_t mending_count = world->repairs.review != REVIEW_NONE;
    for (uint32_t i = 0; i < world->repairs.mending.count; i++) {
        const uint32_t root = world->repairs.mending.items[i];
        mending_count += track_exists(world, root) && world_track(world, root)->to_mend;
    }
    return (wend_world_info){.entity_count = world->entity_pool.used,
                             .fast_count = world->fast.count,
                             .route_count = world->tracks.route_pool.used,
                             .kernel = world->kernel->kind,
                             .order_version = world->order,
                             .routes_version = world->tracks.version,
                             .changes_version = world->repairs.change_count,
                             .rebaked_count = world->repairs.rebaked_count,
                             .stale_count = wend__world_stale_count(world),
                             .mending_count = mending_count,
                             .searching_count = world->queue.waiting,
                             .avoiding_count = world->avoidance.avoiding_count,
                             .work_done = world->work_done};
}
