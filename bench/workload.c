#include "workload.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Metres. Obstacles cut legs short, so a patrol is kept only if its planned legs average about this.
static const double wanted_leg = 4;
static const double leg_leeway = 0.5;
enum {
    MOST_ATTEMPTS = 1000 // for one patrol
};

wend_world* workload_world(const Workload* workload, uint32_t capacity) {
    wend_world_def def = wend_world_def_default();
    def.navgrid = workload->navgrid;
    def.capacity = capacity;
    wend_error error;
    wend_world* world = NULL;
    require(wend_world_create(&def, &world, &error), &error);
    return world;
}

wend_status patrol_create_route(const Patrol* patrol, wend_world* world, wend_route* route, wend_error* error) {
    wend_route_def def = wend_route_def_default();
    def.stops = patrol->stops;
    def.stop_count = PATROL_STOPS;
    return wend_route_create(world, &def, route, error);
}

// A ring of stops, each moved to the nearest place of the main part: the street, or a ramp, stairs or a deck.
static bool choose_stops(const Workload* workload, uint64_t* seed, Patrol* patrol) {
    const double radius = random_between(seed, 5, 14);
    const double room = workload->town->size / 2 - radius;
    const double x = random_between(seed, -room, room);
    const double z = random_between(seed, -room, room);
    const double first_angle = random_between(seed, 0, 360);
    for (int i = 0; i < PATROL_STOPS; i++) {
        const double angle = (first_angle + 360.0 * i / PATROL_STOPS) * DEGREE;
        const wend_vec3 wanted = xyz(x + radius * cos(angle), 1.8, z + radius * sin(angle));
        wend_place place;
        if (!wend_navgrid_nearest(workload->navgrid, wanted, 2.5F, &place) || place.part != 0) {
            return false;
        }
        patrol->stops[i] = (wend_stop){.position = place.position};
    }
    return true;
}

static bool plan_patrol(wend_world* world, Patrol* patrol) {
    wend_error error;
    wend_route route;
    wend_route_info info;
    require(patrol_create_route(patrol, world, &route, &error), &error);
    require(wend_route_get_info(world, route, &info, &error), &error);
    patrol->leg_count = info.waypoint_count - 1;
    patrol->length = info.lap_length;
    const bool fits =
        info.waypoint_count <= PATROL_CAPACITY && fabs(patrol->length / patrol->leg_count - wanted_leg) <= leg_leeway;
    if (fits) {
        memcpy(patrol->waypoints, info.waypoints, info.waypoint_count * sizeof *info.waypoints);
    }
    require(wend_route_destroy(world, route, &error), &error);
    return fits;
}

static void draw_patrols(Workload* workload) {
    wend_world* world = workload_world(workload, 0);
    uint64_t seed = ~workload->seed;
    double length = 0;
    uint32_t legs = 0;
    for (Patrol* patrol = workload->patrols; patrol < workload->patrols + PATROL_COUNT; patrol++) {
        for (int attempt = 1; !choose_stops(workload, &seed, patrol) || !plan_patrol(world, patrol); attempt++) {
            if (attempt == MOST_ATTEMPTS) {
                die(EXIT_FAULT, "found no patrol with legs of about %g m in %d attempts", wanted_leg, attempt);
            }
        }
        length += patrol->length;
        legs += patrol->leg_count;
    }
    workload->mean_leg = length / legs;
    wend_world_destroy(world);
}

Workload workload_create(const Town* town, uint64_t seed) {
    Workload workload = {
        .town = town, .level = town_level(town), .patrols = allocate(PATROL_COUNT, sizeof(Patrol)), .seed = seed};
    wend_error error;
    require(wend_navgrid_bake(workload.level, NULL, &workload.navgrid, &error), &error);
    draw_patrols(&workload);
    return workload;
}

void workload_free(Workload* workload) {
    free(workload->patrols);
    wend_navgrid_destroy(workload->navgrid);
    wend_level_destroy(workload->level);
    *workload = (Workload){0};
}

Walker workload_walker(const Workload* workload, uint32_t index) {
    uint64_t seed = (workload->seed << 32) + index;
    Walker walker = {.patrol = index % PATROL_COUNT};
    walker.speed = (float)random_between(&seed, 1, 2);
    walker.start_distance = random_between(&seed, 0, workload->patrols[walker.patrol].length);
    return walker;
}
