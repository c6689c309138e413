// NPCs that steer round one another: beside dtCrowd, and in a huge world of which only a corner matters.
#include "avoid/muster.h"
#include "avoid/trial.h"
#include "groups/groups.h"
#include "move/race.h"
#include "peers/peers.h"

#include <math.h>
#include <stdio.h>

typedef struct CrowdCase {
    const char* name;
    const char* title;
    uint32_t npc_count;
    uint32_t settling_seconds, seconds;
    bool lean;   // against dtCrowd at its cheapest, and not as its demo has it
    bool judged; // it has targets
} CrowdCase;

// dtCrowd takes several times real time over the largest.
static const CrowdCase town_cases[] = {
    {"town100", "100 in the town", 100, 5, .seconds = 30},
    {"town1k", "1,000 in the town", 1000, 5, 30, .judged = true},
    {"town1k-lean", "1,000 in the town", 1000, 5, 30, .lean = true},
    {"town10k", "10,000 in the town", 10000, 2, .seconds = 3},
};
static const CrowdCase plaza_cases[] = {
    {"plaza", "1,000 in the plaza", 1000, 5, 30, .judged = true},
    {"plaza-lean", "1,000 in the plaza", 1000, 5, 30, .lean = true},
};

// Completes a row that has the last word of its name, and the start of its work.
static void add_row(Bench* bench, const CrowdCase* crowd, const Row* part) {
    Row row = *part;
    (void)snprintf(row.name, sizeof row.name, "avoid.%s.%.16s", crowd->name, part->name);
    (void)snprintf(row.work, sizeof row.work, "%.64s, %s", part->work, crowd->title);
    row.against = crowd->lean ? "dtCrowd, lean" : "dtCrowd";
    row.target = crowd->judged ? part->target : 0;
    bench_add(bench, &row);
}

static void measure_crowd(Bench* bench, const Workload* workload, const CrowdCase* crowd) {
    progress("Avoiding: %s", crowd->name);
    const Trial trial = {workload, bench_size(bench, crowd->npc_count, 50),
                         bench_size(bench, crowd->settling_seconds, 1), bench_size(bench, crowd->seconds, 1)};
    const Scores scores = run_trial(&trial, &avoid_contender,
                                    crowd->lean ? bench->peers->lean_avoiding_crowd : bench->peers->avoiding_crowd);
    const Score* ours = &scores.ours;
    const Score* theirs = &scores.theirs;
    add_row(bench, crowd,
            &(Row){"time", "An NPC's frame", "", UNIT_SECONDS, ours->seconds, theirs->seconds, GOAL_FASTER, 5});
    add_row(bench, crowd,
            &(Row){"overlaps", "Overlapping pairs a frame", "", UNIT_COUNT, ours->overlaps * trial.npc_count,
                   theirs->overlaps * trial.npc_count, GOAL_WITHIN, 1});
    add_row(bench, crowd,
            &(Row){"headway", "Headway a second", "", UNIT_METRES, ours->headway, theirs->headway, GOAL_AS_MUCH, 0.95});
}

static Workload empty_workload(const Bench* bench, uint32_t size, uint32_t quick_size) {
    return workload_create(town_empty(bench_size(bench, size, quick_size)), bench->seed, bench->two_threads);
}

static Workload plaza_workload(const Bench* bench) {
    Workload workload = empty_workload(bench, 64, 16);
    workload_plan_streams(&workload);
    return workload;
}

static void measure_crowds(Bench* bench, Workload (*create)(const Bench*), const CrowdCase* cases, uint32_t count) {
    Workload workload = {0};
    for (const CrowdCase* crowd = cases; crowd < cases + count; crowd++) {
        if (bench_wants(bench, "avoid.%s", crowd->name) && !(bench->alone && crowd->lean)) {
            workload = workload.navgrid ? workload : create(bench);
            measure_crowd(bench, &workload, crowd);
        }
    }
    workload_free(&workload);
}

// The loops are long, so that a million NPCs on them have room to walk.
static void measure_interest(Bench* bench) {
    progress("Avoiding: interest");
    Workload workload = empty_workload(bench, 4096, 256);
    workload_plan(&workload, workload.site.town.size / 20);
    const uint32_t count = bench_size(bench, 1000000, 2000);
    Lane ours = {.contender = &interest_contender, .npc_count = count};
    Lane plain = {.contender = bench->alone ? NULL : &fast_path_contender, .npc_count = count};
    race(&workload, &ours, &plain, bench_size(bench, RACE_BATCHES, 1));
    bench_add(bench, &(Row){"avoid.interest", "Frame of 1,000,000 NPCs, which avoid within 50 m of one point",
                            "the same without the flag", UNIT_SECONDS, ours.seconds, plain.seconds, GOAL_WITHIN, 0});
    workload_free(&workload);
}

static void measure_muster(Bench* bench, const char* name, const char* title, double gap, double most_seconds) {
    if (!bench_wants(bench, "avoid.%s", name)) {
        return;
    }
    progress("Avoiding: %s", name);
    const Muster muster = run_muster(bench_size(bench, 500, 40), gap);
    Row rows[] = {
        {"rest", "Game time until at rest", "", UNIT_SECONDS, muster.rest_seconds, NAN, GOAL_UNDER, most_seconds},
        {"time", "An NPC's frame", "", UNIT_SECONDS, muster.frame_seconds, NAN, GOAL_UNDER, 0}};
    for (const Row* part = rows; part < rows + COUNT_OF(rows); part++) {
        Row row = *part;
        (void)snprintf(row.name, sizeof row.name, "avoid.%s.%.16s", name, part->name);
        (void)snprintf(row.work, sizeof row.work, "%.32s, 500 sent to one point %s", part->work, title);
        bench_add(bench, &row);
    }
}

void measure_avoidance(Bench* bench) {
    measure_crowds(bench, bench_workload, town_cases, COUNT_OF(town_cases));
    measure_crowds(bench, plaza_workload, plaza_cases, COUNT_OF(plaza_cases));
    measure_muster(bench, "muster", "in the open", 0, 45);
    measure_muster(bench, "muster-gap", "through a 3 m gap", 3, 150);
    if (bench_wants(bench, "avoid.interest")) {
        measure_interest(bench);
    }
}
