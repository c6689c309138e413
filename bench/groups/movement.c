// A frame of NPC movement, beside each other way of doing it.
#include "bench.h"
#include "move/race.h"
#include "peers/peers.h"

#include <stdio.h>

enum {
    MILLION = 1000000,
    BATCHES = 21
};

typedef struct Match {
    const char* name;
    const char* work;
    const char* against;
    const Contender *ours, *theirs; // theirs is null for a peer that is not there
    double leg;                     // metres
    uint32_t npc_count;
    Goal goal;
    double target;
} Match;

static void run_match(Bench* bench, Workload* workload, const Match* match) {
    Row row = {.against = match->against, .goal = match->goal, .target = match->target};
    (void)snprintf(row.name, sizeof row.name, "move.%s", match->name);
    (void)snprintf(row.work, sizeof row.work, "%s", match->work);
    if (!bench_wants(bench, "%s", row.name)) {
        return;
    }
    progress("Racing: %s", row.name);
    workload_plan(workload, match->leg);
    const uint32_t count = bench_size(bench, match->npc_count, 100);
    Lane ours = {.contender = match->ours, .npc_count = count};
    Lane theirs = {.contender = match->theirs, .npc_count = count};
    race(workload, &ours, &theirs, bench_size(bench, BATCHES, 1));
    row.wend = ours.seconds / count;
    row.peer = theirs.seconds / count;
    bench_add(bench, &row);
}

void measure_movement(Bench* bench) {
    const Contender* fast = &fast_path_contender;
    const Contender* plain = &plain_loop_contender;
    const Contender* copy = &memcpy_contender;
    const Match matches[] = {
        {"plain.100", "Frame, an NPC of 100", plain->name, fast, plain, 4, 100, GOAL_FASTER, 5},
        {"plain.10k", "Frame, an NPC of 10,000", plain->name, fast, plain, 4, 10000, GOAL_FASTER, 6},
        {"plain.1m", "Frame, an NPC of 1,000,000", plain->name, fast, plain, 4, MILLION, GOAL_FASTER, 0},
        {"collision", "Frame, an NPC of 100", collision_contender.name, fast, &collision_contender, 4, 100, GOAL_FASTER,
         0},
        {"memcpy.frame", "Frame, an NPC of 1,000,000", copy->name, fast, copy, 4, MILLION, GOAL_WITHIN, 1.5},
        {"memcpy.frame-threads", "Frame on two threads, an NPC of 1,000,000", copy->name, &two_threads_contender, copy,
         4, MILLION, GOAL_WITHIN, 0},
        {"memcpy.step", "Step alone, an NPC of 1,000,000", copy->name, &step_alone_contender, copy, 4, MILLION,
         GOAL_WITHIN, 0.3},
        {"memcpy.step-threads", "Step alone on two threads, an NPC of 1,000,000", copy->name,
         &step_alone_two_threads_contender, copy, 4, MILLION, GOAL_WITHIN, 0},
        {"plain.short-legs", "Frame with 1 m legs, an NPC of 10,000", plain->name, fast, plain, 1, 10000, GOAL_FASTER,
         0},
    };
    if (!bench_wants(bench, "move")) {
        return;
    }
    Workload workload = workload_create(bench_size(bench, 256, 64), bench->seed, bench->two_threads);
    for (uint32_t i = 0; i < COUNT_OF(matches); i++) {
        run_match(bench, &workload, &matches[i]);
    }
    workload_free(&workload);
}
