#include "move/workload.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Obstacles cut legs short, so a patrol is kept only if its planned legs average within this share of what is wanted.
static const double leg_leeway = 0.125;
enum {
    MOST_ATTEMPTS = 1000 // for one patrol
};

wend_world* workload_world(const Workload* workload, wend_world_def def) {
    def.navgrid = workload->navgrid;
    wend_error error;
    wend_world* world = NULL;
    require(wend_world_create(&def, &world, &error), &error);
    return world;
}

static wend_route create_route(const Patrol* patrol, wend_world* world) {
    wend_route_def def = wend_route_def_default();
    def.stops = patrol->stops;
    def.stop_count = PATROL_STOPS;
    wend_error error;
    wend_route route;
    require(wend_route_create(world, &def, &route, &error), &error);
    return route;
}

// A ring of stops, each moved to the nearest place of the main part: the street, or a ramp, stairs or a deck.
static bool choose_stops(const Workload* workload, uint64_t* seed, Patrol* patrol) {
    const double radius = workload->leg * random_between(seed, 1.25, 3.5);
    const double room = workload->site.town.size / 2 - radius;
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

// False if it has too many waypoints to keep.
static bool plan_patrol(wend_world* world, Patrol* patrol) {
    const wend_route route = create_route(patrol, world);
    wend_error error;
    wend_route_info info;
    require(wend_route_get_info(world, route, &info, &error), &error);
    patrol->leg_count = info.waypoint_count - 1;
    patrol->length = info.lap_length;
    const bool fits = info.waypoint_count <= PATROL_CAPACITY;
    if (fits) {
        memcpy(patrol->waypoints, info.waypoints, info.waypoint_count * sizeof *info.waypoints);
    }
    require(wend_route_destroy(world, route, &error), &error);
    return fits;
}

static bool draw_patrol(const Workload* workload, wend_world* world, uint64_t* seed, Patrol* patrol) {
    return choose_stops(workload, seed, patrol) && plan_patrol(world, patrol) &&
           fabs(patrol->length / patrol->leg_count / workload->leg - 1) <= leg_leeway;
}

void workload_plan(Workload* workload, double leg) {
    if (workload->leg == leg) {
        return;
    }
    workload->leg = leg;
    wend_world* world = workload_world(workload, wend_world_def_default());
    uint64_t seed = ~workload->seed;
    for (Patrol* patrol = workload->patrols; patrol < workload->patrols + PATROL_COUNT; patrol++) {
        for (int attempt = 1; !draw_patrol(workload, world, &seed, patrol); attempt++) {
            if (attempt == MOST_ATTEMPTS) {
                die(EXIT_NEGATIVE, "found no patrol with legs of about %g m in %d attempts", leg, attempt);
            }
        }
    }
    wend_world_destroy(world);
}

// A long rectangle about the origin. Its stops lie outside the crossing, so that nobody must touch a spot in the crush.
static void choose_stream_stops(double size, bool along_x, uint64_t* seed, Patrol* patrol) {
    const double side = size * random_between(seed, 1, 11) / 64;
    const double gate = size * 14 / 64;
    const double end = size * 18 / 64 + side;
    const double along[] = {-end, -gate, gate, end};
    for (uint32_t i = 0; i < PATROL_STOPS; i++) {
        const double way = i < COUNT_OF(along) ? 1 : -1;
        const double ahead = way * along[i % COUNT_OF(along)];
        patrol->stops[i] = (wend_stop){.position = along_x ? xyz(ahead, 0, way * side) : xyz(-way * side, 0, ahead)};
    }
}

void workload_plan_streams(Workload* workload) {
    workload->leg = 0;
    wend_world* world = workload_world(workload, wend_world_def_default());
    uint64_t seed = ~workload->seed;
    for (uint32_t i = 0; i < PATROL_COUNT; i++) {
        choose_stream_stops(workload->site.town.size, i % 2 == 0, &seed, &workload->patrols[i]);
        if (!plan_patrol(world, &workload->patrols[i])) {
            die(EXIT_NEGATIVE, "a stream across open ground has %u legs", workload->patrols[i].leg_count);
        }
    }
    wend_world_destroy(world);
}

Workload workload_create(Town town, uint64_t seed, wend_jobs two_threads) {
    Workload workload = {.site = site_of_town(town),
                         .patrols = allocate(PATROL_COUNT, sizeof(Patrol)),
                         .seed = seed,
                         .two_threads = two_threads};
    wend_navgrid_def def = wend_navgrid_def_default();
    def.jobs = two_threads;
    wend_error error;
    require(wend_navgrid_bake(workload.site.level, &def, &workload.navgrid, &error), &error);
    return workload;
}

void workload_free(Workload* workload) {
    free(workload->patrols);
    wend_navgrid_destroy(workload->navgrid);
    site_free(&workload->site);
    *workload = (Workload){0};
}

PatrolPlace patrol_place(const Patrol* patrol, double metres) {
    for (uint32_t leg = 0; leg < patrol->leg_count; leg++) {
        const double length = distance(patrol->waypoints[leg], patrol->waypoints[leg + 1]);
        if (metres < length) {
            return (PatrolPlace){lerp(patrol->waypoints[leg], patrol->waypoints[leg + 1], metres / length), leg};
        }
        metres -= length;
    }
    return (PatrolPlace){patrol->waypoints[0], 0};
}

Walker workload_walker(const Workload* workload, uint32_t index) {
    uint64_t seed = (workload->seed << 32) + index;
    Walker walker = {.patrol = index % PATROL_COUNT};
    walker.speed = (float)random_between(&seed, 1, 2);
    walker.start_distance = random_between(&seed, 0, workload->patrols[walker.patrol].length);
    return walker;
}

void workload_add_routes(const Workload* workload, wend_world* world, wend_route routes[PATROL_COUNT]) {
    for (uint32_t i = 0; i < PATROL_COUNT; i++) {
        routes[i] = create_route(&workload->patrols[i], world);
    }
}

#ifndef LACKS_wend_gait_create
wend_gait workload_add_gait(wend_world* world) {
    const wend_gait_def def = wend_gait_def_default();
    wend_error error;
    wend_gait gait;
    require(wend_gait_create(world, &def, &gait, &error), &error);
    return gait;
}
#endif

void workload_add_npcs(const Workload* workload, wend_world* world, const wend_route routes[PATROL_COUNT],
                       wend_entity_def npc, uint32_t count) {
    wend_error error;
    for (uint32_t i = 0; i < count; i++) {
        const Walker walker = workload_walker(workload, i);
        npc.route = routes[walker.patrol];
        npc.speed = walker.speed;
        npc.start_distance = walker.start_distance;
        npc.user = i;
        require(wend_entity_create(world, &npc, NULL, &error), &error);
    }
}

void require_fast_count(const wend_world* world, uint32_t count) {
    const uint32_t fast_count = wend_world_get_info(world).fast_count;
    if (fast_count != count) {
        die(EXIT_NEGATIVE, "%u NPCs are on the fast path, where %u should be", fast_count, count);
    }
}

wend_vec3 workload_draw_place(const Workload* town, uint64_t* seed) {
    wend_place place = {.part = 1};
    while (!wend_navgrid_random(town->navgrid, seed, &place) || place.part != 0) {
    }
    return place.position;
}

wend_vec3 workload_draw_place_near(const Workload* town, uint64_t* seed, wend_vec3 middle, double least, double most) {
    for (;;) {
        const double angle = random_between(seed, 0, 360) * DEGREE;
        const double away = random_between(seed, least, most);
        wend_place place;
        if (wend_navgrid_ground(town->navgrid, xyz(middle.x + away * cos(angle), 0, middle.z + away * sin(angle)), 0.5F,
                                &place) &&
            place.part == 0) {
            return place.position;
        }
    }
}
