#include "report.h"

#include <inttypes.h>
#include <stdio.h>

// A published tutorial engine measured 870 us with collision and 2.475 us with noclip, for 100 entities.
enum {
    TUTORIAL_NPCS = 100,
    TUTORIAL_RATIO = 351
};

static const char* kernel_in_use(const Workload* workload) {
    wend_world* world = workload_world(workload, 0);
    const wend_kernel kernel = wend_world_get_info(world).kernel;
    wend_world_destroy(world);
    return wend_kernel_name(kernel);
}

// A contender's time over the fast path's, or 0 unless both ran.
static double times_fast(const Race* race, uint32_t contender) {
    const Timing* fast = &race->timings[0];
    return fast->ran && race->timings[contender].ran ? race->timings[contender].median / fast->median : 0;
}

// Ours, to set beside the tutorial's, or 0 if it was not measured.
static double collision_ratio(const Report* report) {
    for (uint32_t i = 0; i < report->race_count; i++) {
        for (uint32_t j = 0; j < CONTENDER_COUNT; j++) {
            if (report->races[i].npc_count == TUTORIAL_NPCS && contenders[j] == &collision_contender) {
                return times_fast(&report->races[i], j);
            }
        }
    }
    return 0;
}

static void print_table_row(const Race* race, uint32_t contender) {
    const Timing* timing = &race->timings[contender];
    const double to_ns_each = 1e9 / race->npc_count;
    printf("%9u  %-10s %12.3f %10.2f %10.2f %10.2f", race->npc_count, contenders[contender]->name, timing->median * 1e6,
           timing->median * to_ns_each, timing->lowest * to_ns_each, timing->highest * to_ns_each);
    if (times_fast(race, contender) > 0) {
        printf(" %11.2f", times_fast(race, contender));
    }
    putchar('\n');
}

void report_print_table(const Report* report) {
    const Workload* workload = report->workload;
    printf("wend %s, %s kernel, one thread. Median thread CPU time of %u batches.\n", wend_version(),
           kernel_in_use(workload), report->batch_count);
    printf("A %g m town of %u boxes; %d routes with a mean leg of %.2f m; 1-2 m/s at %d Hz.\n\n", workload->town->size,
           workload->town->box_count, PATROL_COUNT, workload->mean_leg, FRAME_RATE);
    for (uint32_t i = 0; i < CONTENDER_COUNT; i++) {
        printf("  %-10s %s\n", contenders[i]->name, contenders[i]->description);
    }
    printf("\n%9s  %-10s %12s %10s %10s %10s %11s\n", "NPCs", "row", "us a frame", "ns an NPC", "lowest", "highest",
           "times fast");
    for (uint32_t i = 0; i < report->race_count; i++) {
        for (uint32_t j = 0; j < CONTENDER_COUNT; j++) {
            if (report->races[i].timings[j].ran) {
                print_table_row(&report->races[i], j);
            }
        }
    }
    if (collision_ratio(report) > 0) {
        printf("\n(c)/(a) at %d NPCs: %.0f times. A published tutorial engine measured %d.\n", TUTORIAL_NPCS,
               collision_ratio(report), TUTORIAL_RATIO);
    }
}

static void print_json_row(const Race* race, uint32_t contender) {
    const Timing* timing = &race->timings[contender];
    const double to_ns_each = 1e9 / race->npc_count;
    printf("    {\"row\": \"%s\", \"npcs\": %u, \"us_per_frame\": %.6g, \"ns_per_npc\": %.6g, \"lowest_ns_per_npc\": "
           "%.6g, "
           "\"highest_ns_per_npc\": %.6g",
           contenders[contender]->name, race->npc_count, timing->median * 1e6, timing->median * to_ns_each,
           timing->lowest * to_ns_each, timing->highest * to_ns_each);
    if (times_fast(race, contender) > 0) {
        printf(", \"times_fast\": %.6g", times_fast(race, contender));
    }
    putchar('}');
}

void report_print_json(const Report* report) {
    const Workload* workload = report->workload;
    printf("{\n  \"version\": \"%s\", \"kernel\": \"%s\", \"batches\": %u, \"seed\": %" PRIu64 ",\n", wend_version(),
           kernel_in_use(workload), report->batch_count, workload->seed);
    printf("  \"town_size\": %g, \"boxes\": %u, \"routes\": %d, \"mean_leg\": %.3f, \"hz\": %d,\n",
           workload->town->size, workload->town->box_count, PATROL_COUNT, workload->mean_leg, FRAME_RATE);
    if (collision_ratio(report) > 0) {
        printf("  \"collision_over_fast\": {\"npcs\": %d, \"wend\": %.6g, \"tutorial\": %d},\n", TUTORIAL_NPCS,
               collision_ratio(report), TUTORIAL_RATIO);
    }
    const char* separator = "\n";
    printf("  \"rows\": [");
    for (uint32_t i = 0; i < report->race_count; i++) {
        for (uint32_t j = 0; j < CONTENDER_COUNT; j++) {
            if (report->races[i].timings[j].ran) {
                (void)fputs(separator, stdout);
                print_json_row(&report->races[i], j);
                separator = ",\n";
            }
        }
    }
    puts("\n  ]\n}");
}
