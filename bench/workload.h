// The job that every contender is given: the same NPCs, on the same patrols, in the same town.
#ifndef WEND_BENCH_WORKLOAD_H
#define WEND_BENCH_WORKLOAD_H

#include "town.h"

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
    const Town* town;
    wend_level* level;
    wend_navgrid* navgrid;
    Patrol* patrols; // PATROL_COUNT of them
    double mean_leg; // metres
    uint64_t seed;
} Workload;

// NPCs start evenly spread over their patrols, so arrivals come at their steady rate from the first frame.
typedef struct Walker {
    uint32_t patrol;
    float speed;           // from 1 to 2 m/s
    double start_distance; // metres along the patrol
} Walker;

// The town must outlive the workload.
Workload workload_create(const Town* town, uint64_t seed);
void workload_free(Workload* workload);

Walker workload_walker(const Workload* workload, uint32_t index);

// An empty world on the town's navgrid, for the caller to destroy.
wend_world* workload_world(const Workload* workload, uint32_t capacity);

wend_status patrol_create_route(const Patrol* patrol, wend_world* world, wend_route* route, wend_error* error);

#endif
