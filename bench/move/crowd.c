// The workload in a wend world, as a game would drive it.
#include "move/contender.h"

#include <math.h>
#include <stdlib.h>

// With collision the feet follow each tread, where a leg takes the stairs in one line. A frame with an arrival or a
// slope in it covers less ground in plan than the speed says.
#define WEND_LEEWAY                                                                                                    \
    { .metres = 0.5, .least_pace = 0.95 }

// Metres.
static const float interest_distance = 50;

typedef struct Crowd {
    wend_world* world;
    wend_vec3* positions; // in storage order
    uint32_t count;
    wend_vec3 interest;
    uint64_t arrivals;   // events that the game has read
    double arrival_rate; // how many should come in a second, by the NPCs' speeds and the patrols' lengths
} Crowd;

// It has no NPCs yet.
static Crowd* create_empty(const Workload* workload, uint32_t count, wend_flags flags, wend_jobs jobs) {
    wend_world_def world = wend_world_def_default();
    world.capacity = flags & WEND_NOCLIP ? count : 0;
    world.jobs = jobs;
    Crowd* crowd = allocate(1, sizeof *crowd);
    *crowd = (Crowd){workload_world(workload, world), allocate(count, sizeof(wend_vec3)), .count = count};
    return crowd;
}

static void populate(const Workload* workload, Crowd* crowd, wend_entity_def npc) {
    wend_route routes[PATROL_COUNT];
    workload_add_routes(workload, crowd->world, routes);
    workload_add_npcs(workload, crowd->world, routes, npc, crowd->count);
}

static Crowd* create(const Workload* workload, uint32_t count, wend_flags flags, wend_event_kinds events,
                     wend_jobs jobs) {
    Crowd* crowd = create_empty(workload, count, flags, jobs);
    wend_entity_def npc = wend_entity_def_default();
    npc.flags = flags;
    npc.events = events;
    populate(workload, crowd, npc);
    return crowd;
}

static void* create_noclip(const Workload* workload, uint32_t count) {
    return create(workload, count, WEND_WAYPOINTS | WEND_NOCLIP, 0, (wend_jobs){0});
}

static void* create_listening(const Workload* workload, uint32_t count) {
    Crowd* crowd = create(workload, count, WEND_WAYPOINTS | WEND_NOCLIP, WEND_EVENT_ARRIVED, (wend_jobs){0});
    for (uint32_t i = 0; i < count; i++) {
        const Walker walker = workload_walker(workload, i);
        crowd->arrival_rate += walker.speed / workload->patrols[walker.patrol].length * PATROL_STOPS;
    }
    return crowd;
}

static void* create_threaded(const Workload* workload, uint32_t count) {
    return create(workload, count, WEND_WAYPOINTS | WEND_NOCLIP, 0, workload->two_threads);
}

static void* create_colliding(const Workload* workload, uint32_t count) {
    return create(workload, count, WEND_WAYPOINTS, 0, (wend_jobs){0});
}

static void* create_avoiding(const Workload* workload, uint32_t count) {
    return create(workload, count, WEND_WAYPOINTS | WEND_NOCLIP | WEND_AVOID, 0, (wend_jobs){0});
}

static void* create_with_interest(const Workload* workload, uint32_t count) {
    Crowd* crowd = create_avoiding(workload, count);
    crowd->interest = workload->patrols[0].stops[0].position;
    wend_error error;
    require(wend_world_set_interest(crowd->world, &crowd->interest, 1, interest_distance, &error), &error);
    return crowd;
}

static void step(void* state) {
    const Crowd* crowd = state;
    wend_error error;
    require(wend_world_step(crowd->world, 1.0 / FRAME_RATE, &error), &error);
}

static void step_and_read(void* state) {
    const Crowd* crowd = state;
    step(state);
    wend_world_read_positions(crowd->world, 0, crowd->count, crowd->positions);
}

static void step_and_listen(void* state) {
    Crowd* crowd = state;
    step_and_read(state);
    const wend_events events = wend_world_get_events(crowd->world);
    for (uint32_t i = 0; i < events.count; i++) {
        crowd->arrivals += events.items[i].kind == WEND_EVENT_ARRIVED;
    }
}

// Over a minute, which is about a lap, the events must come within 5% of the rate at which NPCs pass their stops.
static bool hears_arrivals(void* state) {
    const int seconds = 60;
    Crowd* crowd = state;
    crowd->arrivals = 0;
    for (int frame = 0; frame < seconds * FRAME_RATE; frame++) {
        step_and_listen(state);
    }
    return fabs((double)crowd->arrivals / (crowd->arrival_rate * seconds) - 1) < 0.05;
}

static void locate(void* state, wend_vec3* positions) {
    const Crowd* crowd = state;
    uint64_t* walkers = allocate(crowd->count, sizeof *walkers);
    wend_world_read_users(crowd->world, 0, crowd->count, walkers);
    for (uint32_t i = 0; i < crowd->count; i++) {
        positions[walkers[i]] = crowd->positions[i];
    }
    free(walkers);
}

static void read_and_locate(void* state, wend_vec3* positions) {
    const Crowd* crowd = state;
    wend_world_read_positions(crowd->world, 0, crowd->count, crowd->positions);
    locate(state, positions);
}

// Some NPCs must be off their legs, and none far from the point. One that has just left may still be on its way back.
static bool avoids_only_near_interest(void* state) {
    const Crowd* crowd = state;
    step(state);
    wend_entity* near = allocate(crowd->count, sizeof *near);
    const uint32_t near_count =
        wend_world_find_in_sphere(crowd->world, crowd->interest, 1.2F * interest_distance, near, crowd->count);
    uint32_t avoiding = 0;
    for (uint32_t i = 0; i < near_count; i++) {
        wend_error error;
        wend_entity_state npc;
        require(wend_entity_get_state(crowd->world, near[i], &npc, &error), &error);
        avoiding += npc.avoiding;
    }
    free(near);
    return avoiding > 0 && avoiding == wend_world_get_info(crowd->world).avoiding_count;
}

static void destroy(void* state) {
    Crowd* crowd = state;
    wend_world_destroy(crowd->world);
    free(crowd->positions);
    free(crowd);
}

const Contender fast_path_contender = {
    .name = "the fast path",
    .leeway = WEND_LEEWAY,
    .create = create_noclip,
    .frame = step_and_read,
    .locate = locate,
    .destroy = destroy,
};

const Contender listening_contender = {
    .name = "the fast path with arrival events",
    .leeway = WEND_LEEWAY,
    .create = create_listening,
    .frame = step_and_listen,
    .locate = locate,
    .self_check = hears_arrivals,
    .destroy = destroy,
};

#ifndef LACKS_wend_gait_create
static void* create_with_gait(const Workload* workload, uint32_t count) {
    wend_entity_def npc = wend_entity_def_default();
    npc.flags = WEND_WAYPOINTS | WEND_NOCLIP;
    Crowd* crowd = create_empty(workload, count, npc.flags, (wend_jobs){0});
    npc.gait = workload_add_gait(crowd->world);
    populate(workload, crowd, npc);
    require_fast_count(crowd->world, count);
    return crowd;
}

// Its paths leave the patrols by up to the margin plus the turn radius, at corners, where it also slows down.
const Contender gait_contender = {
    .name = "the fast path with a gait",
    .leeway = {.metres = 1.2, .least_pace = 0.8},
    .create = create_with_gait,
    .frame = step_and_read,
    .locate = locate,
    .destroy = destroy,
};
#endif

const Contender two_threads_contender = {
    .name = "the fast path on two threads",
    .threaded = true,
    .leeway = WEND_LEEWAY,
    .create = create_threaded,
    .frame = step_and_read,
    .locate = locate,
    .destroy = destroy,
};

const Contender step_alone_contender = {
    .name = "the step alone",
    .leeway = WEND_LEEWAY,
    .create = create_noclip,
    .frame = step,
    .locate = read_and_locate,
    .destroy = destroy,
};

const Contender step_alone_two_threads_contender = {
    .name = "the step alone on two threads",
    .threaded = true,
    .leeway = WEND_LEEWAY,
    .create = create_threaded,
    .frame = step,
    .locate = read_and_locate,
    .destroy = destroy,
};

const Contender collision_contender = {
    .name = "wend's collision mover",
    .leeway = WEND_LEEWAY,
    .create = create_colliding,
    .frame = step_and_read,
    .locate = locate,
    .destroy = destroy,
};

const Contender avoid_contender = {
    .name = "wend's avoidance",
    .create = create_avoiding,
    .frame = step_and_read,
    .locate = locate,
    .destroy = destroy,
};

const Contender interest_contender = {
    .name = "wend's avoidance near a point",
    .leeway = {.metres = 0.5, .strays = 0.02, .least_pace = 0.95},
    .create = create_with_interest,
    .frame = step_and_read,
    .locate = locate,
    .self_check = avoids_only_near_interest,
    .destroy = destroy,
};
