// The job that every contender is given: the same NPCs, on the same patrols, in the same town.
#ifndef WEND_BENCH_WORKLOAD_H
#define WEND_BENCH_WORKLOAD_H

#include "site.h"

enum {
    FRAME_RATE = 60,
    PATROL_COUNT = 1024,
    PATROL_STOPS = 8,
    PATROL_CAPACITY = 32, // waypoints
};

// A loop, as its stops and as wend plans it. The last waypoint repeats the first.
typedef struct Patrol {
    wend_stop stops[PATROL_STOPS];
    wend_vec3 waypoints[PATROL_CAPACITY];
    uint32_t leg_count;
    double length;
} Patrol;

typedef struct Workload {
    Site site;
    wend_navgrid* navgrid;
    Patrol* patrols; // PATROL_COUNT of them
    double leg;      // metres, which each patrol's legs about average; 0 for streams
    uint64_t seed;
    wend_jobs two_threads;
} Workload;

// NPCs start evenly spread over their patrols, so arrivals come at their steady rate from the first frame.
typedef struct Walker {
    uint32_t patrol;
    float speed;           // from 1 to 2 m/s
    double start_distance; // metres along the patrol
} Walker;

// Takes over a town, and bakes it. It has no patrols yet.
Workload workload_create(Town town, uint64_t seed, wend_jobs two_threads);
void workload_free(Workload* workload);

// Draws the patrols, unless they already have legs of this many metres.
void workload_plan(Workload* workload, double leg);

// Draws patrols that make two broad two-way streams, which cross in the middle of an empty town.
void workload_plan_streams(Workload* workload);

typedef struct PatrolPlace {
    wend_vec3 position;
    uint32_t leg;
} PatrolPlace;

PatrolPlace patrol_place(const Patrol* patrol, double metres);

Walker workload_walker(const Workload* workload, uint32_t index);

// A random place in the streets; and one from `least` to `most` metres from another.
wend_vec3 workload_draw_place(const Workload* town, uint64_t* seed);
wend_vec3 workload_draw_place_near(const Workload* town, uint64_t* seed, wend_vec3 middle, double least, double most);

// An empty world on the town's navgrid, for the caller to destroy.
wend_world* workload_world(const Workload* workload, wend_world_def def);

void workload_add_routes(const Workload* workload, wend_world* world, wend_route routes[PATROL_COUNT]);

#ifndef LACKS_wend_gait_create
// The default gait.
wend_gait workload_add_gait(wend_world* world);
#endif

// Adds the first `count` walkers as NPCs like `npc`. Each one's `user` is its index.
void workload_add_npcs(const Workload* workload, wend_world* world, const wend_route routes[PATROL_COUNT],
                       wend_entity_def npc, uint32_t count);

// Dies unless this many of a world's NPCs are on the fast path.
void require_fast_count(const wend_world* world, uint32_t count);

#endif
