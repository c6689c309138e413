// The last stage: a world with the scene's routes and NPCs.
#include "scene/description.h"

#include <math.h>

// As far as wend_route_create snaps a stop, in metres.
static const float STOP_REACH = 1;

typedef struct WorldBuilder {
    const wend_scene* scene;
    wend_world* world;
    wend_scene_walk* walks;
    uint32_t walk_count;
    // The walks of each route as a linked list, by index plus 1.
    uint32_t* latest_walk;
    uint32_t* earlier_walk;
    wend_error* error;
} WorldBuilder;

static wend_status create_world(WorldBuilder* builder) {
    const wend_scene* scene = builder->scene;
    wend_world_def def = wend_world_def_default();
    def.level = scene->level;
    def.allocator = scene->def.allocator;
    def.jobs = scene->def.jobs;
    for (uint32_t i = 0; i < scene->group_count; i++) {
        def.capacity += (scene->groups[i].flags & WEND_NOCLIP) != 0 ? scene->groups[i].count : 0;
    }
    wend_status status = wend_world_create(&def, &builder->world, builder->error);
    for (uint32_t i = 0; i < scene->body_count && status == WEND_OK; i++) {
        if (scene->bodies[i].navgrid != NULL) {
            status = wend_world_add_navgrid(builder->world, scene->bodies[i].navgrid, builder->error);
        }
    }
    return status;
}

// The core's message names the stop that stands in the way, and this finds its line: that of the first stop off the
// navgrid, or else of the first that is cut off from the one before.
static wend_source find_faulty_stop(const wend_scene_route* route, const wend_navgrid* navgrid) {
    wend_source faulty = NOWHERE;
    uint32_t part = 0;
    for (uint32_t i = 0; i < route->def.stop_count; i++) {
        wend_place place;
        if (!wend_navgrid_nearest(navgrid, route->def.stops[i].position, STOP_REACH, &place)) {
            return route->stop_sources[i];
        }
        if (i > 0 && place.part != part && faulty.line == 0) {
            faulty = route->stop_sources[i];
        }
        part = place.part;
    }
    return faulty.line != 0 ? faulty : route->source;
}

static wend_status compile(const WorldBuilder* builder, wend_scene_walk* walk) {
    const wend_scene* scene = builder->scene;
    const wend_scene_route* route = &scene->routes[walk->route];
    const wend_scene_body* body = &scene->bodies[walk->body];
    wend_route_def def = route->def;
    def.navgrid = def.plan ? body->navgrid : NULL;
    wend_error cause;
    if (wend_route_create(builder->world, &def, &walk->handle, &cause) == WEND_OK) {
        return WEND_OK;
    }
    const bool at_stop = cause.status == WEND_ERROR_NO_PATH && def.plan;
    const wend_source source = at_stop ? find_faulty_stop(route, def.navgrid) : route->source;
    if (scene->body_count == 1) {
        return FAIL_AT(builder->error, cause.status, route->path, source, "%s", cause.message);
    }
    return FAIL_AT(builder->error, cause.status, route->path, source, "for body '%s', %s", body->name, cause.message);
}

// The group's route for the group's body, compiled on first use.
static wend_status find_route(WorldBuilder* builder, const wend_scene_group* group, wend_route* route) {
    uint32_t* latest = &builder->latest_walk[group->route];
    for (uint32_t link = *latest; link != 0; link = builder->earlier_walk[link - 1]) {
        if (builder->walks[link - 1].body == group->body) {
            *route = builder->walks[link - 1].handle;
            return WEND_OK;
        }
    }
    wend_scene_walk* walk = &builder->walks[builder->walk_count];
    *walk = (wend_scene_walk){.route = group->route, .body = group->body};
    builder->earlier_walk[builder->walk_count] = *latest;
    *latest = ++builder->walk_count;
    const wend_status status = compile(builder, walk);
    *route = walk->handle;
    return status;
}

static double distance(wend_vec3 a, wend_vec3 b) {
    const double x = (double)a.x - b.x;
    const double y = (double)a.y - b.y;
    const double z = (double)a.z - b.z;
    return sqrt(x * x + y * y + z * z);
}

// Metres over which a crowd is spread: one lap, so that it is even once all have left any lead-in, or else what is
// left of the route after its first stop.
static double spread_length(const wend_route_info* route, uint32_t start_stop) {
    if (route->lap_length > 0) {
        return route->lap_length;
    }
    double left = route->length;
    uint32_t waypoint = 0;
    for (uint32_t stop = 1; stop <= start_stop; stop++) {
        while (waypoint + 1 < route->waypoint_count && distance(route->waypoints[waypoint], route->stops[stop]) > 0) {
            left -= distance(route->waypoints[waypoint], route->waypoints[waypoint + 1]);
            waypoint++;
        }
    }
    return fmax(left, 0);
}

static wend_status add_group(WorldBuilder* builder, const wend_scene_group* group) {
    wend_entity_def def = wend_entity_def_default();
    wend_route_info route;
    wend_status status = find_route(builder, group, &def.route);
    if (status == WEND_OK) {
        status = wend_route_get_info(builder->world, def.route, &route, builder->error);
    }
    if (status != WEND_OK) {
        return status;
    }
    def.flags = group->flags;
    def.events = group->events;
    def.start_stop = group->start_stop;
    def.speed = group->speed;
    def.join = group->join;
    def.position = group->position;
    def.body = builder->scene->bodies[group->body].body;
    const double spacing = spread_length(&route, group->start_stop) / group->count;
    for (uint32_t i = 0; i < group->count; i++) {
        def.start_distance = spacing * i;
        def.user = group->first + i;
        wend_error cause;
        if (wend_entity_create(builder->world, &def, NULL, &cause) != WEND_OK) {
            return FAIL_AT(builder->error, cause.status, group->path, group->source, "NPC '%s': %s", group->name,
                           cause.message);
        }
    }
    return WEND_OK;
}

static wend_status populate(WorldBuilder* builder) {
    const wend_scene* scene = builder->scene;
    Arena scratch = {.allocator = scene->def.allocator};
    builder->latest_walk = wend_io_take(&scratch, scene->route_count, sizeof(uint32_t));
    builder->earlier_walk = wend_io_take(&scratch, scene->group_count, sizeof(uint32_t));
    const bool has_room = builder->walks != NULL && builder->latest_walk != NULL && builder->earlier_walk != NULL;
    wend_status status = has_room ? create_world(builder) : FAIL_MEMORY(builder->error);
    for (uint32_t i = 0; i < scene->group_count && status == WEND_OK; i++) {
        if (scene->groups[i].count != 0) {
            status = add_group(builder, &scene->groups[i]);
        }
    }
    wend_io_release(&scratch);
    return status;
}

wend_status wend_scene_build_world(wend_scene* scene, wend_error* error) {
    wend_status status = wend_scene_bake_used(scene, error);
    if (status != WEND_OK || scene->world != NULL) {
        return status;
    }
    if (scene->walks == NULL) {
        scene->walks = wend_io_take(&scene->arena, scene->group_count, sizeof *scene->walks);
    }
    WorldBuilder builder = {.scene = scene, .walks = scene->walks, .error = error};
    status = populate(&builder);
    if (status != WEND_OK) {
        wend_world_destroy(builder.world);
        return status;
    }
    scene->world = builder.world;
    scene->walk_count = builder.walk_count;
    return WEND_OK;
}
