// Creating an entity from a .went, and giving it its orders.
#include "snapshot/import.h"

#include <string.h>

#include "base/error.h"
#include "entity/send.h"
#include "entity/sprite.h"
#include "track/compile.h"
#include "wend/behaviour.h"
#include "wend/snapshot.h"
#include "world/members.h"
#include "world/track_index.h"
#include "world/tracks.h"

wend_import_def wend_import_def_default(void) {
    return (wend_import_def){0};
}

static bool hours_equal(wend_hours a, wend_hours b) {
    return a.from == b.from && a.to == b.to;
}

static bool course_stop_is(const Course* course, const CourseStop* own, const wend_stop* stop) {
    const bool faces = stop->facing.x != 0 || stop->facing.z != 0;
    return vec_distance(vec_from(own->middle), vec_from(stop->position)) <= SAME_PLACE &&
           (float)wend_ticks_to_seconds(own->wait) == stop->wait && own->value == stop->value &&
           hours_equal(own->hours, stop->hours) && own->spread == stop->spread &&
           own->animation == stop->animation.id && own->seats == stop->seats.id && own->faces == faces &&
           (!faces || headings_apart(own->heading, heading_of(vec2_xz(vec_from(stop->facing)))) <= 1) &&
           (own->event != NO_INDEX) == (stop->event != NULL) &&
           (stop->event == NULL || strcmp(course->text.items + own->event, stop->event) == 0);
}

static bool course_is_def(const Course* course, const wend_route_def* def) {
    bool same = course->stops.count == def->stop_count && course->mode == def->mode &&
                course->loop_from == def->loop_from && hours_equal(course->hours, def->hours) &&
                course->lane_count == def->lane_count && course->lane_spacing == def->lane_spacing &&
                strcmp(course->text.items, def->name) == 0;
    for (uint32_t i = 0; same && i < def->stop_count; i++) {
        same = course_stop_is(course, &course->stops.items[i], &def->stops[i]);
    }
    return same;
}

static bool schedule_is_import(const wend_world* world, uint32_t root, const Import* import) {
    bool same = wend__schedule_slot_shift(world, root, import->routes.count) == NULL;
    for (uint32_t i = 0; same && i < import->routes.count; i++) {
        const Track* shift = wend__schedule_slot_shift(world, root, i);
        same = shift != NULL && fabs(shift_hour(world, &shift->shift) - import->routes.items[i].hour) < 1e-4 &&
               course_is_def(&shift->course, &import->routes.items[i].def);
    }
    return same;
}

// Finds the world's own route or schedule that is the same as the import's, or NO_INDEX. False if memory ran out.
static bool import_find_set(wend_world* world, const Import* import, uint32_t navgrid, uint32_t* found) {
    const wend_route_def* first = &import->routes.items[0].def;
    const TrackKind kind = import->orders == EXPORTED_ROUTE ? TRACK_ROUTE : TRACK_SCHEDULE;
    *found = NO_INDEX;
    if (!wend__world_need_entity_links(world) ||
        !wend__track_index_find_sets(world, vec_from(first->stops[0].position), SNAP_REACH)) {
        return false;
    }
    for (uint32_t i = 0; i < world->found.count && *found == NO_INDEX; i++) {
        const uint32_t index = world->found.items[i];
        const Track* root = world_track(world, index);
        if (root->kind == kind && root->origin == 0 && root->users > 0 && root->navgrid == navgrid &&
            root->filter == import->filter.id &&
            (kind == TRACK_ROUTE ? course_is_def(&root->course, first) : schedule_is_import(world, index, import))) {
            *found = index;
        }
    }
    return true;
}

// The smallest navgrid that holds the body for which the orders were planned, or NO_INDEX.
static uint32_t import_choose_navgrid(const wend_world* world, const Import* import) {
    uint32_t best = NO_INDEX;
    double least = INFINITY;
    for (uint32_t i = 0; i < world->navgrids.count && import->is_planned; i++) {
        const wend_body* body = &world_navgrid(world, i)->body;
        if (body->radius >= import->radius && body->height >= import->height && body->radius + body->height < least) {
            least = body->radius + body->height;
            best = i;
        }
    }
    return best;
}

static wend_status import_create_route(wend_world* world, const Import* import, uint32_t index,
                                       const wend_navgrid* navgrid, wend_route* route, wend_error* error) {
    wend_route_def def = import->routes.items[index].def;
    def.plan = navgrid != NULL;
    def.navgrid = navgrid;
    def.filter = import->filter;
    // A schedule only copies the stops of its routes.
    def.deferred = navgrid != NULL && (import->orders == EXPORTED_SCHEDULE || level_is_streamed(navgrid->level));
    return wend_route_create(world, &def, route, error);
}

static wend_status import_create_schedule(wend_world* world, const Import* import, const wend_navgrid* navgrid,
                                          wend_schedule* schedule, wend_error* error) {
    ARRAY(wend_slot) slots = {0};
    wend_status status = ARRAY_RESIZE(&world->allocator, slots, import->routes.count) ? WEND_OK : FAIL_MEMORY(error);
    for (uint32_t i = 0; i < import->routes.count && status == WEND_OK; i++) {
        const ImportedRoute* route = &import->routes.items[i];
        slots.items[slots.count++] = (wend_slot){.place = route->stops.items[0], .hour = route->hour};
        status =
            route->is_place ? WEND_OK : import_create_route(world, import, i, navgrid, &slots.items[i].route, error);
    }
    const wend_schedule_def def = {.slots = slots.items,
                                   .slot_count = slots.count,
                                   .navgrid = navgrid,
                                   .filter = import->filter,
                                   .deferred = navgrid != NULL && level_is_streamed(navgrid->level)};
    status = status == WEND_OK ? wend_schedule_create(world, &def, schedule, error) : status;
    for (uint32_t i = 0; i < slots.count; i++) {
        (void)wend_route_destroy(world, slots.items[i].route, NULL);
    }
    ARRAY_RELEASE(&world->allocator, slots);
    return status;
}

// A set that is made here has no handle afterwards, and so goes with its last entity.
static wend_status import_give_set(wend_world* world, const Import* import, uint32_t slot, wend_error* error) {
    const uint32_t navgrid = import_choose_navgrid(world, import);
    uint32_t root = NO_INDEX;
    if (import->is_planned && navgrid == NO_INDEX) {
        return WEND_ERROR_NO_PATH;
    }
    if (!import_find_set(world, import, navgrid, &root)) {
        return FAIL_MEMORY(error);
    }
    const wend_navgrid* base = navgrid != NO_INDEX ? world->navgrids.items[navgrid].live->base : NULL;
    wend_route route = {0};
    wend_schedule schedule = {0};
    wend_status status = WEND_OK;
    if (root == NO_INDEX && import->orders == EXPORTED_ROUTE) {
        status = import_create_route(world, import, 0, base, &route, error);
        status = status == WEND_OK ? wend__route_find(world, route, &root, error) : status;
    } else if (root == NO_INDEX) {
        status = import_create_schedule(world, import, base, &schedule, error);
        status = status == WEND_OK ? wend__schedule_find(world, schedule, &root, error) : status;
    }
    if (status == WEND_OK && !wend__entity_send(world, slot, (Sending){.root = root, .stop = import->stop})) {
        status = FAIL_MEMORY(error);
    }
    (void)wend_route_destroy(world, route, NULL);
    (void)wend_schedule_destroy(world, schedule, NULL);
    const Course* course = status == WEND_OK ? &world_track(world, root)->course : NULL;
    if (course == NULL || !import->reversed || course->mode == WEND_ROUTE_PING_PONG || wend__course_has_hours(course)) {
        return status;
    }
    root = world_track(world, entity_progress(world, slot)->track)->root;
    status = wend__route_need_reversed(world, root, world->entities.items[slot].lane, error);
    return status != WEND_OK || wend__entity_send(world, slot, (Sending){root, import->stop, .reversed = true})
               ? status
               : FAIL_MEMORY(error);
}

static wend_status import_give_orders(wend_world* world, const Import* import, wend_entity entity, wend_error* error) {
    switch (import->orders) {
    case EXPORTED_NONE:
        return WEND_OK;
    case EXPORTED_WANDER:
        return wend_entity_wander(world, entity, &import->wander, error);
    case EXPORTED_ERRAND:
        return import->goes_near ? wend__entity_go_near(world, entity, import->routes.items[0].def.stops, error)
                                 : wend__entity_go_to(world, entity, import->routes.items[0].def.stops, error);
    default:
        return import_give_set(world, import, pool_find(&world->entity_pool, entity.id), error);
    }
}

static wend_status import_give_pursuit(wend_world* world, const Import* import, wend_entity entity, wend_entity target,
                                       wend_error* error) {
    const Pursuit* pursuit = &import->pursuit;
    if (!import->pursues || (import->has_target && target.id == 0)) {
        return WEND_OK;
    }
    if (world->navgrids.count == 0) {
        return WEND_ERROR_NO_PATH;
    }
    target.id = import->has_target ? target.id : 0;
    if (pursuit->kind == PURSUIT_FOLLOW) {
        const wend_follow_def def = {
            .leader = target, .behind = pursuit->behind, .right = pursuit->right, .speed = pursuit->speed};
        return wend_entity_follow(world, entity, &def, error);
    }
    if (pursuit->kind == PURSUIT_FLEE) {
        const wend_flee_def def = {target, pursuit->point, pursuit->speed, pursuit->distance, .once = pursuit->once};
        return wend_entity_flee(world, entity, &def, error);
    }
    const wend_chase_def def = {target,           pursuit->point, pursuit->speed,        pursuit->distance,
                                pursuit->give_up, pursuit->once,  .home = pursuit->home, .leash = pursuit->leash};
    return wend_entity_chase(world, entity, &def, error);
}

// Orders that cannot be followed here are no failure.
static wend_status imported_note(wend_imported* imported, wend_status status) {
    const bool is_lost = status == WEND_ERROR_NO_PATH || status == WEND_ERROR_ABSENT;
    imported->lost_orders |= is_lost;
    return is_lost ? WEND_OK : status;
}

static wend_status import_create(wend_world* world, Import* import, const wend_import_def* def, wend_imported* imported,
                                 wend_error* error) {
    import->def.position = def->moves ? def->position : import->def.position;
    import->def.delay = (float)min_d(import->def.delay, wend_ticks_to_seconds(world->day));
    // A pursuit outlasts a loss of WAYPOINTS, but cannot be given without.
    import->pursues &= (import->def.flags & WEND_WAYPOINTS) != 0;
    wend_status status = wend_entity_create(world, &import->def, &imported->entity, error);
    if (status != WEND_OK) {
        return status;
    }
    const wend_entity entity = imported->entity;
    const uint32_t slot = pool_find(&world->entity_pool, entity.id);
    if (entity_odometer(world, slot) != NULL) {
        *entity_odometer(world, slot) += import->walked;
    }
    Entity* own = &world->entities.items[slot];
    own->animation_start = wend__animation_clock(world, slot, own->animation) - import->played;
    status = import->paused ? wend_entity_pause(world, entity, error) : WEND_OK;
    status = status == WEND_OK ? imported_note(imported, import_give_orders(world, import, entity, error)) : status;
    status = status == WEND_OK ? imported_note(imported, import_give_pursuit(world, import, entity, def->target, error))
                               : status;
    if (status != WEND_OK) {
        (void)wend_entity_destroy(world, entity, NULL);
        *imported = (wend_imported){0};
    }
    return status;
}

wend_status wend_entity_import(wend_world* world, const void* data, size_t size, const wend_import_def* def,
                               wend_imported* imported, wend_error* error) {
    if (imported != NULL) {
        *imported = (wend_imported){0};
    }
    if (world == NULL || imported == NULL || (data == NULL && size > 0)) {
        return FAIL_NULL(error);
    }
    const wend_import_def given = def != NULL ? *def : wend_import_def_default();
    uint32_t target = 0;
    if (!RESERVED_IS_CLEAR(&given, wend_import_def, error)) {
        return WEND_ERROR_INVALID;
    }
    wend_status status = given.target.id != 0 ? wend__entity_find(world, given.target, &target, error) : WEND_OK;
    Import import = {0};
    status = status == WEND_OK ? wend__import_read(&import, world, data, size, error) : status;
    status = status == WEND_OK ? import_create(world, &import, &given, imported, error) : status;
    wend__import_release(&import, &world->allocator);
    return status;
}
