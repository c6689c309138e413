// A frame of NPC movement, beside each other way of doing it.
#include "groups/groups.h"
#include "move/race.h"
#include "peers/peers.h"

#include <stdio.h>

// Metres.
static const double usual_leg = 4;
static const double short_leg = 1;
enum {
    MILLION = 1000000
};

typedef struct Match {
    const char* name;
    const char* work;
    const char* against;
    const Contender *ours, *theirs; // theirs is null for a peer that is not there
    uint32_t npc_count;
    Goal goal;
    double target;
    double leg;   // metres, or 0 for the usual
    bool repeats; // wend does the same work in another row
} Match;

static void run_match(Bench* bench, Workload* workload, const Match* match) {
    Row row = {.against = match->against, .goal = match->goal, .target = match->target};
    (void)snprintf(row.name, sizeof row.name, "move.%s", match->name);
    (void)snprintf(row.work, sizeof row.work, "%s", match->work);
    if (!bench_wants(bench, "%s", row.name) || (bench->alone && match->repeats)) {
        return;
    }
    progress("Racing: %s", row.name);
    workload_plan(workload, match->leg > 0 ? match->leg : usual_leg);
    const uint32_t count = bench_size(bench, match->npc_count, 100);
    Lane ours = {.contender = match->ours, .npc_count = count};
    Lane theirs = {.contender = bench->alone ? NULL : match->theirs, .npc_count = count};
    race(workload, &ours, &theirs, bench_size(bench, RACE_BATCHES, 1));
    row.wend = ours.seconds / count;
    row.peer = theirs.seconds / count;
    bench_add(bench, &row);
}

Workload bench_workload(const Bench* bench) {
    Workload workload =
        workload_create(town_generate(bench_size(bench, 256, 64), bench->seed), bench->seed, bench->two_threads);
    workload_plan(&workload, usual_leg);
    return workload;
}

void measure_movement(Bench* bench) {
    const Contender* fast = &fast_path_contender;
    const Contender* mover = &collision_contender;
    const Contender* plain = &plain_loop_contender;
    const Contender* copy = &memcpy_contender;
    const Peers* peers = bench->peers;
    const Match matches[] = {
        {"plain.100", "Frame, an NPC of 100", plain->name, fast, plain, 100, .target = 5},
        {"plain.10k", "Frame, an NPC of 10,000", plain->name, fast, plain, 10000, .target = 6},
        {"plain.1m", "Frame, an NPC of 1,000,000", plain->name, fast, plain, .npc_count = MILLION},
        {"plain.listening", "Frame with every arrival reported, an NPC of 10,000", plain->name, &listening_contender,
         plain, .npc_count = 10000},
        {"listeners", "Frame with every arrival reported, an NPC of 200,000", "wend with no listener",
         &listening_contender, fast, 200000, GOAL_WITHIN, .target = 2},
        {"plain.short-legs", "Frame with 1 m legs, an NPC of 10,000", plain->name, fast, plain, 10000,
         .leg = short_leg},
#ifndef LACKS_wend_gait_create
        {"gait.plain", "Frame with a gait, an NPC of 10,000", plain->name, &gait_contender, plain, 10000, .target = 4},
        {"gait.straight", "Frame with a gait, an NPC of 10,000", "wend without a gait", &gait_contender, fast, 10000,
         GOAL_WITHIN, .target = 2, .repeats = true},
#endif
        {"surface", "Frame, an NPC of 10,000", "Detour's moveAlongSurface", fast, peers->surface, 10000, .target = 150,
         .repeats = true},
        {"crowd.demo", "Frame, an NPC of 10,000", "dtCrowd", fast, peers->crowd, 10000, .target = 2000,
         .repeats = true},
        {"crowd.tuned", "Frame, an NPC of 10,000", "dtCrowd at contact range", fast, peers->tuned_crowd,
         .npc_count = 10000, .repeats = true},
        {"collision", "Frame, an NPC of 100", mover->name, fast, mover, .npc_count = 100, .repeats = true},
        {"bullet", "Collision mover, a walker of 1,000", "Bullet's controller", mover, peers->bullet, 1000,
         .target = 15},
        {"memcpy.frame", "Frame, an NPC of 1,000,000", copy->name, fast, copy, MILLION, GOAL_WITHIN, .target = 1.5,
         .repeats = true},
        {"memcpy.frame-threads", "Frame on two threads, an NPC of 1,000,000", copy->name, &two_threads_contender, copy,
         MILLION, .goal = GOAL_WITHIN},
        {"memcpy.step", "Step alone, an NPC of 1,000,000", copy->name, &step_alone_contender, copy, MILLION,
         GOAL_WITHIN, .target = 0.3},
        {"memcpy.step-threads", "Step alone on two threads, an NPC of 1,000,000", copy->name,
         &step_alone_two_threads_contender, copy, MILLION, .goal = GOAL_WITHIN},
    };
    if (!bench_wants(bench, "move")) {
        return;
    }
    Workload workload = bench_workload(bench);
    for (uint32_t i = 0; i < COUNT_OF(matches); i++) {
        run_match(bench, &workload, &matches[i]);
    }
    workload_free(&workload);
}
