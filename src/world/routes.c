// Routes by handle.
#include "base/error.h"
#include "world/tracks.h"

wend_route_def wend_route_def_default(void) {
    return (wend_route_def){.mode = WEND_ROUTE_LOOP, .plan = true};
}

static wend_status route_choose_navgrid(const wend_world* world, const wend_route_def* def, uint32_t* navgrid,
                                        wend_error* error) {
    *navgrid = NO_INDEX;
    if (!def->plan) {
        return WEND_OK;
    }
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        if (def->navgrid == NULL || def->navgrid == world->navgrids.items[i].grid) {
            *navgrid = i;
            return WEND_OK;
        }
    }
    return FAIL(error, WEND_ERROR_INVALID, "%s",
                def->navgrid != NULL ? "the route's navgrid is not the world's; see wend_world_add_navgrid"
                                     : "the world has no navgrid to plan the route on; for a plain polyline set plan "
                                       "to false");
}

wend_status wend_route_create(wend_world* world, const wend_route_def* def, wend_route* route, wend_error* error) {
    if (route != NULL) {
        *route = (wend_route){0};
    }
    if (world == NULL || def == NULL || route == NULL) {
        return FAIL_NULL(error);
    }
    Track track = {.users = 1, .onto = NO_INDEX};
    wend_status status = route_choose_navgrid(world, def, &track.navgrid, error);
    if (status != WEND_OK) {
        return status;
    }
    if (!wend_track_reserve(world) || !pool_reserve(&world->route_pool, &world->allocator)) {
        return FAIL_MEMORY(error);
    }
    const wend_navgrid* grid = def->plan ? world->navgrids.items[track.navgrid].grid : NULL;
    status = wend_course_compile(&track.course, def, grid, &world->search, error);
    if (status != WEND_OK) {
        wend_course_release(&track.course, &world->allocator);
        return status;
    }
    const uint32_t index = wend_track_add(world, &track);
    route->id = pool_handle(&world->route_pool, pool_take(&world->route_pool, index));
    world->tracks.items[index].route = *route;
    world->route_changes++;
    return WEND_OK;
}

wend_status wend_route_destroy(wend_world* world, wend_route route, wend_error* error) {
    uint32_t track = 0;
    const wend_status status = wend_route_find(world, route, &track, error);
    if (status == WEND_OK) {
        pool_give_back(&world->route_pool, pool_find(&world->route_pool, route.id));
        wend_track_let_go(world, track);
        world->route_changes++;
    }
    return status;
}

wend_status wend_route_get_info(const wend_world* world, wend_route route, wend_route_info* info, wend_error* error) {
    if (info == NULL) {
        return FAIL_NULL(error);
    }
    uint32_t index = 0;
    const wend_status status = wend_route_find(world, route, &index, error);
    if (status != WEND_OK) {
        return status;
    }
    const Track* track = &world->tracks.items[index];
    const Course* course = &track->course;
    const bool proven = track->navgrid != NO_INDEX;
    *info = (wend_route_info){.name = course->text.items,
                              .navgrid = proven ? world->navgrids.items[track->navgrid].grid : NULL,
                              .waypoints = course->waypoints.items,
                              .stops = course->stop_positions.items,
                              .waypoint_count = course->waypoints.count,
                              .stop_count = course->stops.count,
                              .mode = course->mode,
                              .loop_from = course->loop_from,
                              .length = course_length(course),
                              .lap_length = course_lap_length(course),
                              .proven = proven};
    return WEND_OK;
}
