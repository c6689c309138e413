// What a gait adds to the length of a walk, and to the time that planning it takes.
#include "groups/groups.h"
#include "measure.h"
#include "move/workload.h"

#include <stdlib.h>

#ifdef LACKS_wend_gait_create
void measure_gaits(Bench* bench) {
    (void)bench;
}
#else

enum {
    ROUNDS = 5,
    LONGEST_WALK = 1000, // seconds
};

typedef struct Trips {
    double seconds; // to plan one
    double metres;  // of one
} Trips;

// Steps until all have arrived, and gives the mean of what they walked.
static double walk(wend_world* world, uint32_t count) {
    wend_error error;
    uint32_t finished = 0;
    for (int second = 0; finished < count; second++) {
        if (second == LONGEST_WALK) {
            die(EXIT_NEGATIVE, "only %u of %u NPCs have reached their goals", finished, count);
        }
        require(wend_world_step(world, 1, &error), &error);
        finished += wend_world_get_events(world).count;
    }
    double* distances = allocate(count, sizeof *distances);
    wend_world_read_distances(world, 0, count, distances);
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += distances[i];
    }
    free(distances);
    return sum / count;
}

// Sends each of some NPCs from one random place to another.
static Trips take_trips(const Workload* town, uint32_t count, bool with_gait) {
    wend_world* world = workload_world(town, wend_world_def_default());
    wend_error error;
    wend_entity_def def = wend_entity_def_default();
    def.flags = WEND_WAYPOINTS | WEND_NOCLIP | WEND_ODOMETER;
    def.events = WEND_EVENT_FINISHED;
    if (with_gait) {
        def.gait = workload_add_gait(world);
    }
    wend_entity* npcs = allocate(count, sizeof *npcs);
    wend_stop* goals = allocate(count, sizeof *goals);
    uint64_t seed = town->seed;
    for (uint32_t i = 0; i < count; i++) {
        def.position = workload_draw_place(town, &seed);
        goals[i].position = workload_draw_place(town, &seed);
        require(wend_entity_create(world, &def, &npcs[i], &error), &error);
    }
    const double start = thread_seconds();
    for (uint32_t i = 0; i < count; i++) {
        require(wend_entity_go_to(world, npcs[i], &goals[i], &error), &error);
    }
    require(wend_world_catch_up(world, &error), &error);
    Trips trips = {.seconds = (thread_seconds() - start) / count};
    trips.metres = walk(world, count);
    free(goals);
    free(npcs);
    wend_world_destroy(world);
    return trips;
}

void measure_gaits(Bench* bench) {
    if (!bench_wants(bench, "gait")) {
        return;
    }
    progress("Planning with a gait");
    Workload town = bench_workload(bench);
    const uint32_t count = bench_size(bench, 1000, 20);
    const uint32_t rounds = bench_size(bench, ROUNDS, 1);
    double seconds[2][ROUNDS];
    Trips trips[2] = {0};
    for (uint32_t round = 0; round < rounds; round++) {
        for (int side = 0; side < 2; side++) {
            trips[side] = take_trips(&town, count, side == 0);
            seconds[side][round] = trips[side].seconds;
        }
    }
    const char* against = "wend without a gait";
    bench_add(bench, &(Row){"gait.plan", "Planning a walk across the 256 m town", against, UNIT_SECONDS,
                            median(seconds[0], rounds), median(seconds[1], rounds), GOAL_WITHIN, 2});
    bench_add(bench, &(Row){"gait.length", "Its mean length", against, UNIT_METRES, trips[0].metres, trips[1].metres,
                            GOAL_WITHIN, 1.05});
    workload_free(&town);
}
#endif
